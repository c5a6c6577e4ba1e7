package handout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Omissions tells the instructor what the handout of a scenario leaves out that students might need.
func Omissions(s *scenario.Scenario) ([]string, error) {
	withheld, err := withheldSupport(s, gradedCases(s))
	if err != nil {
		return nil, err
	}
	var told []string
	for _, path := range withheld {
		told = append(told, fmt.Sprintf("left out %s; if students may have it, list it in program.handout", path))
	}
	return append(told, untold(s)...), nil
}

// withheldSupport lists the cases' support files that students may not have.
func withheldSupport(s *scenario.Scenario, cases []*scenario.Case) ([]string, error) {
	var roots, all []string
	for _, c := range cases {
		roots = append(roots, c.Program.Support...)
	}
	slices.Sort(roots)
	for _, root := range slices.Compact(roots) {
		_, withheld, err := s.SplitSupport(root)
		if err != nil {
			return nil, scenario.ErrorAt(cases[0].Position, fmt.Sprintf("program.support: %v", err))
		}
		all = append(all, withheld...)
	}
	return all, nil
}

// untold warns the instructor of each hidden case that asks for something that the task does not tell.
func untold(s *scenario.Scenario) []string {
	graded := gradedCases(s)
	visible, hidden := byVisibility(graded)
	most := boundsOf(graded)
	tell := func(c *scenario.Case) []string {
		if c.HasCalls() {
			return slices.Concat(most.tellGrid(c), most.tellRule(c), most.tellCalls(c), tellInput(c), tellRun(c))
		}
		return slices.Concat(most.tellGrid(c), most.tellRule(c), tellInput(c), tellOutput(c), tellRun(c))
	}
	var told, warnings []string
	for _, c := range visible {
		told = append(told, tell(c)...)
	}
	for _, c := range hidden {
		missing := slices.DeleteFunc(tell(c), func(sentence string) bool { return slices.Contains(told, sentence) })
		if len(missing) > 0 {
			warnings = append(warnings, fmt.Sprintf("%s: students are not told this of the hidden case %s; "+
				"if they need it, add a visible case like it, or say it in description:\n  %s",
				s.File, c.Name, strings.Join(missing, "\n  ")))
		}
	}
	return warnings
}
