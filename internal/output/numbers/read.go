package numbers

import (
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Reader knows where one program prints its statistics. It is safe for concurrent use.
type Reader struct {
	Doubts []Doubt
	slots  map[stat.Name]Slot
	spare  []Slot
	// axes is how many numbers make a shift.
	axes int
}

// Mention is one printed value of a statistic.
type Mention struct {
	Value stat.Value
	// After is the number of pictures that were printed before it.
	After int
}

// Mentions returns each value that a page gives for a statistic, in order. The last is its answer.
func (r *Reader) Mentions(p *Page, s scenario.Stat) []Mention {
	if mentions := p.match(s); mentions != nil {
		return mentions
	}
	last := r.answer(p, s.Of)
	if last == nil {
		return nil
	}
	series := r.series(p, last)
	if s.Each && len(series) == 1 {
		// "Populations: 5 5 4 3".
		series = last.line.numbers[:last.place+1]
	}
	var mentions []Mention
	for _, n := range series {
		mentions = append(mentions, Mention{n.as(s.Of, r.axes), n.line.After})
	}
	return mentions
}

// answer returns the number in a statistic's slot. Where the run has no such line, or no slot was
// learned, it is on the last line where labels and values plainly pair off.
func (r *Reader) answer(p *Page, name stat.Name) *number {
	slot, learned := r.slots[name]
	if n := p.at[slot]; learned && n != nil && n.rank(name) != vetoed {
		return n
	}
	for _, l := range slices.Backward(p.lines) {
		values := slices.DeleteFunc(slices.Clone(l.numbers), func(n *number) bool { return n.index })
		at := l.position(name)
		if at < 0 || len(values) != 1 && len(values) != len(l.heading)+len(l.labels) {
			continue
		}
		n := values[min(at, len(values)-1)]
		if rank := n.rank(name); rank > byWord || learned && rank == byWord {
			return n
		}
	}
	return nil
}

// series returns the numbers that lines like the answer's have in its place, up to the answer.
func (r *Reader) series(p *Page, last *number) []*number {
	// Statistics whose lines look alike take turns.
	turns, taken := 1, map[string]bool{}
	for _, other := range p.stats {
		if n := r.answer(p, other.Of); n != nil && n.line != last.line {
			turns += oneIf(other.Each && n.line.shape == last.line.shape)
			taken[n.line.shape] = true
		}
	}
	var series []*number
	turn := 0
	for _, l := range slices.Backward(p.lines) {
		if l.order > last.line.order || len(l.numbers) != len(last.line.numbers) {
			continue
		}
		if l.shape != last.line.shape && (taken[l.shape] || !l.resembles(last.line)) {
			continue
		}
		if turn%turns == 0 {
			series = append(series, l.numbers[last.place])
		}
		turn++
	}
	slices.Reverse(series)
	return series
}

// resembles reports whether two lines differ no more than "There is 1 cell" and "There are 2 cells".
func (l *line) resembles(other *line) bool {
	const edits = 4
	sameLabels := len(l.labels) > 0 && slices.Equal(l.labels, other.labels)
	return sameLabels || levenshtein.ComputeDistance(l.shape, other.shape) <= min(edits, len(l.shape)/3)
}

// Spare returns the numbers of a page that nothing explains. One may be a wrong statistic under an unknown label.
func (r *Reader) Spare(p *Page) map[Slot]stat.Value {
	spare := map[Slot]stat.Value{}
	for _, slot := range r.spare {
		if n := p.at[slot]; n != nil {
			spare[slot] = n.value
		}
	}
	return spare
}

// Labelled returns the values that the labels near the end of a text give, where no right value is known.
func Labelled(text []Line, stats []scenario.Stat) stat.Values {
	// The text may still hold the rows of many boards.
	const tail = 100
	p := NewPage(text[max(len(text)-tail, 0):], stats)
	r, values := Learn([]Run{{Page: p}}), stat.Values{}
	for _, s := range p.stats {
		if mentions := r.Mentions(p, s); mentions != nil {
			values[s.Of] = mentions[len(mentions)-1].Value
		}
	}
	return values
}
