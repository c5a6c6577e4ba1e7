//go:build !amd64 || purego

package kernel

func (r *Rule) fastestRows() rowsFunc { return r.portableRows }

// Square returns the [Middle] of four blocks after 1 to 8 generations.
func (r *Rule) Square(nw, ne, sw, se *Block, generations int) Block {
	return r.portableSquare(nw, ne, sw, se, generations)
}
