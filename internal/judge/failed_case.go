package judge

import (
	"bytes"
	"fmt"
	"maps"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/result"
)

// The limits on what a failing case keeps.
const (
	maxBoards     = 64
	maxBoardCells = 1 << 18
	outputExcerpt = 8 << 10
	stderrExcerpt = 2 << 10
)

// details returns what a report shows of a failing case.
func (r *caseRun) details() result.CaseGrade {
	a := result.CaseGrade{Output: excerpt(r.output.data, outputExcerpt), Stderr: excerpt(r.Run.Stderr, stderrExcerpt)}
	if !r.output.found {
		a.Output = excerpt(r.Run.Stdout, outputExcerpt)
	}
	if len(r.stats.Last) > 0 {
		a.Stats = maps.Clone(r.stats.Last)
	}
	frames := r.numberFrames(r.boards.frames(r.reading))
	// Beside a board that was not read, the others cannot be told for generations.
	if len(frames) == 0 || r.reading.Unread && !r.boards.match(r.reading).right {
		return a
	}
	room := min(maxBoards, maxBoardCells/(r.form.Rows*r.form.Columns*len(r.Key.Final.Pictures)))
	for i, p := range frames {
		if i < room-1 || i == len(frames)-1 && room > 0 {
			a.Boards = append(a.Boards, answer.Frame{Generation: p.generation, Pictures: p.pictures}.Record())
		}
	}
	return a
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
	return fmt.Sprintf("%s\n[lifecheck left out %d bytes here]\n%s", valid(head), len(data)-len(head)-len(tail), valid(tail))
}
