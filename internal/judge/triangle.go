package judge

// isWholeTriangle reports whether boards of one row were surely read: the rows are long, none is
// missing, and the first is right, which shows where the cells lie on a line and which are alive.
func (r *caseRun) isWholeTriangle() bool {
	// Ordinary text does not keep to two symbols for this long.
	const shortestSure = 8
	frames, shown := r.boards.frames(r.reading), r.Key.Shown
	isLongRow := r.form.Rows == 1 && r.form.Columns >= shortestSure
	if !isLongRow || len(frames) != len(shown) {
		return false
	}
	return frames[0].is(shown[0]) && holdsLife(frames[0].pictures)
}
