package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
)

const gradescopeBudget = 100 << 10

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

func renderGradescope(r *result.Result, _ string) (output, error) {
	c := result.NewClass(r)
	switch {
	case len(c.Students) > 1:
		return output{}, fmt.Errorf("the file is for one submission, and %d students were graded; grade one with --program", len(c.Students))
	case len(c.Students) == 0:
		data, err := marshal(ungradedResults(func(s sheet) {
			if slices.ContainsFunc(r.Scenarios, result.Scenario.Failed) {
				s.say("The assignment fails its own checks, so no program was run.")
			} else {
				s.say("No submission was found, so no program was run.")
			}
		}))
		return output{data: data}, err
	}
	return fit(r.ForStudent(c.Students[0]), gradescopeBudget, func(r *result.Result) ([]byte, error) {
		return marshal(studentResults(result.NewClass(r)))
	})
}

// ungradedResults has neither a score nor a test, and says why.
func ungradedResults(why func(sheet)) *gradescopeResults {
	return newGradescopeResults(result.GraderError, notGraded+"\n\n"+plain(why))
}

func newGradescopeResults(v result.Verdict, output string) *gradescopeResults {
	return &gradescopeResults{
		Output: output, OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text",
		Visibility: "visible", StdoutVisibility: "hidden",
		ExtraData: gradescopeExtra{Verdict: v}, Tests: []gradescopeTest{},
	}
}

func studentResults(c result.Class) *gradescopeResults {
	t, headings := c.Students[0], titles(c.Scenarios)
	tell := func(s sheet) {
		if c.Run != "" {
			s.say("Only some of the assignment's cases were used.")
		}
		for i, w := range t.Submissions {
			s.gap()
			s.headline(headings[i], w.Score, w.MaxScore, w.Verdict, heldWords(w)...)
			s.indent().studentAccount(w, full)
		}
	}
	if t.Score == nil {
		return ungradedResults(tell)
	}

	g := newGradescopeResults(t.Verdict, plain(tell))
	g.Score, g.ExtraData.Held = t.Score, result.HoldReasons(t.Submissions...)
	for i, w := range t.Submissions {
		prefix := ""
		if len(t.Submissions) > 1 {
			prefix = headings[i] + ": "
		}
		earned := 0.0
		for _, a := range w.Cases {
			test := gradescopeTest{Name: oneLine(prefix + a.Name), Score: *cmp.Or(a.Score, new(0.0)), MaxScore: a.MaxScore, Status: "failed", Output: words(a.Verdict)}
			if a.Verdict == result.Pass {
				test.Status = "passed"
			}
			if a.Hidden {
				test.Output += "\nThis case is hidden: only its name, verdict and points are shown."
			} else if account := plain(func(s sheet) { s.attempt(c.Scenarios[i].Case(a.Name), a) }); account != "" {
				test.Output += "\n" + account
			}
			g.Tests, earned = append(g.Tests, test), earned+test.Score
		}
		if w.Deductions != nil {
			g.Tests = append(g.Tests, gradescopeTest{
				Name: oneLine(prefix + "marks by mistake"), Score: result.Round(*w.Score - earned), Status: "passed",
				Output: "A slip that fails every case costs only its own deduction. These points are given back.",
			})
		}
	}
	return g
}
