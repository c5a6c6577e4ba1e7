package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
)

// tally is how many students made one mistake.
type tally struct {
	ID result.MistakeID
	// Text is what the mistake does, where that is the same for all who made it.
	Text     string
	Students int
}

// commonest counts the class's mistakes, the most frequent first.
func commonest(c result.Class) []tally {
	counts := map[result.MistakeID]tally{}
	for _, t := range c.Students {
		for _, m := range t.Mistakes() {
			text, _, _ := strings.Cut(m.Text, ". ")
			text = strings.TrimSuffix(text, ".") + "."
			before, seen := counts[m.ID]
			if seen && before.Text != text {
				text = ""
			}
			counts[m.ID] = tally{m.ID, text, before.Students + 1}
		}
	}
	return slices.SortedFunc(maps.Values(counts), func(a, b tally) int { return cmp.Or(b.Students-a.Students, cmp.Compare(a.ID, b.ID)) })
}

// averages returns the mean and the median of shares, of which there must be
// some, as percentages.
func averages(shares []float64) (mean, median string) {
	sum := 0.0
	for _, share := range shares {
		sum += share
	}
	n := len(shares)
	return percent(sum / float64(n)), percent((shares[(n-1)/2] + shares[n/2]) / 2)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", share*100) }

// names lists students in a message.
func names(students []result.Student) string {
	labels := make([]string, len(students))
	for i, t := range students {
		labels[i] = t.Label()
	}
	return someOf(labels, len(labels))
}

// titles returns a distinct heading for each scenario: its name, or else its file.
func titles(scenarios []result.Scenario) []string {
	uses := map[string]int{}
	for _, s := range scenarios {
		uses[s.Name]++
	}
	headings := make([]string, len(scenarios))
	for i, s := range scenarios {
		if headings[i] = s.Name; s.Name == "" || uses[s.Name] > 1 {
			headings[i] = s.File
		}
	}
	return headings
}

// caveats say why a result is not the last word on a class.
func caveats(r *result.Result) []string {
	var all []string
	if r.Run != "" {
		all = append(all, fmt.Sprintf("Only the cases that match --run %s were used.", r.Run))
	}
	if r.Sharded() {
		all = append(all, fmt.Sprintf("This is shard %s of the class. Join the shards with lifecheck merge.", r.Shard))
	}
	return all
}
