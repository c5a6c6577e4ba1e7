// want: pass 10
package main

func countHeads(board [][]rune, row, column int) (heads int) {
	for r, cells := range board {
		for c, cell := range cells {
			far := (r-row)*(r-row) + (c-column)*(c-column)
			if cell == 'H' && (far == 1 || far == 2) {
				heads++
			}
		}
	}
	return heads
}

func nextCell(board [][]rune, row, column int) rune {
	if heads := countHeads(board, row, column); board[row][column] == '#' && (heads == 1 || heads == 2) {
		return 'H'
	}
	return map[rune]rune{'.': '.', 'H': 't', 't': '#', '#': '#'}[board[row][column]]
}

func step(board [][]int) {
	old := make([][]rune, len(board))
	for r, cells := range board {
		for _, cell := range cells {
			old[r] = append(old[r], rune(".Ht#"[cell]))
		}
	}
	for r, cells := range board {
		for c := range cells {
			cells[c] = map[rune]int{'H': 1, 't': 2, '#': 3}[nextCell(old, r, c)]
		}
	}
}
