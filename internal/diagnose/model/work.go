package model

// UsesNeighbours reports whether the program takes a step in which the neighbours
// have a say in what becomes of a cell.
func (p *Program) UsesNeighbours() bool {
	self := int(p.Weights[len(p.Weights)/2])
	if p.Update == Never || p.Generations == 0 {
		return false
	}
	for n := 1; n <= p.MaxCount()-self; n++ {
		if p.Born.Has(n) != p.Born.Has(0) || p.Survives.Has(n+self) != p.Survives.Has(self) {
			return true
		}
	}
	return false
}
