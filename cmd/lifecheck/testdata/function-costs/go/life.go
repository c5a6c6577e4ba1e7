package main

import (
	"fmt"
	"os"
	"strings"
)

type Board [][]bool

func countNeighbours(b Board, row, col int) (n int) {
	for r := row - 1; r <= row+1; r++ {
		for c := col - 1; c <= col+1; c++ {
			if r == row && c == col {
				continue
			}
			if r >= 0 && c >= 0 && r < len(b) && c < len(b[r]) && b[r][c] {
				n++
			}
		}
	}
	return n
}

func nextCell(b Board, row, col int) bool {
	n := countNeighbours(b, row, col)
	return n == 3 || n == 2 && b[row][col]
}

func nextGeneration(b Board) Board {
	next := make(Board, len(b))
	for r := range b {
		for c := range b[r] {
			next[r] = append(next[r], nextCell(b, r, c))
		}
	}
	return next
}

func evolve(b Board, generations int) Board {
	for i := 0; i < generations; i++ {
		b = nextGeneration(b)
	}
	return b
}

func population(b Board) (n int) {
	for _, row := range b {
		for _, cell := range row {
			if cell {
				n++
			}
		}
	}
	return n
}

func main() {
	text, _ := os.ReadFile("start.txt")
	var start Board
	for _, line := range strings.Fields(string(text)) {
		var row []bool
		for _, cell := range line {
			row = append(row, cell == '*')
		}
		start = append(start, row)
	}
	for _, row := range evolve(start, 5) {
		line := ""
		for _, cell := range row {
			line += map[bool]string{true: "*", false: "."}[cell]
		}
		fmt.Println(line)
	}
}
