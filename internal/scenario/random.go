package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// readKey drops a number's leading zeros, so that 007 and 7 are one key.
func readKey(text string) (string, error) {
	key, err := yamlform.ReadFilled(text)
	if err == nil && strings.Trim(key, "0123456789") == "" {
		key = cmp.Or(strings.TrimLeft(key, "0"), "0")
	}
	return key, err
}

func (l *loader) addRandom(b *engine.Board, part *yamlform.Value, at *engine.Point) {
	v := part.Get("random")
	box, ok := l.patch(part, b.Grid(), at)
	if !ok {
		return
	}
	cells, density, key := v.Get("cells"), v.Get("density"), yamlform.As(v.Get("key"), readKey, "")
	if (cells == nil) == (density == nil) {
		l.Fail(v.At, `random needs exactly one of "cells" and "density"; `+
			`write it as {cells: 100, key: 1} or {density: 0.3, key: 1}`)
		return
	}
	fill := func() {
		var err error
		if cells != nil {
			err = pattern.Random(b, box, yamlform.As(cells, yamlform.ReadWhole, 0), key)
		} else {
			err = pattern.Soup(b, box, yamlform.As(density, yamlform.ReadShare, 0), key)
		}
		if err != nil {
			l.Fail(cmp.Or(cells, density).At, "%v", err)
		}
	}
	const quick = 1 << 16
	if area(sizeOf(box)) > quick {
		l.slowWork = append(l.slowWork, fill)
	} else {
		fill()
	}
}

// patch returns the part of the grid that a random seed fills.
func (l *loader) patch(part *yamlform.Value, g engine.Grid, at *engine.Point) (box engine.Box, ok bool) {
	random := part.Get("random")
	v := random.Get("size")
	if v == nil {
		if g.Infinite || at != nil {
			l.Fail(random.At, `a random seed on an infinite grid, or with "at", needs the size of its patch; `+
				`add "size: 16x16"`)
			return box, false
		}
		return boxAt(engine.Point{}, g), true
	}
	size, ok := l.grid(v)
	if !ok || g.Infinite && !l.countGrid(v.At, size) {
		return box, false
	}
	if size.Layers == 0 && g.Layers > 0 {
		size.Layers = 1
	}
	if at == nil && g.Infinite {
		at = &engine.Point{}
	} else if at == nil {
		at = &engine.Point{Row: g.Rows/2 - size.Rows/2, Column: g.Columns/2 - size.Columns/2,
			Layer: g.Layers/2 - size.Layers/2}
	}
	box = boxAt(*at, size)
	if size.Infinite || !g.Contains(box.Min) || !g.Contains(box.Max) {
		l.Fail(v.At, "a patch of %s%s does not fit the %s grid; use a smaller one", size,
			describeCorner(part.Get("at")), g)
		return box, false
	}
	return box, true
}

func describeCorner(at *yamlform.Value) string {
	if at == nil {
		return ""
	}
	return fmt.Sprintf(" from row %d, column %d", at.Items[0].Integer(0), at.Items[1].Integer(0))
}
