// Package diagnose says what a wrong program does instead of the right thing. It runs no
// program itself, and gives no marks.
//
// A diagnosis is a model: the right program with a few entries from a table of
// mistakes. It is named only once it has predicted boards that it was not fitted
// to. Without one there are facts, never a guess.
//
// Package model simulates programs, mistake and statmistake list what can be wrong with them,
// search fits a model to boards, and plan draws the starts that test it. Package audit uses
// the same parts to find the mistakes that a scenario's cases would miss.
package diagnose

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Observation is what was read from one run of a program.
type Observation struct {
	// Boards are all that it printed, in order.
	Boards []*engine.Board
	// Counts has, for a function that counts neighbours, the count of each cell of the start, row by row.
	Counts []int
	Stats  stat.Values
	// Spare has the numbers that nothing explains, any of which may be a wrong statistic.
	Spare map[numbers.Slot]stat.Value
	// Crashed says that the run broke down or was stopped before its answer was complete.
	Crashed bool
	// Unread says that it also printed something like a board that could not be read.
	Unread bool
	// SameEnd says that it ends as every case does, though their answers differ.
	SameEnd bool
}

// CaseRun is how a program did on one case.
type CaseRun struct {
	Key     *answer.Key
	Verdict result.Verdict
	// NoWork is set where the cases together suggest that the program does no work.
	NoWork result.MistakeID
	Observation
}

// Probe runs the program on a case that Case.WithSeed has made.
type Probe func(ctx context.Context, c *scenario.Case) (Observation, error)

// maxProbes is the most times that one diagnosis calls its Probe.
const maxProbes = 24

// Diagnose explains a program's results, with at most 24 calls of probe, which is
// nil where the program has no input. It returns nil where nothing is wrong, or
// nothing can be said. An error is the context's or the probe's.
//
// The same runs and probes give the same diagnosis, in which all that tells of
// a hidden case is marked for Submission.ForStudent. Calls may run concurrently.
func Diagnose(ctx context.Context, caseRuns []CaseRun, probe Probe) (*result.Diagnosis, error) {
	if !slices.ContainsFunc(caseRuns, func(r CaseRun) bool { return CanExplain(r.Verdict) }) {
		return nil, nil
	}
	return newDiagnoser(ctx, caseRuns, probe).conclude()
}

func (d *diagnoser) conclude() (*result.Diagnosis, error) {
	diagnosis := d.diagnosis()
	explains := diagnosis.Verified || len(diagnosis.Facts) > 0 || diagnosis.Example != nil
	agreesOnWork := diagnosis.NoWork == (d.noWork != "")
	switch {
	case d.ctx.Err() != nil:
		return nil, d.ctx.Err()
	case d.err != nil:
		return nil, d.err
	case !explains && agreesOnWork:
		return nil, nil
	}
	diagnosis.HiddenSettings = d.hasHiddenSetting()
	return diagnosis, nil
}

// CanExplain reports whether more can be said of a case than its verdict says.
func CanExplain(v result.Verdict) bool {
	switch v {
	case result.Crashed, result.InputNotRead, result.WrongBoard, result.WrongStats:
		return true
	}
	return false
}

func (d *diagnoser) diagnosis() *result.Diagnosis {
	if d.Plan == nil {
		facts := slices.Concat(d.boardFacts(), d.probeStatFacts())
		return &result.Diagnosis{Mistakes: []result.Mistake{}, Facts: facts, NoWork: d.noWork != ""}
	}
	if diagnosis := d.explainSameOutput(); diagnosis != nil {
		return diagnosis
	}
	if d.hasVerdict(result.Crashed) {
		d.studyCrash()
	}
	if diagnosis := d.explain(); diagnosis != nil {
		diagnosis.Facts = append(diagnosis.Facts, d.crashFacts()...)
		return diagnosis
	}
	if diagnosis := d.explainWrongStart(); diagnosis != nil {
		return diagnosis
	}
	example := d.exampleByProbes()
	facts := slices.Concat(d.crashFacts(), d.boardFacts(), d.probeStatFacts())
	// With no input there is no other start that could speak for the program.
	noWork := d.noWork != "" && d.probe == nil
	return &result.Diagnosis{Mistakes: []result.Mistake{}, Example: example, Facts: facts, NoWork: noWork}
}
