// Package wording holds the sentences and spellings that the reports share, so that the terminal,
// the pages and the CI reports say the same thing. It lays nothing out and escapes nothing.
package wording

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
	result.Marked:       "Only marks are given for this assignment.",
	result.Pass:         "The program is right.",
}

// Meaning explains a verdict in a sentence.
func Meaning(v result.Verdict) string { return meanings[v] }

// Verdict spells a verdict for a sentence: "wrong board".
func Verdict(v result.Verdict) string { return strings.ReplaceAll(string(v), "-", " ") }

// DiagnosisLead introduces the mistakes of a verified diagnosis.
func DiagnosisLead(d *result.Diagnosis) string {
	if slices.ContainsFunc(d.Mistakes, func(m result.Mistake) bool { return m.Kind == result.KindHardCoded }) {
		return "Your program does not work out its answer:"
	}
	changes := strconv.Itoa(len(d.Mistakes)) + " changes"
	spelt := []string{"no change", "one change", "two changes", "three changes", "four changes", "five changes"}
	if len(d.Mistakes) < len(spelt) {
		changes = spelt[len(d.Mistakes)]
	}
	proof := "that gives every board that it printed"
	if d.Predicted > 0 {
		proof = "checked on " + message.Count(d.Predicted, "more board", "more boards")
	}
	return fmt.Sprintf("Your program behaves like a right one with %s (%s):", changes, proof)
}

// AlternativesLead introduces the alternatives to a diagnosis.
const AlternativesLead = "The same boards would also come from the following, and no run could tell which it is:"

// Alternatives gives each equally good explanation as one paragraph.
func Alternatives(d *result.Diagnosis) []string {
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

// Statistics spells values in a fixed order: "population = 88; row 10 = 8".
func Statistics(values stat.Values) string {
	var texts []string
	byName := func(a, b stat.Name) int { return strings.Compare(a.String(), b.String()) }
	for _, name := range slices.SortedFunc(maps.Keys(values), byName) {
		texts = append(texts, fmt.Sprintf("%s = %s", name, values[name]))
	}
	return strings.Join(texts, "; ")
}

// The sentences about marks that are not final.
const (
	ProvisionalNotice = "This mark is provisional. A person will look at the work before it counts."
	HeldLead          = "Their marks are provisional."
	SomeCasesNotice   = "Only some of the assignment's cases were used."
)

// HeldWords is what follows a provisional mark on its line: "held: no-main".
func HeldWords(work ...result.Submission) []string {
	if reasons := result.HoldReasons(work...); len(reasons) > 0 {
		return []string{"held: " + strings.Join(reasons, ", ")}
	}
	return nil
}

// ExampleLead introduces the smallest example.
func ExampleLead(e *result.Example) string {
	if e.Actual == nil {
		return fmt.Sprintf("A small start from which it prints no board (generation %d is expected):",
			e.Expected.Generation)
	}
	return fmt.Sprintf("A small start on which it goes wrong, shown at generation %d:", e.Expected.Generation)
}

// Tone is how a verdict is coloured. Its value is a class in the pages' style sheet.
type Tone string

// The tones.
const (
	Good       Tone = "good"
	NearlyGood Tone = "near"
	Bad        Tone = "bad"
	NoGrade    Tone = "void"
)

// ToneOf returns the tone of a verdict.
func ToneOf(v result.Verdict) Tone {
	switch v {
	case result.Pass:
		return Good
	case result.GraderError, result.Marked:
		return NoGrade
	case result.WrongStats, result.WrongLayout, result.Incomplete:
		return NearlyGood
	}
	return Bad
}
