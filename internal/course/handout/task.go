package handout

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

// checkDir is the handout's folder for the scenario that students check themselves with.
const checkDir = "check"

// The lines of a sample that the task itself shows: a whole board, but only enough input to show its form.
const (
	maxQuotedOutput = 60
	maxQuotedInput  = 12
)

// task is the handout's page, in Markdown. What is true of the first sample is told
// first, and then how any other sample differs. Of hidden cases it has only their
// number, their points, and round bounds on the numbers that programs are given.
// Each tell function gives one part of a case in plain words, a sentence to a string.
func task(s *scenario.Scenario, samples []sample, withheld []string) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n", plain(s.Name))
	if s.Description != "" {
		fmt.Fprintf(&page, "\n%s\n", plain(strings.TrimSpace(s.Description)))
	}
	first := samples[0]
	graded := gradedCases(s)
	visible, _ := byVisibility(graded)
	each := func(tell func(*scenario.Case) []string) []string { return tellEach(first.Case, visible, tell) }
	most := boundsOf(graded)
	section(&page, "The grid", each(most.tellGrid))
	section(&page, "The rule", each(most.tellRule))
	output, weights := "Output", each(func(c *scenario.Case) []string { return tellWeights(s.Grading.For(c)) })
	if first.HasCalls() {
		output, weights = "The start, and what each call gives", nil
		section(&page, "What to write", tellSignatures(visible))
		section(&page, "The calls", slices.Concat(each(most.tellCalls), each(tellInput)))
	} else {
		section(&page, "Input", each(tellInput))
		freedom := tellFreedom(s.Grading.For(first.Case))
		section(&page, "Output", slices.Concat(each(tellOutput), freedom, tellExtras(s.Grading, first.key)))
	}

	fmt.Fprintf(&page, "\n## Sample\n\nThis is the case %s. Every visible case is in the folder `samples`.\n",
		code(first.Name))
	if first.call.InputFile != "" {
		quote(&page, "The file "+code(first.call.InputFile), string(first.call.Input), maxQuotedInput)
	}
	if len(first.call.Args) > 0 {
		quote(&page, "Arguments", shellescape.QuoteCommand(first.call.Args), maxQuotedInput)
	}
	if first.call.Stdin != "" {
		quote(&page, "Standard input", first.call.Stdin, maxQuotedInput)
	}
	quote(&page, output, first.output, maxQuotedOutput)

	section(&page, "How it is run", append(each(tellRun), tellDeliverables(s.Grading)...))
	section(&page, "Marks", slices.Concat(tellCases(graded), weights, tellDeductions(s.Grading), tellRules(s.Grading)))
	page.WriteString("\n## Check your program\n\n" +
		"With lifecheck installed, run this in the handout's folder. It tries the visible cases.\n")
	command := "lifecheck " + shellescape.Quote(checkDir+"/"+filepath.Base(s.File)) + " --program YOUR-FILE-OR-FOLDER"
	page.WriteString("\n" + fence(command))
	if len(withheld) > 0 {
		page.WriteString("\nYou are not given all of the course's own files. " +
			"If your program needs one of the others, it will run only when it is graded.\n")
	}
	return page.String()
}

func gradedCases(s *scenario.Scenario) []*scenario.Case {
	return slices.DeleteFunc(slices.Clone(s.Cases), func(c *scenario.Case) bool { return c.Program == nil })
}

func byVisibility(cases []*scenario.Case) (visible, hidden []*scenario.Case) {
	for _, c := range cases {
		if c.Hidden {
			hidden = append(hidden, c)
		} else {
			visible = append(visible, c)
		}
	}
	return visible, hidden
}

// tellEach tells the first case, and then what any other has that it has not.
func tellEach(first *scenario.Case, cases []*scenario.Case, tell func(*scenario.Case) []string) []string {
	told := tell(first)
	all := slices.Clone(told)
	for _, c := range cases {
		for _, sentence := range tell(c) {
			if !slices.Contains(told, sentence) {
				told, all = append(told, sentence), append(all, "In some cases: "+sentence)
			}
		}
	}
	return all
}
