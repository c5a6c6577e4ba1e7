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

var hardCoded = charge{result.WrongBoard, "The program prints the answer to a visible case whatever its input is. It must read its input and work the answer out."}

// compareOutputs charges a program whose output does not depend on its input.
func (j *Judgement) compareOutputs(hearings []*hearing) error {
	var fed []int
	for i, h := range hearings {
		if h.Key.Case.HasInput() && !endedBadly(j.marks[i].failure) {
			fed = append(fed, i)
		}
	}
	if len(fed) < 2 {
		return nil
	}
	first := hearings[fed[0]]
	sameText, sameReading, distinct, answered := true, true, false, false
	for _, i := range fed {
		h, m := hearings[i], j.marks[i]
		sameText = sameText && h.output.found && bytes.Equal(h.output.data, first.output.data) && h.misplacedFile() == ""
		sameReading = sameReading && h.readsAs(first)
		right := m.failure == result.Pass && (h.form.Rows > 0 || m.stats == 1)
		answered = answered || right && !m.hidden && h.isWorthCopying()
		if !distinct {
			var err error
			if distinct, err = differ(h.Key, first.Key); err != nil {
				return err
			}
		}
	}
	var c *charge
	switch {
	case !distinct:
	case answered && (sameText || sameReading):
		c, j.hardCoded = &hardCoded, true
	case sameText && !first.isSilent() && !first.isFull():
		c = &charge{result.InputNotRead, "The program prints the same for different inputs." + first.readingAdvice()}
	}
	for _, i := range fed {
		j.marks[i].charge = c
	}
	return nil
}

// differ reports whether two cases have both different inputs and different answers.
func differ(a, b *answer.Key) (bool, error) {
	same := slices.EqualFunc(a.Shown, b.Shown, func(x, y answer.Frame) bool {
		return (frame{pictures: x.Pictures}).is(y) && (len(x.Pictures) > 0 || maps.Equal(x.Stats, y.Stats))
	})
	if same {
		return false, nil
	}
	x, err := a.Case.Invocation("", "")
	if err != nil {
		return false, err
	}
	y, err := b.Case.Invocation("", "")
	return !reflect.DeepEqual(x, y), err
}

// readsAs reports whether two outputs end with the same board, whatever else they say.
func (h *hearing) readsAs(other *hearing) bool {
	a, b := h.boards.frames(h.reading), other.boards.frames(other.reading)
	return len(a) > 0 && len(b) > 0 && slices.EqualFunc(a[len(a)-1].pictures, b[len(b)-1].pictures, (*engine.Board).Equal)
}

// isWorthCopying is false for an answer that a program could reach by a mistake that
// kills or fills every board.
func (h *hearing) isWorthCopying() bool {
	if h.form.Rows == 0 {
		return h.Key.Final.Board.Population() > 0
	}
	return holdsLife(h.Key.Shown[len(h.Key.Shown)-1].Pictures) && !h.isFull()
}

func (h *hearing) isSilent() bool {
	return len(bytes.TrimSpace(h.output.data)) == 0 && len(bytes.TrimSpace(h.Run.Stderr)) == 0
}

// isFull reports whether the last board is alive all over, but perhaps for its border.
// No program gets there from an input that it has failed to read.
func (h *hearing) isFull() bool {
	if len(h.reading.Boards) == 0 {
		return false
	}
	last := h.reading.Boards[len(h.reading.Boards)-1]
	inside := engine.Box{Min: engine.Point{Row: 1, Column: 1}, Max: engine.Point{Row: h.form.Rows - 2, Column: h.form.Columns - 2}}
	if h.form.Rows < 8 || h.form.Columns < 8 {
		return last.Population() == int64(h.form.Rows*h.form.Columns)
	}
	return last.PopulationIn(inside) == int64((h.form.Rows-2)*(h.form.Columns-2))
}

func (h *hearing) readingAdvice() string {
	advice := " Check that it reads the input that the assignment describes."
	if file := h.Key.Case.Program.InputFile; file != "" {
		advice = fmt.Sprintf(" Check that it opens %s, by that name, and that it does not hide an error in doing so.", file)
	}
	if len(h.reading.Boards) > 0 && !holdsLife(h.reading.Boards) {
		advice += " If it does, look for a mistake that kills every cell."
	}
	return advice
}
