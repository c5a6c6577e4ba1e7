// Package program turns the files that a student handed in into something to run, and runs it. It
// works on copies, confines compilers as well as programs, and knows nothing of automata. Package
// source reads the files, package build compiles them, and each language is a package under lang.
//
// A submission that cannot be built is a result. An error is always the grader's or the machine's fault.
package program

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

type (
	// Source is what a program is made from.
	Source = source.Submission
	// Build is a program that is ready to run, or the reason why there is none.
	Build = build.Result
	// Failure says why a submission gave nothing to run.
	Failure = build.Failure
)

// The failures.
const (
	NoEntryPoint = build.NoEntryPoint
	BuildFailed  = build.BuildFailed
)

// Tools builds and runs programs in one sandbox. It is safe for concurrent use.
type Tools struct {
	toolbox *build.Toolbox
	// hasBuilt says that a build has begun.
	hasBuilt atomic.Bool
}

// New returns tools that work in sb.
func New(sb *sandbox.Sandbox) *Tools {
	return &Tools{toolbox: &build.Toolbox{Sandbox: sb, Languages: languages}}
}

// smallestClass is how many submissions repay a warm compiler or a precompiled header, even if
// they are in several languages.
const smallestClass = 8

// Expect says how many submissions are to be built, before any is.
func (t *Tools) Expect(submissions int) { t.toolbox.ExpectsClass = submissions >= smallestClass }

// Build makes a program from s.
func (t *Tools) Build(ctx context.Context, s Source) (Build, error) {
	if t.toolbox.ExpectsClass && !t.hasBuilt.Swap(true) {
		// Made now, the library keeps no other worker waiting. If this fails, the first run tries again.
		_, _ = t.runtimeLibrary(ctx)
	}
	built, err := t.toolbox.Build(ctx, s)
	if err != nil {
		return Build{}, err
	}
	l := t.toolbox.Language(built.Language)
	if l == nil {
		return built, ctx.Err()
	}
	failed := built.Failure == BuildFailed
	// A compiler that rejects everything must not cost a student their marks.
	if failed && s.Build == "" {
		if err := t.prove(ctx, l); err != nil {
			return Build{}, err
		}
	}
	if failed {
		if name := t.toolbox.Version(ctx, l); name != "" {
			built.Message = fmt.Sprintf("%s\n[The grader has %s.]", strings.TrimRight(built.Message, "\n"), name)
		}
	}
	// No message shows reliably that a compiler is too old: javac 11 takes a record for a method that lacks
	// a semicolon. A script finds that a function is absent only as it runs, and may then end in silence.
	if failed || l.Script {
		if reason := t.toolbox.Outdated(ctx, l); reason != "" {
			built.Obstacles = append(built.Obstacles, execution.Obstacle{Kind: execution.Environment, Detail: reason})
		}
	}
	return built, ctx.Err()
}

// Fingerprint identifies the installed tools and libraries that building and running s may use.
func (t *Tools) Fingerprint(ctx context.Context, s Source) ([]byte, error) {
	return t.toolbox.Fingerprint(s), ctx.Err()
}
