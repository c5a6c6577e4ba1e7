// Lifecheck checks cellular-automaton scenarios against their expectations and
// golden files, and grades students' programs against them.
//
// Run "lifecheck --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// The exit codes are promised.
const (
	exitOK          = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitBroken      = 3
	exitInterrupted = 130
)

func main() {
	sandbox.Init()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], console{out: newStream(os.Stdout), err: newStream(os.Stderr)}))
}

func run(ctx context.Context, args []string, con console) int {
	root := newRoot(con)
	root.SetArgs(args)
	root.SetOut(con.out)
	root.SetErr(con.err)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFailed):
		return exitFailed
	case ctx.Err() != nil:
		con.warn("interrupted")
		return exitInterrupted
	}
	if _, placed := errors.AsType[scenario.Errors](err); placed {
		// These start with file:line:column, where editors look for it.
		fmt.Fprintln(con.err, message.Printable(err.Error()))
		return exitBadInput
	}
	con.warn("%v", err)
	if _, ok := errors.AsType[check.InputError](err); ok {
		return exitBadInput
	}
	if errors.Is(err, check.ErrNoCase) {
		return exitFailed
	}
	return exitBroken
}

// errFailed ends a command whose output has already said what failed.
var errFailed = errors.New("failed")

// badInput marks an error, unless it is nil, as the user's to fix.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return check.InputError{Err: err}
}

func badUsage(format string, args ...any) error { return check.InputErrorf(format, args...) }

// console is where a command writes.
type console struct{ out, err stream }

type stream struct {
	io.Writer
	terminal, colour bool
}

func newStream(f *os.File) stream {
	s := stream{Writer: f, terminal: term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(f)}
	s.colour = s.terminal && os.Getenv("NO_COLOR") == ""
	return s
}

// say writes a line that may hold users' text to standard output.
func (c console) say(format string, args ...any) {
	fmt.Fprintln(c.out, message.Printable(fmt.Sprintf(format, args...)))
}

// warn writes a line that may hold users' text to standard error.
func (c console) warn(format string, args ...any) {
	fmt.Fprintln(c.err, "lifecheck: "+message.Printable(fmt.Sprintf(format, args...)))
}
