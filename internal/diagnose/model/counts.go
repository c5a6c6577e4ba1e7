package model

// Counts is a set of numbers of neighbours, each below CountLimit.
type Counts [CountLimit / 64]uint64

// CountLimit is above any count within MaxReach, with a few cells counted twice.
const CountLimit = 256

// CountsOf returns the set of the given counts.
func CountsOf(counts ...int) Counts {
	var c Counts
	for _, n := range counts {
		if n >= 0 && n < CountLimit {
			c[n/64] |= 1 << (n % 64)
		}
	}
	return c
}

// CountsWhere returns the set of the counts that meet a condition.
func CountsWhere(holds func(n int) bool) Counts {
	var c Counts
	for n := range CountLimit {
		if holds(n) {
			c[n/64] |= 1 << (n % 64)
		}
	}
	return c
}

// Has reports whether n is in the set.
func (c Counts) Has(n int) bool { return n >= 0 && n < CountLimit && c[n/64]>>(n%64)&1 != 0 }

// With returns the union of two sets.
func (c Counts) With(d Counts) Counts {
	for i := range c {
		c[i] |= d[i]
	}
	return c
}

// Without returns the counts of c that are not in d.
func (c Counts) Without(d Counts) Counts {
	for i := range c {
		c[i] &^= d[i]
	}
	return c
}
