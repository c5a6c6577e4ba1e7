package handout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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
var plain = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "#", `\#`, "&", `\&`,
).Replace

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
