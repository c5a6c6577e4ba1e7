// Package grade takes a class through the grading steps: build, run, judge and
// diagnose. It decides what runs when, and what is kept in the cache; the
// verdicts and marks are judge's.
package grade

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
)

// Options say how a class is graded.
type Options struct {
	Sandbox *sandbox.Sandbox
	// Cache may be nil.
	Cache *cache.Cache
	// Jobs is how many students are graded at once; 0 means one for each processor.
	Jobs int
	// Deadline, unless zero, is when grading must end. See errOutOfTime.
	Deadline time.Time
	// Authors are the names of those who wrote the one program, where the roster has none.
	Authors []string
	// Progress, unless nil, is called once for each finished submission.
	Progress func()
}

// Grader grades submissions. It is safe for concurrent use.
type Grader struct {
	Options
	tools *program.Tools
	// self identifies the lifecheck and the sandbox that made a cache entry.
	self []byte
}

// New returns a Grader.
func New(o Options) (*Grader, error) {
	g := &Grader{Options: o, tools: program.New(o.Sandbox)}
	if g.Jobs <= 0 {
		g.Jobs = runtime.GOMAXPROCS(0)
	}
	if g.Cache != nil {
		self, err := cache.Self()
		if err != nil {
			return nil, err
		}
		g.self = slices.Concat(self, []byte(o.Sandbox.Layer()))
	}
	return g, nil
}

// Class grades each student on each assignment. If ctx ends, it returns the
// submissions that were finished, with the context's error.
func (g *Grader) Class(ctx context.Context, students []roster.Student, assignments []*Assignment) ([]result.Submission, error) {
	var jobs []*job
	for _, student := range students {
		for _, a := range assignments {
			jobs = append(jobs, &job{Grader: g, Assignment: a, student: student})
		}
	}
	return g.finish(ctx, jobs)
}

// Command grades a program that is already built. Nothing about it is cached,
// since lifecheck cannot know what it depends on.
func (g *Grader) Command(ctx context.Context, name string, built program.Build, assignments []*Assignment) ([]result.Submission, error) {
	uncached := *g
	uncached.Cache = nil
	var jobs []*job
	for _, a := range assignments {
		jobs = append(jobs, &job{Grader: &uncached, Assignment: a, student: roster.Student{ID: name, Name: name}, command: &built})
	}
	return g.finish(ctx, jobs)
}

// Tools returns the toolchain that the Grader builds and runs with.
func (g *Grader) Tools() *program.Tools { return g.tools }

// finish does the jobs in parallel.
func (g *Grader) finish(ctx context.Context, jobs []*job) ([]result.Submission, error) {
	var progress sync.Mutex
	graded := make([]*result.Submission, len(jobs))
	do := func(i int) {
		if ctx.Err() != nil {
			return
		}
		submission, err := jobs[i].grade(ctx)
		if err != nil && ctx.Err() != nil {
			return
		}
		if err != nil {
			submission = jobs[i].ungraded(result.GraderError, err.Error(), submission.Notes)
		}
		graded[i] = &submission
		if g.Progress != nil {
			progress.Lock()
			defer progress.Unlock()
			g.Progress()
		}
	}

	var group errgroup.Group
	group.SetLimit(g.Jobs)
	for i := range jobs {
		group.Go(func() error { do(i); return nil })
	}
	_ = group.Wait() // A job's error is its submission's verdict.
	var submissions []result.Submission
	for _, s := range graded {
		if s != nil {
			submissions = append(submissions, *s)
		}
	}
	if len(submissions) < len(jobs) {
		return submissions, ctx.Err()
	}
	return submissions, nil
}
