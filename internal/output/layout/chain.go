package layout

import (
	"strings"
)

const (
	// maxInterruption is the number of other lines that may stand between two rows
	// of a board.
	maxInterruption = 3
	// maxRules is the number of rules that may stand above a board or between two.
	maxRules = 3
	// maxEmptyLines is the same for the empty lines around bare rows.
	maxEmptyLines = 128
	// maxEmptyRows is the number of empty lines past which a text is a flood of them.
	// Each would take far more memory as a row than it does as a byte.
	maxEmptyRows = 1 << 16
)

// chain is a series of rows that belong together: one board or several, perhaps
// with spare rows around and among them.
type chain struct {
	rows []row
	// above is the line before a chain of bare rows, which may be a prompt with the
	// first row behind it.
	above string
}

// padding is the number of rows and columns of dead cells that are printed before
// and after a board.
type padding struct{ before, after int }

func (p padding) around(s size) size {
	return size{s.rows + p.before + p.after, s.columns + p.before + p.after}
}

// finder finds the chains of one layout.
type finder struct {
	view view
	rowReader
	padding padding
	// remarks says that words may follow a row on its line.
	remarks bool
}

// chains returns those that are long enough to hold a picture.
func (f finder) chains(t *Text, s size) []chain {
	s = f.padding.around(s)
	p := t.page(f.view)
	if f.bare() && p.emptyLines() > maxEmptyRows {
		return nil
	}
	if f.bare() {
		return f.bareChains(p, s)
	}
	return f.joinGroups(f.groups(p, s), s)
}

// bareChains makes a chain of each group. Its first row may be hidden behind the prompt above it.
func (f finder) bareChains(p page, s size) []chain {
	var chains []chain
	for _, group := range f.groups(p, s) {
		c := chain{rows: group}
		if at := group[0].at; at > 0 {
			c.above = p.lines[at-1]
		}
		if len(group) >= s.rows || len(group) == s.rows-1 && f.mayHideRow(c.above, s) {
			chains = append(chains, c)
		}
	}
	return chains
}

// mayHideRow reports whether a line may be a prompt with a bare row behind it: "File:   * *".
func (f finder) mayHideRow(line string, s size) bool {
	_, touching := f.readAfterPrompt(line, s.columns, 0)
	_, afterBlank := f.readAfterPrompt(line, s.columns, 1)
	return touching || afterBlank || strings.HasSuffix(line, " ")
}

// joinGroups makes chains of groups. One that holds whole pictures stands alone. The others
// are joined across a few lines, such as "checking row 3" in the middle of a board.
func (f finder) joinGroups(groups [][]row, s size) []chain {
	var chains []chain
	var pending []row
	flush := func() {
		// A title that ends like a row, as "Board: ....." does, is dropped if the boards do not need it.
		if len(pending) > s.rows && pending[0].prompted && len(pending)%s.rows != 0 {
			pending = pending[1:]
		}
		if len(pending) >= s.rows {
			chains = append(chains, chain{rows: pending})
		}
		pending = nil
	}
	for i, group := range groups {
		// Groups that are all too long by the same are no parts of one board, whatever they add up to.
		if i > 0 && len(group) > s.rows && len(group) == len(groups[i-1]) {
			flush()
		}
		whole := false
		if len(group) >= s.rows {
			_, whole = f.place(chain{rows: group}, s, placement{})
		}
		if len(pending) > 0 && (whole || !f.continues(pending[len(pending)-1], group[0], maxInterruption)) {
			flush()
		}
		pending = append(pending, group...)
		wholeUnderTitle := len(group) == s.rows && len(pending) == s.rows+1 && pending[0].prompted
		if whole || wholeUnderTitle {
			flush()
		}
	}
	flush()
	return chains
}

// continues reports whether two rows can be of one chain, with at most so many lines between them.
func (f finder) continues(above, below row, between int) bool {
	inOrder := !f.counted || labelFollows(above.label, below.label)
	return inOrder && !below.prompted && below.at-above.at <= between+1
}
