package wording

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
)

// Term is one line of the sum behind a score.
type Term struct{ Amount, Reason string }

// Sum shows how deductions led from full marks to a submission's score. The last Term is the score.
func Sum(s result.Submission) []Term {
	d := s.Deductions
	if d == nil || s.Score == nil {
		return nil
	}
	terms := []Term{{Number(d.Fixed), "with the mistakes fixed"}}
	if d.Fixed < s.MaxScore {
		terms = append([]Term{{Number(s.MaxScore), "full marks"}}, otherLosses(s)...)
	}
	for _, item := range d.Items {
		reason := fmt.Sprintf("%s (%s%% of full marks)", item.ID, Number(item.Share*100))
		terms = append(terms, Term{signed(-item.Points), reason})
	}
	reason := fmt.Sprintf("in place of the %s that the cases alone earn", Number(d.Cases))
	return append(terms, Term{"= " + Number(*s.Score), reason})
}

// ranToTheEnd has the verdicts of the cases whose marks may rise once the mistakes are fixed.
var ranToTheEnd = []result.Verdict{
	result.WrongBoard, result.WrongStats, result.WrongLayout, result.Incomplete, result.Pass,
}

// otherLosses accounts for the points that the program would lose even with its mistakes fixed.
func otherLosses(s result.Submission) []Term {
	var terms []Term
	rest := s.MaxScore - s.Deductions.Fixed
	lose := func(points float64, reason string) {
		if points = result.Round(points); points != 0 {
			terms = append(terms, Term{signed(-points), reason})
			rest -= points
		}
	}
	extras := 0.0
	for _, a := range s.Cases {
		if a.Score != nil && !slices.Contains(ranToTheEnd, a.Verdict) {
			lose(a.MaxScore-*a.Score, fmt.Sprintf("case %s (%s)", a.Name, Verdict(a.Verdict)))
			continue
		}
		for _, part := range a.Parts {
			if part.Name == result.PartExtras {
				extras += part.MaxScore - part.Score
			}
		}
	}
	lose(extras, "missing extras: a text, a name or a file that the assignment asks for")
	if len(terms) > 0 && isRounding(rest, len(s.Cases)) {
		lose(rest, "rounding")
	}
	lose(rest, "other faults on the cases, which fixing the mistakes would not cure")
	return terms
}

// isRounding reports whether a gap can come from rounding so many amounts, by a hundredth at most for each.
func isRounding(gap float64, amounts int) bool {
	return math.Round(math.Abs(gap)*100) <= float64(amounts)
}

func signed(points float64) string {
	if points > 0 {
		return "+ " + Number(points)
	}
	return "- " + Number(math.Abs(points))
}

var partWords = map[result.PartName]string{result.PartBoard: "boards", result.PartStats: "statistics"}

// PartMarks explains a case's part marks: "Part marks: boards 0 of 2.8, statistics 1.2 of 1.2."
func PartMarks(a result.CaseGrade) string {
	if len(a.Parts) == 0 || a.Score == nil {
		return ""
	}
	var texts []string
	rest := *a.Score
	for _, part := range a.Parts {
		name := cmp.Or(partWords[part.Name], string(part.Name))
		texts = append(texts, fmt.Sprintf("%s %s of %s", name, Number(part.Score), Number(part.MaxScore)))
		rest -= part.Score
	}
	if result.Round(rest) != 0 {
		texts = append(texts, "rounding "+signed(rest))
	}
	return "Part marks: " + strings.Join(texts, ", ") + "."
}

// Rounding explains why the cases' scores, as shown, do not add up to their total. It is empty where they do.
func Rounding(s result.Submission) string {
	if s.Score == nil {
		return ""
	}
	total, shown := *s.Score, 0.0
	if s.Deductions != nil {
		total = s.Deductions.Cases
	}
	for _, a := range s.Cases {
		if a.Score != nil {
			shown += *a.Score
		}
	}
	gap := result.Round(total - shown)
	if gap == 0 || !isRounding(gap, len(s.Cases)) {
		return ""
	}
	return fmt.Sprintf("The cases earn %s %s = %s, since they are added before they are rounded.",
		Number(shown), signed(gap), Number(total))
}
