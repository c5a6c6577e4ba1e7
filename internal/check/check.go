package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/check/golden"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// maxReplay is the most generations that a failed case is run for again, to record its boards.
const maxReplay = 1000

// Check checks the selected cases. A case that fails is in the result; an error
// means that there is no result.
func (s *Suite) Check(ctx context.Context) (*result.Result, error) {
	r := &result.Result{Version: result.Version, Submissions: []result.Submission{}}
	if s.Options.Run != nil {
		r.Run = s.Options.Run.String()
	}
	type job struct {
		entry *Entry
		c     *scenario.Case
		into  *result.Case
	}
	var jobs []job
	for _, e := range s.Entries {
		if len(e.Selected) == 0 {
			continue
		}
		checked := result.Scenario{
			File: filepath.ToSlash(e.File), Name: e.Name, Description: e.Description,
			Digest: e.Digest(), Notes: notes(e), Cases: make([]result.Case, len(e.Selected)),
			Rules: e.Grading.Rules,
		}
		for i, c := range e.Selected {
			jobs = append(jobs, job{e, c, &checked.Cases[i]})
		}
		r.Scenarios = append(r.Scenarios, checked)
	}
	if len(jobs) == 0 {
		return nil, s.noCaseError()
	}

	faults := make([]error, len(jobs))
	checked := make([]checkedCase, len(jobs))
	err := s.each(ctx, len(jobs), func(ctx context.Context, i int) (err error) {
		checked[i], err = s.checkCase(ctx, jobs[i].entry, jobs[i].c)
		*jobs[i].into = checked[i].Case
		if _, placed := errors.AsType[scenario.Errors](err); placed || errors.Is(err, atomicfile.ErrKept) {
			faults[i], err = err, nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := joinDistinct(faults); err != nil {
		return nil, InputError{err}
	}
	if err := s.writeGoldens(ctx, checked); err != nil {
		return nil, err
	}
	if s.Options.Strict {
		r.Orphans, err = s.orphans()
	}
	return r, err
}

// checkedCase is a case's result, with the new text of its golden file if that is Updated.
type checkedCase struct {
	result.Case
	golden string
}

// writeGoldens comes after all the checks, so that a run which refuses one file writes none.
func (s *Suite) writeGoldens(ctx context.Context, checked []checkedCase) error {
	return s.each(ctx, len(checked), func(_ context.Context, i int) error {
		if !checked[i].Updated {
			return nil
		}
		return atomicfile.Write(filepath.FromSlash(checked[i].Golden), []byte(checked[i].golden))
	})
}

func (s *Suite) orphans() ([]string, error) {
	var places []golden.Place
	var used []string
	for _, e := range s.Entries {
		places = append(places, e.Golden)
		for _, c := range e.Cases {
			used = append(used, e.Golden.File(c.Name))
		}
	}
	return golden.Orphans(s.paths, places, used)
}

func (s *Suite) checkCase(ctx context.Context, e *Entry, c *scenario.Case) (checkedCase, error) {
	graded := e.Graded && c.Program != nil
	key, err := answer.Compute(ctx, c, graded)
	if err != nil {
		return checkedCase{}, err
	}
	checked := checkedCase{Case: result.Case{
		Name: c.Name, Status: result.StatusPass, Hidden: c.Hidden, Points: c.Points,
		Generation: key.Final.Generation, Stats: key.Final.Stats,
		States: answer.NamedStates(c), Elementary: c.IsElementary(),
	}}
	// A case that is inherited has no line here, so the file's first stands for it.
	checked.Line = 1
	if c.Position.File == e.File {
		checked.Line = c.Position.Line
	}
	if checked.Failures, err = unmet(key); err != nil {
		return checkedCase{}, err
	}
	if err := s.checkGolden(e, key, &checked); err != nil {
		return checkedCase{}, err
	}
	if len(checked.Failures) > 0 {
		checked.Status = result.StatusFail
		// The report steps through a failed case, if a second run costs little.
		isCheap := answer.Snapshot(0, c.Seed.Board) != nil && key.Final.Generation <= maxReplay
		if !graded && isCheap {
			if key, err = answer.Compute(ctx, c, true); err != nil {
				return checkedCase{}, err
			}
		}
	}
	if graded || checked.Status == result.StatusFail {
		checked.Boards = key.Records()
	}
	return checked, nil
}

// checkGolden compares or updates the golden file. An answer that fails its
// expectations is never written as golden.
func (s *Suite) checkGolden(e *Entry, key *answer.Key, checked *checkedCase) error {
	c := key.Case
	path := e.Golden.File(c.Name)
	fail := func(message string) {
		checked.Failures = append(checked.Failures, failureAt(c.Position, message))
	}
	_, err := os.Stat(path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case s.Options.Update && len(checked.Failures) > 0:
		fail("the golden file was not written, because an expectation failed")
		return nil
	case s.Options.Update, !missing:
	case s.Options.Strict:
		fail(fmt.Sprintf("the golden file %s is missing; write it with --update", filepath.ToSlash(path)))
		return nil
	case len(c.Expect) == 0 && !e.Graded:
		fail(fmt.Sprintf("nothing to check: add `expect`, or write %s with --update", filepath.ToSlash(path)))
		return nil
	default:
		return nil
	}

	page, err := key.Page()
	if err != nil {
		return err
	}
	checked.Golden = filepath.ToSlash(path)
	if s.Options.Update {
		if checked.Updated, err = golden.Outdated(path, page); checked.Updated {
			checked.golden = page.Text
		}
		return err
	}
	failure, err := golden.Compare(path, page)
	if err != nil {
		return scenario.ErrorAt(c.Position, fmt.Sprintf("cannot read the golden file: %v", err))
	}
	if failure != nil {
		checked.Failures = append(checked.Failures, *failure)
	}
	return nil
}

// notes returns what the instructor should know of a scenario, though it is no failure.
func notes(e *Entry) []string {
	if unfairness := scenario.Unfairness(e.Cases); unfairness != "" {
		return append(slices.Clone(e.Notes), unfairness)
	}
	return e.Notes
}
