package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

type Field struct {
	w, h  int
	cells []byte
}

func (f *Field) Get(x, y int) int {
	if x >= 0 && x < f.w && y >= 0 && y < f.h && f.cells[y*f.w+x] == 1 {
		return 1
	}
	return 0
}

func (f *Field) Triple(x, y int) int {
	return f.Get(x-1, y) + f.Get(x, y) + f.Get(x+1, y)
}

func (f *Field) Step() {
	buffer := make([]byte, f.w*f.h)
	for index := range buffer {
		x, y := index%f.w, index/f.w
		others := f.Triple(x, y-1) + f.Triple(x, y) + f.Triple(x, y+1) - f.Get(x, y)
		if others == 3 || (others == 2 && f.Get(x, y) > 0) {
			buffer[index] = 1
		}
	}
	f.cells = buffer
}

func main() {
	f := &Field{20, 20, make([]byte, 400)}
	data, _ := os.ReadFile("life100.txt")
	words := strings.Fields(string(data))
	for k := 1; k+1 < len(words); k += 2 {
		y, _ := strconv.Atoi(words[k])
		x, _ := strconv.Atoi(words[k+1])
		f.cells[(y-1)*f.w+(x-1)] = 1
	}
	for k := 0; k < 5; k++ {
		f.Step()
	}
	across, down, all := 0, 0, 0
	for y := 0; y < f.h; y++ {
		for x := 0; x < f.w; x++ {
			fmt.Print(f.Get(x, y))
			all += f.Get(x, y)
		}
		fmt.Println()
		across += f.Get(y, 9)
		down += f.Get(9, y)
	}
	fmt.Println("Number in Row 10 --->", across)
	fmt.Println("Number in Column 10 --->", down)
	fmt.Println("Number of living organisms --->", all)
}
