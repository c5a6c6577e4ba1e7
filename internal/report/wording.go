package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// The sentences that text and pages share.

var meanings = map[result.Verdict]string{
	result.GraderError:  "The grader failed, through no fault of the program. There is no grade yet.",
	result.NoEntryPoint: "Nothing that could be run was found in what was handed in.",
	result.BuildFailed:  "The program did not compile.",
	result.NeedsDisplay: "The program opens a window, and its boards must be printed as text.",
	result.MemoryLimit:  "The program used more memory than is allowed.",
	result.OutputLimit:  "The program printed more than is allowed, and was stopped.",
	result.Timeout:      "The program did not finish in the time allowed.",
	result.Crashed:      "The program stopped with an error.",
	result.InputNotRead: "The program prints the same thing whatever its input is.",
	result.NoBoard:      "No board of the right size was found in the program's output.",
	result.WrongBoard:   "The program prints a board, but not the right one.",
	result.WrongStats:   "The boards are right, but a statistic is wrong or missing.",
	result.WrongLayout:  "The answers are right, but are not laid out as the assignment asks.",
	result.Incomplete:   "The answers are right, but something else that the assignment asks for is missing.",
	result.Pass:         "The program is right.",
}

// words spells a verdict for a sentence: "wrong board".
func words(v result.Verdict) string { return strings.ReplaceAll(string(v), "-", " ") }

// lead introduces the mistakes of a verified diagnosis.
func lead(d *result.Diagnosis) string {
	if slices.ContainsFunc(d.Mistakes, func(m result.Mistake) bool { return m.Kind == result.KindHardCoded }) {
		return "Your program does not work out its answer:"
	}
	changes := strconv.Itoa(len(d.Mistakes)) + " changes"
	if spelt := []string{"no change", "one change", "two changes", "three changes", "four changes", "five changes"}; len(d.Mistakes) < len(spelt) {
		changes = spelt[len(d.Mistakes)]
	}
	proof := "that gives every board that it printed"
	if d.Predicted > 0 {
		proof = "checked on " + message.Count(d.Predicted, "more board", "more boards")
	}
	return fmt.Sprintf("Your program behaves like a right one with %s (%s):", changes, proof)
}

const alternativesLead = "The same boards would also come from the following, and no run could tell which it is:"

// alternatives gives each equally good explanation as one paragraph.
func alternatives(d *result.Diagnosis) []string {
	var all []string
	for _, set := range d.Alternatives {
		texts := make([]string, len(set))
		for i, m := range set {
			texts[i] = m.Text
		}
		all = append(all, strings.Join(texts, " And: "))
	}
	return all
}

// term is one line of the sum behind a score.
type term struct{ Amount, Reason string }

// sum shows how deductions led to a submission's score. The last term is the score.
func sum(s result.Submission) []term {
	d := s.Deductions
	if d == nil || s.Score == nil {
		return nil
	}
	terms := []term{{number(d.Mended), "with the mistakes mended"}}
	for _, item := range d.Items {
		terms = append(terms, term{"- " + number(item.Points), fmt.Sprintf("%s (%s%% of full marks)", item.ID, number(item.Share*100))})
	}
	return append(terms, term{"= " + number(*s.Score), fmt.Sprintf("in place of the %s that the cases alone earn", number(d.Cases))})
}

// statistics spells values in a fixed order: "population = 88; row 10 = 8".
func statistics(values stat.Values) string {
	var texts []string
	for _, name := range slices.SortedFunc(maps.Keys(values), func(a, b stat.Name) int { return strings.Compare(a.String(), b.String()) }) {
		texts = append(texts, fmt.Sprintf("%s = %s", name, values[name]))
	}
	return strings.Join(texts, "; ")
}

// where spells the place of a failure.
func where(f result.Failure) string {
	if f.Line > 0 {
		return fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	return f.File
}

const orphanMessage = "this golden file belongs to no case; delete it, or restore its case"

// checkCounts sums up the scenarios' own checks.
func checkCounts(r *result.Result) string {
	cases, failed, updated := 0, 0, 0
	for _, s := range r.Scenarios {
		cases, failed = cases+len(s.Cases), failed+len(s.FailedCases())
		for _, c := range s.Cases {
			if c.Updated {
				updated++
			}
		}
	}
	text := fmt.Sprintf("%s in %s: %d passed", message.Count(cases, "case", "cases"), message.Count(len(r.Scenarios), "scenario", "scenarios"), cases-failed)
	if failed > 0 {
		text += fmt.Sprintf(", %d failed", failed)
	}
	if updated > 0 {
		text += ", " + message.Count(updated, "golden file", "golden files") + " updated"
	}
	if len(r.Orphans) > 0 {
		text += ", " + message.Count(len(r.Orphans), "orphaned golden file", "orphaned golden files")
	}
	return text
}

// counts sums up the grades.
func counts(c result.Class) string {
	passed, final := len(c.Where(result.Student.Passed)), len(c.Where(result.Student.Final))
	held, ungraded := len(c.Where(result.Student.Held)), len(c.Having(result.GraderError))
	text := fmt.Sprintf("%s: %d passed", message.Count(len(c.Students), "student", "students"), passed)
	if final > passed {
		text += fmt.Sprintf(", %d did not", final-passed)
	}
	if held > 0 {
		text += fmt.Sprintf(", %d held", held)
	}
	if ungraded > 0 {
		text += fmt.Sprintf(", %d not graded", ungraded)
	}
	if shares := c.Shares(); len(shares) > 1 {
		mean, median := averages(shares)
		text += fmt.Sprintf("; mean %s, median %s", mean, median)
		if held > 0 {
			text += " of the final marks"
		}
	}
	return text
}
