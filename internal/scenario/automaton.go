package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var (
	edges = yamlform.Choice[engine.Edges]{
		engine.EdgesDead, engine.EdgesWrap, engine.EdgesMirror, engine.EdgesAlive, engine.EdgesFrame,
	}
	updates = yamlform.Choice[engine.Update]{engine.Simultaneous, engine.InPlace}
	shapes  = yamlform.Choice[engine.Shape]{engine.Moore, engine.VonNeumann, engine.Hex, engine.Circular}

	life = engine.Rule{Born: []int{3}, Survives: []int{2, 3}}
)

const defaultRuleName = "the default rule, B3/S23,"

var gridSeparator = lazy.Regexp(`\s*(?:[x×*]|by)\s*`)

func readGrid(text string) (engine.Grid, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	if lower == "infinite" {
		return engine.Grid{Infinite: true}, nil
	}
	if yamlform.Fold(lower) == "infinite-3d" {
		return engine.Grid{Infinite: true, Layers: 1}, nil
	}
	var sizes [3]int
	parts := gridSeparator().Split(lower, len(sizes))
	for i, part := range parts {
		n, err := yamlform.ReadWhole(part)
		switch {
		case err != nil:
			return engine.Grid{}, yamlform.NotA(text,
				"rows x columns such as 20x30, one number for a square, infinite or infinite-3d")
		case n < 1:
			return engine.Grid{}, fmt.Errorf("%s has no cells; give each side 1 or more", message.Quote(text))
		case n > maxCoordinate:
			return engine.Grid{}, fmt.Errorf("%s is past the limit of %d cells on a side; "+
				"use a smaller grid, or infinite", message.Quote(text), maxCoordinate)
		}
		sizes[i] = int(n)
	}
	g := engine.Grid{Rows: sizes[0], Columns: cmp.Or(sizes[1], sizes[0]), Layers: sizes[2]}
	return g, g.Validate()
}

func (l *loader) grid(v *yamlform.Value) (engine.Grid, bool) {
	if !v.Valid() {
		return engine.Grid{}, false
	}
	g := yamlform.As(v, readGrid,
		engine.Grid{Rows: v.Get("rows").Integer(0), Columns: v.Get("columns").Integer(0),
			Layers: v.Get("layers").Integer(0)})
	if err := g.Validate(); err != nil {
		l.Fail(v.At, "%v", err)
		return engine.Grid{}, false
	}
	return g, true
}

func readRule(text string) (engine.Notation, error) { return engine.ParseRule(strings.TrimSpace(text)) }

// maxCount is more neighbours than any neighbourhood has.
const maxCount = 1 << 21

var countRange = lazy.Regexp(countRangeForm)

const countRangeForm = `^\s*(\d+)\s*(?:(?:-|–|\.\.|to)\s*(\d+))?\s*$`

// readCounts reads a count of neighbours, or a range of them, as its two ends.
func readCounts(text string) (ends [2]int64, err error) {
	m := countRange().FindStringSubmatch(text)
	if m == nil {
		return ends, yamlform.NotA(text, "counts in brackets, such as [2, 3] or [34-45]")
	}
	if ends[0], err = yamlform.WholeIn(0, maxCount)(m[1]); err == nil {
		ends[1], err = yamlform.WholeIn(ends[0], maxCount)(cmp.Or(m[2], m[1]))
	}
	return ends, err
}

// counts lists the counts of born or survives, ascending and without repeats.
func (l *loader) counts(v *yamlform.Value) []int {
	var ranges [][2]int64
	for _, item := range v.List() {
		ranges = append(ranges, yamlform.As(item, readCounts, [2]int64{}))
	}
	slices.SortFunc(ranges, func(a, b [2]int64) int { return cmp.Compare(a[0], b[0]) })
	var counts []int
	next := int64(0)
	for _, r := range ranges {
		for next = max(next, r[0]); next <= r[1]; next++ {
			counts = append(counts, int(next))
		}
	}
	l.caseValues += len(counts)
	return counts
}

// ruleSource is a case's rule and where it comes from.
type ruleSource struct {
	engine.Notation
	at yamlform.Place
	// name is what messages call it, and hint how they say to change it.
	name, hint string
}

func (l *loader) rule(d *caseDraft, g engine.Grid) (r ruleSource, ok bool) {
	v := d.keys.Get("rule")
	switch {
	case v == nil:
		return l.seedRule(d, g)
	case !v.Valid():
		return r, false
	case v.IsScalar():
		return ruleSource{yamlform.As(v, readRule, engine.Notation{}), v.At, "the rule " + message.Quote(v.Text()),
			"change one of the two"}, true
	}
	rule, ok := l.mappedRule(d, v)
	return ruleSource{Notation: engine.Notation{Rule: rule}, at: v.At, name: "the rule"}, ok
}

// automaton sets the case's Automaton, and reports whether enough is known to read its boards.
func (l *loader) automaton(d *caseDraft) (hasGrid bool) {
	a, keys := &d.Automaton, d.keys
	a.Edges, a.Update = edges.Of(keys.Get("edges")), updates.Of(keys.Get("update"))
	before := l.Count
	a.Neighbourhood = l.neighbourhood(keys.Get("neighbourhood"))
	if v := keys.Get("grid"); v != nil {
		a.Grid, hasGrid = l.grid(v)
	}
	r, hasRule := l.rule(d, a.Grid)
	a.Rule, d.hasRule = r.Rule, hasRule
	if a.Rule.Table != nil && d.Output.Glyphs == nil {
		d.Output.Glyphs = strings.Split(wireworldGlyphs, "")
	}
	conflict := func(key, implied, given string) {
		if v := keys.Get(key); v != nil && v.Valid() && implied != given {
			l.Fail(r.at, "%s means %s %s, but %q on %s says %s; %s", r.name, key, implied, key, v.At.RelativeTo(r.at),
				given, r.hint)
		}
	}
	if r.Neighbourhood != nil {
		conflict("neighbourhood", describeNeighbourhood(*r.Neighbourhood), describeNeighbourhood(a.Neighbourhood))
		a.Neighbourhood = *r.Neighbourhood
	}
	if r.Grid != nil {
		if hasGrid {
			conflict("grid", r.Grid.String(), a.Grid.String())
		} else if keys.Get("grid") == nil {
			a.Grid, hasGrid = *r.Grid, true
		}
		conflict("edges", r.Edges.String(), a.Edges.String())
		a.Edges = r.Edges
	} else {
		l.require(d, "grid", "20x20")
	}
	partsAreValid := l.Count == before && keys.Get("neighbourhood").Valid()
	if hasGrid && hasRule && partsAreValid {
		l.validate(d, r)
	}
	lacksGlyphs := !hasRule && keys.Get("rule").Get("transitions") != nil
	return hasGrid && !lacksGlyphs
}

// validate gives the engine's objection at the key that raises it, and names the
// key that it conflicts with.
func (l *loader) validate(d *caseDraft, r ruleSource) {
	err := d.Automaton.Validate()
	if l.failAtTransition(d, err) {
		return
	}
	fault, ok := errors.AsType[*engine.PartError](err)
	if !ok {
		// Validating lists the neighbours, and 16 of them cost about as much as one value.
		reach := d.Automaton.Neighbourhood.Range
		l.caseValues += reach * reach / 16
		return
	}
	// What has no key of its own comes from the rule.
	at, name := r.at, r.name
	if v := d.keys.Get(string(fault.Part)); v != nil && fault.Part != engine.PartRule {
		at, name = v.At, string(fault.Part)
	}
	if other := d.keys.Get(string(fault.With)); other != nil {
		if name == defaultRuleName {
			at = other.At
		}
		name += fmt.Sprintf(" conflicts with %q on %s", fault.With, other.At.RelativeTo(at))
	}
	l.Fail(at, "%s", yamlform.About(name, fault.Err))
}

func (l *loader) neighbourhood(v *yamlform.Value) engine.Neighbourhood {
	if !v.IsMap() {
		return engine.Neighbourhood{Shape: shapes.Of(v)}
	}
	offsets := v.Get("offsets")
	if offsets == nil {
		return engine.Neighbourhood{Shape: shapes.Of(v.Get("shape")), Range: v.Get("range").Integer(0)}
	}
	if f := cmp.Or(v.Field("shape"), v.Field("range")); f.Value != nil {
		l.Fail(f.At, "%q and \"offsets\" both describe the neighbourhood; keep one of them", f.Name)
	}
	n := engine.Neighbourhood{Shape: engine.Listed}
	for _, item := range offsets.List() {
		n.Offsets = append(n.Offsets, point(item, 0))
	}
	return n
}

func describeNeighbourhood(n engine.Neighbourhood) string {
	if n.Range > 1 {
		return fmt.Sprintf("%s of range %d", n.Shape, n.Range)
	}
	return n.Shape.String()
}

// point reads [row, column] or [row, column, layer], which count from base.
func point(v *yamlform.Value, base int) engine.Point {
	p := engine.Point{Row: v.Items[0].Integer(0) - base, Column: v.Items[1].Integer(0) - base}
	if len(v.Items) > 2 {
		p.Layer = v.Items[2].Integer(0) - base
	}
	return p
}
