package scenario

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// MarksColumns are the marks file's own columns, whose names no rubric item may take.
func MarksColumns() []string {
	return []string{"id", "name", "score", "adjust", "days late", "same as", "comment", "files"}
}

// ColumnKey is the same for titles that name one column of the marks file: "Days late" and "days_late".
func ColumnKey(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

var (
	rubricForm = yamlform.MapOf("a map such as {name: style, points: 2}",
		key{Name: "name", Form: yamlform.ScalarOf("a short name", yamlform.AnyText, readItemName), Required: true,
			Doc: "The item's name, which is its column in the marks file."},
		key{Name: "points", Form: pointsForm, Required: true, Doc: "What the item is worth."},
		key{Name: "description",
			Form: yamlform.FreeText(yamlform.ScalarOf("text", yamlform.AnyText, yamlform.ReadText)),
			Doc:  "What earns the points."},
	).OrList().Sized(0, 100)

	pointsForm = yamlform.ScalarOf("a number", yamlform.NumberSchema("number", 0, yamlform.MaxNumber, `^[\d.,]+$`),
		yamlform.ReadNumber)

	lateForm = yamlform.MapOf("a map such as {per-day: 10%, at-most: 40%}",
		key{Name: "per-day", Form: shareForm, Required: true, Doc: "The share of the mark that each day costs."},
		key{Name: "at-most", Form: shareForm, Doc: "The most that lateness costs. The default is 100%."},
	).OrNone()

	feedbacks = []result.Feedback{result.FeedbackMarks, result.FeedbackMistakes, result.FeedbackLines}
)

func readItemName(text string) (string, error) {
	isTaken := func(title string) bool { return ColumnKey(title) == ColumnKey(text) }
	if ColumnKey(text) == "" || slices.ContainsFunc(MarksColumns(), isTaken) {
		return "", yamlform.NotA(text, "a name that is free for a column of the marks file, which already has "+
			strings.Join(MarksColumns(), ", "))
	}
	return strings.TrimSpace(text), nil
}

// rules reads the keys of grading that are about a person's marks and feedback.
func (l *loader) rules(grading *yamlform.Value) result.Rules {
	var rules result.Rules
	taken := map[string]bool{}
	for _, v := range grading.Get("rubric").List() {
		item := result.RubricItem{
			Name:        yamlform.As(v.Get("name"), readItemName, ""),
			Points:      result.Round(yamlform.As(v.Get("points"), yamlform.ReadNumber, 0)),
			Description: strings.TrimSpace(v.Get("description").Text()),
		}
		if item.Name != "" && taken[ColumnKey(item.Name)] {
			l.Fail(v.Get("name").At, "the rubric already has an item called %q; give each its own name", item.Name)
		}
		taken[ColumnKey(item.Name)] = true
		rules.Rubric = append(rules.Rubric, item)
	}
	if late := grading.Get("late"); late.Get("per-day") != nil {
		rules.Late = &result.LateRule{
			PerDay: yamlform.As(late.Get("per-day"), yamlform.ReadShare, 0),
			AtMost: yamlform.As(late.Get("at-most"), yamlform.ReadShare, 1),
		}
	}
	rules.Feedback = yamlform.As(grading.Get("feedback"), yamlform.Word(feedbacks...), "")
	return rules
}
