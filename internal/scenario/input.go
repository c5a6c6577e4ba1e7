package scenario

import (
	"bytes"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/lazy"
	"github.com/lifecheck/lifecheck/internal/pattern"
)

// settleInputs decides which seed files reach programs byte for byte, and checks
// that every other seed can be written in the program's format.
func (l *loader) settleInputs() {
	var verbatim []*draft
	generated := false
	for _, d := range l.drafts {
		p := d.Program
		if p == nil || p.InputFormat == "" {
			continue
		}
		if r := d.sown.file; r != nil && r.Format == p.InputFormat && r.zeroBased == p.ZeroBased && d.sown.plain() {
			verbatim = append(verbatim, d)
			continue
		}
		generated = true
		l.checkWritable(d)
	}
	for _, d := range verbatim {
		r := d.sown.file
		if habit := r.habit(); habit != "" {
			// One program must read all cases, so they get one spelling.
			if d.respelt = generated; generated {
				l.note("%s: programs get these cells without the %s, as in the other cases; to keep it, use program.input.template", r.path, habit)
				continue
			}
			l.note("%s: programs get this file as it is, so they must read its %s", r.path, habit)
		}
		d.Seed.File, d.Seed.Format = r.data, r.Format
	}
}

// noteUnreachedSeeds warns of cases that differ in a seed that programs are
// never told of, since no program could be right on both.
func (l *loader) noteUnreachedSeeds() {
	first := map[*value]*draft{}
	for _, d := range l.drafts {
		if d.Program == nil || d.HasInput() {
			continue
		}
		program := d.keys.get("program")
		if other := first[program]; other == nil {
			first[program] = d
		} else if other.Automaton.Grid == d.Automaton.Grid && !other.Seed.Board.Equal(d.Seed.Board) {
			l.note("the cases %q and %q have different seeds, but programs are given neither; add program.input, or put .Cells in program.stdin", other.Name, d.Name)
			return
		}
	}
}

// checkWritable tries the format on a seed that is small, and else on a small
// board of the same kind, so that loading makes no large text.
func (l *loader) checkWritable(d *draft) {
	const small = 1 << 12
	c, g := *d.Case, d.Automaton.Grid
	if area(g) > small || g.Infinite && (c.Seed.Board.Population() > small || !listsPairs(c.Program.InputFormat)) {
		g.Rows, g.Columns, g.Layers = min(g.Rows, 2), min(g.Columns, 2), min(g.Layers, 2)
		stand, err := engine.NewBoard(g)
		if err != nil || stand.Set(engine.Point{}, max(d.sown.highest, engine.Alive)) != nil {
			return
		}
		c.Seed = Seed{Board: stand}
	}
	if _, err := c.inputFile(); err != nil {
		l.fail(d.keys.get("program").get("input").get("format").at, "%v", err)
	}
}

const punctuation = ",;()[]{}"

// habit names the way in which a file differs from what lifecheck would write, so
// that a program made for the one may misread the other. It is "" if there is none.
func (r *reading) habit() string {
	rows := r.data
	switch {
	case listsPairs(r.Format) && bytes.ContainsAny(r.data, punctuation):
		return "punctuation"
	case r.Format == pattern.SizedPicture:
		rows = rows[len(leadingSize().Find(rows)):]
	case r.Format != pattern.Picture:
		return ""
	}
	rows = bytes.TrimRight(rows, " \t\r\n")
	cells := bytes.Count(rows, []byte(".")) + bytes.Count(rows, []byte("*"))
	if cells == r.Rows*r.Columns && len(bytes.Trim(rows, ".*\r\n")) == 0 {
		return ""
	}
	return "style of drawing"
}

var leadingSize = lazy.Regexp(`^\s*\d+[ \t\r\n,]+\d+[ \t]*\r?\n`)

// plain reports whether a program written for the file's format could read these
// very bytes: they are ASCII lines with nothing around the data, and a picture
// shows the whole grid.
func (s *sown) plain() bool {
	r, data, g := s.file, s.file.data, s.board.Grid()
	for i, c := range data {
		if c > '~' || c < ' ' && c != '\n' && c != '\t' && (c != '\r' || i+1 == len(data) || data[i+1] != '\n') {
			return false
		}
	}
	switch {
	case listsPairs(r.Format):
		if bytes.ContainsFunc(data, func(c rune) bool { return (c < '0' || c > '9') && c > ' ' && !strings.ContainsRune("-"+punctuation, c) }) {
			return false
		}
		// A title may be a number, and a list may have a column of row numbers.
		numbers := len(bytes.FieldsFunc(data, func(c rune) bool { return c < '0' || c > '9' }))
		each := 2 + min(g.Layers, 1)
		leading := map[pattern.Format]int{pattern.CountedPairs: 1, pattern.SizedPairs: each}[r.Format]
		return numbers == leading+each*len(s.order)
	case r.Format == pattern.SizedPicture:
		size := leadingSize().Find(data)
		return size != nil && r.wholePicture(data[len(size):], g)
	case r.Format == pattern.Picture:
		return r.wholePicture(data, g)
	}
	// Here a note tells of a title, or of a header that the cells do not match.
	return len(r.Notes) == 0
}

func (r *reading) wholePicture(data []byte, g engine.Grid) bool {
	if g.Layers > 0 || g.Infinite || r.Indented {
		return false
	}
	rows := bytes.Split(data, []byte("\n"))
	for len(rows) > g.Rows && len(bytes.TrimSpace(rows[len(rows)-1])) == 0 {
		rows = rows[:len(rows)-1]
	}
	return r.Rows == g.Rows && r.Columns == g.Columns && len(rows) == g.Rows
}
