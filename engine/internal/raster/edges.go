package raster

// Edges says what lies outside a raster.
type Edges uint8

// The kinds of edge.
const (
	Dead Edges = iota
	Wrap
	Mirror
	Alive
)

// Source returns the index from 0 to size-1 whose cell shows at index i, or -1
// where the edge itself gives the cell's state.
func (e Edges) Source(i, size int) int {
	switch {
	case uint(i) < uint(size):
		return i
	case e == Wrap:
		return (i%size + size) % size
	case e == Mirror:
		i = Wrap.Source(i, 2*size)
		return min(i, 2*size-1-i)
	}
	return -1
}

// Fill returns a word of the cells for which Source gives -1.
func (e Edges) Fill() uint64 {
	if e == Alive {
		return ^uint64(0)
	}
	return 0
}
