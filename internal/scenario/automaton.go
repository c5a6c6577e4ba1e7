package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var (
	edges   = choice[engine.Edges]{engine.EdgesDead, engine.EdgesWrap, engine.EdgesMirror, engine.EdgesAlive}
	updates = choice[engine.Update]{engine.Simultaneous, engine.InPlace}
	shapes  = choice[engine.Shape]{engine.Moore, engine.VonNeumann, engine.Hex, engine.Circular}

	life = engine.Rule{Born: []int{3}, Survives: []int{2, 3}}
)

const defaultRuleName = "the default rule, B3/S23,"

var gridSeparator = lazy.Regexp(`\s*(?:[x×*]|by)\s*`)

func readGrid(text string) (engine.Grid, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	if lower == "infinite" {
		return engine.Grid{Infinite: true}, nil
	}
	var sizes [3]int
	parts := gridSeparator().Split(lower, len(sizes))
	for i, part := range parts {
		n, err := readWhole(part)
		switch {
		case err != nil:
			return engine.Grid{}, notA(text, "rows x columns such as 20x30, one number for a square, or infinite")
		case n < 1:
			return engine.Grid{}, fmt.Errorf("%s has no cells; give each side 1 or more", message.Quote(text))
		case n > maxCoordinate:
			return engine.Grid{}, fmt.Errorf("%s is past the limit of %d cells on a side; use a smaller grid, or infinite", message.Quote(text), maxCoordinate)
		}
		sizes[i] = int(n)
	}
	g := engine.Grid{Rows: sizes[0], Columns: cmp.Or(sizes[1], sizes[0]), Layers: sizes[2]}
	return g, g.Validate()
}

func (l *loader) grid(v *value) (engine.Grid, bool) {
	if !v.sound() {
		return engine.Grid{}, false
	}
	g := as(v, readGrid, engine.Grid{Rows: v.get("rows").integer(0), Columns: v.get("columns").integer(0), Layers: v.get("layers").integer(0)})
	if err := g.Validate(); err != nil {
		l.fail(v.at, "%v", err)
		return engine.Grid{}, false
	}
	return g, true
}

func readRule(text string) (engine.Notation, error) { return engine.ParseRule(strings.TrimSpace(text)) }

const maxCount = 1 << 21

var countRange = lazy.Regexp(countRangeForm)

const countRangeForm = `^\s*(\d+)\s*(?:(?:-|–|\.\.|to)\s*(\d+))?\s*$`

// readCounts reads a count of neighbours, or a range of them, as its two ends.
func readCounts(text string) (ends [2]int64, err error) {
	m := countRange().FindStringSubmatch(text)
	if m == nil {
		return ends, notA(text, "counts in brackets, such as [2, 3] or [34-45]")
	}
	if ends[0], err = wholeIn(0, maxCount)(m[1]); err == nil {
		ends[1], err = wholeIn(ends[0], maxCount)(cmp.Or(m[2], m[1]))
	}
	return ends, err
}

// counts lists the counts of born or survives, ascending and without repeats.
func (l *loader) counts(v *value) []int {
	var ranges [][2]int64
	for _, item := range v.list() {
		ranges = append(ranges, as(item, readCounts, [2]int64{}))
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

// ruling is a case's rule and where it comes from.
type ruling struct {
	engine.Notation
	at place
	// name is what messages call it, and cure how they say to change it.
	name, cure string
}

func (l *loader) rule(d *draft, g engine.Grid) (r ruling, ok bool) {
	v := d.keys.get("rule")
	switch {
	case v == nil:
		return l.seedRule(d, g)
	case !v.sound():
		return r, false
	case v.isScalar():
		return ruling{as(v, readRule, engine.Notation{}), v.at, "the rule " + message.Quote(v.text()), "change one of the two"}, true
	}
	rule := engine.Rule{Born: l.counts(v.get("born")), Survives: l.counts(v.get("survives")), States: v.get("states").integer(0)}
	return ruling{Notation: engine.Notation{Rule: rule}, at: v.at, name: "the rule"}, true
}

// automaton sets the case's Automaton, and reports whether its grid is known.
func (l *loader) automaton(d *draft) (hasGrid bool) {
	a, keys := &d.Automaton, d.keys
	a.Edges, a.Update = edges.of(keys.get("edges")), updates.of(keys.get("update"))
	before := l.count
	a.Neighbourhood = l.neighbourhood(keys.get("neighbourhood"))
	if v := keys.get("grid"); v != nil {
		a.Grid, hasGrid = l.grid(v)
	}
	r, hasRule := l.rule(d, a.Grid)
	a.Rule, d.hasRule = r.Rule, hasRule
	conflict := func(key, implied, given string) {
		if v := keys.get(key); v != nil && v.sound() && implied != given {
			l.fail(r.at, "%s means %s %s, but %q on %s says %s; %s", r.name, key, implied, key, v.at.from(r.at), given, r.cure)
		}
	}
	if r.Neighbourhood != nil {
		conflict("neighbourhood", describe(*r.Neighbourhood), describe(a.Neighbourhood))
		a.Neighbourhood = *r.Neighbourhood
	}
	if r.Grid != nil {
		if hasGrid {
			conflict("grid", r.Grid.String(), a.Grid.String())
		} else if keys.get("grid") == nil {
			a.Grid, hasGrid = *r.Grid, true
		}
		conflict("edges", r.Edges.String(), a.Edges.String())
		a.Edges = r.Edges
	} else {
		l.require(d, "grid", "20x20")
	}
	if hasGrid && hasRule && l.count == before && keys.get("neighbourhood").sound() {
		l.validate(d, r)
	}
	return hasGrid
}

// validate gives the engine's objection at the key that raises it, and names the
// key that it conflicts with.
func (l *loader) validate(d *draft, r ruling) {
	err := d.Automaton.Validate()
	fault, ok := errors.AsType[*engine.PartError](err)
	if !ok {
		// Validating lists the neighbours.
		reach := d.Automaton.Neighbourhood.Range
		l.caseValues += reach * reach / 16
		return
	}
	// What has no key of its own comes from the rule.
	at, name := r.at, r.name
	if v := d.keys.get(string(fault.Part)); v != nil && fault.Part != engine.PartRule {
		at, name = v.at, string(fault.Part)
	}
	if other := d.keys.get(string(fault.With)); other != nil {
		if name == defaultRuleName {
			at = other.at
		}
		name += fmt.Sprintf(" conflicts with %q on %s", fault.With, other.at.from(at))
	}
	l.fail(at, "%s", about(name, fault.Err))
}

func (l *loader) neighbourhood(v *value) engine.Neighbourhood {
	if !v.isMap() {
		return engine.Neighbourhood{Shape: shapes.of(v)}
	}
	offsets := v.get("offsets")
	if offsets == nil {
		return engine.Neighbourhood{Shape: shapes.of(v.get("shape")), Range: v.get("range").integer(0)}
	}
	if f := cmp.Or(v.field("shape"), v.field("range")); f.value != nil {
		l.fail(f.at, "%q and \"offsets\" both describe the neighbourhood; keep one of them", f.name)
	}
	n := engine.Neighbourhood{Shape: engine.Listed}
	for _, item := range offsets.list() {
		n.Offsets = append(n.Offsets, point(item, 0))
	}
	return n
}

func describe(n engine.Neighbourhood) string {
	if n.Range > 1 {
		return fmt.Sprintf("%s of range %d", n.Shape, n.Range)
	}
	return n.Shape.String()
}

// point reads [row, column] or [row, column, layer], which count from base.
func point(v *value, base int) engine.Point {
	p := engine.Point{Row: v.items[0].integer(0) - base, Column: v.items[1].integer(0) - base}
	if len(v.items) > 2 {
		p.Layer = v.items[2].integer(0) - base
	}
	return p
}
