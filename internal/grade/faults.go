package grade

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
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

// fault is the line of a crash, a memory error or a compiler's error. The zero value is none.
type fault struct {
	At    *result.Place
	Cause string
}

func faultIn(p *source.Project, f *program.Fault) fault {
	for _, u := range p.Units {
		if f != nil && u.Origin == f.Origin {
			return fault{locate.Place(p, u, f.Line), f.Cause}
		}
	}
	return fault{}
}

// addTo returns a diagnosis, which may be nil, with the fault.
func (f fault) addTo(d *result.Diagnosis, hidden bool) *result.Diagnosis {
	if f.At == nil {
		return d
	}
	placed := result.Diagnosis{Mistakes: []result.Mistake{}}
	if d != nil {
		placed = *d
	}
	placed.At, placed.Cause, placed.AtHidden = f.At, f.Cause, hidden
	return &placed
}

// compileDiagnosis returns the line that the compiler rejected, or nil.
func compileDiagnosis(p *builtProgram, hidden bool) *result.Diagnosis {
	if p.Failure != program.BuildFailed {
		return nil
	}
	return faultIn(program.Read(p.source), p.CompileFault()).addTo(nil, hidden)
}

func (j *job) projectFor(ctx context.Context, c *scenario.Case) (*source.Project, error) {
	p, err := j.programFor(ctx, c)
	if err != nil {
		return nil, err
	}
	return program.Read(p.source), nil
}

// failedRun is a run that may show a fault.
type failedRun struct {
	runRecord
	c       *scenario.Case
	crashed bool
	// calls are those that a driver was asked for.
	calls []scenario.Call
}

// failedRuns lists the runs to look into. A probe that crashed can show a student what only a hidden case did.
func (j *job) failedRuns(judgement *judge.Judgement, runs []runRecord) (failed []failedRun) {
	for i, grade := range judgement.Cases {
		if isWrongOrCrashed(grade.Verdict) || grade.Verdict == result.MemoryLimit {
			crashed := grade.Verdict == result.Crashed
			failed = append(failed, failedRun{runRecord: runs[i], c: j.keys[i].Case, crashed: crashed})
		}
	}
	if j.crashedProbe != nil && slices.ContainsFunc(failed, func(r failedRun) bool { return r.crashed }) {
		failed = append(failed, *j.crashedProbe)
	}
	return failed
}

// sortFailed puts first the runs that a student may be told of, and among those the crashes.
func sortFailed(failed []failedRun) {
	order := func(r failedRun) (place int) {
		if r.c.Hidden {
			place += 2
		}
		if !r.crashed {
			place++
		}
		return place
	}
	slices.SortStableFunc(failed, func(a, b failedRun) int { return order(a) - order(b) })
}

// withCallFault adds the line of a call that crashed. made has every run of the cases, as if it had.
func (j *job) withCallFault(ctx context.Context, s result.Submission, made []failedRun) *result.Diagnosis {
	crashes := slices.DeleteFunc(slices.Clone(made), func(r failedRun) bool {
		i := slices.IndexFunc(j.keys, func(key *answer.Key) bool { return key.Case == r.c })
		return !slices.ContainsFunc(s.Cases[i].Calls, func(grade result.CallGrade) bool {
			return grade.Name == r.calls[0].Name && grade.Verdict == result.Crashed
		})
	})
	d, err := j.withFault(ctx, s.Diagnosis, crashes)
	j.noteLineError(ctx, err)
	return d
}

// withFault adds the student's own frame of a trace, or else the first misuse of memory.
func (j *job) withFault(ctx context.Context, d *result.Diagnosis, failed []failedRun) (*result.Diagnosis, error) {
	sortFailed(failed)
	for _, r := range failed {
		p, err := j.programFor(ctx, r.c)
		if err != nil {
			return d, err
		}
		if found := j.tools.CrashFault(p.Build, r.Run); found != nil {
			return faultIn(program.Read(p.source), found).addTo(d, r.c.Hidden), nil
		}
	}
	// A crash is looked into before a wrong answer, and a wrong answer only if no mistake explains it.
	i := slices.IndexFunc(failed, func(r failedRun) bool { return r.crashed })
	if i < 0 && len(failed) > 0 && len(d.Proved()) == 0 {
		i = 0
	}
	if i < 0 || j.marksFirst {
		return d, nil
	}
	key := cache.NewKey([]byte("memory"), []byte(j.scenario.Digest()), failed[i].key[:])
	found, hit := cache.Get[fault](j.store.cache, key)
	if !hit {
		var err error
		if found, err = j.memoryFault(ctx, failed[i].c, failed[i].calls); err != nil {
			return d, err
		}
		keep(j.store, key, found)
	}
	return found.addTo(d, failed[i].c.Hidden), nil
}

// checkedMemory is room for the sanitizers' own records, and checkedTime how many times slower they may be.
const checkedMemory, checkedTime = 512 << 20, 4

// memoryFault runs checked builds of a program, if its language has them.
func (j *job) memoryFault(ctx context.Context, c *scenario.Case, calls []scenario.Call) (fault, error) {
	project, err := j.projectFor(ctx, c)
	if err != nil {
		return fault{}, err
	}
	canBeChecked := func(u *source.Unit) bool { return u.Language.Unset != nil }
	if !slices.ContainsFunc(project.OwnUnits(), canBeChecked) || project.Submission.HasShellLine() {
		return fault{}, nil
	}
	roomy := *c
	roomy.Program = new(*c.Program)
	roomy.Program.Limits.CPU *= checkedTime
	if roomy.Program.Limits.Memory > 0 {
		roomy.Program.Limits.Memory += checkedMemory
	}

	checked := j.variant(j.files, source.CheckAccess)
	zeroed, err := checked.runVariant(ctx, &roomy, calls...)
	if err != nil {
		// The compiler may have come without its sanitizers.
		return fault{}, ignoreNotBuilt(err)
	}
	p, err := checked.programFor(ctx, c)
	if err != nil {
		return fault{}, err
	}
	if found := j.tools.CrashFault(p.Build, zeroed); found != nil {
		return faultIn(project, found), nil
	}
	// A program whose output changes by itself, as with the clock, would seem to depend on anything.
	if again, err := checked.runVariant(ctx, &roomy, calls...); err != nil || !printAlike(zeroed, again) {
		return fault{}, err
	}
	at, cause, err := locate.UnsetVariable(project, func(files fileset.Set) (bool, error) {
		run, err := j.variant(files, source.CheckUnset).runVariant(ctx, c, calls...)
		return printAlike(run, zeroed), err
	})
	return fault{at, cause}, ignoreNotBuilt(err)
}

func ignoreNotBuilt(err error) error {
	if errors.Is(err, errNotBuilt) {
		return nil
	}
	return err
}

func printAlike(a, b execution.Run) bool {
	sameFile := func(a, b fileset.File) bool { return a.Path == b.Path && bytes.Equal(a.Data, b.Data) }
	sameText := bytes.Equal(a.Stdout, b.Stdout) && bytes.Equal(a.Reply, b.Reply)
	return a.Ending == b.Ending && sameText && slices.EqualFunc(a.Written, b.Written, sameFile)
}

// addPaths says where the files with the lines at fault are on the disk, if one program is being graded.
func (b *batch) addPaths(d *result.Diagnosis) {
	if d == nil || b.Program == "" {
		return
	}
	places := []*result.Place{d.At}
	for _, m := range d.Mistakes {
		places = append(places, m.At)
	}
	for _, s := range d.Slips {
		places = append(places, s.At)
	}
	for _, at := range places {
		if at == nil {
			continue
		}
		for _, path := range []string{filepath.Join(b.Program, at.File), b.Program} {
			info, err := os.Stat(path)
			if err == nil && !info.IsDir() && filepath.Base(path) == filepath.Base(at.File) {
				at.Path = filepath.ToSlash(path)
			}
		}
	}
}
