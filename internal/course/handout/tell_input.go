package handout

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/netpbm"
)

func tellInput(c *scenario.Case) []string {
	p := c.Program
	var told []string
	switch {
	case p.InputFile == "":
	case p.InputTemplate != nil:
		lead := fmt.Sprintf("Read the file %s, in the current folder. It has these lines:", code(p.InputFile))
		told = append(told, items(lead, lineMeanings(p.InputTemplate)))
	default:
		told = append(told, fmt.Sprintf("Read the start from the file %s, in the current folder. It holds %s.",
			code(p.InputFile), formatWords(c)))
	}
	if len(p.Args) > 0 {
		told = append(told, "Your program is given arguments: "+code(strings.Join(meanings(p.Args...), " "))+".")
	}
	if p.Stdin != nil {
		const lead = "These lines are typed on standard input. You may print a prompt before each."
		told = append(told, items(lead, lineMeanings(p.Stdin)))
	}
	switch {
	case p.OwnStart:
		told = append(told, "Your program chooses its own start, and prints it as generation 0. "+
			"Choose a busy one, with live cells at the edges. The sample shows only one such start.")
	case !c.HasInput():
		told = append(told, "The start is not given to your program: build it in. "+tellStart(c))
	}
	return told
}

func formatWords(c *scenario.Case) string {
	p := c.Program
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
	picture := fmt.Sprintf("a line for each row, with %s for a live cell and %s for a dead one", code(style.Alive),
		dead)
	if c.Automaton.Rule.Table != nil {
		picture = "a line for each row, with " + stateGlyphWords(c)
	}
	if style.ShortRows {
		picture += "; a row may stop at its last live cell"
	}
	binaryPGM := netpbm.Image{Binary: true, Grey: true, Max: netpbm.White}
	words, known := map[pattern.Format]string{
		pattern.CountedPairs: "a number N, then N pairs of numbers, each " + pair,
		pattern.Pairs:        "pairs of numbers up to its end, each " + pair,
		pattern.SizedPairs:   "the numbers of rows and of columns, then pairs of numbers up to its end, each " + pair,
		pattern.Picture:      picture,
		pattern.SizedPicture: "the numbers of rows and of columns, then " + picture,
		pattern.PBM:          imageWords(cmp.Or(style.Image, &netpbm.Image{})),
		pattern.PGM:          imageWords(cmp.Or(style.Image, &netpbm.Image{Grey: true, Max: netpbm.White})),
		pattern.BinaryPBM:    imageWords(&netpbm.Image{Binary: true}),
		pattern.BinaryPGM:    imageWords(cmp.Or(style.Image, &binaryPGM)),
	}[p.InputFormat]
	if !known {
		return fmt.Sprintf("a pattern in the standard format %s", code(string(p.InputFormat)))
	}
	if style.WordsAbove || style.WordsBelow {
		words += ". It also has the same words around the cells as the sample; pass over them"
	}
	return words
}

func imageWords(image *netpbm.Image) string {
	form := "plain"
	if image.Binary {
		form = "binary"
	}
	if image.Grey {
		return fmt.Sprintf("a %s PGM image, with %d (white) for a live cell and 0 for a dead one", form, image.Max)
	}
	return fmt.Sprintf("a %s PBM image, with 1 (black) for a live cell and 0 for a dead one", form)
}

// tellStart gives a start that programs must build in.
func tellStart(c *scenario.Case) string {
	if c.Automaton.Rule.Table != nil {
		return fmt.Sprintf("It is drawn in %s.", code("samples/"+c.Name+"/"+startFile))
	}
	words := map[pattern.Shape]string{
		"diagonals": "The cells of both diagonals are alive.", "border": "The cells along the four edges are alive.",
		"full": "Every cell is alive.", "empty": "No cell is alive.",
	}
	for _, shape := range pattern.Shapes() {
		if words[shape] != "" && startsAs(c, shape) {
			return words[shape]
		}
	}
	return fmt.Sprintf("Its live cells are in %s, a row and a column to a line.", code("samples/"+c.Name+"/"+startFile))
}

// startsAs is false too for a grid on which the shape cannot be drawn, such as an infinite one.
func startsAs(c *scenario.Case, shape pattern.Shape) bool {
	b, err := engine.NewBoard(c.Automaton.Grid)
	return err == nil && pattern.Draw(b, shape) == nil && b.Equal(c.Seed.Board)
}
