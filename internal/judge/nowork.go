package judge

import (
	"bytes"
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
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
	withInput := slices.DeleteFunc(slices.Clone(ended), func(r *caseRun) bool { return !r.Key.Case.HasInput() })
	telling, err := tellInputsApart(withInput)
	if err != nil {
		return nil, err
	}
	j.inputTested = telling
	if telling && !slices.ContainsFunc(withInput, func(r *caseRun) bool { return !r.endsLike(withInput[0]) }) {
		j.sameEnd = withInput[0]
		return ignoredInput(withInput), nil
	}
	if slices.ContainsFunc(ended, (*caseRun).shouldAdvance) && !slices.ContainsFunc(ended, (*caseRun).mayAdvance) {
		return &neverAdvanced, nil
	}
	return nil, nil
}

// findSameWords finds no work in a program that prints no board, and the same text from every start.
func (j *Judgement) findSameWords(ctx context.Context) error {
	answers := func(m caseMark) bool { return m.failure != result.NoBoard || m.earned().IsFull() }
	if slices.ContainsFunc(j.marks, answers) {
		return nil
	}
	ignored, err := j.ignoresOwnStart(ctx)
	if ignored {
		j.setNoWork(&sameWords)
	}
	return err
}

// NoWork names the way in which the cases show that the program does no work, or is "".
func (j *Judgement) NoWork() result.MistakeID {
	if j.noWork == nil {
		return ""
	}
	return j.noWork.mistake
}

// setNoWork applies a finding, or with nil withdraws one.
func (j *Judgement) setNoWork(found *noWork) {
	j.noWork = found
	for i := range j.marks {
		j.marks[i].noWork = found
	}
	j.total()
}

func (j *Judgement) endedWell() []*caseRun {
	var ended []*caseRun
	for i, r := range j.runs {
		if !endedBadly(j.marks[i].failure) {
			ended = append(ended, r)
		}
	}
	return ended
}

// endsLike is the one test of whether output ignores the input. It compares the last
// boards, so that a clock or an echo of the input makes no difference.
func (r *caseRun) endsLike(other *caseRun) bool {
	a, b := r.lastFrame(), other.lastFrame()
	switch {
	case r.reading.Unread || other.reading.Unread:
		return false
	case a != nil && b != nil:
		return slices.EqualFunc(a.pictures, b.pictures, (*engine.Board).Equal)
	case r.form.Rows == 0 && len(r.stats.Last) > 0:
		return maps.Equal(r.stats.Last, other.stats.Last)
	}
	// With no board to compare, all that the runs left must be the same. Silence may be
	// that of functions which nothing calls.
	said := len(bytes.TrimSpace(r.Run.Stdout)) > 0 || len(bytes.TrimSpace(r.output.data)) > 0
	return said && bytes.Equal(r.Run.Stdout, other.Run.Stdout) && reflect.DeepEqual(r.Run.Written, other.Run.Written)
}

// tellInputsApart reports whether two of the cases have both different inputs and
// different answers.
func tellInputsApart(runs []*caseRun) (bool, error) {
	for _, r := range runs {
		first := runs[0].Key
		if sameAnswer(r.Key, first) {
			continue
		}
		x, err := r.Key.Case.Invocation("", "")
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

// ignoredInput describes a program whose runs all end alike.
func ignoredInput(withInput []*caseRun) *noWork {
	if slices.ContainsFunc(withInput, (*caseRun).printsPublishedAnswer) {
		return &hardCoded
	}
	// The message goes with every case, so it is made from a visible one if possible.
	first := withInput[max(slices.IndexFunc(withInput, func(r *caseRun) bool { return !r.Key.Case.Hidden }), 0)]
	const same = "The program ends with the same board for different inputs."
	found := &noWork{result.NotRead, result.InputNotRead, same + first.readingAdvice()}
	switch {
	case first.form.Rows == 0:
		found.message = "The program prints the same for different inputs." + first.readingAdvice()
	case first.lastFrame() == nil:
		found.message = sameWords.message + first.readingAdvice()
	case first.isFull() || slices.ContainsFunc(withInput, (*caseRun).printsItsStart):
		// Neither comes of an input that was not read.
		found.verdict, found.message = result.WrongBoard, same+" Check how it works out each generation."
	}
	return found
}

// printsPublishedAnswer is false for an answer that a program could reach by a mistake
// that kills or fills every board.
func (r *caseRun) printsPublishedAnswer() bool {
	if r.Key.Case.Hidden {
		return false
	}
	right := lastShown(r.Key)
	if r.form.Rows == 0 {
		stats, err := r.checkStats(match{right: true})
		return err == nil && stats.right == 1 && right.Stats[population] != stat.Int(0)
	}
	return !r.isWrong() && holdsLife(right.Pictures) && !r.isFull()
}

func (r *caseRun) printsItsStart() bool {
	return slices.ContainsFunc(r.boards.frames(r.reading), func(f frame) bool {
		return holdsLife(f.pictures) && r.isStart(f)
	})
}

// shouldAdvance reports whether the right last board is another than the start.
func (r *caseRun) shouldAdvance() bool {
	right := lastShown(r.Key).Pictures
	return len(right) > 0 && !r.isStart(frame{pictures: right})
}

// mayAdvance is false only where all that a run printed was read, and is its start.
func (r *caseRun) mayAdvance() bool {
	frames := r.boards.frames(r.reading)
	if r.reading.Unread || len(frames) == 0 || r.misplacedFile() != "" {
		return true
	}
	return slices.ContainsFunc(frames, func(f frame) bool { return !r.isStart(f) })
}

// isFull reports whether the last board is alive all over, but perhaps for its border.
func (r *caseRun) isFull() bool {
	if len(r.reading.Boards) == 0 {
		return false
	}
	last, rows, columns := r.reading.Boards[len(r.reading.Boards)-1], r.form.Rows, r.form.Columns
	// On a smaller grid, a real pattern may well fill all but the border.
	const smallest = 8
	if min(rows, columns) < smallest {
		return last.Population() == int64(rows*columns)
	}
	inside := engine.Box{Min: engine.Point{Row: 1, Column: 1}, Max: engine.Point{Row: rows - 2, Column: columns - 2}}
	return last.PopulationIn(inside) == int64((rows-2)*(columns-2))
}

func (r *caseRun) readingAdvice() string {
	advice := " Check that it reads the input that the assignment describes."
	if file := r.Key.Case.Program.InputFile; file != "" && !r.Key.Case.Hidden {
		advice = " Check that it opens " + file + ", by that name, and that it does not hide an error in doing so."
	}
	if len(r.reading.Boards) > 0 && !holdsLife(r.reading.Boards) {
		advice += " If it does, look for a mistake that kills every cell."
	}
	return advice
}
