package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
)

// class is a result arranged by student.
type class struct {
	*result.Result
	students []student
	// graded are the scenarios on which anybody was graded.
	graded []result.Scenario
}

// student is all of one person's submissions, with their total.
type student struct {
	id, name string
	platform result.Platform
	late     bool
	work     []result.Submission
	verdict  result.Verdict
	// score is nil if any part has no grade: a smaller total would be a wrong one.
	// It may be provisional, so gradebooks and averages take finalScore.
	score    *float64
	maxScore float64
}

func newClass(r *result.Result) class {
	c := class{Result: r}
	place := map[string]int{}
	graded := map[string]bool{}
	for _, s := range r.Submissions {
		i, known := place[s.ID]
		if !known {
			i, place[s.ID] = len(c.students), len(c.students)
			c.students = append(c.students, student{id: s.ID, name: cmp.Or(s.Name, s.ID), platform: s.Platform, verdict: result.Pass, score: new(0.0)})
		}
		c.students[i].add(s)
		graded[s.Scenario] = true
	}
	for _, s := range r.Scenarios {
		if graded[s.File] {
			c.graded = append(c.graded, s)
		}
	}
	return c
}

func (t *student) add(s result.Submission) {
	t.work = append(t.work, s)
	t.late = t.late || s.Late
	t.verdict = result.Worse(t.verdict, s.Verdict)
	t.maxScore = result.Round(t.maxScore + s.MaxScore)
	if t.score == nil || s.Score == nil {
		t.score = nil
		return
	}
	t.score = new(result.Round(*t.score + *s.Score))
}

// parts lists the scenarios that have a column beside the total: none, if the
// total is of one.
func (c class) parts() []result.Scenario {
	if len(c.graded) < 2 {
		return nil
	}
	return c.graded
}

// label tells a student from a namesake.
func (t student) label() string {
	if t.name == t.id {
		return t.name
	}
	return fmt.Sprintf("%s (%s)", t.name, t.id)
}

// on returns the student's submission to a scenario.
func (t student) on(s result.Scenario) (result.Submission, bool) {
	i := slices.IndexFunc(t.work, func(w result.Submission) bool { return w.Scenario == s.File })
	if i < 0 {
		return result.Submission{}, false
	}
	return t.work[i], true
}

// mistakes lists what was proved of the student's programs, each once.
func (t student) mistakes() []result.Mistake {
	var all []result.Mistake
	for _, s := range t.work {
		for _, m := range proved(s.Diagnosis) {
			if !slices.ContainsFunc(all, func(n result.Mistake) bool { return n.ID == m.ID }) {
				all = append(all, m)
			}
		}
	}
	return all
}

func (t student) mistakeIDs() []string {
	var ids []string
	for _, m := range t.mistakes() {
		ids = append(ids, string(m.ID))
	}
	return ids
}

// proved returns the mistakes of a verified diagnosis. Any others are a guess.
func proved(d *result.Diagnosis) []result.Mistake {
	if d == nil || !d.Verified {
		return nil
	}
	return d.Mistakes
}

// tally is how many students made one mistake.
type tally struct {
	ID result.MistakeID
	// Text is what the mistake does, where that is the same for all who made it.
	Text     string
	Students int
}

// commonest counts the class's mistakes, the most frequent first.
func (c class) commonest() []tally {
	counts := map[result.MistakeID]tally{}
	for _, t := range c.students {
		for _, m := range t.mistakes() {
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

// where lists the students of whom something is true.
func (c class) where(is func(student) bool) []student {
	return slices.DeleteFunc(slices.Clone(c.students), func(t student) bool { return !is(t) })
}

// having lists the students with a verdict.
func (c class) having(v result.Verdict) []student {
	return c.where(func(t student) bool { return t.verdict == v })
}

func (t student) isFinal() bool { return t.finalScore() != nil }

func (t student) passed() bool { return t.isFinal() && t.verdict == result.Pass }

// shares lists the final marks, as parts of full marks, in order.
func (c class) shares() []float64 {
	var shares []float64
	for _, t := range c.students {
		if t.isFinal() && t.maxScore > 0 {
			shares = append(shares, *t.score/t.maxScore)
		}
	}
	slices.Sort(shares)
	return shares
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
func names(students []student) string {
	labels := make([]string, len(students))
	for i, t := range students {
		labels[i] = t.label()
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

func scenarioIndex(r *result.Result, file string) int {
	return slices.IndexFunc(r.Scenarios, func(s result.Scenario) bool { return s.File == file })
}

// scenarioOf returns the scenario that a submission was graded on.
func scenarioOf(r *result.Result, s result.Submission) result.Scenario {
	if i := scenarioIndex(r, s.Scenario); i >= 0 {
		return r.Scenarios[i]
	}
	return result.Scenario{File: s.Scenario}
}

// caseOf returns the right answer to an attempt, or an empty case.
func caseOf(s result.Scenario, a result.Attempt) result.Case {
	if i := slices.IndexFunc(s.Cases, func(c result.Case) bool { return c.Name == a.Name }); i >= 0 {
		return s.Cases[i]
	}
	return result.Case{}
}

// forStudent returns all that a student may see of a result. A report for
// students is made from this alone, so that it has nothing to give away.
func forStudent(r *result.Result, t student) *result.Result {
	own := &result.Result{Version: r.Version, Run: r.Run}
	for _, s := range t.work {
		checked := scenarioOf(r, s)
		seen := result.Scenario{File: checked.File, Name: checked.Name}
		s = s.ForStudent()
		for _, a := range s.Cases {
			if c := caseOf(checked, a); !a.Hidden && !c.Hidden {
				seen.Cases = append(seen.Cases, result.Case{Name: c.Name, Status: c.Status, Generation: c.Generation, Stats: c.Stats, Boards: c.Boards})
			}
		}
		own.Scenarios = append(own.Scenarios, seen)
		own.Submissions = append(own.Submissions, s)
	}
	return own
}

// caveats say why a result is not the last word on a class.
func caveats(r *result.Result) []string {
	var all []string
	if r.Run != "" {
		all = append(all, fmt.Sprintf("Only the cases that match --run %s were used.", r.Run))
	}
	if sharded(r) {
		all = append(all, fmt.Sprintf("This is shard %s of the class. Join the shards with lifecheck merge.", shardName(r)))
	}
	return all
}
