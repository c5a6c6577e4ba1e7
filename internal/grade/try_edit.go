package grade

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose"
	"github.com/lifecheck/lifecheck/internal/diagnose/locate"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// editTester tests the edits of one student's program.
type editTester struct {
	job *job
	*diagnose.Examiner
	// model is nil where none is verified. It reads output as judgement read the student's own.
	model     *diagnose.Model
	judgement *judge.Judgement
	// symptoms has those of the wrong outputs that were seen, since many edits change nothing.
	symptoms map[cache.Key]locate.Symptom
}

// trial is one program under test. It runs once on each start.
type trial struct {
	job  *job
	runs map[string]execution.Run
}

func startOf(c *scenario.Case) string { return fmt.Sprint(c.Name, c.Seed.Cells()) }

func (t trial) run(ctx context.Context, key *answer.Key) (judge.Run, error) {
	run, isKnown := t.runs[startOf(key.Case)]
	if !isKnown {
		var err error
		if run, err = t.job.runVariant(ctx, key.Case); err != nil {
			return judge.Run{}, err
		}
		t.runs[startOf(key.Case)] = run
	}
	return judge.Run{Key: key, Run: run}, nil
}

// ownSymptom returns that of the student's program, whose cases have been run.
func (e *editTester) ownSymptom(ctx context.Context, cases []judge.Run) (locate.Symptom, error) {
	t := trial{e.job, map[string]execution.Run{}}
	for _, run := range cases {
		t.runs[startOf(run.Key.Case)] = run.Run
	}
	return e.symptomOf(ctx, t, -1)
}

// failsEachTime runs the student's program again where it failed. If it fails only by chance, an
// edit that changes nothing may have seemed to mend it.
func (e *editTester) failsEachTime(ctx context.Context, s locate.Symptom) (bool, error) {
	const reruns = 3
	key := e.Keys[s.Run]
	for n := range runNumber(reruns) {
		run, err := e.job.run(ctx, key.Case, secondRun+n)
		if err != nil {
			return false, err
		}
		work := judge.Work{Grading: e.job.scenario.Grading, Runs: []judge.Run{{Key: key, Run: run.Run}}}
		judgement, err := judge.Judge(work)
		if err != nil || givesRightAnswer(judgement.Verdict) {
			return false, err
		}
		if s.Stage == locate.Stopped {
			// Each run takes the whole of a limit.
			break
		}
	}
	return true, nil
}

// try is a locate.Try.
func (e *editTester) try(
	ctx context.Context, edited fileset.Set, before locate.Symptom, among []result.MistakeID,
) (outcome locate.Outcome, err error) {
	t := trial{e.job.variant(edited, source.Unchecked), map[string]execution.Run{}}
	outcome.Symptom, err = e.symptomOf(ctx, t, before.Run)
	if err != nil || outcome.Stage == locate.Stopped || len(among) == 0 {
		return outcome, ignoreNotBuilt(err)
	}
	rerun := func(ctx context.Context, key *answer.Key) (diagnose.Observation, error) {
		run, err := t.run(ctx, key)
		if err != nil {
			return diagnose.Observation{}, err
		}
		return observation(e.judgement.Observe(run)), nil
	}
	outcome.Removed, err = e.model.Removed(ctx, rerun, among)
	return outcome, err
}

// symptomOf runs a program until it fails: on the key with a number, then on those that a student
// may know of, then on the rest. It is right only if all the runs are, judged together as cases are.
func (e *editTester) symptomOf(ctx context.Context, t trial, first int) (locate.Symptom, error) {
	var order []int
	for _, hidden := range []bool{false, true} {
		for i, key := range e.Keys {
			if i == first && !hidden {
				order = slices.Insert(order, 0, i)
			} else if i != first && key.Case.Hidden == hidden {
				order = append(order, i)
			}
		}
	}
	work := judge.Work{Grading: e.job.scenario.Grading}
	for _, i := range order {
		run, err := t.run(ctx, e.Keys[i])
		if err != nil {
			return locate.Symptom{}, err
		}
		s, isKnown := e.symptoms[outputKey(i, run.Run)]
		if !isKnown {
			if s, err = e.glanceAt(ctx, t, i, run); err != nil {
				return s, err
			}
			e.symptoms[outputKey(i, run.Run)] = s
		}
		if s.Stage != locate.Right {
			return s, nil
		}
		work.Runs = append(work.Runs, run)
	}
	judgement, err := judge.Judge(work)
	if err != nil {
		return locate.Symptom{}, err
	}
	for k, grade := range judgement.Cases {
		if i := order[k]; !givesRightAnswer(grade.Verdict) {
			s := locate.Symptom{Stage: locate.WrongStats, Run: i, Hidden: grade.Hidden}
			e.symptoms[outputKey(i, work.Runs[k].Run)] = s
			return s, nil
		}
	}
	return locate.Symptom{Stage: locate.Right}, nil
}

func givesRightAnswer(v result.Verdict) bool {
	return result.Worse(v, result.WrongLayout) == result.WrongLayout
}

func outputKey(number int, run execution.Run) cache.Key {
	parts := [][]byte{fmt.Append(nil, number, run.Ending), run.Stdout, run.Stderr}
	for _, f := range run.Written {
		parts = append(parts, []byte(f.Path), f.Data)
	}
	return cache.NewKey(parts...)
}

// glanceAt judges one run by itself, since an edit may change the layout. One run cannot show which
// number is which statistic, so it is taken for right if it has the right values anywhere.
func (e *editTester) glanceAt(ctx context.Context, t trial, number int, run judge.Run) (locate.Symptom, error) {
	s := locate.Symptom{Run: number, Hidden: run.Key.Case.Hidden}
	judgement, err := judge.Judge(judge.Work{Grading: e.job.scenario.Grading, Runs: []judge.Run{run}})
	if err != nil {
		return s, err
	}
	verdict, seen := judgement.Cases[0].Verdict, observation(judgement.ObserveCase(0))
	switch {
	case givesRightAnswer(verdict):
		s.Stage = locate.Right
	case verdict == result.Crashed:
		p, err := t.job.programFor(ctx, run.Key.Case)
		if err != nil {
			return s, err
		}
		s.Stage, s.Crash = locate.Crashed, faultIn(program.Read(p.source), t.job.tools.CrashFault(p.Build, run.Run)).At
	case seen.Crashed:
		s.Stage = locate.Stopped
	case verdict == result.WrongStats:
		s.Stage = locate.Right
		if s.Wrong = missingStats(run.Key, seen); s.Wrong > 0 {
			s.Stage = locate.WrongStats
		}
	case len(seen.Boards) == 0:
		s.Stage = locate.NoBoard
	default:
		s.Stage = locate.WrongBoard
		s.Wrong, s.Resembles = e.Examine(run.Key, seen)
	}
	return s, nil
}

func missingStats(key *answer.Key, seen diagnose.Observation) (missing int) {
	printed := slices.AppendSeq(slices.Collect(maps.Values(seen.Stats)), maps.Values(seen.Spare))
	for name, right := range key.Shown[len(key.Shown)-1].Stats {
		if !slices.ContainsFunc(printed, func(v stat.Value) bool { return name.Agrees(v, right) }) {
			missing++
		}
	}
	return missing
}
