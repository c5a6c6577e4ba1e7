package judge

import (
	"bytes"
	"fmt"
	"slices"
	"sort"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/output/layout"
)

const (
	// searchedBytes bounds the work of finding a board in the output, which is read again at each halving.
	searchedBytes = 1 << 20
	// afterBoard is how many bytes are kept after a wrong board, for its statistics and any extra rows.
	afterBoard = 256
)

// excerpt keeps the start and the end of a text.
func excerpt(data []byte, limit int) string { return excerptWith(data, limit, 0, 0) }

// excerptWith keeps data[from:to] too. What stands for the rest is a sentence, since dots
// could be taken for dead cells.
func excerptWith(data []byte, limit, from, to int) string {
	// Reports would spell out each CR, which plays no part in a grade.
	valid := func(part []byte) string {
		return string(bytes.ReplaceAll(bytes.ToValidUTF8(part, []byte("\ufffd")), []byte("\r\n"), []byte("\n")))
	}
	if len(data) <= limit {
		return valid(data)
	}
	head, tail := limit/2, len(data)-limit/2
	if i := bytes.LastIndexByte(data[:head], '\n'); i >= 0 {
		head = i
	}
	if i := bytes.IndexByte(data[tail:len(data)-1], '\n'); i >= 0 {
		tail += i + 1
	}
	text, start, kept := "", 0, head
	for _, span := range [][2]int{{min(from, tail), min(to, tail)}, {tail, len(data)}} {
		if span[0] == span[1] {
			continue
		}
		if span[0] > kept {
			text += fmt.Sprintf("%s\n[lifecheck left out %d bytes here]\n", valid(data[start:kept]), span[0]-kept)
			start = span[0]
		}
		kept = max(kept, span[1])
	}
	return text + valid(data[start:kept])
}

// outputExcerpt keeps the start and the end of the graded output, and its first wrong board.
func (r *caseRun) outputExcerpt(l *layout.Layout) string {
	data := r.output.data
	if len(data) <= outputExcerpt {
		return excerpt(data, outputExcerpt)
	}
	wrong := r.firstWrongFrame()
	if wrong == nil {
		return excerpt(data, outputExcerpt)
	}
	lineEnds := []int{0}
	for line := range bytes.Lines(data[:min(len(data), searchedBytes)]) {
		lineEnds = append(lineEnds, lineEnds[len(lineEnds)-1]+len(line))
	}
	// A reading has no places in the raw bytes, so a board ends with the fewest lines that hold it.
	linesHolding := func(boards, most int) int {
		return sort.Search(most, func(n int) bool {
			return len(l.Read(layout.NewText(data[:lineEnds[n]]), r.form).Boards) >= boards
		})
	}
	before := slices.Index(r.reading.Boards, wrong.pictures[0])
	last := linesHolding(before+len(wrong.pictures), len(lineEnds))
	if last == len(lineEnds) {
		return excerpt(data, outputExcerpt)
	}
	earliest, _ := slices.BinarySearch(lineEnds, lineEnds[last]-outputExcerpt)
	first := max(linesHolding(before, last), earliest)
	beyond, _ := slices.BinarySearch(lineEnds, lineEnds[last]+afterBoard)
	return excerptWith(data, outputExcerpt, lineEnds[first], lineEnds[beyond-1])
}

// firstWrongFrame returns nil where no frame is known to differ from its generation.
func (r *caseRun) firstWrongFrame() *frame {
	known := r.Key.History
	if known == nil {
		known = r.Key.Shown
	}
	for _, f := range r.numberFrames(r.boards.frames(r.reading)) {
		i := slices.IndexFunc(known, func(right answer.Frame) bool { return right.Generation == f.generation })
		if i >= 0 && !f.is(known[i]) {
			return &f.frame
		}
	}
	return nil
}
