//go:build !amd64 || purego

package kernel

func (r *Rule) fastestRows() rowsFunc { return r.portableRows }

// StepSquare advances the middle 32x32 cells of a square by up to SquareGenerations. It spoils the rest.
func (r *Rule) StepSquare(s *Square, generations int) { r.portableSquare(s, generations) }
