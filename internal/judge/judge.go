// Package judge compares what a program printed with the right answers, and gives verdicts,
// part marks and holds. Judge reads and marks the cases; a diagnosis may then observe the runs;
// and Settle decides whether the mark is final.
//
// It touches no file, and runs a program only through the functions in Work. Reading text is
// left to output, and the arithmetic to marks.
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
	// Probe runs the program on a start of lifecheck's own, in a case that Case.WithSeed has
	// made. It is nil where the program has no input.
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
	j := &Judgement{work: w, runs: runs, layout: learnLayout(runs)}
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
	j.noteEndings()
	for i, r := range runs {
		if m := &j.marks[i]; m.verdict() != result.Pass {
			m.details = r.details(j.layout)
		}
	}
	j.total()
	return j, nil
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

// total sets the cases, the score and the verdict from the cases' marks.
func (j *Judgement) total() {
	j.Verdict, j.Score, j.MaxScore = sum(j.marks)
	j.Cases = nil
	for _, m := range j.marks {
		j.Cases = append(j.Cases, m.grade())
	}
}
