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

	work     Work
	hearings []*hearing
	marks    []marks
	layout   *layout.Layout
	numbers  *numbers.Reader
	// noWork is nil unless the program earns nothing for that reason.
	noWork *noWork
	// inputTested says that the cases can tell a stored answer from a computed one, and
	// sameEnd is one of them if they all end alike.
	inputTested bool
	sameEnd     *hearing
}

// hearing is one trial while it is being judged.
type hearing struct {
	Key     *answer.Key
	Run     execution.Run
	output  output
	form    layout.Form
	boards  *boardKey
	reading layout.Reading
	stats   PrintedStats
	// misfits, which all hearings share, has the sizes at which no board of any shape was found.
	misfits map[[2]int]bool
}

func newHearing(t Run) *hearing {
	h := &hearing{Key: t.Key, Run: t.Run, form: formOf(t.Key), boards: &boardKey{Key: t.Key}}
	h.output = gradedOutput(t, h.form)
	return h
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
	hearings := make([]*hearing, len(w.Runs))
	// Where no right board has a live cell, none can be asked for as proof of a layout.
	allEmpty := !slices.ContainsFunc(w.Runs, func(t Run) bool { return showsLife(t.Key) })
	misfits := map[[2]int]bool{}
	for i, t := range w.Runs {
		hearings[i] = newHearing(t)
		hearings[i].boards.needsProof, hearings[i].misfits = !allEmpty, misfits
	}
	j := &Judgement{work: w, hearings: hearings, layout: learn(hearings)}
	for _, h := range hearings {
		h.reading = j.layout.Read(h.output.text, h.form)
	}
	if err := j.learnStats(); err != nil {
		return nil, err
	}
	missing := missingDeliverables(w)
	for _, h := range hearings {
		m, err := h.mark(w, missing)
		if err != nil {
			return nil, fmt.Errorf("case %q: %w", h.Key.Case.Name, err)
		}
		j.marks = append(j.marks, m)
	}
	j.noteRuns()
	found, err := j.findNoWork()
	if err != nil {
		return nil, err
	}
	j.setNoWork(found)
	j.noteEndings(hearings)
	for i, h := range hearings {
		if m := &j.marks[i]; m.verdict() != result.Pass {
			m.evidence = h.evidence()
		}
	}
	j.total()
	return j, nil
}

func learn(hearings []*hearing) *layout.Layout {
	var samples []layout.Sample
	for _, h := range hearings {
		if h.output.found {
			samples = append(samples, layout.Sample{Text: h.output.text, Form: h.form, Rate: h.rate})
		}
	}
	return layout.Learn(samples)
}

// Read reads a further run under the layout and the slots that were learned. Where the cases
// showed no layout, it learns one from this run.
func (j *Judgement) hear(t Run) *hearing {
	h := newHearing(t)
	h.reading = j.layout.Read(h.output.text, h.form)
	if len(h.reading.Boards) == 0 && !j.layout.Knows() {
		h.reading = learn([]*hearing{newHearing(t)}).Read(h.output.text, h.form)
	}
	h.stats = j.readStats(h)
	return h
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

// ObserveCase returns the evidence from one of Work.Runs.
func (j *Judgement) ObserveCase(i int) Observation {
	return j.evidenceOf(j.hearings[i], endedBadly(j.marks[i].failure))
}

// Observe returns the evidence from a further run.
func (j *Judgement) Observe(t Run) Observation {
	h := j.hear(t)
	verdict, _ := h.ending(!h.isWrong(), true)
	return j.evidenceOf(h, verdict != result.Pass)
}

func (j *Judgement) evidenceOf(h *hearing, broke bool) Observation {
	return Observation{Reading: h.reading, Printed: h.stats, Broke: broke, SameEnd: !broke && j.sameEnd != nil && h.endsLike(j.sameEnd)}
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
	for _, h := range j.hearings {
		if !h.Key.Case.Hidden {
			j.note(h.Run.Notes...)
		}
	}
	visible := len(j.Notes)
	for _, h := range j.hearings {
		j.note(h.Run.Notes...)
	}
	j.HiddenNotes = append(j.HiddenNotes, j.Notes[visible:]...)
}

// total sets the cases, the score and the verdict from the marks.
func (j *Judgement) total() {
	j.Verdict, j.Score, j.MaxScore, j.Cases = result.Pass, 0, 0, nil
	for _, m := range j.marks {
		j.Cases = append(j.Cases, m.attempt())
		j.Verdict, j.Score, j.MaxScore = result.Worse(j.Verdict, m.verdict()), j.Score+m.score(), j.MaxScore+m.points
	}
	j.Score, j.MaxScore = result.Round(j.Score), result.Round(j.MaxScore)
}
