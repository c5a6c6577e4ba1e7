package model

// UsesNeighbours reports whether the program takes a step in which at least two cells
// have a say in what becomes of one. With fewer, it only copies, shifts or inverts its board.
func (p *Program) UsesNeighbours() bool {
	if p.Update == Never || p.Generations == 0 {
		return false
	}
	deciding := 0
	for i := range p.Weights {
		if p.hasSay(i) {
			deciding++
		}
	}
	return deciding >= 2
}

// hasSay reports whether the state of the cell at Weights[i] ever changes the outcome.
func (p *Program) hasSay(i int) bool {
	self := len(p.Weights) / 2
	// others has every count that the rest of the neighbours can add up to.
	others := CountsOf(0)
	for k, weight := range p.Weights {
		if k != i && k != self && weight > 0 {
			others = others.With(CountsWhere(func(n int) bool { return others.Has(n - int(weight)) }))
		}
	}
	weight, own := int(p.Weights[i]), int(p.Weights[self])
	for n := range CountLimit {
		changes := p.Born.Has(n) != p.Born.Has(n+weight) || p.Survives.Has(n+own) != p.Survives.Has(n+own+weight)
		if i == self {
			changes = p.Born.Has(n) != p.Survives.Has(n+own)
		}
		if others.Has(n) && changes {
			return true
		}
	}
	return false
}
