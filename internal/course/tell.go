package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Each function here tells one part of a case in plain words, a sentence to a string.

var edgeWords = map[engine.Edges]string{
	engine.EdgesDead:   "Everything outside the grid is dead, and stays so.",
	engine.EdgesWrap:   "The edges wrap around: the last row is next to the first, and the last column is next to the first.",
	engine.EdgesMirror: "The edges are mirrors: a place just outside the grid counts as the edge cell beside it.",
	engine.EdgesAlive:  "Everything outside the grid counts as alive, and stays so.",
}

// bounds are round numbers that no case passes. They let a student size an array,
// and do not give away a hidden case's own numbers.
type bounds struct{ side, generations int64 }

func boundsOf(cases []*scenario.Case) bounds {
	b := bounds{10, 10}
	visible, hidden := byVisibility(cases)
	for _, c := range slices.Concat(visible, hidden) {
		g := c.Automaton.Grid
		b.side = widen(b.side, int64(max(g.Rows, g.Columns, g.Layers)), c.Hidden)
		b.generations = widen(b.generations, c.Generations, c.Hidden)
	}
	return b
}

// widen returns a bound that holds for n too. A hidden number does not become the bound, however round it is.
func widen(bound, n int64, hidden bool) int64 {
	if hidden && n > bound {
		n++
	}
	return max(bound, roundUp(n))
}

// roundUp returns the first of 1, 2, 5, 10, 20, 50 and so on that is n or more.
func roundUp(n int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, digit := range []int64{1, 2, 5} {
			if digit*power >= n {
				return digit * power
			}
		}
	}
}

// givenSize reports whether the program is told the size of the grid.
func givenSize(c *scenario.Case) bool {
	told := c.Given()
	return told.Rows && told.Columns && (c.Automaton.Grid.Layers == 0 || given(c, "Layers"))
}

// chosenBy ties a sentence to the word of the input that chooses it, if there is one.
func chosenBy(c *scenario.Case, field, word, sentence string) string {
	if !given(c, field) {
		return sentence
	}
	return fmt.Sprintf("Where the input says %s: %s", code(word), sentence)
}

func (most bounds) tellGrid(c *scenario.Case) []string {
	g, edges := c.Automaton.Grid, c.Automaton.Edges
	if g.Infinite {
		return []string{"The grid has no edges: it goes on for ever in every direction."}
	}
	sides := []string{message.Count(g.Rows, "row", "rows"), message.Count(g.Columns, "column", "columns")}
	if g.Layers > 0 {
		sides = append(sides, message.Count(g.Layers, "layer", "layers"))
	}
	extent := fmt.Sprintf("The grid has %s.", series(sides, "and"))
	if givenSize(c) {
		extent = fmt.Sprintf("The input gives the size of the grid. No side is longer than %d.", most.side)
	}
	told := []string{extent, "Row 1 is at the top, and column 1 at the left.", chosenBy(c, "Edges", edges.String(), edgeWords[edges])}
	if g.Layers > 0 && edges == engine.EdgesWrap {
		told = append(told, "The last layer is next to the first too.")
	}
	return told
}

func (most bounds) tellRule(c *scenario.Case) []string {
	a := c.Automaton
	told := []string{tellNeighbours(a)}
	if len(a.Rule.Born) == 0 {
		told = append(told, "A dead cell stays dead.")
	} else {
		told = append(told, fmt.Sprintf("A dead cell comes alive if its number of live neighbours is %s. Otherwise it stays dead.", numbers(slices.Sorted(slices.Values(a.Rule.Born)), "or")))
	}
	if len(a.Rule.Survives) == 0 {
		told = append(told, "A live cell always dies.")
	} else {
		told = append(told, fmt.Sprintf("A live cell stays alive if its number of live neighbours is %s. Otherwise it dies.", numbers(slices.Sorted(slices.Values(a.Rule.Survives)), "or")))
	}
	if dying := a.Rule.States - 2; dying > 0 {
		told = append(told, fmt.Sprintf("A cell that dies is dying for %s before it is dead. Meanwhile it is not a live neighbour, and cannot come alive.", message.Count(dying, "generation", "generations")))
	}
	for i, sentence := range told {
		told[i] = chosenBy(c, "Rule", a.RuleString(), sentence)
	}
	if a.Update == engine.InPlace {
		told = append(told, "Cells change one at a time, row by row from the top left, and each sees the changes made before it.")
	} else {
		told = append(told, "All cells change at once: count every cell's neighbours in the old generation.")
	}
	length := message.Count(c.Generations, "generation", "generations")
	if given(c, "Generations") {
		length = fmt.Sprintf("as many generations as the input asks for, which is at most %d", most.generations)
	}
	told = append(told, fmt.Sprintf("The start is generation 0. Run %s.", length))
	if c.Until.Stable {
		told = append(told, "Stop sooner at a generation that the next one would equal.")
	}
	if c.Until.Extinct {
		told = append(told, "Stop sooner at a generation whose board is empty.")
	}
	return told
}

func tellNeighbours(a engine.Automaton) string {
	n, offsets := a.Neighbourhood, a.Neighbours()
	reach := max(n.Range, 1)
	var which string
	switch {
	case n.Shape == engine.Moore && reach == 1:
		which = "that touch it, diagonally too"
	case n.Shape == engine.Moore:
		which = fmt.Sprintf("within %d steps of it, where a step may be diagonal", reach)
	case n.Shape == engine.VonNeumann && reach == 1:
		which = "that share a side with it"
	case n.Shape == engine.VonNeumann:
		which = fmt.Sprintf("within %d steps of it, where no step is diagonal", reach)
	case n.Shape == engine.Hex && reach == 1:
		which = "that touch it, except the one above to the right and the one below to the left"
	case n.Shape == engine.Circular:
		which = fmt.Sprintf("whose centres are less than %d.5 cells from its own", reach)
	default:
		var places []string
		for _, p := range offsets {
			if a.Grid.Layers > 0 {
				places = append(places, fmt.Sprintf("(%d, %d, %d layers on)", p.Row, p.Column, p.Layer))
			} else {
				places = append(places, fmt.Sprintf("(%d, %d)", p.Row, p.Column))
			}
		}
		which = "at these offsets, in rows down and columns to the right: " + strings.Join(places, ", ")
	}
	return fmt.Sprintf("A cell's neighbours are the %s %s.", message.Count(len(offsets), "cell", "cells"), which)
}

func tellInput(c *scenario.Case) []string {
	p := c.Program
	var told []string
	switch {
	case p.InputFile == "":
	case p.InputTemplate != nil:
		told = append(told, items(fmt.Sprintf("Read the file %s, in the current folder. It has these lines:", code(p.InputFile)), lineMeanings(p.InputTemplate)))
	default:
		told = append(told, fmt.Sprintf("Read the start from the file %s, in the current folder. It holds %s.", code(p.InputFile), formatWords(p)))
	}
	if len(p.Args) > 0 {
		told = append(told, "Your program is given arguments: "+code(strings.Join(meanings(p.Args...), " "))+".")
	}
	if p.Stdin != nil {
		told = append(told, items("These lines are typed on standard input. You may print a prompt before each.", lineMeanings(p.Stdin)))
	}
	if !c.HasInput() {
		told = append(told, "The start is not given to your program: build it in. "+tellStart(c))
	}
	return told
}

func formatWords(p *scenario.Program) string {
	style := p.InputStyle.Traits()
	order, base := "the row and the column", 1
	if style.ColumnFirst {
		order = "the column and the row"
	}
	if p.ZeroBased {
		base = 0
	}
	pair := fmt.Sprintf("%s of a live cell, counted from %d", order, base)
	dead := code(style.Dead)
	if style.Dead == " " {
		dead = "a space"
	}
	picture := fmt.Sprintf("a line for each row, with %s for a live cell and %s for a dead one", code(style.Alive), dead)
	if style.ShortRows {
		picture += "; a row may stop at its last live cell"
	}
	words, known := map[pattern.Format]string{
		pattern.CountedPairs: "a number N, then N pairs of numbers, each " + pair,
		pattern.Pairs:        "pairs of numbers up to its end, each " + pair,
		pattern.SizedPairs:   "the numbers of rows and of columns, then pairs of numbers up to its end, each " + pair,
		pattern.Picture:      picture,
		pattern.SizedPicture: "the numbers of rows and of columns, then " + picture,
	}[p.InputFormat]
	if !known {
		return fmt.Sprintf("a pattern in the standard format %s", code(string(p.InputFormat)))
	}
	if style.WordsAbove || style.WordsBelow {
		words += ". It also has the same words around the cells as the sample; pass over them"
	}
	return words
}

// tellStart gives a start that programs must build in.
func tellStart(c *scenario.Case) string {
	words := map[pattern.Shape]string{
		"diagonals": "The cells of both diagonals are alive.", "border": "The cells along the four edges are alive.",
		"full": "Every cell is alive.", "empty": "No cell is alive.",
	}
	for _, shape := range pattern.Shapes() {
		if b, err := engine.NewBoard(c.Automaton.Grid); err == nil && pattern.Draw(b, shape) == nil && b.Equal(c.Seed.Board) && words[shape] != "" {
			return words[shape]
		}
	}
	return fmt.Sprintf("Its live cells are in %s, a row and a column to a line.", code("samples/"+c.Name+"/"+startFile))
}

func tellOutput(c *scenario.Case) []string {
	o := c.Output
	where := "Print to standard output."
	switch {
	case c.Program.OutputFile != "":
		where = fmt.Sprintf("Write to the file %s, in the current folder.", code(c.Program.OutputFile))
	case c.Program.WritesFile:
		where = "Write to a file in the current folder, under a name that you choose."
	}
	told := []string{where}
	if !c.Automaton.Grid.Infinite || o.Window != nil {
		told = append(told, tellBoards(c)...)
	}
	for _, s := range o.Stats {
		when := "At the end"
		if s.Each {
			when = "For each generation shown"
		}
		told = append(told, fmt.Sprintf("%s, give %s, labelled like %s.", when, s.Of.Describe(), code(strings.TrimSpace(s.Label))))
	}
	return told
}

func tellBoards(c *scenario.Case) []string {
	o := c.Output
	told := []string{map[scenario.Show]string{
		scenario.ShowLast: "Show the board of the last generation.",
		scenario.ShowEach: "Show the board after each generation, from 1 to the last.",
		scenario.ShowAll:  "Show the starting board, and the board after each generation.",
		scenario.ShowList: fmt.Sprintf("Show the boards of these generations: %s.", numbers(o.List, "and")),
	}[o.Show]}
	told = append(told, "Print no further board after that.")
	if w := o.Window; w != nil {
		told = append(told, fmt.Sprintf("Show only rows %d to %d and columns %d to %d.", w.Min.Row+1, w.Max.Row+1, w.Min.Column+1, w.Max.Column+1))
	}
	if c.Automaton.Grid.Layers > 0 {
		told = append(told, "Show a board layer by layer, from layer 1.")
	}
	glyphs := make([]string, len(o.Glyphs))
	for i, glyph := range o.Glyphs {
		if glyphs[i] = code(glyph); strings.TrimSpace(glyph) == "" {
			glyphs[i] = "a space"
		}
	}
	if o.Age {
		glyphs[engine.Alive] = fmt.Sprintf("its age, from 1 when it is born up to %d,", scenario.MaxAge)
	}
	told = append(told, fmt.Sprintf("Use %s for a live cell and %s for a dead one.", glyphs[engine.Alive], glyphs[engine.Dead]))
	if len(glyphs) > 2 {
		told = append(told, fmt.Sprintf("Use %s for a dying cell.", series(glyphs[2:], "then")))
	}
	if o.Ruler {
		told = append(told, "Put the column numbers above a board, and each row's number before it.")
	}
	return told
}
