package layout

import (
	"cmp"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
)

// Sample is the output of one run of a program.
type Sample struct {
	Text *Text
	Form Form
	// Rate, which may be nil, says how good a reading of the text is. It is asked only
	// about readings that the texts themselves leave open: which of two glyphs is
	// alive where both could be, which of two blocks of text is the board, and where
	// a board lies in empty space that nothing marks. It is given no statistics.
	Rate func(Reading) Rating
}

// Rating is a caller's opinion of a reading.
type Rating struct {
	Right bool
	// Likeness orders readings that are not right. More is better.
	Likeness float64
}

// Learn returns the one layout that best reads all of a program's samples, or nil
// if they hold no picture.
func Learn(samples []Sample) *Layout {
	samples = slices.DeleteFunc(slices.Clone(samples), func(s Sample) bool { return s.Form.Rows == 0 })
	found := search(samples, nil)
	if found == nil {
		return nil
	}
	l := &Layout{main: found.reader, laterReaders: found.laterReaders, proven: found.proven, doubtful: found.doubtful}
	l.bySize = map[size]*reader{}
	for _, s := range sizesOf(samples) {
		var ofSize []Sample
		read := false
		for i, sample := range samples {
			if sample.Form.size() == s {
				ofSize = append(ofSize, sample)
				read = read || len(found.candidate.chains[i]) > 0
			}
		}
		if read {
			continue
		}
		if other := search(ofSize, found); other != nil {
			l.bySize[s] = other.reader
			l.proven, l.doubtful = l.proven || other.proven, l.doubtful || other.doubtful
		}
	}
	return l
}

func sizesOf(samples []Sample) []size {
	var sizes []size
	for _, s := range samples {
		if !slices.Contains(sizes, s.Form.size()) {
			sizes = append(sizes, s.Form.size())
		}
	}
	return sizes
}

// choice is a whole layout, with the caller's opinion of it.
type choice struct {
	*reader
	candidate *candidate
	// laterReaders read the boards that follow this layout's in other layouts.
	laterReaders []*reader
	// proven says that it has read a live cell, and doubtful that the text alone suggests another.
	proven, doubtful bool
	// right counts the samples that the caller found right, and likeness sums its other ratings.
	right           int
	likeness        float64
	glyphMismatches int
}

// better compares by each line in turn, until one tells the two apart.
func (c *choice) better(other *choice) bool {
	if other == nil {
		return true
	}
	a, b := c.candidate, other.candidate
	return cmp.Or(
		c.right-other.right,
		oneIf(a.support > 0)-oneIf(b.support > 0),
		a.informative-b.informative,
		oneIf(b.flawed)-oneIf(a.flawed),
		a.read-b.read,
		// A start may be echoed in a layout of its own, before the boards that matter.
		a.lateness-b.lateness,
		other.glyphMismatches-c.glyphMismatches,
		// Text does not keep to wide or even cells by chance.
		oneIf(a.even())-oneIf(b.even()),
		a.width()-b.width(),
		cmp.Compare(c.likeness, other.likeness),
		b.penalty-a.penalty,
	) > 0
}

// makesNeedless reports whether the best choice so far, which may be nil, is too good for a stage to better it.
func (c *choice) makesNeedless(st stage, samples []Sample) bool {
	if c == nil {
		return false
	}
	mayGainPadding := st.extra > 0 && c.mayHidePadding()
	return st.isLastResort() && !mayGainPadding && c.candidate.isConvincing(len(samples))
}

// endsSearch reports whether no later stage need be tried: the choice is right in every sample or,
// where the caller rates none, leaves nothing to explain.
func (c *choice) endsSearch(samples []Sample) bool {
	if slices.ContainsFunc(samples, func(s Sample) bool { return s.Rate != nil }) {
		return c.right == len(samples)
	}
	return c.candidate.isConvincing(len(samples)) && !c.mayHidePadding()
}

// search finds the best layout. Given a known one, it keeps that one's cells and
// looks only for margins.
func search(samples []Sample, known *choice) *choice {
	var standing []*candidate
	choices := map[*candidate]*choice{}
	var winner *choice
	for _, st := range stages {
		inKnownView := known == nil || st.view == known.view
		offered := func(s Sample) bool { return s.Text.offers(st.view) }
		if !inKnownView || winner.makesNeedless(st, samples) || !slices.ContainsFunc(samples, offered) {
			continue
		}
		for _, c := range st.candidates(samples, known) {
			if !slices.ContainsFunc(standing, func(other *candidate) bool { return other.beats(c) }) {
				standing = append(slices.DeleteFunc(standing, c.beats), c)
			}
		}
		winner = nil
		for _, c := range standing {
			if _, done := choices[c]; !done {
				choices[c] = c.settle(samples, known)
			}
			if choices[c].better(winner) {
				winner = choices[c]
			}
		}
		if winner != nil && winner.endsSearch(samples) {
			break
		}
	}
	if winner == nil {
		return nil
	}
	var others []*choice
	for _, c := range standing {
		if c.comesAfter(winner.candidate, samples) {
			winner.laterReaders = append(winner.laterReaders, choices[c].reader)
		}
		others = append(others, choices[c])
	}
	winner.doubtful = winner.isDoubtful(others, samples)
	return winner
}

// settle chooses among what the text leaves open: where in their chains the boards
// are, and which token is which state.
func (c *candidate) settle(samples []Sample, known *choice) *choice {
	form := slices.MaxFunc(samples, func(a, b Sample) int { return a.Form.States - b.Form.States }).Form
	meaning, certain := c.firstMeaning(form)
	if known != nil {
		meaning, certain = known.meaning, true
	}
	var winner *choice
	for _, p := range c.openPlacements(samples) {
		pictures := c.picturesAt(p, samples)
		rate := func(meaning []engine.State) *choice {
			return c.rate(&reader{c.finder, p, meaning}, pictures, samples, known != nil && known.proven)
		}
		current := rate(meaning)
		for improved := !certain; improved && current.right < len(samples); {
			next := current.afterSwaps(form.States, rate)
			current, improved = next, next != current
		}
		if current.better(winner) {
			winner = current
		}
		if winner.right == len(samples) {
			break
		}
	}
	// Boards that are wrong however they are read are taken in the assignment's glyphs, if they are drawn in them.
	if form.NamedStates && winner != nil {
		winner.glyphMismatches += oneIf(!certain)
	}
	return winner
}

// afterSwaps tries each two states in each other's place, and keeps every swap that makes a better choice.
func (c *choice) afterSwaps(states int, rate func([]engine.State) *choice) *choice {
	best := c
	for a := range engine.State(min(max(states, 2), maxMeanings)) {
		for b := range a {
			swapped := swapStates(best.meaning, a, b)
			if !c.allows(swapped) {
				continue
			}
			if next := rate(swapped); next.better(best) {
				best = next
			}
		}
	}
	return best
}

// picturesAt returns those of each sample under a placement.
func (c *candidate) picturesAt(p placement, samples []Sample) [][]picture {
	pictures := make([][]picture, len(samples))
	for i, s := range samples {
		pictures[i] = (&reader{finder: c.finder, placement: p}).pictures(c.chains[i], s.Form.size())
	}
	return pictures
}

// maxMeanings is the number of states for which a program may choose its own glyphs.
const maxMeanings = 10

func hasLiveCell(b *engine.Board) bool {
	_, some := b.Bounds()
	return some
}

// rate asks the caller's opinion of what a reader makes of each sample's pictures.
func (c *candidate) rate(r *reader, pictures [][]picture, samples []Sample, proven bool) *choice {
	result := &choice{reader: r, candidate: c, proven: proven}
	if len(r.meaning) == 2 {
		result.glyphMismatches = c.glyphMismatches(r.meaning)
	}
	readings := make([]Reading, len(samples))
	for i, s := range samples {
		readings[i] = r.reading(pictures[i], s.Form.size())
		result.proven = result.proven || slices.ContainsFunc(readings[i].Boards, hasLiveCell)
	}
	for i, s := range samples {
		if len(readings[i].Boards) == 0 {
			continue
		}
		readings[i].Unproven = !result.proven
		var rating Rating
		if s.Rate != nil {
			rating = s.Rate(readings[i])
		} else {
			// With nothing else to go by, most cells are dead.
			rating.Likeness = -float64(readings[i].Boards[0].Population())
		}
		result.right += oneIf(rating.Right)
		result.likeness += rating.Likeness
	}
	return result
}
