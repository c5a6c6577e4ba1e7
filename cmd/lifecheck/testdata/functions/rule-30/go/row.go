// want: pass 10
package main

func nextCell(cells []int, i int) int {
	padded := append(append([]int{0}, cells...), 0)
	return padded[i] ^ (padded[i+1] | padded[i+2])
}

func nextRow(cells []int) (next []int) {
	for i := range cells {
		next = append(next, nextCell(cells, i))
	}
	return next
}
