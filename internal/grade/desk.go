package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Desk keeps a class, the sandbox and the cache open, so that a person can look at one student
// after another. No method does work that grows with the class, and all may be called at once.
type Desk struct {
	batch    *batch
	box      *sandbox.Sandbox
	class    *roster.Class
	students map[string]roster.Student

	mutex       sync.Mutex
	assignments map[*scenario.Scenario]*assignment
}

// CaseRun is all that a program was given, and did, on one case.
type CaseRun struct {
	Case  *scenario.Case
	Given scenario.Invocation
	execution.Run
}

// OpenDesk opens the plan's class. The plan must have exactly one.
func (p *Plan) OpenDesk(ctx context.Context) (*Desk, error) {
	if !p.IsOneClass() {
		return nil, check.InputErrorf("the scenarios name %d classes, and not one", len(p.classes))
	}
	g := &grading{Request: p.request, suite: p.suite}
	g.Secrets = slices.Concat(g.Secrets, p.suite.Secrets(), p.marksFiles(), []string{p.classes[0].path})
	if err := g.openStore(); err != nil {
		return nil, err
	}
	list, err := g.openRoster(p.classes[0])
	if err != nil {
		return nil, err
	}
	// Grade has given the sandbox's warnings.
	g.Warn = nil
	box, err := g.openSandbox(ctx)
	if err != nil {
		return nil, errors.Join(err, list.Close())
	}
	d := &Desk{
		batch: &batch{grading: g, layer: box.Layer(), tools: program.New(box)}, box: box, class: list,
		students: map[string]roster.Student{}, assignments: map[*scenario.Scenario]*assignment{},
	}
	for _, s := range list.Students {
		d.students[s.ID] = s
	}
	return d, nil
}

// Close releases the class and the sandbox.
func (d *Desk) Close() error { return errors.Join(d.box.Close(), d.class.Close()) }

// Files reads what a student handed in, and gives its digest. A student who is not in the class has no files.
func (d *Desk) Files(id string) (files fileset.Set, digest string, err error) {
	student, known := d.students[id]
	if !known {
		return nil, "", nil
	}
	read, err := student.Read()
	return read.Files, digestOf(read.Files, read.Unopened), err
}

// Grade grades one student on a scenario, which need not be one of the plan's.
func (d *Desk) Grade(ctx context.Context, id string, s *scenario.Scenario) (result.Submission, error) {
	j, err := d.job(ctx, id, s)
	if err != nil {
		return result.Submission{}, err
	}
	return d.batch.gradeOne(ctx, j.student, j.assignment)
}

// FindLines is Grade with the search for each mistake's line.
func (d *Desk) FindLines(ctx context.Context, id string, s *scenario.Scenario) (result.Submission, error) {
	j, err := d.job(ctx, id, s)
	if err != nil {
		return result.Submission{}, err
	}
	b, g := *d.batch, *d.batch.grading
	b.grading, g.FindLines = &g, true
	return b.gradeOne(ctx, j.student, j.assignment)
}

// Runs returns the whole of a student's runs, from the cache where it has them.
// A case for which the program cannot be built has none.
func (d *Desk) Runs(ctx context.Context, id string, s *scenario.Scenario) ([]CaseRun, error) {
	j, err := d.job(ctx, id, s)
	if err != nil {
		return nil, err
	}
	read, err := j.student.Read()
	if err != nil {
		return nil, err
	}
	j.files = read.Files
	var runs []CaseRun
	for _, key := range j.keys {
		p, err := j.programFor(ctx, key.Case)
		if err != nil {
			return nil, err
		}
		if p.Failure != "" {
			continue
		}
		given, err := key.Case.Invocation(j.student.ID, j.student.Name)
		if err != nil {
			return nil, err
		}
		run, err := j.run(ctx, key.Case, firstRun, key.Case.Program.Calls...)
		if err != nil {
			return nil, err
		}
		runs = append(runs, CaseRun{Case: key.Case, Given: given, Run: run.Run})
	}
	return runs, nil
}

// RunTool runs an installed program in the sandbox, for a student's file that is not to be trusted.
func (d *Desk) RunTool(ctx context.Context, name string, input program.Input) (execution.Run, error) {
	tool, err := d.batch.tools.Command([]string{name})
	if err != nil {
		return execution.Run{}, err
	}
	return d.batch.tools.Run(ctx, tool, input)
}

func (d *Desk) job(ctx context.Context, id string, s *scenario.Scenario) (*job, error) {
	student, known := d.students[id]
	if !known {
		return nil, fmt.Errorf("no submission has the id %q", id)
	}
	a, err := d.assignment(ctx, s)
	if err != nil {
		return nil, err
	}
	return &job{batch: d.batch, assignment: a, student: student, programs: map[recipe]*builtProgram{}}, nil
}

// maxAssignments bounds the answers that are kept, since each try with other settings is a new scenario.
const maxAssignments = 16

func (d *Desk) assignment(ctx context.Context, s *scenario.Scenario) (*assignment, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if a := d.assignments[s]; a != nil {
		return a, nil
	}
	a, err := newAssignment(ctx, s, s.Cases)
	if err != nil {
		return nil, err
	}
	if len(d.assignments) == maxAssignments {
		clear(d.assignments)
	}
	d.assignments[s] = a
	return a, nil
}
