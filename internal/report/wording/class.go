package wording

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Tally is how many students made one mistake.
type Tally struct {
	ID result.MistakeID
	// Text is what the mistake does, where that is the same for all who made it.
	Text     string
	Students int
}

// CommonestMistakes counts the class's mistakes, the most frequent first.
func CommonestMistakes(c result.Class) []Tally {
	counts := map[result.MistakeID]Tally{}
	for _, t := range c.Students {
		for _, m := range t.Mistakes() {
			text, _, _ := strings.Cut(m.Text, ". ")
			text = strings.TrimSuffix(text, ".") + "."
			before, seen := counts[m.ID]
			if seen && before.Text != text {
				text = ""
			}
			counts[m.ID] = Tally{m.ID, text, before.Students + 1}
		}
	}
	return slices.SortedFunc(maps.Values(counts), func(a, b Tally) int {
		return cmp.Or(b.Students-a.Students, cmp.Compare(a.ID, b.ID))
	})
}

// KindTally is how many students made any mistake of one kind.
type KindTally struct {
	Kind     result.MistakeKind
	Students int
}

// CommonestKinds counts a student once for each kind of mistake, the most frequent kind first.
func CommonestKinds(c result.Class) []KindTally {
	counts := map[result.MistakeKind]KindTally{}
	for _, t := range c.Students {
		for _, kind := range KindsOf(t) {
			counts[kind] = KindTally{kind, counts[kind].Students + 1}
		}
	}
	return slices.SortedFunc(maps.Values(counts), func(a, b KindTally) int {
		return cmp.Or(b.Students-a.Students, cmp.Compare(a.Kind, b.Kind))
	})
}

// KindsOf lists the kinds of a student's mistakes, each once.
func KindsOf(t result.Student) []result.MistakeKind {
	var kinds []result.MistakeKind
	for _, m := range t.Mistakes() {
		if !slices.Contains(kinds, m.Kind) {
			kinds = append(kinds, m.Kind)
		}
	}
	return kinds
}

// Caveats say why a result is not the last word on a class.
func Caveats(r *result.Result) []string {
	var all []string
	if r.Run != "" {
		all = append(all, fmt.Sprintf("Only the cases that match --run %s were used.", r.Run))
	}
	if r.Sharded() {
		all = append(all, fmt.Sprintf("This is shard %s of the class. Join the shards with lifecheck merge.", r.Shard))
	}
	return all
}

// ClassCounts sums up the grades.
func ClassCounts(c result.Class) string {
	passed, final := len(c.Where(result.Student.Passed)), len(c.Where(result.Student.Final))
	held, ungraded := len(c.Where(result.Student.Held)), len(c.Where(result.Student.Ungraded))
	text := fmt.Sprintf("%s: %d passed", message.Count(len(c.Students), "student", "students"), passed)
	if final > passed {
		text += fmt.Sprintf(", %d did not", final-passed)
	}
	if held > 0 {
		text += fmt.Sprintf(", %d held", held)
	}
	if ungraded > 0 {
		text += fmt.Sprintf(", %d not graded", ungraded)
	}
	if shares := c.Shares(); len(shares) > 1 {
		mean, median := Averages(shares)
		text += fmt.Sprintf("; mean %s, median %s", mean, median)
		if held > 0 {
			text += " of the final marks"
		}
	}
	return text
}

// HeldGroup is everybody who is held for one reason.
type HeldGroup struct {
	Reason   result.HoldReason
	Students []HeldStudent
}

// HeldStudent is one member of a HeldGroup.
type HeldStudent struct {
	// Place is the student's index in the class.
	Place        int
	Label, Marks string
	// Texts are for the instructor alone.
	Texts []string
}

// HeldGroups puts the commonest reason first. A student may be in several groups.
func HeldGroups(c result.Class) []HeldGroup {
	members := map[result.HoldReason][]HeldStudent{}
	for i, t := range c.Students {
		for reason, texts := range holdTexts(t) {
			members[reason] = append(members[reason], HeldStudent{i, t.Label(), Marks(t.Score, t.MaxScore), texts})
		}
	}
	var groups []HeldGroup
	for reason, students := range members {
		groups = append(groups, HeldGroup{reason, students})
	}
	slices.SortFunc(groups, func(a, b HeldGroup) int {
		return cmp.Or(len(b.Students)-len(a.Students), cmp.Compare(a.Reason, b.Reason))
	})
	return groups
}

func holdTexts(t result.Student) map[result.HoldReason][]string {
	texts := map[result.HoldReason][]string{}
	for _, w := range t.Submissions {
		for _, hold := range w.Held {
			if len(t.Submissions) > 1 {
				hold.Text = "On " + w.Scenario + ": " + hold.Text
			}
			texts[hold.Reason] = append(texts[hold.Reason], hold.Text)
		}
	}
	return texts
}
