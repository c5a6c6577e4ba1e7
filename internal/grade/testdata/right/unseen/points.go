package main

import (
	"fmt"
	"os"
)

type point struct{ y, x int }

const side = 20

func evolve(old map[point]bool) map[point]bool {
	pressure := map[point]int{}
	for p := range old {
		for oy := -1; oy < 2; oy++ {
			for ox := -1; ox < 2; ox++ {
				pressure[point{p.y + oy, p.x + ox}]++
			}
		}
		pressure[p] -= 1
	}
	young := map[point]bool{}
	for p, amount := range pressure {
		within := p.y > 0 && p.x > 0 && p.y <= side && p.x <= side
		if within && (amount == 3 || amount == 2 && old[p]) {
			young[p] = true
		}
	}
	return young
}

func main() {
	f, _ := os.Open("life100.txt")
	defer f.Close()
	expected := 0
	fmt.Fscan(f, &expected)
	cells := map[point]bool{}
	for len(cells) < expected {
		var p point
		if _, err := fmt.Fscan(f, &p.y, &p.x); err != nil {
			break
		}
		cells[p] = true
	}
	for epoch := 1; epoch <= 5; epoch++ {
		cells = evolve(cells)
	}
	var byRow, byColumn [side + 1]int
	for y := 1; y <= side; y++ {
		text := ""
		for x := 1; x <= side; x++ {
			mark := "."
			if cells[point{y, x}] {
				mark = "#"
				byRow[y] += 1
				byColumn[x] += 1
			}
			text += mark
		}
		fmt.Println(text)
	}
	fmt.Println("Number in Row 10 --->", byRow[10])
	fmt.Println("Number in Column 10 --->", byColumn[10])
	fmt.Println("Number of living organisms --->", len(cells))
}
