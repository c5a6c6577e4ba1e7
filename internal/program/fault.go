package program

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// Fault is a line of the student's own code at which something went wrong.
type Fault = build.Fault

// Read reads a submission's source as a build does, before any edit.
func Read(s Source) *source.Project { return source.NewProject(s, readers) }

// CrashFault returns the student's own frame in the trace that a run left, or nil. Of a driver's
// calls it looks at the first, since that alone cannot have been spoilt by another.
func (t *Tools) CrashFault(b Build, run execution.Run) *Fault {
	l := t.toolbox.Language(b.Language)
	if l == nil {
		return nil
	}
	if outcomes, _ := call.ReadReply(run.Reply); len(outcomes) > 0 && outcomes[0].Raised != "" {
		return l.Trace.Raised(outcomes[0].Raised, b.Copies)
	}
	return l.Trace.Fault(string(run.Stderr), b.Copies)
}
