package model

import (
	"maps"

	"github.com/lifecheck/lifecheck/engine"
)

// twin is the slow, obvious Machine: one program, a cell at a time.
type twin struct {
	*Program
	now, before map[engine.Point]bool
	steps       int
}

func newTwin(p *Program, listed []engine.Point) *twin {
	w := &twin{Program: p, now: map[engine.Point]bool{}}
	for _, c := range p.Read(nil, listed) {
		w.now[c] = true
	}
	return w
}

// side returns the side that a cell is past along one axis, or -1.
func side(i, n, first int) int {
	switch {
	case i < 0:
		return first
	case i >= n:
		return first + 1
	}
	return -1
}

func (w *twin) look(board map[engine.Point]bool, c engine.Point) bool {
	if w.WrapsEarly {
		return board[engine.Point{Row: modulo(c.Row, max(w.Rows-1, 1)), Column: modulo(c.Column, max(w.Columns-1, 1))}]
	}
	row, column := c.Row, c.Column
	var found [2]Beyond
	for axis, i := range []*int{&row, &column} {
		n := []int{w.Rows, w.Columns}[axis]
		found[axis] = Wrap
		if s := side(*i, n, 2*axis); s >= 0 {
			found[axis] = w.Beyond[s]
		}
		for side(*i, n, 0) >= 0 && found[axis] >= Wrap && found[axis] <= Reflect {
			switch low := *i < 0; {
			case found[axis] == Wrap && low:
				*i += n
			case found[axis] == Wrap:
				*i -= n
			case found[axis] == Mirror && low:
				*i = -1 - *i
			case found[axis] == Mirror:
				*i = 2*n - 1 - *i
			case n == 1:
				*i = 0
			case low:
				*i = -*i
			default:
				*i = 2*n - 2 - *i
			}
		}
	}
	switch at := row*w.Columns + column; {
	case found[1] == RunOnFlat || found[1] == RunOn && found[0] >= Wrap:
		if at >= 0 && at < w.Rows*w.Columns {
			return board[engine.Point{Row: at / w.Columns, Column: at % w.Columns}]
		}
		return board[c]
	case found[0] == Dead || found[1] == Dead:
		return board[c]
	case found[0] == Alive || found[1] == Alive:
		return true
	}
	return board[engine.Point{Row: row, Column: column}]
}

func (w *twin) lines(c engine.Point) (rows, columns Sides) {
	return w.SidesOf(c) & (Top | Bottom), w.SidesOf(c) & (Left | Right)
}

func (w *twin) pastSquare(c engine.Point) bool { return max(c.Row, c.Column) >= min(w.Rows, w.Columns) }

func (w *twin) count(board map[engine.Point]bool, c engine.Point) int {
	n := 0
	faulty := w.Corner.At != 0 && c == w.CornerCell(w.Corner.At)
	added := engine.Point{Row: c.Row + w.Corner.Offset.Row, Column: c.Column + w.Corner.Offset.Column}
	if faulty && w.Corner.Mistake == Adds && w.look(board, added) {
		n++
	}
	for i, weight := range w.Weights {
		d := w.Offset(i)
		if w.SubtractsSelf && d == (engine.Point{}) {
			weight++
		}
		at := engine.Point{Row: c.Row + d.Row, Column: c.Column + d.Column}
		for _, s := range []int{side(at.Row, w.Rows, 0), side(at.Column, w.Columns, 2)} {
			if weight > 0 && w.CountStops && s >= 0 && w.Beyond[s] == Dead {
				return n
			}
		}
		rows, columns := w.lines(at)
		rowUnreached := d.Row != 0 && rows&w.Unreached != 0
		columnUnreached := d.Column != 0 && columns&w.Unreached != 0
		hidden := (rows|columns)&w.Uncounted != 0 || rowUnreached || columnUnreached
		guard := engine.Point{Row: c.Row + w.Guard.Row, Column: c.Column + w.Guard.Column}
		guardOutside := guard != c && !w.Contains(guard)
		if d == w.Stray && weight > 0 && guardOutside {
			weight--
		}
		if faulty && w.Corner.Mistake == Misses && d == w.Corner.Offset && weight > 0 {
			weight--
		}
		hidden = hidden || w.PastSquare.Uncounted && w.pastSquare(at)
		if !hidden && w.look(board, at) {
			n += int(weight)
		}
	}
	return n
}

func (w *twin) step() {
	const spare = 4
	seen, next := maps.Clone(w.now), map[engine.Point]bool{}
	outer, inner := w.Rows, w.Columns
	if w.ByColumn {
		outer, inner = inner, outer
	}
	for i := -spare; i < outer+spare; i++ {
		for j := -spare; j < inner+spare; j++ {
			c := engine.Point{Row: i, Column: j}
			if w.ByColumn {
				c = engine.Point{Row: j, Column: i}
			}
			pastRows := c.Row < -w.Margin[0] || c.Row >= w.Rows+w.Margin[1]
			pastColumns := c.Column < -w.Margin[2] || c.Column >= w.Columns+w.Margin[3]
			if pastRows || pastColumns {
				next[c] = w.Input.Overflow == KeptAlways && w.now[c] || w.Input.Overflow == KeptInTurns && w.before[c]
				continue
			}
			next[c] = w.fate(seen, c)
			if w.Update == InPlace || w.Update == InPlaceLater && w.steps > 0 {
				seen[c] = next[c]
			}
		}
	}
	w.now, w.before = next, w.now
	w.steps++
}

func (w *twin) fate(seen map[engine.Point]bool, c engine.Point) bool {
	faulty := w.Corner.At != 0 && c == w.CornerCell(w.Corner.At)
	switch sides := w.SidesOf(c); {
	case w.Update == Never:
		return w.now[c]
	case sides&w.Cleared != 0, w.PastSquare.Cleared && w.pastSquare(c):
		return false
	case sides&w.Frozen != 0, w.PastSquare.Frozen && w.pastSquare(c):
		return w.now[c]
	case sides&w.Stale != 0:
		return w.before[c]
	case faulty && w.Corner.Mistake >= KeepsOld:
		return w.Corner.Mistake == KeepsOld && w.now[c]
	case w.Update == Uncleared && w.steps > 0 && w.now[c], w.Update == UnclearedSwap && w.before[c]:
		return true
	case w.Update == Unkept && w.steps == 0 && w.now[c]:
		return false
	case !w.now[c], w.Update == UnkeptUnlessBorn && w.steps == 0:
		return w.Born.Has(w.count(seen, c))
	case w.SubtractsSelf:
		return w.Survives.Has(w.count(seen, c) - 1)
	}
	return w.Survives.Has(w.count(seen, c))
}

func (w *twin) board() Bits {
	var cells []engine.Point
	for c, alive := range w.now {
		if alive {
			cells = append(cells, c)
		}
	}
	return w.BitsOf(cells)
}
