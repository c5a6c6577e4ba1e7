package layout

import (
	"fmt"
	"slices"
)

// What follows a layout's last picture matters, since the last board is the answer:
// a program may not print the right board and then another in a way that goes unread.

// minDistinctSide is the side of the smallest picture that ordinary text is never taken for.
const minDistinctSide = 4

// comesAfter reports whether c reads, beyond doubt and in every sample, pictures that
// come after all of another candidate's.
func (c *candidate) comesAfter(other *candidate, samples []Sample) bool {
	if c == other || !c.isConvincing(len(samples)) {
		return false
	}
	for i, s := range samples {
		own, others := c.chains[i], other.chains[i]
		if min(s.Form.Rows, s.Form.Columns) < minDistinctSide || len(others) == 0 {
			return false
		}
		before := others[len(others)-1].rows
		if !c.isBelow(own[len(own)-1].rows[0], other.finder, before[len(before)-1]) {
			return false
		}
	}
	return true
}

// isBelow reports whether a row of f's comes after one of another finder's.
func (f finder) isBelow(r row, other finder, above row) bool {
	if f.view.shape == other.view.shape {
		return r.at > above.at
	}
	return r.line > above.line
}

// readLater adds to a reading what follows its pictures, and returns them all.
func (l *Layout) readLater(t *Text, s size, r *reader, pictures []picture, reading *Reading) []picture {
	for _, next := range l.laterReaders {
		last := pictures[len(pictures)-1].rows
		later := slices.DeleteFunc(next.pictures(next.chains(t, s), s), func(p picture) bool {
			return p.flaw != "" || !next.isBelow(p.rows[0], r.finder, last[len(last)-1])
		})
		if boards := next.reading(later, s).Boards; len(boards) > 0 {
			r, pictures, reading.Boards = next, append(pictures, later...), append(reading.Boards, boards...)
		}
	}
	if last := len(pictures) - 1; reading.Flaws[last] == "" {
		if n := r.leftoverRows(t, r.padding.around(s), pictures[last]); n > 0 {
			reading.Flaws[last] = fmt.Sprintf("is followed by %d rows of another board", n)
		}
	}
	return pictures
}

// leftoverRows returns the number of rows after the last picture, if they are most of a
// board and not that picture again. The last picture is then not the program's answer.
func (f finder) leftoverRows(t *Text, s size, last picture) int {
	if f.trimmed || min(s.rows, s.columns) < minDistinctSide {
		return 0
	}
	rest := page{lines: t.page(f.view).lines[last.rows[len(last.rows)-1].at+1:]}
	known := map[string]bool{}
	for _, r := range last.rows {
		known[r.cells] = true
	}
	isNew := func(r row) bool { return r.mixed() && !known[r.cells] }
	for _, group := range f.groups(rest, s) {
		if len(group) > s.rows/2 && slices.ContainsFunc(group, isNew) {
			return len(group)
		}
	}
	return 0
}
