package engine

// Work is counted in updates of one cell by the fastest kernel. It stands in for
// time, so that whether a run is refused does not depend on the machine.
const (
	// maxWork bounds one call: some minutes.
	maxWork = 1 << 44
	// searchShare divides maxWork for a call that it could never cover, and whose
	// only hope is a cycle or a pattern that is regular enough for HashLife.
	searchShare = 16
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
}

// reset starts a call that, short cuts apart, runs n generations at a cost each.
func (m *meter) reset(n, cost int64) {
	m.allowed, m.spent = m.limit, 0
	if n > m.limit/cost {
		m.allowed /= searchShare
	}
}

// spend counts n things at a cost each.
func (m *meter) spend(n, cost int64) error {
	if n > (m.allowed-m.spent)/cost {
		m.spent = m.allowed
		return limitf("the run is too long for a board this irregular: "+
			"it passes the limit of work, equal to %s cell updates; use fewer generations", commas(m.allowed))
	}
	m.spent += n * cost
	return nil
}
