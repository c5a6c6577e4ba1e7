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

// evidence returns what a report shows of a failing case.
func (h *hearing) evidence() result.CaseGrade {
	a := result.CaseGrade{Output: excerpt(h.output.data, outputExcerpt), Stderr: excerpt(h.Run.Stderr, stderrExcerpt)}
	if !h.output.found {
		a.Output = excerpt(h.Run.Stdout, outputExcerpt)
	}
	if len(h.stats.Last) > 0 {
		a.Stats = maps.Clone(h.stats.Last)
	}
	placed := h.standFor(h.boards.frames(h.reading))
	// Beside a board that was not read, the others cannot be told for generations.
	if len(placed) == 0 || h.reading.Unread && !h.boards.match(h.reading).right {
		return a
	}
	room := min(maxBoards, maxBoardCells/(h.form.Rows*h.form.Columns*len(h.Key.Final.Pictures)))
	for i, p := range placed {
		if i < room-1 || i == len(placed)-1 && room > 0 {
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
