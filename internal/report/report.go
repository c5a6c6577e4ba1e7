// Package report is the table of the formats that --report takes. It checks a request, keeps earlier
// reports from being lost, and writes the files. The packages below it make their contents.
//
// Every report is made from a result.Result alone, which is never changed.
// Nothing here decides a verdict or a mark.
package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// Request asks for one report.
type Request struct {
	Kind Kind
	// Path is a file, a folder for feedback, or "-" for standard output.
	Path string
}

const standardOutput = "-"

// ParseRequest reads the value of --report: KIND=PATH, or a kind alone where it
// has a usual place.
func ParseRequest(arg string) (Request, error) {
	kind, path, hasPath := strings.Cut(arg, "=")
	f, err := Kind(kind).format()
	switch {
	case err != nil:
		return Request{}, fmt.Errorf("--report takes KIND=PATH: %w", err)
	case !hasPath && f.bare:
		path = f.example
	case path == "":
		return Request{}, fmt.Errorf("--report %s needs a path, as in --report %s=%s", kind, kind, f.example)
	}
	return Request{Kind: f.kind, Path: expandHome(path)}, nil
}

// expandHome does what shells do not do after "kind=".
func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// Check finds, before any grading, what would stop the reports from being
// written. partial says that the result will lack some cases or some students.
func Check(requests []Request, partial bool) error {
	var errs []error
	for i, q := range requests {
		if j := slices.IndexFunc(requests[:i], q.collides); j >= 0 {
			place := q.Path
			if place == standardOutput {
				place = "standard output"
			}
			errs = append(errs, fmt.Errorf("--report %s and --report %s both write to %s; give each its own path",
				requests[j].Kind, q.Kind, place))
			continue
		}
		f, err := q.format(partial)
		switch {
		case err != nil, q.Path == standardOutput:
		case f.check != nil:
			err = f.check(q.Path)
		default:
			err = atomicfile.Check(q.Path)
		}
		errs = append(errs, q.blame(err))
	}
	return errors.Join(errs...)
}

func (q Request) collides(other Request) bool {
	if q.Path == standardOutput || other.Path == standardOutput {
		return q.Path == other.Path
	}
	// Any number of reports can be thrown away.
	return q.Path != os.DevNull && atomicfile.Same(q.Path, other.Path)
}

// format returns the request's format, if the request suits it.
func (q Request) format(partial bool) (format, error) {
	f, err := q.Kind.format()
	switch {
	case err != nil:
	case f.gradebook && partial:
		err = errors.New("a gradebook is not written from part of the cases (--run) or of the class (--shard); " +
			"leave out --run, or save each shard as json and ask `lifecheck merge` for the gradebook")
	case f.check != nil && q.Path == standardOutput && f.platform != result.Canvas:
		err = fmt.Errorf("this report cannot go to standard output; give a path, as in %s=%s", f.kind, f.example)
	}
	return f, err
}

func (q Request) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("--report %s: %w", q.Kind, err)
}

// Write writes one report, replacing each file in one step. The notes, a line
// each and safe for a terminal, are what the user should know about it.
func Write(q Request, r *result.Result, stdout io.Writer) (notes []string, err error) {
	f, err := q.format(r.Run != "" || r.Sharded())
	if err != nil {
		return nil, q.blame(err)
	}
	var out output
	var saved extent
	nothingToSay := f.ofStudents && len(r.Submissions) == 0
	if !nothingToSay && !gradedAnybody(r) {
		if saved, err = q.saved(f); err != nil {
			return nil, q.blame(err)
		}
	}
	if nothingToSay || saved != noMarks {
		// An empty report must not replace a full one.
		out.notes = []string{"not written, because nobody was graded"}
	} else if out, err = f.render(r, q.Path); err != nil {
		return nil, q.blame(err)
	}
	for _, note := range out.notes {
		notes = append(notes, inert.Line(fmt.Sprintf("--report %s: %s", q.Kind, note)))
	}
	return notes, q.blame(out.write(f, q.Path, stdout))
}

func (o output) write(f format, path string, stdout io.Writer) error {
	// A file that is in the way of one student's page costs no other student theirs.
	var errs []error
	for _, page := range o.files {
		errs = append(errs, f.kind.file().Write(filepath.Join(path, page.name), page.data))
	}
	switch {
	case o.data == nil:
		return errors.Join(errs...)
	case path == standardOutput:
		_, err := stdout.Write(o.data)
		return err
	case f.fillsIn():
		return atomicfile.Write(path, o.data)
	}
	return f.kind.file().Write(path, o.data)
}
