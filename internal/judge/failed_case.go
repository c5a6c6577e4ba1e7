package judge

import (
	"bytes"
	"fmt"
	"maps"

	"github.com/lifecheck/lifecheck/internal/answer"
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
func (r *caseRun) details() result.CaseGrade {
	g := result.CaseGrade{Output: excerpt(r.output.data, outputExcerpt), Stderr: excerpt(r.Run.Stderr, stderrExcerpt)}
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

// excerpt keeps the start and the end of a text. What stands for the rest is a
// sentence, since dots could be taken for dead cells.
func excerpt(data []byte, limit int) string {
	// Reports would spell out each CR, which plays no part in a grade.
	valid := func(part []byte) string {
		return string(bytes.ReplaceAll(bytes.ToValidUTF8(part, []byte("\ufffd")), []byte("\r\n"), []byte("\n")))
	}
	if len(data) <= limit {
		return valid(data)
	}
	head, tail := data[:limit/2], data[len(data)-limit/2:]
	if i := bytes.LastIndexByte(head, '\n'); i >= 0 {
		head = head[:i]
	}
	if i := bytes.IndexByte(tail, '\n'); i >= 0 && i < len(tail)-1 {
		tail = tail[i+1:]
	}
	leftOut := len(data) - len(head) - len(tail)
	return fmt.Sprintf("%s\n[lifecheck left out %d bytes here]\n%s", valid(head), leftOut, valid(tail))
}
