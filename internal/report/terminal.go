package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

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
	maxTallied  = 15
)

// Terminal writes a result for a person to read. What matters most comes last,
// where it stays on the screen, which is the counts, any remarks on the run, and who is held.
func Terminal(w io.Writer, r *result.Result, style Style, remarks ...string) error {
	s := newSheet(style.Colour)
	for _, caveat := range caveats(r) {
		s.say("%s", caveat)
	}
	s.checks(r)
	if len(r.Skipped) > 0 {
		s.gap()
		s.say("Skipped, as nobody's submission: %s", oneLine(someOf(r.Skipped, len(r.Skipped))))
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
					if pictured++; pictured > maxPictured {
						f.Detail = ""
					}
				}
				in.indent().failure(f)
			}
		}
	}
	for _, orphan := range r.Orphans {
		s.table([]cell{{text: "FAIL", ink: color.FgRed}, {text: orphan + ": " + orphanMessage}})
	}
	if pictured > maxPictured {
		s.say("Only the first %d differences are drawn; choose a case with --run, or add --report html=report.html.", maxPictured)
	}
	s.say("%s", checkCounts(r))
}

// program tells all about one student's work.
func (s sheet) program(c result.Class, t result.Student) {
	for _, w := range t.Submissions {
		scenario := c.ScenarioOf(w)
		if len(t.Submissions) > 1 {
			s.gap()
			s.table([]cell{{text: scenario.File, ink: color.Underline}})
		}
		s.attempts(scenario, w)
		if w.Message == "" {
			s.gap()
			s.caseTable(w)
		}
		s.gap()
		s.studentHeadline(t, w)
		s.indent().submission(w, full)
	}
	if len(t.Submissions) > 1 {
		s.gap()
		s.headline("Total", t.Score, t.MaxScore, t.Verdict, heldWords(t.Submissions...)...)
	}
}

func (s sheet) caseTable(w result.Submission) {
	rows := [][]cell{{heading("Case"), {text: "Score", ink: color.Bold, right: true}, heading("Verdict")}}
	for _, a := range w.Cases {
		name := a.Name
		if a.Hidden {
			name += " (hidden)"
		}
		rows = append(rows, []cell{{text: name}, {text: marks(a.Score, a.MaxScore), right: true}, verdictCell(a.Verdict)})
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
	s.headline(t.Label(), w.Score, w.MaxScore, w.Verdict, append(more, heldWords(w)...)...)
}

func (s sheet) class(c result.Class) {
	if len(c.Students) <= maxListed {
		s.accounts(c)
		s.gap()
		s.classTable(c)
	} else {
		s.gap()
		s.verdictTable(c)
		s.gap()
		s.say("A class of more than %d is not listed here: see each student with --report html=report.html or --report csv=grades.csv.", maxListed)
	}
	s.glance(c)
	s.gap()
	if ungraded := c.Having(result.GraderError); len(ungraded) > 0 {
		s.say("No grade, because the grader failed: %s", oneLine(names(ungraded)))
	}
	s.say("%s", counts(c))
}

// accounts tells briefly of each submission about which there is something to say.
func (s sheet) accounts(c result.Class) {
	d := illustrated
	if len(c.Students)-len(c.Having(result.Pass)) > maxIllustrated {
		d = brief
	}
	for _, t := range c.Students {
		for _, w := range t.Submissions {
			plainPass := w.Verdict == result.Pass && w.Deductions == nil
			if !plainPass || len(w.Notes) > 0 {
				s.gap()
				s.studentHeadline(t, w)
				s.indent().submission(w, d)
			}
		}
	}
}

func heading(text string) cell { return cell{text: text, ink: color.Bold} }

func verdictCell(v result.Verdict) cell { return cell{text: string(v), ink: inkOf(v)} }

func (s sheet) classTable(c result.Class) {
	head := []cell{heading("Student")}
	columns := []string{"Score"}
	if parts := c.Parts(); parts != nil {
		columns = append(titles(parts), "Total")
	}
	for _, title := range columns {
		head = append(head, cell{text: title, ink: color.Bold, right: true})
	}
	head = append(head, heading("Verdict"))
	if slices.ContainsFunc(c.Students, func(t result.Student) bool { return len(t.Mistakes()) > 0 }) {
		head = append(head, heading("Mistakes"))
	}

	rows := [][]cell{head}
	for _, t := range c.Students {
		row := []cell{{text: t.Label()}}
		if t.Late {
			row[0].text += " (late)"
		}
		for _, scenario := range c.Parts() {
			part := cell{right: true}
			if w, ok := t.On(scenario); ok {
				part.text = marks(w.Score, w.MaxScore)
			}
			row = append(row, part)
		}
		verdict := verdictCell(t.Verdict)
		if t.Held() {
			verdict = cell{text: verdict.text + " (held)", ink: color.FgMagenta}
		}
		row = append(row, cell{text: marks(t.Score, t.MaxScore), right: true}, verdict)
		rows = append(rows, append(row, cell{text: strings.Join(t.MistakeIDs(), ", ")}))
	}
	s.table(rows...)
}

func (s sheet) verdictTable(c result.Class) {
	rows := [][]cell{{heading("Students"), heading("Verdict")}}
	for _, v := range slices.Backward(result.Verdicts()) {
		if n := len(c.Having(v)); n > 0 {
			rows = append(rows, []cell{{text: strconv.Itoa(n), right: true}, verdictCell(v)})
		}
	}
	s.table(rows...)
}

// glance shows how many students made each mistake.
func (s sheet) glance(c result.Class) {
	tallies := commonest(c)
	if len(tallies) == 0 || len(c.Students) == 1 {
		return
	}
	rows := [][]cell{{heading("Students"), heading("Mistake")}}
	for _, t := range tallies[:min(len(tallies), maxTallied)] {
		rows = append(rows, []cell{{text: strconv.Itoa(t.Students), right: true}, {text: string(t.ID)}, {text: t.Text}})
	}
	s.gap()
	s.table(rows...)
	if more := len(tallies) - maxTallied; more > 0 {
		s.say("and %s, which the html report lists", message.Count(more, "more mistake", "more mistakes"))
	}
}
