package grade

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
)

// batch is the jobs of one class, which share a sandbox and run in parallel.
type batch struct {
	*grading
	layer sandbox.Layer
	tools *program.Tools
	// command is the program, where it is already built.
	command *program.Build
	// marksFirst puts off the searches for lines, until every mark is in.
	marksFirst bool
}

// gradeAll grades each student on each assignment. If ctx ends, it returns the
// submissions that were finished, with the context's error.
func (b *batch) gradeAll(
	ctx context.Context, students []roster.Student, assignments []*assignment,
) ([]result.Submission, error) {
	var (
		total  = len(students) * len(assignments)
		mutex  sync.Mutex
		graded []result.Submission
		group  errgroup.Group
	)
	b.marksFirst = !b.Deadline.IsZero()
	b.tools.Expect(total)
	b.showProgress(0, total)
	group.SetLimit(b.suite.Options.Workers())
	for _, student := range students {
		for _, a := range assignments {
			group.Go(func() error {
				submission, err := b.gradeOne(ctx, student, a)
				if err != nil {
					return err
				}
				mutex.Lock()
				defer mutex.Unlock()
				graded = append(graded, submission)
				b.showProgress(len(graded), total)
				return nil
			})
		}
	}
	err := group.Wait()
	if err == nil && b.marksFirst && b.isLastClass {
		b.addLinesInTimeLeft(ctx, graded, students, assignments)
	}
	return graded, err
}

// gradeOne fails only if ctx has ended. Any other error becomes the submission's verdict.
func (b *batch) gradeOne(ctx context.Context, student roster.Student, a *assignment) (result.Submission, error) {
	if err := ctx.Err(); err != nil {
		return result.Submission{}, err
	}
	j := &job{batch: b, assignment: a, student: student, programs: map[recipe]*builtProgram{}}
	submission, err := j.gradeByDeadline(ctx)
	if err != nil && ctx.Err() != nil {
		return result.Submission{}, ctx.Err()
	}
	if err != nil {
		submission = j.ungraded(result.GraderError, err.Error())
	}
	submission.Notes, submission.HiddenNotes = append([]string{}, j.notes...), j.hiddenNotes
	b.addPaths(submission.Diagnosis)
	return submission, nil
}

func (b *batch) showProgress(done, total int) {
	if b.Progress != nil {
		b.Progress(done, total)
	}
}
