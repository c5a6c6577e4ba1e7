// Package edit makes changed copies of a scenario file: with more cases, with fresh random keys,
// or with only what students may see. It returns their text, in UTF-8, and writes no file.
package edit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// NewCase is a hidden case for AddCases.
type NewCase struct {
	Name   string
	Points float64
	// Like is a case of the same file whose grid, rule, output and program the
	// new one takes, or a copy of one with another grid or number of generations.
	// If it is nil, the new case has those of the top level.
	Like *scenario.Case
	// Cells is the seed, in the order that a program is given it.
	Cells []engine.Point
}

// AddCases returns the text of a scenario file with hidden cases appended. The file's values
// and comments stay. Cases that it only implied, the default one or inherited ones, are written
// out first, since a list replaces them. The text has been loaded and checked; nothing is written.
func AddCases(path string, cases []NewCase) ([]byte, error) {
	w, err := scenario.LoadWritten(path)
	if err != nil {
		return nil, err
	}
	if len(cases) == 0 {
		return w.File.Source.Data, nil
	}
	e := yamlform.Emitter{Path: func(v *yamlform.Value) string { return relativePath(v, w.File.Source) }}
	list := casesNode(w, e)
	for _, c := range cases {
		item, err := caseNode(w, c, e)
		if err != nil {
			return nil, fmt.Errorf("%s: case %q: %w", path, c.Name, err)
		}
		list.Content = append(list.Content, item)
	}
	data, err := w.File.Rewrite()
	if err == nil {
		_, err = scenario.Parse(path, data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the new cases cannot be added, and the file is unchanged: %w", path, err)
	}
	return data, nil
}

// casesNode returns the file's own list of cases. A file with none gets one, of the cases that it implies.
func casesNode(w *scenario.Written, e yamlform.Emitter) *yaml.Node {
	if own := w.File.Root.Get("cases"); own != nil {
		return own.Node
	}
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, c := range w.Cases {
		item := &yaml.Node{Kind: yaml.MappingNode}
		if c.Own != nil {
			item = e.Node(c.Own)
		} else {
			yamlform.SetKey(item, "name", yamlform.TextNode(c.Name))
		}
		list.Content = append(list.Content, item)
	}
	yamlform.SetKey(w.File.Root.Node, "cases", list)
	return list
}

// relativePath writes a path, from whichever file it is, for use in another.
func relativePath(v *yamlform.Value, in *yamlform.Source) string {
	if v.At.Source == in || filepath.IsAbs(v.Text()) {
		return v.Text()
	}
	from, errFrom := filepath.Abs(filepath.Dir(in.Path))
	to, errTo := filepath.Abs(v.Path())
	if relative, err := filepath.Rel(from, to); cmp.Or(errFrom, errTo, err) == nil {
		to = relative
	}
	return filepath.ToSlash(to)
}

func caseNode(w *scenario.Written, c NewCase, e yamlform.Emitter) (*yaml.Node, error) {
	item := &yaml.Node{Kind: yaml.MappingNode}
	yamlform.SetKey(item, "name", yamlform.TextNode(c.Name))
	yamlform.SetKey(item, "points", yamlform.TextNode(strconv.FormatFloat(c.Points, 'f', -1, 64)))
	yamlform.SetKey(item, "hidden", yamlform.TextNode("true"))
	like := w.Cases[0]
	if c.Like != nil {
		i := slices.IndexFunc(w.Cases, func(d scenario.WrittenCase) bool { return d.Name == c.Like.Name })
		if i < 0 {
			return nil, fmt.Errorf("the file has no case %q to model it on", c.Like.Name)
		}
		like = w.Cases[i]
		if like.Own != nil {
			settings := like.Own.Without("name", "points", "hidden", "seed", "expect")
			item.Content = append(item.Content, e.Node(settings).Content...)
		}
	}
	if like.SeedRule != "" && (c.Like != nil || like.Own.Get("seed") == nil) {
		yamlform.SetKey(item, "rule", yamlform.TextNode(like.SeedRule))
	}
	grid := like.Automaton.Grid
	if c.Like == nil && w.Grid != nil {
		grid = *w.Grid
	}
	if c.Like != nil && c.Like.Automaton.Grid != grid {
		grid = c.Like.Automaton.Grid
		yamlform.SetKey(item, "grid", yamlform.TextNode(grid.String()))
	}
	if c.Like != nil && c.Like.Generations != like.Generations {
		yamlform.SetKey(item, "generations", yamlform.TextNode(strconv.FormatInt(c.Like.Generations, 10)))
	}
	yamlform.SetKey(item, "seed", seedNode(c.Cells, grid))
	if w.Root.Get("expect").IsMap() {
		yamlform.SetKey(item, "expect", yamlform.TextNode(yamlform.None))
	}
	return item, nil
}

// seedNode writes cells as a list, or as a picture where that is shorter and
// keeps their order.
func seedNode(cells []engine.Point, g engine.Grid) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	length := 0
	for _, p := range cells {
		pair := &yaml.Node{Kind: yaml.SequenceNode}
		for _, n := range []int{p.Row, p.Column, p.Layer}[:2+min(g.Layers, 1)] {
			pair.Content = append(pair.Content, yamlform.TextNode(strconv.Itoa(n+1)))
			length += len(strconv.Itoa(n+1)) + len("[, ")
		}
		list.Content = append(list.Content, pair)
	}
	seed := &yaml.Node{Kind: yaml.MappingNode}
	if picture, ok := drawn(cells, g, length); ok {
		yamlform.SetKey(seed, "board", yamlform.TextNode(picture))
	} else {
		seed.Style = yaml.FlowStyle
		yamlform.SetKey(seed, "cells", list)
	}
	return seed
}

// drawn returns the picture of cells that are listed row by row, if it is
// shorter than the given length.
func drawn(cells []engine.Point, g engine.Grid, length int) (string, bool) {
	const indent = 8 // of a row under cases, seed and board
	if g.Infinite || g.Layers > 0 || g.Rows*(indent+g.Columns+1) >= length {
		return "", false
	}
	c, err := (&scenario.Case{Automaton: engine.Automaton{Grid: g}}).WithSeed(cells)
	if err != nil || !slices.Equal(scenario.Seed{Board: c.Seed.Board}.Cells(), cells) {
		return "", false
	}
	picture, err := pattern.Write(pattern.Picture, c.Seed.Board, pattern.WriteOptions{})
	return string(picture), err == nil
}
