package report

import (
	"errors"
	"slices"

	"github.com/lifecheck/lifecheck/internal/report/ci"
	"github.com/lifecheck/lifecheck/internal/report/gradebook"
	"github.com/lifecheck/lifecheck/internal/report/html"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// extent is whose marks a report holds.
type extent int

const (
	noMarks extent = iota
	// someMarks are those of one program, one shard or some of the cases.
	someMarks
	wholeClass
)

// signature is how an earlier report of one kind is known, and what would be lost with it.
type signature struct {
	proof     atomicfile.Proof
	resembles func(data []byte) bool
	holds     func(data []byte) extent
}

// A kind that is not here is known by its receipt, and is taken to hold some marks.
var signatures = map[Kind]signature{
	"json":       {atomicfile.NoProof, isResult, resultExtent},
	"html":       {atomicfile.MarkupComment, html.IsReport, classPageExtent},
	"feedback":   {atomicfile.MarkupComment, html.IsFeedback, nil},
	"csv":        {atomicfile.Receipt, gradebook.IsSpreadsheet, spreadsheetExtent},
	MarksFile:    {atomicfile.NoProof, isTitlesAlone, nil},
	"junit":      {atomicfile.NoProof, isJUnit, marksIf(`<system-out>`)},
	"github":     {atomicfile.NoProof, isGitHubLog, marksIf(`\d/\d`)},
	"gradescope": {atomicfile.NoProof, ci.IsGradescopeResult, marksIf(`"score":`)},
}

func (k Kind) file() atomicfile.Kind {
	s := signatures[k]
	return atomicfile.Kind{Name: string(k) + " report", Proof: s.proof, Resembles: s.resembles}
}

// fillsIn says that the report adds to a platform's own file, which its check has accepted.
func (f format) fillsIn() bool { return f.check != nil && f.kind != "feedback" }

// saved returns the extent of the report that the request would replace, or refuses to replace that file.
func (q Request) saved(f format) (extent, error) {
	if q.Path == standardOutput || f.fillsIn() {
		return noMarks, nil
	}
	if q.Kind == "feedback" {
		return folderExtent(q.Path)
	}
	data, err := q.Kind.file().Earlier(q.Path)
	if q.Kind == MarksFile && errors.Is(err, atomicfile.ErrKept) {
		err = atomicfile.Keep(q.Path, "exists and may hold a person's marks", "give another path")
	}
	switch holds := signatures[q.Kind].holds; {
	case data == nil:
		return noMarks, err
	case holds == nil:
		return someMarks, nil
	default:
		return holds(data), nil
	}
}

// Part says in which ways a run is less than a whole class on every case.
type Part struct{ OneProgram, Shard, SomeCases bool }

// Protect refuses, before any work, the reports that would destroy something.
func Protect(requests []Request, inputs atomicfile.Inputs, part Part) error {
	var errs []error
	for _, q := range requests {
		if q.Path != standardOutput {
			errs = append(errs, q.blame(q.protect(inputs, part)))
		}
	}
	return errors.Join(errs...)
}

func (q Request) protect(inputs atomicfile.Inputs, part Part) error {
	f, err := q.Kind.format()
	if err != nil {
		return err
	}
	if err := inputs.Spare(q.Path); err != nil {
		return err
	}
	if q.Kind == "feedback" {
		// Each student has a page, which loses nothing unless cases are left out.
		part = Part{SomeCases: part.SomeCases}
	}
	saved, err := q.saved(f)
	if part != (Part{}) && saved == wholeClass {
		return atomicfile.Keep(q.Path, "has the marks of a whole class and this run grades only a part",
			"give another path")
	}
	return err
}

func gradedAnybody(r *result.Result) bool {
	return slices.ContainsFunc(r.Submissions, func(s result.Submission) bool { return s.Mark() != nil })
}

func extentOf(students int, partial bool) extent {
	switch {
	case students == 0:
		return noMarks
	case students == 1 || partial:
		return someMarks
	}
	return wholeClass
}

func matching(pattern string) func([]byte) bool {
	expression := lazy.Regexp(pattern)
	return func(data []byte) bool { return expression().Match(data) }
}

// marksIf suits a report that is nobody's record of a class, such as a CI server's.
func marksIf(pattern string) func([]byte) extent {
	hasMarks := matching(pattern)
	return func(data []byte) extent {
		if hasMarks(data) {
			return someMarks
		}
		return noMarks
	}
}

var (
	isJUnit     = matching(`\A<\?xml[^>]*>\s*<testsuites name="lifecheck"`)
	isGitHubLog = matching(`\A::notice title=lifecheck::.*\n(::.*\n)*\z`)
)

func isResult(data []byte) bool {
	_, err := result.Parse(data)
	return err == nil
}

func resultExtent(data []byte) extent {
	r, err := result.Parse(data)
	if err != nil || !gradedAnybody(r) {
		return noMarks
	}
	return extentOf(len(result.NewClass(r).Students), r.Run != "" || r.Sharded())
}

func classPageExtent(data []byte) extent {
	return extentOf(html.CountStudents(data), html.IsPartial(data))
}

func spreadsheetExtent(data []byte) extent {
	return extentOf(gradebook.SpreadsheetStudents(data), false)
}
