package pattern

import (
	"cmp"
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
	// width is 2 for pairs and 3 for triples, and order says which of them is the row, the column and the layer.
	width int
	order []int
	// times says that the first line is written as 20x30.
	times bool
	// lone counts the leading numbers that have a line each, in a text whose cells do not.
	lone int
}

func readList(s sheet, f Format, o Options) (*Pattern, error) {
	// Counted from 0, "0 0 0 1" may be two cells, but "0001" is still a row.
	mayBeCells := o.ZeroBased && len(splitFields(head(lastFilled(s.data).text))) > 1
	if s.drawn && !mayBeCells {
		return nil, nil
	}
	l := &list{p: &Pattern{Format: f, listed: true, base: 1}, o: o, width: 2}
	if o.ZeroBased {
		l.p.base = 0
	}
	l.p.noteTitles(s)
	if err := l.scan(s); err != nil {
		return nil, err
	}
	if o.Format == "" && !l.mayBe(f) {
		return nil, l.checkLines(l.numbers)
	}
	err := cmp.Or(l.takeSize(), l.takeCount(), l.checkLines(l.numbers))
	if err == nil {
		err = cmp.Or(l.takeCells(), l.checkRepeats())
	}
	for _, title := range s.titles {
		err = cmp.Or(err, l.checkCountTitle(title))
	}
	return l.p, err
}

// scan reads the numbers, and what the titles say of them.
func (l *list) scan(s sheet) (err error) {
	last := lastFilled(s.data)
	lastNumbers, _ := scanNumbers(nil, line{text: head(last.text)}) // The loop below reports a fault.
	if l.o.Grid.Layers > 0 && len(lastNumbers) >= 3 {
		l.width = 3
	}
	if l.width == 3 && len(lastNumbers) > 3 {
		return errorAt(last.number, 0,
			"on a grid with layers these numbers may be pairs or triples; put each cell on a line of its own")
	}
	l.order = []int{0, 1, 2}[:l.width]
	for _, title := range s.titles {
		if err := cmp.Or(l.checkHeading(title, last), l.followHeading(title)); err != nil {
			return err
		}
	}
	if l.numbers, err = s.numbers(); err != nil {
		return err
	}
	mayBeEmpty := l.o.Format == Pairs && len(l.p.Notes) == 0
	if len(l.numbers) == 0 && !mayBeEmpty {
		return s.empty()
	}
	first := slices.IndexFunc(s.data, holdsNumbers)
	l.times = first >= 0 && sizeTimes().MatchString(head(s.data[first].text))
	l.lone = countLone(l.numbers)
	return nil
}

func scanList(lines []line) (numbers []number, err error) {
	for _, l := range lines {
		if !holdsNumbers(l) {
			continue
		}
		if numbers, err = scanNumbers(numbers, l); err != nil {
			return nil, err
		}
		if len(numbers) == 1 && strings.ContainsAny(l.text[:1], ",;") {
			return nil, errorAt(l.number, 1,
				"this line has an empty field, then a number; fill in the row, or move a count to the first column")
		}
	}
	return numbers, nil
}

func holdsNumbers(l line) bool { return filled(l) && !isHashLine(l.text) }

// isHashLine reports whether a line of a list is a remark, which "#N/A,3" is not.
func isHashLine(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "#") && !lostValue().MatchString(head(text))
}

func countLone(numbers []number) int {
	n := 0
	for onFirstLine(numbers[n:]) == 1 {
		n++
	}
	if n == len(numbers) && n > 1 {
		return 0
	}
	return n
}

// mayBe reports whether the numbers have the shape of a format.
func (l *list) mayBe(f Format) bool {
	switch f {
	case CountedPairs:
		return !l.times && l.startsWithCount()
	case SizedPairs:
		standsApart := l.times || l.lone >= l.width
		return standsApart || !l.startsWithCount() && l.startsWithSize()
	}
	return !l.times && l.lone == 0 && l.checkLines(l.numbers) == nil
}

// startsWithCount reports whether the first number has a line to itself, or is one more than the cells need.
func (l *list) startsWithCount() bool {
	if countLone(l.numbers) > 0 {
		return countLone(l.numbers) < l.width
	}
	isRight := int64(l.numbers[0].value)*int64(l.width) == int64(len(l.numbers)-1)
	// A first line of two or three numbers is a cell or a size; a longer one is a run of numbers.
	isRun := onFirstLine(l.numbers) == 1 || onFirstLine(l.numbers) > 3
	return isRight || isRun && len(l.numbers)%l.width != 0
}

// startsWithSize reports whether the first numbers are the grid's size or, where it has none, enclose the rest.
func (l *list) startsWithSize() bool {
	if g := l.o.Grid; l.o.bounded() {
		size, first := []int{g.Rows, g.Columns, g.Layers}[:l.width], l.numbers[:min(l.width, len(l.numbers))]
		return slices.EqualFunc(first, size, func(n number, side int) bool { return int(n.value) == side })
	}
	for i, n := range l.numbers {
		if n.value < 0 || n.value > l.numbers[i%2].value {
			return false
		}
	}
	return len(l.numbers) >= 2*l.width
}

// takeSize takes the size from the front of a sized list. One lone number is the side of a square.
func (l *list) takeSize() error {
	p, g, n := l.p, l.o.Grid, l.width
	if p.Format != SizedPairs {
		return nil
	}
	if l.lone == 1 {
		n = 1
	}
	line := int(l.numbers[0].line)
	if len(l.numbers) < n || slices.ContainsFunc(l.numbers[:n], func(n number) bool { return n.value < 1 }) {
		return errorAt(line, 0, "the list should start with the grid's rows and columns, each at least 1")
	}
	p.framed, p.Rows, p.Columns = true, int(l.numbers[0].value), int(l.numbers[min(1, n-1)].value)
	if l.width == 3 {
		p.Layers = int(l.numbers[n-1].value)
	}
	l.numbers = l.numbers[n:]
	switch {
	case !l.o.bounded(), p.isSizeOf(l.o):
	case l.o.Format == "" && !l.times:
		return errorAt(line, 0, "%d and %d have a line each, like a size, but the grid is %s; "+
			"fix the size, or give `format: sized-pairs` or `format: pairs`", p.Rows, p.Columns, g)
	default:
		p.note("the file is for a %dx%d grid, not %s", p.Rows, p.Columns, g)
	}
	return nil
}

// takeCount takes the count from the front of a counted list, or from after a size, and checks it.
func (l *list) takeCount() error {
	followsSize := l.p.framed && len(l.numbers) > 0 && l.startsWithCount()
	if l.p.Format != CountedPairs && !followsSize {
		return nil
	}
	stated := l.numbers[0]
	l.numbers = l.numbers[1:]
	found := len(l.numbers) / l.width
	if err := l.checkLines(l.numbers); err != nil || found == int(stated.value) {
		return err
	}
	hint := "fix the count or the list"
	mayBeSide := !l.o.bounded() || l.o.Grid.Rows == int(stated.value)
	if mayBeSide && !followsSize {
		hint += ", or give `format: sized-pairs` if it is the side of a square grid"
	}
	return errorAt(int(stated.line), 0, "the count is %d, but the list holds %s; %s",
		stated.value, message.Count(found, "cell", "cells"), hint)
}

// checkLines makes sure that the numbers fall into cells as their lines do. A
// number too many or too few would otherwise change every cell after it.
func (l *list) checkLines(numbers []number) error {
	lines, single := 0, 0
	var odd []number
	for rest := numbers; len(rest) > 0; lines++ {
		n := onFirstLine(rest)
		amongSingles := single > 0 && n < len(rest)
		if n == l.width {
			single++
		} else if odd == nil && (n%l.width != 0 || amongSingles) {
			odd = rest[:n]
		}
		rest = rest[n:]
	}
	// A cell may run over two lines only where few lines look like a cell, and
	// there is a number to a line, one long line, or a count to vouch for the whole.
	vouched := l.p.Format == CountedPairs && len(numbers) > (l.width+1)*lines
	isRun := lines == len(numbers) || lines == 1 && len(odd) > 3
	wrapped := 2*single < lines && (isRun || vouched)
	switch {
	case odd == nil, wrapped && len(numbers)%l.width == 0:
		return nil
	case wrapped && len(numbers) > 1:
		return errorAt(int(numbers[len(numbers)-1].line), 0,
			"the list ends in the middle of a cell; a number is missing, or there is one too many")
	}
	return errorAt(int(odd[0].line), 0,
		"this line has %s, but a cell is a row and a column, then a layer only on a grid with layers",
		message.Count(len(odd), "number", "numbers"))
}

func (l *list) takeCells() error {
	p := l.p
	declared := [3]int{p.Rows, p.Columns, p.Layers}
	var extent [3]int
	for cell := range slices.Chunk(l.numbers, l.width) {
		var at [3]int
		line := int(cell[0].line)
		for a, i := range l.order {
			name, value := axisNames[a][0], int(cell[i].value)
			at[a] = value - p.base
			switch {
			case at[a] < 0 && l.o.Grid.Infinite && axis(a) != layerAxis:
			case value == 0 && p.base == 1:
				return errorAt(line, 0, "%s 0 is outside the grid, whose %[1]ss count from 1; "+
					"if this list counts from 0, add `base: 0`", name)
			case at[a] < 0:
				return errorAt(line, 0, "%s %d is outside the grid, whose %[1]ss count from %[3]d", name, value, p.base)
			case p.framed && at[a] >= declared[a]:
				size := engine.Grid{Rows: p.Rows, Columns: p.Columns, Layers: p.Layers}
				return errorAt(line, 0, "%s %d is outside the %s grid that the list declares", name, value, size)
			case axis(a) == layerAxis && at[a] >= maxLayers:
				return tooManyLayers(line)
			}
			extent[a] = max(extent[a], at[a]+1)
		}
		s := span{bits: 1, state: engine.Alive, line: cell[0].line}
		s.row, s.column, s.layer = int32(at[0]), int32(at[1]), uint16(at[2])
		if err := p.add(s); err != nil {
			return err
		}
	}
	if !p.framed {
		p.Rows, p.Columns, p.Layers = extent[0], extent[1], extent[2]
	}
	return nil
}

// checkRepeats allows a cell to be listed twice, but a list that is mostly
// repeats is likely to be a table of something else.
func (l *list) checkRepeats() error {
	seen, repeats, first := map[[3]int32]bool{}, 0, 0
	for _, s := range l.p.spans {
		cell := [3]int32{s.row, s.column, int32(s.layer)}
		if seen[cell] {
			repeats, first = repeats+1, cmp.Or(first, int(s.line))
		}
		seen[cell] = true
	}
	if repeats > len(seen) && l.p.Format == Pairs && l.o.Format == "" {
		return errorAt(first, 0, "read as a list, most of these cells are repeats; "+
			"give `format: pairs` if that is meant, or `format: picture` for a board of 0s and 1s")
	}
	if repeats > 0 {
		l.p.note("the list repeats %s, first on line %d", message.Count(repeats, "cell", "cells"), first)
	}
	return nil
}

func tooManyLayers(line int) *Error {
	return errorAt(line, 0, "the pattern passes the limit of %d layers", maxLayers)
}
