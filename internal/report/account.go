package report

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/lifecheck/lifecheck/internal/result"
)

// The account, in plain text, of a failed check and of a submission. The
// terminal, the CI reports and Gradescope all tell it the same way.

// depth is how much is told of a submission.
type depth int

const (
	brief       depth = iota // a few lines
	illustrated              // the same, with the smallest example
	full                     // all but the cases, which are told apart
)

// briefLines is how much of a compiler's message a brief account holds.
const briefLines = 4

func (s sheet) failure(f result.Failure) {
	s.say("%s: %s", where(f), f.Message)
	s.indent().picture(f.Detail)
}

func inkOf(v result.Verdict) color.Attribute {
	return map[string]color.Attribute{"good": color.FgGreen, "void": color.FgMagenta, "near": color.FgYellow, "bad": color.FgRed}[tone(v)]
}

// headline writes "doejane  3/10  wrong board", and any further words.
func (s sheet) headline(name string, score *float64, maximum float64, v result.Verdict, more ...string) {
	row := []cell{{text: name, ink: color.Bold}, {text: marks(score, maximum)}, {text: words(v), ink: inkOf(v)}}
	for _, text := range more {
		row = append(row, cell{text: text, ink: color.Faint})
	}
	s.table(row)
}

// submission tells why a submission has its mark.
func (s sheet) submission(w result.Submission, d depth) {
	if w.Message != "" {
		s.say("%s", meanings[w.Verdict])
		if d == full {
			s.quote(w.Message)
		} else {
			s.quote(clip(firstLines(w.Message, briefLines), 800))
		}
	}
	mistakes := w.Diagnosis.Proved()
	if len(mistakes) > 0 {
		s.diagnosis(w.Diagnosis)
	} else if w.Verdict != result.Pass && w.Message == "" {
		s.symptoms(w, d)
	}
	if w.Diagnosis != nil {
		for _, fact := range w.Diagnosis.Facts {
			s.say("%s", fact)
		}
		if e := w.Diagnosis.Example; e != nil && d >= illustrated {
			if picture := drawExample(e); picture != "" {
				s.say("%s", exampleLead(e))
				s.indent().picture(picture)
			}
		}
	}
	s.deductions(sum(w), d)
	s.notes(w.Notes)
}

func (s sheet) deductions(terms []term, d depth) {
	if terms == nil {
		return
	}
	amounts, rows := make([]string, len(terms)), make([][]cell, len(terms))
	for i, t := range terms {
		amounts[i], rows[i] = t.Amount, []cell{{text: t.Amount, right: true}, {text: t.Reason}}
	}
	if d == brief {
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

func (s sheet) diagnosis(d *result.Diagnosis) {
	s.say("%s", lead(d))
	for i, m := range d.Mistakes {
		s.indent().say("%d. %s", i+1, m.Text)
	}
	if others := alternatives(d); len(others) > 0 {
		s.say(alternativesLead)
		for _, other := range others {
			s.indent().say("- %s", other)
		}
	}
}

// symptoms tells what was seen on the case that gave a submission its verdict.
func (s sheet) symptoms(w result.Submission, d depth) {
	worst := -1
	for i, a := range w.Cases {
		if a.Verdict == w.Verdict && len(a.Messages) > 0 && (worst < 0 || w.Cases[worst].Hidden && !a.Hidden) {
			worst = i
		}
	}
	if worst < 0 {
		s.say("%s", meanings[w.Verdict])
		return
	}
	a := w.Cases[worst]
	s.say("On case %s:", oneLine(a.Name))
	for _, message := range a.Messages[:min(len(a.Messages), briefLines)] {
		s.indent().say("%s", clip(firstLines(message, 2*briefLines), 800))
	}
	if len(a.Messages) > briefLines {
		s.indent().say("(and %d more)", len(a.Messages)-briefLines)
	}
	if a.Verdict == result.Crashed && d != full {
		s.indent().quote(clip(a.Stderr, 400))
	}
}

// attempt tells all about one case that did not pass.
func (s sheet) attempt(key result.Case, a result.CaseGrade) {
	for _, message := range a.Messages {
		s.say("%s", message)
	}
	picture := difference(key, a.Boards)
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

// attempts tells all about each case that did not pass. What a program does on
// every case alike is told once.
func (s sheet) attempts(scenario result.Scenario, w result.Submission) {
	var told, names []string
	for _, a := range w.Cases {
		if a.Verdict == result.Pass {
			continue
		}
		account := newSheet(s.colour)
		if account.attempt(scenario.Case(a.Name), a); account.String() == "" {
			continue
		}
		s.gap()
		s.headline("case "+a.Name, a.Score, a.MaxScore, a.Verdict)
		if i := slices.Index(told, account.String()); i >= 0 {
			s.indent().say("The same as on case %s.", oneLine(names[i]))
			continue
		}
		s.indent().put(account.String())
		told, names = append(told, account.String()), append(names, a.Name)
	}
}

// plain returns what tell writes, without colour or a closing line end.
func plain(tell func(sheet)) string {
	s := newSheet(false)
	tell(s)
	return strings.TrimSuffix(s.String(), "\n")
}
