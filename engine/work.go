package engine

// Work is counted in updates of one cell by the fastest kernel. It stands in for
// time, so that whether a run is refused does not depend on the machine.
const (
	// maxWork bounds one call: some minutes.
	maxWork = 1 << 44
	// searchShare divides maxWork for a call that it could never cover, and whose
	// only hope is a cycle or a pattern that is regular enough for HashLife.
	searchShare = 16
	// glanceShare does so on a bounded grid, where the work is known before the run
	// starts. It leaves about a second, in which most boards that repeat do so.
	glanceShare = 256
	// slack multiplies maxWork for a call on a bounded grid that has been accepted. Going back to find where a
	// run ended or began to repeat takes up to twice its work again, and must not be what stops it.
	slack = 3
	// momentWork is what may be done between two looks at the context.
	momentWork = 1 << 31

	// The general stepper's work for a cell, and for each run of its neighbours.
	cellWork, runWork = 512, 64
	// tileWork is for one generation of a tile of the plane, by the portable kernel.
	tileWork = 1 << 17
	// squareWork is for one square that HashLife has not met before.
	squareWork = 1 << 16
	// listWork is for one cell that is listed and looked up on another board.
	listWork = 1 << 12
)

// A meter counts the work of one call, for a simulation and all its forks.
type meter struct {
	// limit is what a call may do at most, and allowed what this call may.
	limit, allowed, spent int64
	// affordable is how many generations fit the limit, and tooLong says that the
	// call asks a bounded grid for more.
	affordable int64
	tooLong    bool
}

// reset starts a call that, short cuts apart, runs n generations at a cost each.
func (m *meter) reset(n, cost int64, g Grid) {
	*m = meter{limit: m.limit, allowed: m.limit, affordable: m.limit / cost}
	switch {
	case g.Infinite && n > m.affordable:
		m.allowed /= searchShare
	case g.Infinite:
	case n <= m.affordable:
		m.allowed *= slack
	default:
		m.allowed, m.tooLong = m.limit/glanceShare, true
	}
}

// spend counts n things at a cost each.
func (m *meter) spend(n, cost int64) error {
	if n > (m.allowed-m.spent)/cost {
		m.spent = m.allowed
		return m.refusal()
	}
	m.spent += n * cost
	return nil
}

func (m *meter) refusal() error {
	if m.tooLong {
		return limitf("the run would pass the limit of work, and its board does not soon repeat; "+
			"use at most %s generations, or a smaller grid", commas(m.affordable))
	}
	return limitf("the run is too long for a board this irregular: "+
		"it passes the limit of work, equal to %s cell updates; use fewer generations", commas(m.allowed))
}
