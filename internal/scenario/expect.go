package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

func spellGeneration(text string) (string, error) {
	generation, err := yamlform.WholeIn(0, maxGenerations)(text)
	return strconv.FormatInt(generation, 10), err
}

func (l *loader) expect(d *caseDraft, hasGrid bool) {
	v := d.keys.Get("expect")
	if !v.IsMap() {
		return
	}
	for _, f := range v.Get("at").Entries() {
		generation, _ := yamlform.ReadWhole(f.Name)
		if f.Value.IsMap() && l.withinRun(d, f.At, generation) {
			e := l.expectation(d, f, hasGrid)
			e.Generation = generation
			d.Expect = append(d.Expect, e)
		}
	}
	slices.SortFunc(d.Expect, func(a, b Expectation) int { return cmp.Compare(a.Generation, b.Generation) })
	if len(v.Get("at").Entries()) == 0 || v.Get("board") != nil || v.Get("stats") != nil {
		e := l.expectation(d, d.keys.Field("expect"), hasGrid)
		e.Final = true
		d.Expect = append(d.Expect, e)
	}
}

func (l *loader) expectation(d *caseDraft, f yamlform.Field, hasGrid bool) Expectation {
	e := Expectation{Position: f.At.Position()}
	board, stats := f.Value.Get("board"), f.Value.Get("stats").Entries()
	if board == nil && len(stats) == 0 && f.Value.Valid() {
		l.Fail(f.At, `this expects nothing, so it could never fail; give it "board" or "stats", or remove it`)
	}
	window := d.keys.Get("output").Get("window")
	windowIsKnown := window.Valid() && (d.Output.Window != nil) == window.IsMap()
	if board.IsPicture() && hasGrid && windowIsKnown {
		e.Board, e.BoardAt = l.expectedBoard(d, board), board.Inside(1, 1).Position()
	}
	for _, s := range stats {
		if !s.Value.Valid() {
			continue
		}
		name, _ := stat.Parse(s.Name)
		if hasGrid {
			l.checkStat(s.At, name, d.Automaton)
		}
		var parts []string
		for _, item := range s.Value.List() {
			parts = append(parts, item.Text())
		}
		text := strings.Join(parts, ", ")
		if n, err := yamlform.ReadWhole(text); err == nil && name.Kind != stat.Shift && name.Kind != stat.Percent {
			text = strconv.FormatInt(n, 10)
		}
		expected, err := name.ParseValue(text)
		if err != nil {
			l.Fail(s.Value.At, "%v", err)
		}
		e.Stats = append(e.Stats, ExpectedStat{Position: s.Value.At.Position(), Name: name, Value: expected})
	}
	return e
}

type pictureKey struct {
	picture *yamlform.Value
	grid    engine.Grid
	// dying has a character for each dying state.
	dying string
	// glyphs takes its place under a rule of named states.
	glyphs string
}

// expectedBoard returns nil after a mistake.
func (l *loader) expectedBoard(d *caseDraft, v *yamlform.Value) *engine.Board {
	id := pictureKey{v, d.printedGrid(), dyingMarks(d.Output.Glyphs), d.StateGlyphs()}
	if id.glyphs != "" {
		id.dying = ""
	}
	if b, done := l.pictures[id]; done {
		return b
	}
	l.pictures[id] = nil
	g, what := id.grid, "grid"
	if d.Output.Window != nil {
		what = "window"
	}
	r := l.readPicture(v, g, id.dying, id.glyphs)
	if r == nil {
		return nil
	}
	drawn := engine.Grid{Rows: r.Rows, Columns: r.Columns, Layers: r.Layers}
	sameSize := drawn.Rows == g.Rows && drawn.Columns == g.Columns && max(drawn.Layers, 1) == max(g.Layers, 1)
	if !g.Infinite && !sameSize {
		l.Fail(v.Inside(1, 1), `the expected board is %s, but the %s is %s (rows x columns); `+
			`draw every cell, with "." for a dead one`, drawn, what, g)
		return nil
	}
	// Where a space is the background, rows may stop at their last cell.
	if row, ok := shortRow(v.Text()); ok && !g.Infinite && !strings.HasPrefix(id.glyphs, " ") {
		l.Fail(v.Inside(row, 1), `this row is shorter than the %d columns of the %s; `+
			`draw every cell, with "." for a dead one`, g.Columns, what)
		return nil
	}
	b := l.newBoard(v.At, g)
	if b == nil {
		return nil
	}
	if _, err := r.Place(b, &engine.Point{}); err != nil {
		l.failIn(r, err)
		return nil
	}
	for i, mark := range []rune(id.dying) {
		if mark != noMark && strings.ContainsRune(v.Text(), mark) && !l.paintDying(b, v, mark, engine.State(i+2)) {
			return nil
		}
	}
	l.pictures[id] = b
	return b
}

// noMark stands for a dying state whose glyph cannot be told in a picture.
const noMark = '\x00'

// dyingMarks returns the character that draws each dying state in an expected
// board: its glyph, unless a picture has another use for that.
func dyingMarks(glyphs []string) string {
	var marks []rune
	for _, glyph := range glyphs[2:] {
		mark := []rune(strings.TrimSpace(glyph))
		if len(mark) != 1 || strings.ContainsRune(".-0*1,", mark[0]) {
			mark = []rune{noMark}
		}
		marks = append(marks, mark[0])
	}
	return string(marks)
}

// paintDying gives a state to the cells of a picture that are drawn with a mark.
func (l *loader) paintDying(b *engine.Board, v *yamlform.Value, mark rune, state engine.State) bool {
	var only strings.Builder
	for row := range strings.Lines(v.Text()) {
		if layerTitle().MatchString(row) {
			row = "\n"
		}
		only.WriteString(strings.Map(func(r rune) rune {
			switch {
			case r == mark:
				return '*'
			case strings.ContainsRune(cellGaps+"\n", r):
				return r
			}
			return '.'
		}, row))
	}
	r := l.readInline(v, only.String(), pattern.Options{Format: pattern.Picture, Grid: b.Grid(), Inline: true})
	marked := l.newBoard(v.At, b.Grid())
	if r == nil || marked == nil {
		return false
	}
	_, err := r.Place(marked, &engine.Point{})
	for p := range marked.Cells() {
		err = cmp.Or(err, b.Set(p, state))
	}
	if err != nil {
		l.failIn(r, err)
	}
	return err == nil
}

// cellGaps may set the cells of a picture apart.
const cellGaps = " \t,;"

// shortRow finds, from 1, the first row of a picture with fewer cells than another.
func shortRow(picture string) (int, bool) {
	var lengths []int
	for row := range strings.SplitSeq(picture, "\n") {
		length := 0
		for _, r := range row {
			if !strings.ContainsRune(cellGaps, r) {
				length++
			}
		}
		if layerTitle().MatchString(row) {
			length = 0
		}
		lengths = append(lengths, length)
	}
	longest := slices.Max(lengths)
	i := slices.IndexFunc(lengths, func(n int) bool { return n > 0 && n < longest })
	return i + 1, i >= 0
}

var layerTitle = lazy.Regexp(`(?i)^\s*layer\b`)
