package text

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

func (s sheet) class(c result.Class) {
	if len(c.Students) <= maxListed {
		s.accounts(c)
		s.gap()
		s.classTable(c)
	} else {
		s.gap()
		s.verdictTable(c)
		s.gap()
		s.say("A class of more than %d is not listed here: "+
			"see each student with --report html=report.html or --report csv=grades.csv.", maxListed)
	}
	s.mistakeTable(c)
	s.gap()
	if ungraded := c.Where(result.Student.Ungraded); len(ungraded) > 0 {
		s.say("No grade, because the grader failed: %s", inert.Line(wording.Names(ungraded)))
	}
	s.say("%s", wording.ClassCounts(c))
}

// accounts tells briefly of each submission about which there is something to say.
func (s sheet) accounts(c result.Class) {
	d := Illustrated
	if len(c.Students)-len(c.Having(result.Pass)) > maxIllustrated {
		d = Brief
	}
	for _, t := range c.Students {
		for _, w := range t.Submissions {
			plainPass := w.Verdict == result.Pass && w.Deductions == nil
			hasSum := w.Marks != nil && w.Final()
			if !plainPass || hasSum || len(w.Notes) > 0 {
				s.gap()
				s.studentHeadline(t, w)
				s.indent().submission(w, d)
			}
		}
	}
}

func (s sheet) classTable(c result.Class) {
	head := []cell{heading("Student")}
	columns := []string{"Score"}
	if parts := c.Parts(); parts != nil {
		columns = append(wording.Titles(parts), "Total")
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
				part.text = wording.Marks(w.Mark(), w.MaxMark())
			}
			row = append(row, part)
		}
		verdict := verdictCell(t.Verdict)
		if t.Held() {
			verdict = cell{text: verdict.text + " (held)", ink: color.FgMagenta}
		}
		row = append(row, cell{text: wording.Marks(t.Score, t.MaxScore), right: true}, verdict)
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

// mistakeTable shows how many students made each mistake.
func (s sheet) mistakeTable(c result.Class) {
	tallies := wording.CommonestMistakes(c)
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

// held tells the instructor who is held and why.
func (s sheet) held(c result.Class) {
	held := c.Where(result.Student.Held)
	if len(held) == 0 {
		return
	}
	s.gap()
	s.say("Held for you to look at: %s. %s", message.Count(len(held), "student", "students"), wording.HeldLead)
	for _, group := range wording.HeldGroups(c) {
		count := cell{text: "(" + strconv.Itoa(len(group.Students)) + ")", ink: color.Faint}
		s.indent().table([]cell{{text: string(group.Reason), ink: color.FgMagenta}, count})
		in, told := s.indent().indent(), group.Students
		if group.Reason == result.HeldRubric && len(told) > maxIllustrated {
			// Until the marking starts, that is everybody.
			in.say("The first:")
			told = told[:1]
		}
		if len(c.Students) > maxListed && len(told) > 1 {
			labels := make([]string, len(told))
			for i, t := range told {
				labels[i] = t.Label
			}
			in.say("%s", inert.Line(strings.Join(labels, ", ")))
			in.say("The html report has what was seen of each. The first:")
			told = told[:1]
		}
		for _, t := range told {
			in.say("%s  %s  %s", inert.Line(t.Label), t.Marks, strings.Join(t.Texts, "\n"))
		}
	}
}
