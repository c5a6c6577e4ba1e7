package build

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// WarmCompiler is a compiler that stays alive between builds, and runs no submission's code.
//
// It reads a line with the arguments of a compile, each in base64, and answers with a line
// that has the compiler's exit status, a space, and its messages in base64. It answers an
// empty line, which comes first, once it has no more need of its own files.
type WarmCompiler struct {
	// Tool, with Args, starts it in a box that has Files.
	Tool  string
	Args  []string
	Files fileset.Set
}

const (
	// patience is how long builds wait for busy warm compilers, all together, before they start
	// another. Warming one up costs about as much. They count it in ticks.
	patience = 3 * time.Second
	tick     = 50 * time.Millisecond
	// warmTime is far more than any student's program takes to compile. After it, the
	// build is left to the cold compiler, whose limits decide.
	warmTime = 30 * time.Second
	// maxWarmFailures ends the use of a warm compiler that this machine cannot keep alive.
	maxWarmFailures = 5
)

// warmLimits are for a warm compiler's whole life. One that passes them is replaced.
var warmLimits = sandbox.Limits{CPU: time.Hour, Wall: 24 * time.Hour, Memory: 400 << 20, Output: Limits.Output}

// warmPool holds the warm compilers of one kind: at most one for each processor.
type warmPool struct {
	idle                           chan *sandbox.Server
	builds, alive, failures, ticks atomic.Int64
}

// RunWarm compiles what is in the box with a warm compiler, as Run would with the same arguments.
// It reports false if it did nothing, and the caller must then use Run.
func (b *Builder) RunWarm(ctx context.Context, w WarmCompiler, args []string) (done bool, err error) {
	pool, err := Once(b.Tools, "warm "+w.Tool, func() (*warmPool, error) {
		return &warmPool{idle: make(chan *sandbox.Server, runtime.GOMAXPROCS(0))}, nil
	})
	if err != nil {
		return false, err
	}
	// A single build is quicker without one.
	mayBeSingle := pool.builds.Add(1) == 1 && !b.Tools.ExpectsClass
	if mayBeSingle || pool.failures.Load() >= maxWarmFailures {
		return false, nil
	}
	files, err := b.Box.Read(maxBuiltBytes)
	if err != nil {
		return false, err
	}
	limited, cancel := context.WithTimeout(ctx, warmTime)
	defer cancel()
	server, err := pool.take(limited, b.Tools, w)
	if server == nil {
		return false, ctx.Err()
	}
	var made fileset.Set
	if err == nil {
		made, err = compileIn(limited, server, files, args)
	}
	if IgnoreCompileError(err) != nil {
		// The cold compiler meets the same trouble, if it is real, and tells of it.
		pool.failures.Add(1)
		pool.alive.Add(-1)
		return false, errors.Join(server.Close(), ctx.Err())
	}
	pool.idle <- server
	b.Tools.WarmBuilds.Add(1)
	if err != nil {
		return true, err
	}
	return true, b.Box.Write(made)
}

// take returns an idle compiler or a new one, or nil if there is none to be had. With an
// error, the compiler has failed to start.
func (p *warmPool) take(ctx context.Context, t *Toolbox, w WarmCompiler) (*sandbox.Server, error) {
	for mayStart := p.alive.CompareAndSwap(0, 1); !mayStart; {
		select {
		case server := <-p.idle:
			return server, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(tick):
			alive := p.alive.Load()
			outOfPatience := p.ticks.Add(1)%int64(patience/tick) == 0
			isWanted := alive == 0 || outOfPatience && alive < int64(cap(p.idle))
			mayStart = isWanted && p.alive.CompareAndSwap(alive, alive+1)
		}
	}
	server, err := t.startWarm(w)
	if err != nil {
		p.alive.Add(-1)
		return nil, err
	}
	if _, err := server.Ask(ctx, ""); err != nil {
		return server, err
	}
	return server, server.EmptyBox()
}

func (t *Toolbox) startWarm(w WarmCompiler) (*sandbox.Server, error) {
	found, err := t.Find(w.Tool)
	if err != nil {
		return nil, err
	}
	box, err := t.Sandbox.NewBox()
	if err != nil {
		return nil, err
	}
	if err := box.Write(w.Files); err != nil {
		return nil, errors.Join(err, box.Close())
	}
	argv := append([]string{found.Path}, w.Args...)
	return box.Serve(sandbox.Command{Argv: argv, ReadOnly: found.Needs, Limits: warmLimits, Trusted: true}), nil
}

// compileIn returns the new files. It leaves the server's box empty, so that the next
// submission finds nothing of this one.
func compileIn(ctx context.Context, server *sandbox.Server, files fileset.Set, args []string) (fileset.Set, error) {
	if err := server.Box.Write(files); err != nil {
		return nil, err
	}
	var words []string
	for _, arg := range args {
		words = append(words, base64.StdEncoding.EncodeToString([]byte(arg)))
	}
	answer, err := server.Ask(ctx, strings.Join(words, " "))
	if err != nil {
		return nil, err
	}
	after, err := server.Box.Read(maxBuiltBytes)
	if err := errors.Join(err, server.EmptyBox()); err != nil {
		return nil, err
	}
	status, encoded, _ := strings.Cut(answer, " ")
	said, err := base64.StdEncoding.DecodeString(encoded)
	switch {
	case err == nil && status == "0":
		isOld := func(f fileset.File) bool { return slices.ContainsFunc(files, sameFile(f)) }
		return slices.DeleteFunc(after, isOld), nil
	case err == nil && status == "1" && len(said) > 0:
		return nil, &CompileError{Message: strings.TrimSpace(string(WithoutTemporaryPaths(server.Box, said)))}
	}
	return nil, fmt.Errorf("the warm compiler answered %.100q", answer)
}

func sameFile(a fileset.File) func(fileset.File) bool {
	return func(b fileset.File) bool { return a.Path == b.Path && slices.Equal(a.Data, b.Data) }
}
