package main

import (
	"fmt"
	"os"
)

const size = 20

type board [size + 4][size + 4]int

func (b *board) step() (next board) {
	for r := 1; r <= size; r++ {
		for c := 1; c <= size; c++ {
			n := 0
			for dr := -1; dr <= 1; dr++ {
				for dc := -1; dc <= 1; dc++ {
					if dr != 0 || dc != 0 {
						n += b[r+dr][c+dc]
					}
				}
			}
			if n == 3 || n == 2 && b[r][c] == 1 {
				next[r][c] = 1
			}
		}
	}
	return next
}

func main() {
	var b board
	var count, r, c, row, column, total int
	in, _ := os.Open("life100.txt")
	fmt.Fscan(in, &count)
	for i := 0; i < count; i++ {
		fmt.Fscan(in, &r, &c)
		b[r][c] = 1
	}
	for gen := 0; gen < 5; gen++ {
		b = b.step()
	}
	for r := 1; r <= size; r++ {
		for c := 1; c <= size; c++ {
			fmt.Printf("%c", ".*"[b[r][c]])
			total += b[r][c]
		}
		fmt.Println()
		row += b[10][r]
		column += b[r][10]
	}
	fmt.Printf("Number in Row 10 ---> %d\nNumber in Column 10 ---> %d\n", row, column)
	fmt.Println("Number of living organisms --->", total)
}
