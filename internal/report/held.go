package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Marks that wait for a person: whose they are, and how they are told.

const (
	provisionalNotice = "This mark is provisional. A person will look at the work before it counts."
	heldLead          = "Their marks are provisional."
)

// heldWords is what follows a provisional mark on its line: "held: no-main".
func heldWords(work ...result.Submission) []string {
	if reasons := result.HoldReasons(work...); len(reasons) > 0 {
		return []string{"held: " + strings.Join(reasons, ", ")}
	}
	return nil
}

// heldGroup is everybody who is held for one reason.
type heldGroup struct {
	Reason   result.HoldReason
	Students []heldStudent
}

type heldStudent struct {
	// Place is the student's index in the class.
	Place        int
	Label, Marks string
	// Texts are for the instructor alone.
	Texts []string
}

// heldGroups puts the commonest reason first. A student may be in several groups.
func heldGroups(c result.Class) []heldGroup {
	members := map[result.HoldReason][]heldStudent{}
	for i, t := range c.Students {
		for reason, texts := range holdTexts(t) {
			members[reason] = append(members[reason], heldStudent{i, t.Label(), marks(t.Score, t.MaxScore), texts})
		}
	}
	var groups []heldGroup
	for reason, students := range members {
		groups = append(groups, heldGroup{reason, students})
	}
	slices.SortFunc(groups, func(a, b heldGroup) int {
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

// held tells the instructor who is held and why.
func (s sheet) held(c result.Class) {
	held := c.Where(result.Student.Held)
	if len(held) == 0 {
		return
	}
	s.gap()
	s.say("Held for you to look at: %s. %s", message.Count(len(held), "student", "students"), heldLead)
	for _, group := range heldGroups(c) {
		count := cell{text: "(" + strconv.Itoa(len(group.Students)) + ")", ink: color.Faint}
		s.indent().table([]cell{{text: string(group.Reason), ink: color.FgMagenta}, count})
		in, told := s.indent().indent(), group.Students
		if len(c.Students) > maxListed && len(told) > 1 {
			labels := make([]string, len(told))
			for i, t := range told {
				labels[i] = t.Label
			}
			in.say("%s", oneLine(strings.Join(labels, ", ")))
			in.say("The html report has what was seen of each. The first:")
			told = told[:1]
		}
		for _, t := range told {
			in.say("%s  %s  %s", oneLine(t.Label), t.Marks, strings.Join(t.Texts, "\n"))
		}
	}
}

// studentAccount is the account of a submission that has been through ForStudent.
func (s sheet) studentAccount(w result.Submission, d depth) {
	if len(w.Held) > 0 {
		s.say(provisionalNotice)
	}
	for _, hold := range w.Held {
		s.indent().say("%s", hold.Text)
	}
	s.submission(w, d)
}
