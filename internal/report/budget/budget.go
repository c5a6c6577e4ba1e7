// Package budget keeps a report within a size by leaving out detail. It never drops a verdict, a mark or a hold.
package budget

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// TrimmedNote marks a submission of which a report holds less than was found.
const TrimmedNote = "some detail was left out to keep this report small; the marks are complete"

// allowance is how much detail is kept of each submission.
type allowance struct {
	// text is the limit, in bytes, on each excerpt and message.
	text int
	// cases is how many failed cases keep their output and two of their boards.
	cases int
	// items is the limit on each list of messages, notes or facts.
	items int
}

// allowances go from generous to marks alone. A report takes the first that fits.
var allowances = []allowance{
	{text: 4000, cases: 20, items: 20},
	{text: 1500, cases: 1, items: 8},
	{text: 500, cases: 0, items: 2},
	{},
}

// Fit renders a result within a limit of bytes, if need be with less detail, which a note then says.
// Verdicts, marks and holds are kept even if they alone pass the limit.
func Fit(r *result.Result, limit int, render func(*result.Result) ([]byte, error)) ([]byte, []string, error) {
	var notes []string
	data, err := render(r)
	for _, a := range allowances {
		if err != nil || len(data) <= limit {
			break
		}
		notes = []string{"some detail was left out to keep within " + message.Size(limit) + "; every mark is there"}
		data, err = render(a.result(r))
	}
	return data, notes, err
}

func (a allowance) result(r *result.Result) *result.Result {
	less := *r
	less.Scenarios, less.Submissions = slices.Clone(r.Scenarios), slices.Clone(r.Submissions)
	for i, s := range r.Submissions {
		less.Submissions[i] = a.submission(s, r.ScenarioOf(s))
	}
	for i, s := range r.Scenarios {
		less.Scenarios[i].Cases = slices.Clone(s.Cases)
		for j := range s.Cases {
			a.trimCase(&less.Scenarios[i].Cases[j])
		}
	}
	return &less
}

func (a allowance) trimCase(c *result.Case) {
	if a.cases == 0 {
		c.Boards = nil
	}
	// A case that failed always keeps a reason.
	c.Failures = slices.Clone(c.Failures[:min(len(c.Failures), max(a.items, 1))])
	for i := range c.Failures {
		f := &c.Failures[i]
		f.Detail = a.clip(f.Detail)
		if a.cases == 0 {
			f.Expected, f.Actual = nil, nil
		}
	}
}

func (a allowance) submission(s result.Submission, scenario result.Scenario) result.Submission {
	if s.Verdict != result.Pass || len(s.Notes) > a.items {
		notes := slices.DeleteFunc(slices.Clone(s.Notes), func(note string) bool { return note == TrimmedNote })
		s.Notes = append(a.list(notes), TrimmedNote)
	} else if len(s.Notes) > 0 {
		s.Notes = a.list(s.Notes)
	}
	s.Message = a.clip(s.Message)
	if s.Diagnosis != nil {
		d := *s.Diagnosis
		d.Facts = a.list(d.Facts)
		if a.cases == 0 {
			d.Example = nil
		}
		s.Diagnosis = &d
	}

	s.Cases = slices.Clone(s.Cases)
	room := a.cases
	// Visible cases come first, since their detail is of use to every reader.
	for _, hidden := range []bool{false, true} {
		for i := range s.Cases {
			c := &s.Cases[i]
			if c.Hidden != hidden || c.Verdict == result.Pass {
				continue
			}
			c.Messages = a.list(c.Messages)
			room--
			if room < 0 {
				c.Boards, c.Expected, c.Stats, c.Output, c.Stderr = nil, nil, nil, "", ""
				continue
			}
			c.Output, c.Stderr = a.clip(c.Output), a.clip(c.Stderr)
			c.Boards = firstWrongAndLast(c.Against(scenario.Case(c.Name)), c.Boards)
		}
	}
	return s
}

// firstWrongAndLast keeps the first board that is wrong, and the last.
func firstWrongAndLast(key result.Case, printed []result.Board) []result.Board {
	if len(printed) == 0 {
		return nil
	}
	last := len(printed) - 1
	if i, _ := key.FirstWrong(printed); i >= 0 && i < last {
		return []result.Board{printed[i], printed[last]}
	}
	return printed[last:]
}

func (a allowance) clip(text string) string {
	if a.text == 0 {
		return ""
	}
	return wording.Clip(text, a.text)
}

func (a allowance) list(texts []string) []string {
	var kept []string
	for _, text := range texts[:min(len(texts), a.items)] {
		kept = append(kept, a.clip(text))
	}
	return kept
}
