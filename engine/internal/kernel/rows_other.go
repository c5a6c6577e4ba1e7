//go:build !amd64 || purego

package kernel

func (r *Rule) fastestRows() rowsFunc { return r.portableRows }
