package text

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Depth is how much is told of a submission.
type Depth int

// The depths.
const (
	Brief       Depth = iota // a few lines
	Illustrated              // the same, with the smallest example
	Full                     // all but the cases, which are told apart
)

// How much of a message a short account holds, so that one student takes a small part of the screen.
const (
	briefLines       = 4
	briefBytes       = 800
	briefStderrBytes = 400
)

func (s sheet) failure(f result.Failure) {
	s.say("%s: %s", wording.Place(f), f.Message)
	s.indent().picture(f.Detail)
}

// headline writes "doejane  3/10  wrong board", and any further words.
func (s sheet) headline(name string, score *float64, maximum float64, v result.Verdict, more ...string) {
	row := []cell{
		{text: name, ink: color.Bold},
		{text: wording.Marks(score, maximum)},
		{text: wording.Verdict(v), ink: inkOf(v)},
	}
	for _, text := range more {
		row = append(row, cell{text: text, ink: color.Faint})
	}
	s.table(row)
}

// submission tells why a submission has its mark.
func (s sheet) submission(w result.Submission, d Depth) {
	if w.Message != "" {
		s.say("%s", wording.Meaning(w.Verdict))
		if d == Full {
			s.quote(w.Message)
		} else {
			s.quote(wording.Clip(wording.FirstLines(w.Message, briefLines), briefBytes))
		}
	}
	mistakes := w.Diagnosis.Proved()
	if len(mistakes) > 0 {
		s.diagnosis(w.Diagnosis, d)
	} else if w.Verdict != result.Pass && w.Message == "" {
		s.symptoms(w, d)
	}
	s.fault(w.Diagnosis, d)
	if w.Diagnosis != nil {
		for _, fact := range w.Diagnosis.Facts {
			s.say("%s", fact)
		}
		if e := w.Diagnosis.Example; e != nil && d >= Illustrated {
			if picture := render.SmallestExample(e); picture != "" {
				s.say("%s", wording.ExampleLead(e))
				s.indent().picture(picture)
			}
		}
	}
	s.deductions(wording.Sum(w), d)
	if sentence := wording.Rounding(w); sentence != "" && d == Full {
		s.say("%s", sentence)
	}
	s.finalMark(w, d)
	s.notes(w.Notes)
}

// finalMark tells what a person added to the program's mark.
func (s sheet) finalMark(w result.Submission, d Depth) {
	var rows [][]cell
	for _, t := range wording.FinalSum(w) {
		rows = append(rows, []cell{{text: t.Amount, right: true}, {text: t.Reason}})
	}
	if rows != nil && d == Full {
		s.say("The mark:")
		s.indent().table(rows...)
	} else if rows != nil && w.Final() {
		s.say("The mark: %s", inert.Line(wording.SumInLine(w)))
	}
	if comment := wording.Comment(w); comment != "" {
		s.say("Comment:")
		s.quote(comment)
	}
}

func (s sheet) deductions(terms []wording.Term, d Depth) {
	if terms == nil {
		return
	}
	amounts, rows := make([]string, len(terms)), make([][]cell, len(terms))
	for i, t := range terms {
		amounts[i], rows[i] = t.Amount, []cell{{text: t.Amount, right: true}, {text: t.Reason}}
	}
	if d == Brief {
		s.say("Marks by mistake: %s", strings.Join(amounts, " "))
		return
	}
	s.say("Marks by mistake:")
	s.indent().table(rows...)
}

func (s sheet) notes(notes []string) {
	for _, note := range notes {
		s.say("note: %s", note)
	}
}

func (s sheet) diagnosis(d *result.Diagnosis, depth Depth) {
	s.say("%s", wording.DiagnosisLead(d))
	for i, m := range d.Mistakes {
		s.indent().say("%d. %s", i+1, m.Text)
		s.indent().indent().mistakeLine(m, depth)
	}
	if others := wording.Alternatives(d); len(others) > 0 {
		s.say(wording.AlternativesLead)
		for _, other := range others {
			s.indent().say("- %s", other)
		}
	}
}

// symptoms tells what was seen on the case that gave a submission its verdict.
func (s sheet) symptoms(w result.Submission, d Depth) {
	worst := -1
	for i, a := range w.Cases {
		if a.Verdict != w.Verdict || len(a.Messages) == 0 {
			continue
		}
		// A visible case is preferred, since the student can try it.
		if worst < 0 || w.Cases[worst].Hidden && !a.Hidden {
			worst = i
		}
	}
	if worst < 0 {
		s.say("%s", wording.Meaning(w.Verdict))
		return
	}
	a := w.Cases[worst]
	s.say("On case %s:", inert.Line(a.Name))
	for _, message := range a.Messages[:min(len(a.Messages), briefLines)] {
		s.indent().say("%s", wording.Clip(wording.FirstLines(message, 2*briefLines), briefBytes))
	}
	if len(a.Messages) > briefLines {
		s.indent().say("(and %d more)", len(a.Messages)-briefLines)
	}
	if a.Verdict == result.Crashed && d != Full {
		s.indent().quote(wording.Clip(a.Stderr, briefStderrBytes))
	}
}

// caseGrade tells all about one case that did not pass.
func (s sheet) caseGrade(key result.Case, a result.CaseGrade) {
	for _, message := range a.Messages {
		s.say("%s", message)
	}
	picture := render.FirstWrongBoard(a.Against(key), a.Boards)
	s.picture(picture)
	// Where the board tells the story, the text that it was read from would bury it.
	if a.Output != "" && (picture == "" || a.Verdict != result.WrongBoard) {
		s.say("The program's output:")
		s.quote(a.Output)
	}
	if strings.TrimSpace(a.Stderr) != "" {
		s.say("Its standard error:")
		s.quote(a.Stderr)
	}
}

func (s sheet) partMarks(a result.CaseGrade) {
	if sentence := wording.PartMarks(a); sentence != "" {
		s.say("%s", sentence)
	}
}

// caseGrades tells all about each case that did not pass. What a program does on
// every case alike is told once.
func (s sheet) caseGrades(scenario result.Scenario, w result.Submission) {
	var told, names []string
	for _, a := range w.Cases {
		if a.Verdict == result.Pass {
			continue
		}
		account := newSheet(s.colour)
		account.caseGrade(scenario.Case(a.Name), a)
		if account.String() == "" {
			continue
		}
		s.gap()
		s.headline("case "+a.Name, a.Score, a.MaxScore, a.Verdict)
		s.indent().partMarks(a)
		if i := slices.Index(told, account.String()); i >= 0 {
			s.indent().say("The same as on case %s.", inert.Line(names[i]))
			continue
		}
		s.indent().put(account.String())
		told, names = append(told, account.String()), append(names, a.Name)
	}
}
