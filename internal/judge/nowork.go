package judge

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/result"
)

// noWork is the finding that a program does not step its start by its neighbours.
// Such a program earns nothing, even on a case that it happens to get right.
type noWork struct {
	// mistake is what a diagnosis would call it.
	mistake result.MistakeID
	verdict result.Verdict
	message string
}

var (
	hardCoded = noWork{result.HardCoded, result.WrongBoard,
		"The program prints the answer to a visible case whatever its input is. " +
			"It must read its input and work the answer out."}
	neverAdvanced = noWork{result.NeverAdvanced, result.WrongBoard,
		"Every board that the program prints is its start. It must work out the generations that follow."}
	sameWords = noWork{result.NotRead, result.NoBoard,
		"The program prints the same for different inputs, and no board was found in it."}
	ignoresNeighbours = noWork{"", result.WrongBoard,
		"What becomes of a cell in this program does not depend on its neighbours, so its boards earn nothing."}
)

// findNoWork looks at the cases that ran to their end. It returns nil if they do not
// show that the program does no work.
func (j *Judgement) findNoWork() (*noWork, error) {
	ended := j.endedWell()
	fed := slices.DeleteFunc(slices.Clone(ended), func(h *hearing) bool { return !h.Key.Case.HasInput() })
	telling, err := tellInputsApart(fed)
	if err != nil {
		return nil, err
	}
	j.inputTested = telling
	if telling && !slices.ContainsFunc(fed, func(h *hearing) bool { return !h.endsLike(fed[0]) }) {
		j.sameEnd = fed[0]
		return ignoredInput(fed), nil
	}
	if slices.ContainsFunc(ended, (*hearing).shouldAdvance) && !slices.ContainsFunc(ended, (*hearing).mayAdvance) {
		return &neverAdvanced, nil
	}
	return nil, nil
}

func (j *Judgement) endedWell() []*hearing {
	var ended []*hearing
	for i, h := range j.hearings {
		if !endedBadly(j.marks[i].failure) {
			ended = append(ended, h)
		}
	}
	return ended
}

// endsLike is the one test of whether output ignores the input. It compares the last
// boards, so that a clock or an echo of the input makes no difference.
func (h *hearing) endsLike(other *hearing) bool {
	a, b := h.lastFrame(), other.lastFrame()
	switch {
	case h.reading.Unread || other.reading.Unread:
		return false
	case a != nil && b != nil:
		return slices.EqualFunc(a.pictures, b.pictures, (*engine.Board).Equal)
	case h.form.Rows == 0 && len(h.stats.Last) > 0:
		return maps.Equal(h.stats.Last, other.stats.Last)
	}
	// With no board to compare, all that the runs left must be the same. Silence may be
	// that of functions which nothing calls.
	said := len(bytes.TrimSpace(h.Run.Stdout)) > 0 || len(bytes.TrimSpace(h.output.data)) > 0
	return said && bytes.Equal(h.Run.Stdout, other.Run.Stdout) && reflect.DeepEqual(h.Run.Written, other.Run.Written)
}

// lastFrame returns nil where no board was read.
func (h *hearing) lastFrame() *frame {
	frames := h.boards.frames(h.reading)
	if len(frames) == 0 {
		return nil
	}
	return &frames[len(frames)-1]
}

// tellInputsApart reports whether two of the cases have both different inputs and
// different answers.
func tellInputsApart(hearings []*hearing) (bool, error) {
	for _, h := range hearings {
		first := hearings[0].Key
		if sameAnswer(h.Key, first) {
			continue
		}
		x, err := h.Key.Case.Invocation("", "")
		if err != nil {
			return false, err
		}
		y, err := first.Case.Invocation("", "")
		if err != nil || !reflect.DeepEqual(x, y) {
			return true, err
		}
	}
	return false, nil
}

// sameAnswer reports whether two cases end on the same board or, with no picture,
// the same statistics.
func sameAnswer(a, b *answer.Key) bool {
	x, y := lastShown(a), lastShown(b)
	return (frame{pictures: x.Pictures}).is(y) && (len(x.Pictures) > 0 || maps.Equal(x.Stats, y.Stats))
}

func lastShown(k *answer.Key) answer.Frame { return k.Shown[len(k.Shown)-1] }

// ignoredInput describes a program whose runs all end alike.
func ignoredInput(fed []*hearing) *noWork {
	if slices.ContainsFunc(fed, (*hearing).printsPublishedAnswer) {
		return &hardCoded
	}
	// The message goes with every case, so it is made from a visible one if possible.
	first := fed[max(slices.IndexFunc(fed, func(h *hearing) bool { return !h.Key.Case.Hidden }), 0)]
	const same = "The program ends with the same board for different inputs."
	found := &noWork{result.NotRead, result.InputNotRead, same + first.readingAdvice()}
	switch {
	case first.form.Rows == 0:
		found.message = "The program prints the same for different inputs." + first.readingAdvice()
	case first.lastFrame() == nil:
		found.message = sameWords.message + first.readingAdvice()
	case first.isFull() || slices.ContainsFunc(fed, (*hearing).printsItsStart):
		// Neither comes of an input that was not read.
		found.verdict, found.message = result.WrongBoard, same+" Check how it works out each generation."
	}
	return found
}

// printsPublishedAnswer is false for an answer that a program could reach by a mistake
// that kills or fills every board.
func (h *hearing) printsPublishedAnswer() bool {
	if h.Key.Case.Hidden {
		return false
	}
	right := lastShown(h.Key)
	if h.form.Rows == 0 {
		stats, err := h.checkStats(match{right: true})
		return err == nil && stats.right == 1 && right.Board.Population() > 0
	}
	return !h.isWrong() && holdsLife(right.Pictures) && !h.isFull()
}

// isWrong reports whether the boards are wrong or missing.
func (h *hearing) isWrong() bool { return !h.boards.match(h.reading).right }

// isStart reports whether a frame is generation 0.
func (h *hearing) isStart(f frame) bool {
	board := h.wholeBoard(f)
	return board != nil && board.Equal(h.Key.Case.Seed.Board) || slices.Contains(h.boards.occurrences(f), 0)
}

func (h *hearing) printsItsStart() bool {
	return slices.ContainsFunc(h.boards.frames(h.reading), func(f frame) bool {
		return holdsLife(f.pictures) && h.isStart(f)
	})
}

// shouldAdvance reports whether the right last board is another than the start.
func (h *hearing) shouldAdvance() bool {
	right := lastShown(h.Key).Pictures
	return len(right) > 0 && !h.isStart(frame{pictures: right})
}

// mayAdvance is false only where all that a run printed was read, and is its start.
func (h *hearing) mayAdvance() bool {
	frames := h.boards.frames(h.reading)
	if h.reading.Unread || len(frames) == 0 || h.misplacedFile() != "" {
		return true
	}
	return slices.ContainsFunc(frames, func(f frame) bool { return !h.isStart(f) })
}

// isFull reports whether the last board is alive all over, but perhaps for its border.
func (h *hearing) isFull() bool {
	if len(h.reading.Boards) == 0 {
		return false
	}
	last, rows, columns := h.reading.Boards[len(h.reading.Boards)-1], h.form.Rows, h.form.Columns
	// On a smaller grid, a real pattern may well fill all but the border.
	const smallest = 8
	if min(rows, columns) < smallest {
		return last.Population() == int64(rows*columns)
	}
	inside := engine.Box{Min: engine.Point{Row: 1, Column: 1}, Max: engine.Point{Row: rows - 2, Column: columns - 2}}
	return last.PopulationIn(inside) == int64((rows-2)*(columns-2))
}

func (h *hearing) readingAdvice() string {
	advice := " Check that it reads the input that the assignment describes."
	if file := h.Key.Case.Program.InputFile; file != "" && !h.Key.Case.Hidden {
		advice = fmt.Sprintf(" Check that it opens %s, by that name, and that it does not hide an error in doing so.", file)
	}
	if len(h.reading.Boards) > 0 && !holdsLife(h.reading.Boards) {
		advice += " If it does, look for a mistake that kills every cell."
	}
	return advice
}
