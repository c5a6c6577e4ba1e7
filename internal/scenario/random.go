package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
)

// readKey drops a number's leading zeros, so that 007 and 7 are one key.
func readKey(text string) (string, error) {
	key, err := readFilled(text)
	if err == nil && strings.Trim(key, "0123456789") == "" {
		key = cmp.Or(strings.TrimLeft(key, "0"), "0")
	}
	return key, err
}

func (l *loader) sowRandom(b *engine.Board, part *value, at *engine.Point) {
	v := part.get("random")
	box, ok := l.patch(part, b.Grid(), at)
	if !ok {
		return
	}
	cells, density, key := v.get("cells"), v.get("density"), as(v.get("key"), readKey, "")
	if (cells == nil) == (density == nil) {
		l.fail(v.at, `random needs exactly one of "cells" and "density"; write it as {cells: 100, key: 1} or {density: 0.3, key: 1}`)
		return
	}
	fill := func() {
		var err error
		if cells != nil {
			err = pattern.Random(b, box, as(cells, readWhole, 0), key)
		} else {
			err = pattern.Soup(b, box, as(density, readShare, 0), key)
		}
		if err != nil {
			l.fail(cmp.Or(cells, density).at, "%v", err)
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
func (l *loader) patch(part *value, g engine.Grid, at *engine.Point) (box engine.Box, ok bool) {
	random := part.get("random")
	v := random.get("size")
	if v == nil {
		if g.Infinite || at != nil {
			l.fail(random.at, `a random seed on an infinite grid, or with "at", needs the size of its patch; add "size: 16x16"`)
			return box, false
		}
		return boxAt(engine.Point{}, g), true
	}
	size, ok := l.grid(v)
	if !ok || g.Infinite && !l.spendCells(v.at, size) {
		return box, false
	}
	if size.Layers == 0 && g.Layers > 0 {
		size.Layers = 1
	}
	if at == nil && g.Infinite {
		at = &engine.Point{}
	} else if at == nil {
		at = &engine.Point{Row: g.Rows/2 - size.Rows/2, Column: g.Columns/2 - size.Columns/2, Layer: g.Layers/2 - size.Layers/2}
	}
	if box = boxAt(*at, size); size.Infinite || !g.Contains(box.Min) || !g.Contains(box.Max) {
		l.fail(v.at, "a patch of %s%s does not fit the %s grid; use a smaller one", size, from(part.get("at")), g)
		return box, false
	}
	return box, true
}

func from(at *value) string {
	if at == nil {
		return ""
	}
	return fmt.Sprintf(" from row %d, column %d", at.items[0].integer(0), at.items[1].integer(0))
}
