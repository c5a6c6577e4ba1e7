package course

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

// checkDir is the handout's folder for the scenario that students check themselves with.
const checkDir = "check"

// maxQuoted is the number of lines of a sample that the task itself shows.
const maxQuoted = 60

// task is the handout's page, in Markdown. What is true of the first sample is told
// first, and then how any other sample differs. Of hidden cases it has only their
// number, their points, and round bounds on the numbers that programs are given.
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
	section(&page, "Input", each(tellInput))
	freedom := tellFreedom(s.Grading.For(first.Case))
	section(&page, "Output", slices.Concat(each(tellOutput), freedom, tellExtras(s.Grading, first.key)))

	fmt.Fprintf(&page, "\n## Sample\n\nThis is the case %s. Every visible case is in the folder `samples`.\n", code(first.Name))
	if first.call.InputFile != "" {
		quote(&page, "The file "+code(first.call.InputFile), string(first.call.Input), maxQuoted/5)
	}
	if len(first.call.Args) > 0 {
		quote(&page, "Arguments", shellLine(first.call.Args...), maxQuoted/5)
	}
	if first.call.Stdin != "" {
		quote(&page, "Standard input", first.call.Stdin, maxQuoted/5)
	}
	quote(&page, "Output", first.output, maxQuoted)

	section(&page, "How it is run", append(each(tellRun), tellDeliverables(s.Grading)...))
	section(&page, "Marks", slices.Concat(tellCases(s, graded), each(func(c *scenario.Case) []string { return tellWeights(s.Grading.For(c)) }), tellDeductions(s.Grading)))
	fmt.Fprintf(&page, "\n## Check your program\n\nWith lifecheck installed, run this in the handout's folder. It tries the visible cases.\n")
	fmt.Fprintf(&page, "\n%s", fence("lifecheck "+shellLine(checkDir+"/"+filepath.Base(s.File))+" --program YOUR-FILE-OR-FOLDER"))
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

// items is a list within a sentence of a section.
func items(lead string, lines []string) string {
	return lead + "\n  - " + strings.Join(lines, "\n  - ")
}

func section(page *strings.Builder, title string, sentences []string) {
	fmt.Fprintf(page, "\n## %s\n\n", title)
	for _, sentence := range sentences {
		fmt.Fprintf(page, "- %s\n", sentence)
	}
}

func quote(page *strings.Builder, what, text string, most int) {
	if lines := slices.Collect(strings.Lines(strings.ReplaceAll(text, "\r\n", "\n"))); len(lines) > most {
		what += fmt.Sprintf(" (the first %d of %d lines)", most, len(lines))
		text = strings.Join(lines[:most], "")
	}
	fmt.Fprintf(page, "\n%s:\n\n%s", what, fence(text))
}

// series joins words as "a, b and c".
func series(words []string, last string) string {
	if n := len(words); n > 1 {
		return strings.Join(words[:n-1], ", ") + " " + last + " " + words[n-1]
	}
	return strings.Join(words, "")
}

// numbers tells ascending numbers, with a run of four or more as "3 to 8".
func numbers[N int | int64](all []N, last string) string {
	var words []string
	for i := 0; i < len(all); i++ {
		end := i
		for end+1 < len(all) && all[end+1] == all[end]+1 {
			end++
		}
		if end-i >= 3 {
			words, i = append(words, fmt.Sprintf("%d to %d", all[i], all[end])), end
		} else {
			words = append(words, strconv.FormatInt(int64(all[i]), 10))
		}
	}
	return series(words, last)
}

// plain keeps a user's text from being read as Markdown or HTML.
var plain = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "#", `\#`, "&", `\&`).Replace

func code(text string) string {
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	ticks := strings.Repeat("`", strings.Count(text, "`")+1)
	return ticks + " " + text + " " + ticks
}

func fence(text string) string {
	ticks := "```"
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks + "\n" + strings.TrimSuffix(text, "\n") + "\n" + ticks + "\n"
}
