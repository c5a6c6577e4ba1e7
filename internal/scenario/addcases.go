package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
)

// NewCase is a hidden case for AddCases.
type NewCase struct {
	Name   string
	Points float64
	// Like is a case of the same file whose grid, rule, output and program the
	// new one takes, or a copy of one with another grid or number of generations.
	// If it is nil, the new case has those of the top level.
	Like *Case
	// Cells is the seed, in the order that a program is given it.
	Cells []engine.Point
}

// AddCases returns the text of a scenario file with hidden cases appended. All
// that the file holds stays as it is. Cases that it only implied, the default
// one or inherited ones, are written out first, since a list replaces them.
// The text has been loaded and checked; nothing is written.
func AddCases(path string, cases []NewCase) ([]byte, error) {
	l, err := open(path)
	if err != nil {
		return nil, err
	}
	file := l.documents[0]
	if len(cases) == 0 {
		return file.source.data, nil
	}
	e := emitter{path: func(v *value) string { return relativePath(v, file.source) }}
	var items []*yaml.Node
	if file.root.get("cases") == nil {
		for _, d := range l.drafts {
			item := &yaml.Node{Kind: yaml.MappingNode}
			if d.own != nil {
				item = e.node(d.own)
			} else {
				setKey(item, "name", textNode(defaultCase))
			}
			items = append(items, item)
		}
	}
	for _, c := range cases {
		item, err := l.caseNode(c, e)
		if err != nil {
			return nil, fmt.Errorf("%s: case %q: %w", path, c.Name, err)
		}
		items = append(items, item)
	}
	edit, err := appendItems(file, items)
	if err != nil {
		return nil, err
	}
	data := file.source.spliced([]splice{edit})
	if err := checkAdded(l.scenario, data, cases); err != nil {
		return nil, fmt.Errorf("%s: the new cases cannot be added, and the file is unchanged: %w", path, err)
	}
	return data, nil
}

// relativePath writes a path, from whichever file it is, for use in another.
func relativePath(v *value, in *source) string {
	if v.at.source == in || filepath.IsAbs(v.text()) {
		return v.text()
	}
	from, errFrom := filepath.Abs(filepath.Dir(in.path))
	to, errTo := filepath.Abs(v.path())
	if relative, err := filepath.Rel(from, to); cmp.Or(errFrom, errTo, err) == nil {
		to = relative
	}
	return filepath.ToSlash(to)
}

func (l *loader) caseNode(c NewCase, e emitter) (*yaml.Node, error) {
	item := &yaml.Node{Kind: yaml.MappingNode}
	setKey(item, "name", textNode(c.Name))
	setKey(item, "points", textNode(strconv.FormatFloat(c.Points, 'f', -1, 64)))
	setKey(item, "hidden", textNode("true"))
	like := l.drafts[0]
	if c.Like != nil {
		i := slices.IndexFunc(l.drafts, func(d *draft) bool { return d.Name == c.Like.Name })
		if i < 0 {
			return nil, fmt.Errorf("the file has no case %q to model it on", c.Like.Name)
		}
		like = l.drafts[i]
		if like.own != nil {
			item.Content = append(item.Content, e.node(like.own.without("name", "points", "hidden", "seed", "expect")).Content...)
		}
	}
	if like.seedRule != "" && (c.Like != nil || like.own.get("seed") == nil) {
		setKey(item, "rule", textNode(like.seedRule))
	}
	grid := like.Automaton.Grid
	if v := l.root.get("grid"); c.Like == nil && v != nil {
		grid, _ = l.grid(v)
	}
	if c.Like != nil && c.Like.Automaton.Grid != grid {
		grid = c.Like.Automaton.Grid
		putKey(item, "grid", textNode(grid.String()))
	}
	if c.Like != nil && c.Like.Generations != like.Generations {
		putKey(item, "generations", textNode(strconv.FormatInt(c.Like.Generations, 10)))
	}
	setKey(item, "seed", seedNode(c.Cells, grid))
	if l.root.get("expect").isMap() {
		setKey(item, "expect", textNode(none))
	}
	return item, nil
}

// putKey is setKey for a key that the map may have already.
func putKey(m *yaml.Node, name string, n *yaml.Node) {
	for pair := range slices.Chunk(m.Content, 2) {
		if pair[0].Value == name {
			pair[1] = n
			return
		}
	}
	setKey(m, name, n)
}

// seedNode writes cells as a list, or as a picture where that is shorter and
// keeps their order.
func seedNode(cells []engine.Point, g engine.Grid) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	length := 0
	for _, p := range cells {
		pair := &yaml.Node{Kind: yaml.SequenceNode}
		for _, n := range []int{p.Row, p.Column, p.Layer}[:2+min(g.Layers, 1)] {
			pair.Content = append(pair.Content, textNode(strconv.Itoa(n+1)))
			length += len(strconv.Itoa(n+1)) + len("[, ")
		}
		list.Content = append(list.Content, pair)
	}
	seed := &yaml.Node{Kind: yaml.MappingNode}
	if picture, ok := drawn(cells, g, length); ok {
		setKey(seed, "board", textNode(picture))
	} else {
		seed.Style = yaml.FlowStyle
		setKey(seed, "cells", list)
	}
	return seed
}

// drawn returns the picture of cells that are listed row by row, if it is
// shorter than the given length.
func drawn(cells []engine.Point, g engine.Grid, length int) (string, bool) {
	const indent = 8
	if g.Infinite || g.Layers > 0 || g.Rows*(indent+g.Columns+1) >= length {
		return "", false
	}
	c, err := (&Case{Automaton: engine.Automaton{Grid: g}}).WithSeed(cells)
	if err != nil || !slices.Equal(Seed{Board: c.Seed.Board}.Cells(), cells) {
		return "", false
	}
	picture, err := pattern.Write(pattern.Picture, c.Seed.Board, pattern.WriteOptions{})
	return string(picture), err == nil
}

// appendItems returns the splice that puts items at the end of the file's cases.
func appendItems(file *document, items []*yaml.Node) (splice, error) {
	root, cases := file.root, file.root.field("cases")
	list := &yaml.Node{Kind: yaml.SequenceNode, Content: items}
	switch {
	case cases.value != nil && cases.value.node.Style&yaml.FlowStyle != 0:
		return appendInBrackets(cases.value, items)
	case cases.value == nil && root.node.Style&yaml.FlowStyle != 0:
		text, err := encode(inFlow(list))
		return afterLastInBrackets(root, []string{"cases: " + strings.TrimSpace(text)}), err
	}
	text, err := encode(list)
	s, margin := file.source, root.at.column-1
	if cases.value == nil {
		text = "\n" + indented("cases:\n"+indented(text, 2), margin)
		return splice{at: s.endOf(lastLine(s, root.at.line, len(s.lines), -1)), text: "\n" + text}, err
	}
	next := len(s.lines) + 1
	for pair := range slices.Chunk(root.node.Content, 2) {
		if pair[0].Line > cases.at.line {
			next = min(next, pair[0].Line)
		}
	}
	dash := cases.at.line + 1
	for dash < next && !strings.HasPrefix(strings.TrimSpace(s.line(dash)), "-") {
		dash++
	}
	margin = indentOf(straightened([]string{s.line(dash)})[0])
	return splice{at: s.endOf(lastLine(s, dash, next-1, margin)), text: "\n" + indented(text, margin)}, err
}

// lastLine returns the last line from first to last that belongs to the document,
// leaving out comments that are indented no further than the margin.
func lastLine(s *source, first, last, margin int) int {
	found := first
	for number := first; number <= last; number++ {
		line := s.line(number)
		if word, _, _ := strings.Cut(line, " "); number > first && (word == "---" || word == "...") {
			break
		}
		if text := strings.TrimSpace(line); text != "" && (text[0] != '#' || indentOf(line) > margin) {
			found = number
		}
	}
	return found
}

// indented also drops the text's last line end.
func indented(text string, margin int) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = strings.Repeat(" ", margin) + line
		}
	}
	return strings.Join(lines, "\n")
}

func appendInBrackets(list *value, items []*yaml.Node) (splice, error) {
	var texts []string
	for _, item := range items {
		text, err := encode(inFlow(item))
		if err != nil {
			return splice{}, err
		}
		texts = append(texts, strings.TrimSpace(text))
	}
	return afterLastInBrackets(list, texts), nil
}

// afterLastInBrackets adds entries on lines of their own, unless all is on one.
func afterLastInBrackets(v *value, texts []string) splice {
	end, comma := lastInBrackets(v.at)
	gap := " "
	if end.line > v.at.line {
		last := v.node.Content[len(v.node.Content)-1]
		gap = "\n" + strings.Repeat(" ", max(indentOf(end.source.line(last.Line)), 2))
	}
	text := gap + strings.Join(texts, ","+gap)
	if comma {
		return splice{at: end, text: text + ","}
	}
	return splice{at: end, text: "," + text}
}

var errChanged = errors.New(`they would change its other cases; write "cases" as a plain list at the top level, and "|" for "|+"`)

// checkAdded loads the new text and sees that it holds the old cases, then the new.
func checkAdded(old *Scenario, data []byte, added []NewCase) error {
	s, err := Parse(old.File, data)
	if err != nil {
		return err
	}
	if len(s.Cases) != len(old.Cases)+len(added) {
		return errChanged
	}
	for i, was := range old.Cases {
		c := s.Cases[i]
		if c.Name != was.Name || !c.Seed.Board.Equal(was.Seed.Board) || len(c.Expect) != len(was.Expect) || c.templateText() != was.templateText() {
			return errChanged
		}
	}
	return nil
}

// templateText is the text that a block at the very end of a case could hold.
func (c *Case) templateText() string {
	if c.Program == nil {
		return fmt.Sprint(c.Output.Header, c.Output.Title)
	}
	return fmt.Sprint(c.Output.Header, c.Output.Title, c.Program.Stdin, c.Program.InputTemplate)
}
