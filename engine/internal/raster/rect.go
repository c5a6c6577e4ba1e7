package raster

// Rect is the cells from Top and Left up to, but not including, Bottom and Right.
type Rect struct{ Top, Left, Bottom, Right int }

// Empty reports whether the rectangle holds no cell.
func (a Rect) Empty() bool { return a.Top >= a.Bottom || a.Left >= a.Right }

// Intersect returns the cells in both rectangles, or the zero Rect.
func (a Rect) Intersect(b Rect) Rect {
	both := Rect{max(a.Top, b.Top), max(a.Left, b.Left), min(a.Bottom, b.Bottom), min(a.Right, b.Right)}
	if both.Empty() {
		return Rect{}
	}
	return both
}

// Union returns the smallest rectangle around both.
func (a Rect) Union(b Rect) Rect {
	switch {
	case b.Empty():
		return a
	case a.Empty():
		return b
	}
	return Rect{min(a.Top, b.Top), min(a.Left, b.Left), max(a.Bottom, b.Bottom), max(a.Right, b.Right)}
}

// Moved returns the rectangle moved down and right.
func (a Rect) Moved(down, right int) Rect {
	return Rect{a.Top + down, a.Left + right, a.Bottom + down, a.Right + right}
}

// Grown returns the rectangle with a margin on every side.
func (a Rect) Grown(margin int) Rect {
	return Rect{a.Top - margin, a.Left - margin, a.Bottom + margin, a.Right + margin}
}
