package wording

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/result"
)

// maxNamed is how many names a message lists before it counts the rest.
const maxNamed = 20

// Number spells a score: two decimals at most, and no groups of thousands.
func Number(x float64) string { return strconv.FormatFloat(result.Round(x)+0, 'f', -1, 64) }

// Marks spells "3/10", with a dash where there is no grade.
func Marks(score *float64, maximum float64) string {
	if score == nil {
		return "-/" + Number(maximum)
	}
	return Number(*score) + "/" + Number(maximum)
}

// SomeOf lists the first of total names.
func SomeOf(names []string, total int) string {
	names = names[:min(len(names), maxNamed)]
	if total > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), total-len(names))
	}
	return strings.Join(names, ", ")
}

// Names lists students in a message.
func Names(students []result.Student) string {
	labels := make([]string, len(students))
	for i, t := range students {
		labels[i] = t.Label()
	}
	return SomeOf(labels, len(labels))
}

// Averages returns the mean and the median of shares, of which there must be
// some, as percentages.
func Averages(shares []float64) (mean, median string) {
	sum := 0.0
	for _, share := range shares {
		sum += share
	}
	n := len(shares)
	return percent(sum / float64(n)), percent((shares[(n-1)/2] + shares[n/2]) / 2)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", share*100) }

// Titles returns a distinct heading for each scenario: its name, or else its file.
func Titles(scenarios []result.Scenario) []string {
	uses := map[string]int{}
	for _, s := range scenarios {
		uses[s.Name]++
	}
	headings := make([]string, len(scenarios))
	for i, s := range scenarios {
		headings[i] = s.Name
		if s.Name == "" || uses[s.Name] > 1 {
			headings[i] = s.File
		}
	}
	return headings
}

// Clip shortens text to at most limit bytes, keeping both ends. It says so in
// words, since dots would read as dead cells.
func Clip(text string, limit int) string {
	const gap = "\n(part of this text was left out here)\n"
	if len(text) <= limit {
		return text
	}
	room := max(limit-len(gap), 0)
	head, tail := text[:room*2/3], text[len(text)-room/3:]
	if i := strings.LastIndexByte(head, '\n'); i > len(head)/2 {
		head = head[:i]
	}
	if i := strings.IndexByte(tail, '\n'); i >= 0 && i < len(tail)/2 {
		tail = tail[i+1:]
	}
	for head != "" && !utf8.RuneStart(text[len(head)]) {
		head = head[:len(head)-1]
	}
	for tail != "" && !utf8.RuneStart(tail[0]) {
		tail = tail[1:]
	}
	return head + gap + tail
}

// FirstLines keeps the start of a text, and counts the rest.
func FirstLines(text string, n int) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) <= n+1 {
		return text
	}
	return fmt.Sprintf("%s\n(%d more lines left out)", strings.Join(lines[:n], "\n"), len(lines)-n)
}
