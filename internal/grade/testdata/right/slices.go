package main

import (
	"fmt"
	"os"
)

const (
	rows        = 20
	cols        = 20
	generations = 5
)

func blank() [][]bool {
	grid := make([][]bool, rows)
	for i := range grid {
		grid[i] = make([]bool, cols)
	}
	return grid
}

func neighbours(grid [][]bool, row, col int) int {
	count := 0
	for i := row - 1; i <= row+1; i++ {
		for j := col - 1; j <= col+1; j++ {
			if i < 0 || j < 0 || i >= len(grid) || j >= len(grid[i]) {
				continue
			}
			if grid[i][j] && !(i == row && j == col) {
				count++
			}
		}
	}
	return count
}

func main() {
	file, err := os.Open("life100.txt")
	if err != nil {
		panic(err)
	}
	var n int
	fmt.Fscan(file, &n)
	grid := blank()
	for ; n > 0; n-- {
		var row, col int
		fmt.Fscan(file, &row, &col)
		grid[row-1][col-1] = true
	}
	for g := 0; g < generations; g++ {
		next := blank()
		for i := 0; i < rows; i++ {
			for j := 0; j < cols; j++ {
				switch neighbours(grid, i, j) {
				case 2:
					next[i][j] = grid[i][j]
				case 3:
					next[i][j] = true
				}
			}
		}
		grid = next
	}
	inRow, inCol, total := 0, 0, 0
	for i, line := range grid {
		for j, alive := range line {
			if !alive {
				fmt.Print(".")
				continue
			}
			fmt.Print("*")
			total++
			if i+1 == 10 {
				inRow++
			}
			if j+1 == 10 {
				inCol++
			}
		}
		fmt.Println()
	}
	fmt.Println("Number in Row 10 --->", inRow)
	fmt.Println("Number in Column 10 --->", inCol)
	fmt.Println("Number of living organisms --->", total)
}
