package ci

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/budget"
	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

// GradescopeBudget keeps the results quick to open on a student's page.
const GradescopeBudget = 100 << 10

type gradescopeResults struct {
	// Score is left out where there is no grade: any number would be recorded as one.
	Score  *float64 `json:"score,omitempty"`
	Output string   `json:"output"`
	// Gradescope's default format is HTML, in which <iostream> would vanish.
	OutputFormat     string           `json:"output_format"`
	TestOutputFormat string           `json:"test_output_format"`
	TestNameFormat   string           `json:"test_name_format"`
	Visibility       string           `json:"visibility"`
	StdoutVisibility string           `json:"stdout_visibility"`
	ExtraData        gradescopeExtra  `json:"extra_data"`
	Tests            []gradescopeTest `json:"tests"`
}

type gradescopeExtra struct {
	Verdict result.Verdict `json:"verdict"`
	// Held has the reasons for which Score is provisional.
	Held []string `json:"held,omitempty"`
}

// gradescopeTest is visible for a hidden case too: hiding one hides the total.
type gradescopeTest struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Status   string  `json:"status"`
	Output   string  `json:"output"`
}

const notGraded = "NOT GRADED. This is not a mark of 0, and is no fault of your program. Please tell your instructor."

// Gradescope returns the results.json of the one student in the result.
func Gradescope(r *result.Result) (data []byte, notes []string, err error) {
	students := result.NewClass(r).Students
	switch {
	case len(students) > 1:
		return nil, nil, fmt.Errorf(
			"the file is for one submission, and %d students were graded; grade one with --program", len(students))
	case len(students) == 0:
		why := "No submission was found, so no program was run."
		if slices.ContainsFunc(r.Scenarios, result.Scenario.Failed) {
			why = "The assignment fails its own checks, so no program was run."
		}
		data, err = inert.JSON(ungradedResults(why))
		return data, nil, err
	}
	return budget.Fit(r.ForStudent(students[0]), GradescopeBudget, func(own *result.Result) ([]byte, error) {
		return inert.JSON(studentResults(result.NewClass(own)))
	})
}

// ungradedResults has neither a score nor a test, and says why.
func ungradedResults(why string) *gradescopeResults {
	return newGradescopeResults(result.GraderError, notGraded+"\n\n"+why)
}

func newGradescopeResults(v result.Verdict, output string) *gradescopeResults {
	return &gradescopeResults{
		Output: output, OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text",
		Visibility: "visible", StdoutVisibility: "hidden",
		ExtraData: gradescopeExtra{Verdict: v}, Tests: []gradescopeTest{},
	}
}

func studentResults(c result.Class) *gradescopeResults {
	t, headings := c.Students[0], wording.Titles(c.Scenarios)
	if t.Score == nil {
		return ungradedResults(text.Student(c.Result))
	}

	g := newGradescopeResults(t.Verdict, text.Student(c.Result))
	g.Score, g.ExtraData.Held = t.Score, result.HoldReasons(t.Submissions...)
	for i, w := range t.Submissions {
		prefix := ""
		if len(t.Submissions) > 1 {
			prefix = headings[i] + ": "
		}
		earned := 0.0
		for _, a := range w.Cases {
			test := gradescopeTest{
				Name: inert.Line(prefix + a.Name), Score: *cmp.Or(a.Score, new(0.0)), MaxScore: a.MaxScore,
				Status: "failed", Output: wording.Verdict(a.Verdict),
			}
			if a.Verdict == result.Pass {
				test.Status = "passed"
			}
			if a.Hidden {
				test.Output += "\nThis case is hidden: only its name, verdict and points are shown."
			} else if account := text.Case(c.Scenarios[i].Case(a.Name), a); account != "" {
				test.Output += "\n" + account
			}
			g.Tests, earned = append(g.Tests, test), earned+test.Score
		}
		if w.Deductions != nil {
			g.Tests = append(g.Tests, gradescopeTest{
				Name: inert.Line(prefix + "marks by mistake"), Score: result.Round(*w.Score - earned),
				Status: "passed",
				Output: "A slip that fails every case costs only its own deduction. These points are given back.",
			})
		}
		if sum := wording.SumInLine(w); sum != "" && len(w.Cases) > 0 {
			g.Tests = append(g.Tests, gradescopeTest{
				Name: inert.Line(prefix + "lateness and marks by hand"), Status: "passed", Output: inert.Line(sum),
				Score: result.Round(*w.Mark() - *cmp.Or(w.Score, &earned)), MaxScore: w.MaxMark() - w.MaxScore,
			})
		}
	}
	return g
}

// IsGradescopeResult recognises what Gradescope returns, and the stopgap that run_autograder writes first.
func IsGradescopeResult(data []byte) bool {
	var results gradescopeResults
	if json.Unmarshal(data, &results) != nil {
		return false
	}
	return results.ExtraData.Verdict != "" || strings.HasPrefix(results.Output, "NOT GRADED. ")
}
