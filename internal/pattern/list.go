package pattern

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// list is the numbers of a seed in one of the three formats of pairs.
type list struct {
	p *Pattern
	o Options
	// numbers are those not yet taken as a size or a count.
	numbers []number
	// width is 2 for pairs and 3 for triples.
	width int
	// times says that the first line is written as 20x30.
	times bool
}

func readList(text []byte, o Options) (*Pattern, error) {
	s, err := readSheet(text, o)
	if err != nil {
		return nil, err
	}
	return s.readList(o)
}

func (s sheet) readList(o Options) (*Pattern, error) {
	l := list{p: &Pattern{Format: Pairs, listed: true, base: 1}, o: o, width: 2}
	if o.ZeroBased {
		l.p.base = 0
	}
	for _, row := range s.data {
		if text := strings.TrimSpace(row.text); strings.HasPrefix(text, "#") && !holdsLostValue(text) {
			continue
		}
		l.times = l.times || len(l.numbers) == 0 && filled(row) && sizeTimes().MatchString(head(row.text))
		before := len(l.numbers)
		var err *Error
		if l.numbers, err = scanNumbers(l.numbers, row); err != nil {
			return nil, s.blameColumns(err)
		}
		if len(l.numbers) == before+1 && strings.ContainsAny(row.text[:1], ",;") && before == 0 {
			return nil, errorAt(row.number, 1, "this line has an empty field, then a number; fill in the row, or move a count to the first column")
		}
	}
	l.p.noteTitles(s)
	if len(l.numbers) == 0 {
		if o.Format == Pairs && len(l.p.Notes) == 0 {
			return l.p, nil
		}
		return nil, s.empty()
	}
	if err := l.chooseWidth(); err != nil {
		return nil, err
	}
	order, err := l.readHeadings(s)
	if err != nil {
		return nil, err
	}
	if err := l.takeSize(); err != nil {
		return nil, err
	}
	if err := l.takeCount(); err != nil {
		return nil, err
	}
	if err := l.takeCells(order); err != nil {
		return nil, err
	}
	return l.p, l.checkCountTitle(s)
}

func (l *list) chooseWidth() error {
	if l.o.Grid.Layers == 0 {
		return nil
	}
	switch n := onLastLine(l.numbers); {
	case n == 3:
		l.width = 3
	case n > 3:
		return errorAt(int(l.numbers[len(l.numbers)-1].line), 0, "on a grid with layers these numbers may be pairs or triples; put each cell on a line of its own")
	}
	return nil
}

// startsWith reports whether the numbers begin with these values.
func (l *list) startsWith(values ...int) bool {
	return len(l.numbers) >= len(values) &&
		slices.EqualFunc(l.numbers[:len(values)], values, func(n number, v int) bool { return int(n.value) == v })
}

// alone counts the leading numbers that have a line each, in a text whose
// cells do not.
func (l *list) alone() int {
	n := 0
	for n < len(l.numbers) && onFirstLine(l.numbers[n:]) == 1 {
		n++
	}
	if n == len(l.numbers) && n > 1 {
		return 0
	}
	return n
}

// isCounted reports whether numbers are a count and just that many cells.
func (l *list) isCounted(numbers []number) bool {
	return len(numbers) > 0 && int64(numbers[0].value)*int64(l.width) == int64(len(numbers)-1)
}

// takeSize takes the grid's size from the front, if it is there.
func (l *list) takeSize() error {
	g, first, alone := l.o.Grid, l.numbers[0], l.alone()
	n := l.width
	switch {
	case l.o.Format == Pairs, l.o.Format == CountedPairs:
		return nil
	case l.o.Format == SizedPairs:
		if alone == 1 {
			n = 1
		}
	case l.times, alone >= l.width:
	case alone == 1, l.isCounted(l.numbers):
		return nil
	case l.o.bounded() && l.startsWith([]int{g.Rows, g.Columns, g.Layers}[:n]...):
		l.p.note("the numbers that start line %d were taken as the grid's size; if they are a cell, give `format: pairs`", first.line)
	case !l.o.bounded() && l.firstEnclosesRest():
		return errorAt(int(first.line), 0, "the first two numbers may be the grid's size or a cell; give `format: sized-pairs` or `format: pairs`")
	default:
		return nil
	}
	if len(l.numbers) < n || slices.ContainsFunc(l.numbers[:n], func(n number) bool { return n.value < 1 }) {
		return errorAt(int(first.line), 0, "the list should start with the grid's rows and columns, each at least 1")
	}
	p := l.p
	p.Format, p.framed, p.Rows, p.Columns = SizedPairs, true, int(first.value), int(l.numbers[min(1, n-1)].value)
	if l.width == 3 {
		p.Layers = int(l.numbers[n-1].value)
	}
	l.numbers = l.numbers[n:]
	if l.o.bounded() && (p.Rows != g.Rows || p.Columns != g.Columns) {
		if l.o.Format == "" && !l.times {
			return errorAt(int(first.line), 0, "%d and %d have a line each, like a size, but the grid is %s; mend the size, or give `format: sized-pairs` or `format: pairs`", p.Rows, p.Columns, g)
		}
		p.note("the file is for a %dx%d grid, not %s", p.Rows, p.Columns, g)
	}
	return nil
}

// firstEnclosesRest reports whether the first pair could be the size of a grid
// that holds all the others.
func (l *list) firstEnclosesRest() bool {
	for i, n := range l.numbers {
		if n.value < 0 || n.value > l.numbers[i%2].value {
			return false
		}
	}
	return len(l.numbers) >= 4
}

// takeCount takes the count from the front, if it is there, and checks it.
func (l *list) takeCount() error {
	if len(l.numbers) == 0 || l.o.Format == Pairs {
		return nil
	}
	onOneLine := onFirstLine(l.numbers) > 3 || l.alone() == 0 && onFirstLine(l.numbers) == 1
	if l.o.Format != CountedPairs && l.alone() == 0 && !l.isCounted(l.numbers) && (!onOneLine || len(l.numbers)%l.width == 0) {
		return nil
	}
	count := l.numbers[0]
	l.numbers = l.numbers[1:]
	if l.p.Format != SizedPairs {
		l.p.Format = CountedPairs
	}
	if err := l.checkLines(); err != nil {
		return err
	}
	found := len(l.numbers) / l.width
	if found == int(count.value) {
		return nil
	}
	hint := "mend the count or the list"
	if l.p.Format == CountedPairs && (!l.o.bounded() || l.o.Grid.Rows == int(count.value)) {
		hint += ", or give `format: sized-pairs` if it is the side of a square grid"
	}
	return errorAt(int(count.line), 0, "the count is %d, but the list holds %s; %s", count.value, message.Count(found, "cell", "cells"), hint)
}

// checkLines makes sure that the numbers fall into cells as their lines do. A
// number too many or too few would otherwise change every cell after it.
func (l *list) checkLines() error {
	lines, single, odd, oddSize := 0, 0, 0, 0
	for rest := l.numbers; len(rest) > 0; lines++ {
		n := onFirstLine(rest)
		if n == l.width {
			single++
		} else if odd == 0 && (n%l.width != 0 || single > 0 && n < len(rest)) {
			odd, oddSize = int(rest[0].line), n
		}
		rest = rest[n:]
	}
	// A cell may run over two lines only where no line looks like a cell, and
	// there is a number to a line or a count to vouch for the whole.
	wrapped := 2*single < lines && (lines == len(l.numbers) || lines == 1 && oddSize > 3 ||
		l.p.Format == CountedPairs && len(l.numbers) > (l.width+1)*lines)
	switch {
	case odd == 0, wrapped && len(l.numbers)%l.width == 0:
		return nil
	case wrapped && len(l.numbers) > 1:
		return errorAt(int(l.numbers[len(l.numbers)-1].line), 0, "the list ends in the middle of a cell; a number is missing, or there is one too many")
	}
	want := "a row and a column"
	if l.width == 3 {
		want = "a row, a column and a layer"
	} else if oddSize == 3 {
		want += " (a layer needs a grid with layers)"
	}
	return errorAt(odd, 0, "this line has %s, but a cell is %s", message.Count(oddSize, "number", "numbers"), want)
}

func (l *list) takeCells(order []int) error {
	if err := l.checkLines(); err != nil {
		return err
	}
	p := l.p
	declared := [3]int{p.Rows, p.Columns, p.Layers}
	var extent [3]int
	for cell := range slices.Chunk(l.numbers, l.width) {
		var at [3]int
		line := int(cell[0].line)
		for a, i := range order {
			name, value := [3]string{"row", "column", "layer"}[a], int(cell[i].value)
			at[a] = value - p.base
			switch {
			case at[a] < 0 && l.o.Grid.Infinite && axis(a) != layerAxis:
			case value == 0 && p.base == 1:
				return errorAt(line, 0, "%s 0 is outside the grid, whose %[1]ss count from 1; if this list counts from 0, add `base: 0`", name)
			case at[a] < 0:
				return errorAt(line, 0, "%s %d is outside the grid, whose %[1]ss count from %[3]d", name, value, p.base)
			case p.framed && at[a] >= declared[a]:
				return errorAt(line, 0, "%s %d is outside the %s grid that the list declares", name, value, engine.Grid{Rows: p.Rows, Columns: p.Columns, Layers: p.Layers})
			case axis(a) == layerAxis && at[a] >= maxLayers:
				return tooManyLayers(line)
			}
			extent[a] = max(extent[a], at[a]+1)
		}
		s := span{bits: 1, row: int32(at[0]), column: int32(at[1]), layer: uint16(at[2]), line: cell[0].line, state: engine.Alive}
		if err := p.add(s); err != nil {
			return err
		}
	}
	if !p.framed {
		p.Rows, p.Columns, p.Layers = extent[0], extent[1], extent[2]
	}
	return l.checkRepeats()
}

// checkRepeats allows a cell to be listed twice, but a list that is mostly
// repeats is likely to be a table of something else.
func (l *list) checkRepeats() error {
	cells := slices.Clone(l.p.spans)
	byPlace := func(a, b span) int {
		return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
	}
	slices.SortFunc(cells, func(a, b span) int { return cmp.Or(byPlace(a, b), cmp.Compare(a.line, b.line)) })
	repeats, first := 0, math.MaxInt
	for i := 1; i < len(cells); i++ {
		if byPlace(cells[i-1], cells[i]) == 0 {
			repeats, first = repeats+1, min(first, int(cells[i].line))
		}
	}
	if 2*repeats > len(cells) && l.p.Format == Pairs && l.o.Format == "" {
		return errorAt(first, 0, "read as a list, most of these cells are repeats; give `format: pairs` if that is meant, or `format: picture` for a board of 0s and 1s")
	}
	if repeats > 0 {
		l.p.note("the list repeats %s, first on line %d", message.Count(repeats, "cell", "cells"), first)
	}
	return nil
}

func tooManyLayers(line int) *Error {
	return errorAt(line, 0, "the pattern passes the limit of %d layers", maxLayers)
}
