// Package text writes a result for a fixed-width font: all of it for the terminal, and single
// accounts for the CI reports to quote. Whatever it writes is safe in a terminal and in a log.
package text

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Style says how the terminal's text is written.
type Style struct {
	Colour bool
	// Detail says that one program was graded: all about it is shown, hidden
	// cases too, since whoever runs lifecheck has the scenario.
	Detail bool
}

const (
	// A class past maxListed is summed up, not listed.
	maxListed = 100
	// maxIllustrated is how many students may fail before examples are left out.
	maxIllustrated = 10
	// maxPictured is how many failed checks are shown with their boards and diffs.
	maxPictured = 20
	// maxTallied is how many of the commonest mistakes are listed.
	maxTallied = 15
)

// Terminal writes a result for a person to read. What matters most comes last,
// where it stays on the screen, which is the counts, any remarks on the run, and who is held.
func Terminal(w io.Writer, r *result.Result, style Style, remarks ...string) error {
	s := newSheet(style.Colour)
	for _, caveat := range wording.Caveats(r) {
		s.say("%s", caveat)
	}
	s.checks(r)
	for _, group := range r.SameCode {
		s.say("The same code, but for names, comments and white space: %s", inert.Line(strings.Join(group, ", ")))
	}
	if len(r.Skipped) > 0 {
		s.gap()
		s.say("Skipped, as nobody's submission: %s", inert.Line(wording.SomeOf(r.Skipped, len(r.Skipped))))
	}
	c := result.NewClass(r)
	switch {
	case len(c.Students) == 0:
	case style.Detail:
		for _, t := range c.Students {
			s.program(c, t)
		}
	default:
		s.class(c)
	}
	for _, remark := range remarks {
		s.say("%s", remark)
	}
	s.held(c)
	_, err := io.WriteString(w, s.String())
	return err
}

func (s sheet) checks(r *result.Result) {
	pictured := 0
	for _, scenario := range r.Scenarios {
		failed := scenario.FailedCases()
		status, count := cell{text: "ok  ", ink: color.FgGreen}, message.Count(len(scenario.Cases), "case", "cases")
		if len(failed) > 0 {
			status, count = cell{text: "FAIL", ink: color.FgRed}, fmt.Sprintf("%d of %s failed", len(failed), count)
		}
		s.table([]cell{status, {text: scenario.File}, {text: "(" + count + ")", ink: color.Faint}})
		in := s.indent()
		in.notes(scenario.Notes)
		for _, c := range scenario.Cases {
			if c.Updated {
				in.say("updated %s", c.Golden)
			}
		}
		for _, c := range failed {
			in.table([]cell{{text: "case " + c.Name, ink: color.Bold}})
			for _, f := range c.Failures {
				if f.Detail != "" {
					pictured++
				}
				if pictured > maxPictured {
					f.Detail = ""
				}
				in.indent().failure(f)
			}
		}
	}
	for _, orphan := range r.Orphans {
		s.table([]cell{{text: "FAIL", ink: color.FgRed}, {text: orphan + ": " + wording.OrphanMessage}})
	}
	if pictured > maxPictured {
		s.say("Only the first %d differences are drawn; "+
			"choose a case with --run, or add --report html=report.html.", maxPictured)
	}
	s.say("%s", wording.CheckCounts(r))
}

// program tells all about one student's work.
func (s sheet) program(c result.Class, t result.Student) {
	for _, w := range t.Submissions {
		scenario := c.ScenarioOf(w)
		if len(t.Submissions) > 1 {
			s.gap()
			s.table([]cell{{text: scenario.File, ink: color.Underline}})
		}
		s.caseGrades(scenario, w)
		if w.Message == "" {
			s.gap()
			s.caseTable(w)
		}
		s.gap()
		s.studentHeadline(t, w)
		s.indent().submission(w, Full)
	}
	if len(t.Submissions) > 1 {
		s.gap()
		s.headline("Total", t.Score, t.MaxScore, t.Verdict, wording.HeldWords(t.Submissions...)...)
	}
}

func (s sheet) caseTable(w result.Submission) {
	rows := [][]cell{{heading("Case"), {text: "Score", ink: color.Bold, right: true}, heading("Verdict")}}
	for _, a := range w.Cases {
		name := a.Name
		if a.Hidden {
			name += " (hidden)"
		}
		score := cell{text: wording.Marks(a.Score, a.MaxScore), right: true}
		rows = append(rows, []cell{{text: name}, score, verdictCell(a.Verdict)})
	}
	s.table(rows...)
}

func (s sheet) studentHeadline(t result.Student, w result.Submission) {
	var more []string
	if len(t.Submissions) > 1 {
		more = append(more, "on "+w.Scenario)
	}
	if w.Late {
		more = append(more, "late")
	}
	s.headline(t.Label(), w.Mark(), w.MaxMark(), w.Verdict, append(more, wording.HeldWords(w)...)...)
}
