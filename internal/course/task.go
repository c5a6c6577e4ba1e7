package course

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/render"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// checkDir is the handout's folder for the scenario that students check themselves with.
const checkDir = "check"

// maxQuoted is the number of lines of a sample that the task itself shows.
const maxQuoted = 60

// task is the handout's page, in Markdown. What is true of the first sample is
// told first, and then how any other case differs, hidden ones too, since a
// student must be told all that a program is graded on. No seed is told.
func task(s *scenario.Scenario, samples []sample) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n", plain(s.Name))
	if s.Description != "" {
		fmt.Fprintf(&page, "\n%s\n", plain(strings.TrimSpace(s.Description)))
	}
	first := samples[0]
	graded := slices.DeleteFunc(slices.Clone(s.Cases), func(c *scenario.Case) bool { return c.Program == nil })
	for _, part := range []struct {
		title string
		tell  func(*scenario.Case) []string
	}{{"The grid", tellGrid}, {"The rule", tellRule}, {"Input", tellInput}, {"Output", tellOutput}} {
		told := part.tell(first.Case)
		section(&page, part.title, told)
		for _, c := range graded {
			others := slices.DeleteFunc(part.tell(c), func(sentence string) bool { return slices.Contains(told, sentence) })
			for _, sentence := range others {
				fmt.Fprintf(&page, "- In some cases: %s\n", sentence)
			}
			told = append(told, others...)
		}
	}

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

	section(&page, "Marks", tellMarks(s, graded, first.Case))
	fmt.Fprintf(&page, "\n## Check your program\n\nWith lifecheck installed, run this in the handout's folder. It tries the visible cases.\n")
	fmt.Fprintf(&page, "\n%s", fence("lifecheck "+shellLine(checkDir+"/"+filepath.Base(s.File))+" --program YOUR-FILE-OR-FOLDER"))
	return page.String()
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

func tellMarks(s *scenario.Scenario, graded []*scenario.Case, first *scenario.Case) []string {
	hidden := 0
	for _, c := range graded {
		if c.Hidden {
			hidden++
		}
	}
	told := []string{fmt.Sprintf("Your program is run on %s, and marked out of %v points.", render.Count(len(graded), "case", "cases"), points(s))}
	if hidden > 0 {
		told = append(told, fmt.Sprintf("%s, so it must work for any start.", render.Count(hidden, "case is hidden", "cases are hidden")))
	}
	weights := s.Grading.For(first)
	var shares []string
	for _, part := range []struct {
		what  string
		share float64
	}{{"the boards", weights.Board}, {"the statistics", weights.Stats}, {"the exact layout", weights.Layout}, {"the extras", weights.Extras}} {
		if part.share > 0 {
			shares = append(shares, fmt.Sprintf("%.3g%% for %s", 100*part.share, part.what))
		}
	}
	told = append(told, fmt.Sprintf("A case's points are %s.", series(shares, "and")))
	if weights.Layout > 0 {
		told = append(told, "For the layout's share, your output must match the sample character for character.")
	} else {
		told = append(told, "You may choose your own characters, labels and wording, so long as you keep to one layout.")
	}
	for _, mention := range s.Grading.Mentions {
		told = append(told, fmt.Sprintf("Your output must hold text that matches the regular expression %s.", code(mention.String())))
	}
	if s.Grading.Signed {
		told = append(told, "Your output must hold your name.")
	}
	for _, glob := range s.Grading.Deliverables {
		told = append(told, fmt.Sprintf("Hand in a file named like %s.", code(glob)))
	}
	limits := first.Program.Limits
	return append(told, fmt.Sprintf("Each run may use %v of processor time and %d MiB of memory.", limits.CPU, limits.Memory>>20))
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
