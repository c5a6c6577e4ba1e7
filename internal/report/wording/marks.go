package wording

import (
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
)

// FinalSum shows how a person's marks led to a submission's final mark, which is the last Term.
// It is nil where that is simply the program's.
func FinalSum(s result.Submission) []Term {
	m := s.Marks
	if m == nil || m.Score == nil || m.Program == nil {
		return nil
	}
	program := "for the program"
	if m.SameAs != "" {
		program += " of " + m.SameAs
	}
	program += ", out of " + Number(s.MaxScore)
	if m.ByHand {
		program += ", set by hand"
	}
	terms := []Term{{Number(*m.Program), program}}
	for _, item := range m.Rubric {
		terms = append(terms, rubricTerm(item))
	}
	if m.LateShare > 0 {
		terms = append(terms, Term{"- " + Number(m.LatePoints),
			fmt.Sprintf("for %s late (%s%%)", days(m.DaysLate), Number(m.LateShare*100))})
	}
	if m.Adjust > 0 {
		terms = append(terms, Term{"+ " + Number(m.Adjust), "added by hand"})
	} else if m.Adjust < 0 {
		terms = append(terms, Term{"- " + Number(-m.Adjust), "taken off by hand"})
	}
	if len(terms) == 1 && !m.ByHand && m.SameAs == "" {
		return nil
	}
	return append(terms, Term{"= " + Number(*m.Score), "out of " + Number(m.MaxScore)})
}

func rubricTerm(item result.RubricScore) Term {
	term := Term{"+ ?", fmt.Sprintf("for %s, out of %s", item.Name, Number(item.Points))}
	if item.Score != nil {
		term.Amount = "+ " + Number(*item.Score)
	}
	if item.Description != "" {
		term.Reason += " (" + item.Description + ")"
	}
	return term
}

func days(n float64) string {
	if n == 1 {
		return "1 day"
	}
	return Number(n) + " days"
}

// Comment returns what a person wrote for the student, or "".
func Comment(s result.Submission) string {
	if s.Marks == nil {
		return ""
	}
	return s.Marks.Comment
}

// SumInLine spells a sum without the rubric's descriptions: "8 for the program, out of 10; + 1 for style, ...".
func SumInLine(s result.Submission) string {
	if s.Marks == nil {
		return ""
	}
	short := *s.Marks
	short.Rubric = nil
	for _, item := range s.Marks.Rubric {
		item.Description = ""
		short.Rubric = append(short.Rubric, item)
	}
	s.Marks = &short
	var texts []string
	for _, term := range FinalSum(s) {
		texts = append(texts, term.Amount+" "+term.Reason)
	}
	return strings.Join(texts, "; ")
}
