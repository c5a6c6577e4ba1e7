package judge

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// caseRun is a Run with what has been read from it.
type caseRun struct {
	Key     *answer.Key
	Run     execution.Run
	output  output
	form    layout.Form
	boards  *boardKey
	reading layout.Reading
	stats   PrintedStats
	// sizesSearched, which the runs share, has the grid sizes near which wrongSizeFault found no board.
	sizesSearched map[[2]int]bool
}

func newCaseRun(run Run) *caseRun {
	r := &caseRun{Key: run.Key, Run: run.Run, form: formOf(run.Key), boards: &boardKey{Key: run.Key}}
	r.output = gradedOutput(run, r.form)
	return r
}

// formOf says what the output of a case should hold.
func formOf(k *answer.Key) layout.Form {
	o := k.Case.Output
	f := layout.Form{States: k.Case.Automaton.Rule.States, Glyphs: o.Glyphs, Stats: o.Stats}
	f.NamedStates = k.Case.Automaton.Rule.Table != nil
	if o.Age {
		f.States, f.Glyphs = scenario.MaxAge+1, nil
	}
	if pictures := k.Final.Pictures; len(pictures) > 0 {
		f.Rows, f.Columns = pictures[0].Grid().Rows, pictures[0].Grid().Columns
		f.Pictures = len(k.Shown) * len(pictures)
	}
	return f
}

// learnLayout finds the one layout in which a program prints its boards.
func learnLayout(runs []*caseRun) *layout.Layout {
	var samples []layout.Sample
	for _, r := range runs {
		if r.output.found {
			samples = append(samples, layout.Sample{Text: r.output.text, Form: r.form, Rate: r.rate})
		}
	}
	return layout.Learn(samples)
}

// read reads a further run under the layout and the slots that were learned. Where the cases
// showed no layout, it learns one from this run.
func (j *Judgement) read(run Run) *caseRun {
	r := newCaseRun(run)
	r.reading = j.layout.Read(r.output.text, r.form)
	if len(r.reading.Boards) == 0 && !j.layout.Knows() {
		r.reading = learnLayout([]*caseRun{newCaseRun(run)}).Read(r.output.text, r.form)
	}
	r.stats = j.readStats(r)
	return r
}

// lastFrame returns nil where no board was read.
func (r *caseRun) lastFrame() *frame {
	frames := r.boards.frames(r.reading)
	if len(frames) == 0 {
		return nil
	}
	return &frames[len(frames)-1]
}

func lastShown(k *answer.Key) answer.Frame { return k.Shown[len(k.Shown)-1] }

// isWrong reports whether the boards are wrong or missing.
func (r *caseRun) isWrong() bool { return !r.boards.match(r.reading).right }

// isStart reports whether a frame is generation 0.
func (r *caseRun) isStart(f frame) bool {
	board := r.wholeBoard(f)
	return board != nil && board.Equal(r.Key.Case.Seed.Board) || slices.Contains(r.boards.occurrences(f), 0)
}
