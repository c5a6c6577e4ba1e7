package judge

import (
	"maps"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/result"
)

// These limit what a failed case keeps, so that the result of a large class stays small.
const (
	maxBoards     = 64
	maxBoardCells = 1 << 18
	outputExcerpt = 8 << 10
	stderrExcerpt = 2 << 10
)

// details returns what a report shows of a failing case.
func (r *caseRun) details(l *layout.Layout) result.CaseGrade {
	g := result.CaseGrade{Output: r.outputExcerpt(l), Stderr: excerpt(r.Run.Stderr, stderrExcerpt)}
	if !r.output.found {
		g.Output = excerpt(r.Run.Stdout, outputExcerpt)
	}
	if len(r.stats.Last) > 0 {
		g.Stats = maps.Clone(r.stats.Last)
	}
	frames := r.numberFrames(r.boards.frames(r.reading))
	// Beside a board that was not read, the others cannot be told for generations.
	if len(frames) == 0 || r.reading.Unread && !r.boards.match(r.reading).right {
		return g
	}
	if r.choosesStart() {
		g.Expected = r.Key.Records()
	}
	room := min(maxBoards, maxBoardCells/(r.form.Rows*r.form.Columns*len(r.Key.Final.Pictures)))
	for i, p := range frames {
		// The last board is the answer, so room is kept for it.
		isLast := i == len(frames)-1
		if i < room-1 || isLast && room > 0 {
			g.Boards = append(g.Boards, answer.Frame{Generation: p.generation, Pictures: p.pictures}.Record())
		}
	}
	return g
}
