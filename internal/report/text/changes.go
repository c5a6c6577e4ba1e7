package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Changes tells whose mark or verdict differs between two results, and why.
func Changes(before, after *result.Result) string {
	changes := result.Changes(before, after)
	return plain(func(s sheet) {
		for _, c := range changes {
			s.say("%s  %s -> %s", inert.Line(cmp.Or(c.After, c.Before).Label()), standing(c.Before), standing(c.After))
			for _, cause := range causes(before, after, c) {
				s.indent().say("%s", inert.Line(cause))
			}
		}
		s.gap()
		s.say("%s.", CountChanges(changes))
	})
}

// CountChanges says in a line how many marks moved.
func CountChanges(changes []result.Change) string {
	var moved, added, gone int
	for _, c := range changes {
		switch {
		case c.Before == nil:
			added++
		case c.After == nil:
			gone++
		case c.MarkMoved():
			moved++
		}
	}
	text := message.Count(moved, "mark", "marks") + " moved"
	if added > 0 {
		text += ", " + message.Count(added, "student is", "students are") + " new"
	}
	if gone > 0 {
		text += ", " + message.Count(gone, "student has", "students have") + " gone"
	}
	return text
}

func standing(t *result.Student) string {
	if t == nil {
		return "not in the class"
	}
	text := wording.Marks(t.Score, t.MaxScore) + " " + wording.Verdict(t.Verdict)
	if t.Held() {
		text += " (held)"
	}
	return text
}

// causes lists what differs behind a student's marks.
func causes(before, after *result.Result, c result.Change) []string {
	if c.Before == nil || c.After == nil {
		return nil
	}
	if len(c.Before.Submissions) != len(c.After.Submissions) {
		return []string{"The number of scenarios changed."}
	}
	var all []string
	// Scenarios are paired by their order, since two runs may know them by different paths.
	for i, now := range c.After.Submissions {
		was := c.Before.Submissions[i]
		var found []string
		if was.Files != "" && now.Files != "" && was.Files != now.Files {
			found = append(found, "The files that were handed in changed.")
		}
		if before.ScenarioOf(was).Digest != after.ScenarioOf(now).Digest || before.Run != after.Run {
			found = append(found, "The scenario changed.")
		}
		for _, cause := range append(found, differences(factsOf(was), factsOf(now))...) {
			if len(c.After.Submissions) > 1 {
				cause = "On " + now.Scenario + ": " + cause
			}
			all = append(all, cause)
		}
	}
	return all
}

// fact is one thing that goes into a mark.
type fact struct{ name, value string }

func factsOf(s result.Submission) []fact {
	var facts []fact
	for _, a := range s.Cases {
		grade := wording.Marks(a.Score, a.MaxScore) + " " + wording.Verdict(a.Verdict)
		facts = append(facts, fact{"case " + a.Name, grade})
	}
	var mistakes []string
	for _, m := range s.Diagnosis.Proved() {
		mistakes = append(mistakes, string(m.ID))
	}
	facts = append(facts,
		fact{"mistakes", strings.Join(mistakes, ", ")},
		fact{"the program's mark", wording.Marks(s.Score, s.MaxScore)},
		fact{"held", strings.Join(result.HoldReasons(s), ", ")})
	m := s.Marks
	if m == nil {
		return facts
	}
	if m.ByHand {
		facts = append(facts, fact{"score by hand", wording.Marks(m.Program, s.MaxScore)})
	}
	if m.SameAs != "" {
		facts = append(facts, fact{"same as", m.SameAs + ", whose program has " + wording.Marks(m.Program, s.MaxScore)})
	}
	for _, item := range m.Rubric {
		facts = append(facts, fact{"rubric " + item.Name, wording.Marks(item.Score, item.Points)})
	}
	if m.LatePoints != 0 {
		facts = append(facts, fact{"lateness", wording.Number(-m.LatePoints)})
	}
	if m.Adjust != 0 {
		facts = append(facts, fact{"adjust", wording.Number(m.Adjust)})
	}
	return facts
}

func differences(was, now []fact) []string {
	valueIn := func(facts []fact, name string) string {
		if i := slices.IndexFunc(facts, func(f fact) bool { return f.name == name }); i >= 0 {
			return cmp.Or(facts[i].value, "none")
		}
		return "none"
	}
	var lines []string
	for _, f := range slices.Concat(now, was) {
		a, b := valueIn(was, f.name), valueIn(now, f.name)
		if line := fmt.Sprintf("%s: %s -> %s", f.name, a, b); a != b && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
