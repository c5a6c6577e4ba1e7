// Package judge compares what a program printed with the right answers, and gives
// verdicts and marks. It runs nothing and touches no file. docs/judging.md states
// its rules.
package judge

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Run is one run of a program, with the right answer to its case.
type Run struct {
	Key *answer.Key
	execution.Run
}

// Work is all that one student's grade on one scenario rests on.
type Work struct {
	Runs    []Run
	Grading scenario.Grading
	// Authors are names that a course platform gives: the student's, or those of a group's members.
	Authors []string
	// HandedIn has the submission's files.
	HandedIn fileset.Set
	// Obstacles are those met in opening and building it.
	Obstacles []execution.Obstacle
	// Probe runs the program on a case that Case.WithSeed has made. It is nil where
	// the program has no input.
	Probe func(*scenario.Case) (Run, error)
	// RunAgain runs the program on one of its cases for a second time.
	RunAgain func(*scenario.Case) (execution.Run, error)
}

// Judgement is a grade, which Settle finishes. It keeps the programs' whole output alive.
type Judgement struct {
	Verdict         result.Verdict
	Score, MaxScore float64
	// Cases go with Work.Runs.
	Cases []result.CaseGrade
	// Notes hold only the name of a hidden case, but for those that are also in HiddenNotes.
	Notes, HiddenNotes []string
	Deductions         *result.Deductions
	// Held is empty for a final mark.
	Held []result.Hold

	work    Work
	runs    []*caseRun
	marks   []caseMark
	layout  *layout.Layout
	numbers *numbers.Reader
	// noWork is nil unless the program earns nothing for that reason.
	noWork *noWork
	// inputTested says that the cases can tell a stored answer from a computed one, and
	// sameEnd is one of them if they all end alike.
	inputTested bool
	sameEnd     *caseRun
}

// caseRun is one run while it is being judged.
type caseRun struct {
	Key     *answer.Key
	Run     execution.Run
	output  output
	form    layout.Form
	boards  *boardKey
	reading layout.Reading
	stats   PrintedStats
	// sizesSearched, which all runs share, has the sizes at which no board of any shape was found.
	sizesSearched map[[2]int]bool
}

func newCaseRun(run Run) *caseRun {
	r := &caseRun{Key: run.Key, Run: run.Run, form: formOf(run.Key), boards: &boardKey{Key: run.Key}}
	r.output = gradedOutput(run, r.form)
	return r
}

func formOf(k *answer.Key) layout.Form {
	o := k.Case.Output
	f := layout.Form{States: k.Case.Automaton.Rule.States, Glyphs: o.Glyphs, Stats: o.Stats}
	if o.Age {
		f.States, f.Glyphs = scenario.MaxAge+1, nil
	}
	if pictures := k.Final.Pictures; len(pictures) > 0 {
		f.Rows, f.Columns = pictures[0].Grid().Rows, pictures[0].Grid().Columns
		f.Pictures = len(k.Shown) * len(pictures)
	}
	return f
}

// Judge grades the work. An error is the grader's or the scenario's fault.
func Judge(w Work) (*Judgement, error) {
	runs := make([]*caseRun, len(w.Runs))
	// Where no right board has a live cell, none can be asked for as proof of a layout.
	allEmpty := !slices.ContainsFunc(w.Runs, func(run Run) bool { return showsLife(run.Key) })
	sizesSearched := map[[2]int]bool{}
	for i, run := range w.Runs {
		runs[i] = newCaseRun(run)
		runs[i].boards.needsProof, runs[i].sizesSearched = !allEmpty, sizesSearched
	}
	j := &Judgement{work: w, runs: runs, layout: learn(runs)}
	for _, r := range runs {
		r.reading = j.layout.Read(r.output.text, r.form)
	}
	if err := j.learnStats(); err != nil {
		return nil, err
	}
	missing := missingDeliverables(w)
	for _, r := range runs {
		m, err := r.mark(w, missing)
		if err != nil {
			return nil, fmt.Errorf("case %q: %w", r.Key.Case.Name, err)
		}
		j.marks = append(j.marks, m)
	}
	j.noteRuns()
	found, err := j.findNoWork()
	if err != nil {
		return nil, err
	}
	j.setNoWork(found)
	j.noteEndings(runs)
	for i, r := range runs {
		if m := &j.marks[i]; m.verdict() != result.Pass {
			m.details = r.details()
		}
	}
	j.total()
	return j, nil
}

func learn(runs []*caseRun) *layout.Layout {
	var samples []layout.Sample
	for _, r := range runs {
		if r.output.found {
			samples = append(samples, layout.Sample{Text: r.output.text, Form: r.form, Rate: r.rate})
		}
	}
	return layout.Learn(samples)
}

// Read reads a further run under the layout and the slots that were learned. Where the cases
// showed no layout, it learns one from this run.
func (j *Judgement) read(run Run) *caseRun {
	r := newCaseRun(run)
	r.reading = j.layout.Read(r.output.text, r.form)
	if len(r.reading.Boards) == 0 && !j.layout.Knows() {
		r.reading = learn([]*caseRun{newCaseRun(run)}).Read(r.output.text, r.form)
	}
	r.stats = j.readStats(r)
	return r
}

// Observation is what a run tells a diagnosis.
type Observation struct {
	layout.Reading
	Printed PrintedStats
	// Broke says that the run crashed or was stopped before its output was complete.
	Broke bool
	// SameEnd says that it ends as every case does, though their answers differ.
	SameEnd bool
}

// ObserveCase returns the observation of one of Work.Runs.
func (j *Judgement) ObserveCase(i int) Observation {
	return j.observation(j.runs[i], endedBadly(j.marks[i].failure))
}

// Observe returns the observation of a further run.
func (j *Judgement) Observe(run Run) Observation {
	r := j.read(run)
	verdict, _ := r.ending(!r.isWrong(), true)
	return j.observation(r, verdict != result.Pass)
}

func (j *Judgement) observation(r *caseRun, broke bool) Observation {
	return Observation{Reading: r.reading, Printed: r.stats, Broke: broke, SameEnd: !broke && j.sameEnd != nil && r.endsLike(j.sameEnd)}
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

func (j *Judgement) note(notes ...string) {
	for _, note := range notes {
		if !slices.Contains(j.Notes, note) {
			j.Notes = append(j.Notes, note)
		}
	}
}

// noteRuns passes on what was done to make the runs work. A note may name a case's input
// file, and the program decides which notes it causes, so a hidden case's are marked.
func (j *Judgement) noteRuns() {
	for _, r := range j.runs {
		if !r.Key.Case.Hidden {
			j.note(r.Run.Notes...)
		}
	}
	visible := len(j.Notes)
	for _, r := range j.runs {
		j.note(r.Run.Notes...)
	}
	j.HiddenNotes = append(j.HiddenNotes, j.Notes[visible:]...)
}

// total sets the cases, the score and the verdict from the marks.
func (j *Judgement) total() {
	j.Verdict, j.Score, j.MaxScore, j.Cases = result.Pass, 0, 0, nil
	for _, m := range j.marks {
		j.Cases = append(j.Cases, m.grade())
		j.Verdict, j.Score, j.MaxScore = result.Worse(j.Verdict, m.verdict()), j.Score+m.score(), j.MaxScore+m.points
	}
	j.Score, j.MaxScore = result.Round(j.Score), result.Round(j.MaxScore)
}
