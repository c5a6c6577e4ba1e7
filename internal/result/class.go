package result

import (
	"cmp"
	"fmt"
	"slices"
)

// Class is a result arranged by student.
type Class struct {
	*Result
	Students []Student
	// Graded are the scenarios on which anybody was graded.
	Graded []Scenario
}

// Student is all of one person's submissions, with their total.
type Student struct {
	// Name is ID where the student has no other.
	ID, Name    string
	Platform    Platform
	Late        bool
	Submissions []Submission
	// Verdict is the worst of the submissions' verdicts.
	Verdict Verdict
	// Score includes a person's marks. It is nil if any submission has no grade, since a smaller total
	// would be a wrong one. It may be provisional, so gradebooks and averages take FinalScore.
	Score    *float64
	MaxScore float64
}

// NewClass adds up each student's submissions. The students keep the order of the result.
func NewClass(r *Result) Class {
	c := Class{Result: r}
	place := map[string]int{}
	graded := map[string]bool{}
	for _, s := range r.Submissions {
		if _, known := place[s.ID]; !known {
			place[s.ID] = len(c.Students)
			c.Students = append(c.Students, Student{
				ID: s.ID, Name: cmp.Or(s.Name, s.ID), Platform: s.Platform, Verdict: Pass, Score: new(0.0),
			})
		}
		c.Students[place[s.ID]].add(s)
		graded[s.Scenario] = true
	}
	for _, s := range r.Scenarios {
		if graded[s.File] {
			c.Graded = append(c.Graded, s)
		}
	}
	return c
}

func (t *Student) add(s Submission) {
	t.Submissions = append(t.Submissions, s)
	t.Late = t.Late || s.Late
	t.Verdict = Worse(t.Verdict, s.Verdict)
	t.MaxScore = Round(t.MaxScore + s.MaxMark())
	if t.Score == nil || s.Mark() == nil {
		t.Score = nil
		return
	}
	t.Score = new(Round(*t.Score + *s.Mark()))
}

// Parts lists the scenarios that make up the total. It is empty if the total is of only one.
func (c Class) Parts() []Scenario {
	if len(c.Graded) < 2 {
		return nil
	}
	return c.Graded
}

// Only returns the class as it did on one scenario.
func (c Class) Only(scenario Scenario) Class {
	part := *c.Result
	onAnother := func(s Submission) bool { return s.Scenario != scenario.File }
	part.Submissions = slices.DeleteFunc(slices.Clone(c.Submissions), onAnother)
	return NewClass(&part)
}

// Where lists the students of whom something is true.
func (c Class) Where(is func(Student) bool) []Student {
	return slices.DeleteFunc(slices.Clone(c.Students), func(t Student) bool { return !is(t) })
}

// Having lists the students with a verdict.
func (c Class) Having(v Verdict) []Student {
	return c.Where(func(t Student) bool { return t.Verdict == v })
}

// Shares lists the final marks as parts of full marks, lowest first.
func (c Class) Shares() []float64 {
	var shares []float64
	for _, t := range c.Students {
		if t.Final() && t.MaxScore > 0 {
			shares = append(shares, *t.Score/t.MaxScore)
		}
	}
	slices.Sort(shares)
	return shares
}

// Label tells a student from a namesake: "Jane Doe (102)".
func (t Student) Label() string {
	if t.Name == t.ID {
		return t.Name
	}
	return fmt.Sprintf("%s (%s)", t.Name, t.ID)
}

// On returns the student's submission to a scenario.
func (t Student) On(scenario Scenario) (Submission, bool) {
	i := slices.IndexFunc(t.Submissions, func(s Submission) bool { return s.Scenario == scenario.File })
	if i < 0 {
		return Submission{}, false
	}
	return t.Submissions[i], true
}

// Held reports whether any of the student's marks waits for a person.
func (t Student) Held() bool { return len(HoldReasons(t.Submissions...)) > 0 }

// FinalScore returns the mark for a gradebook, or nil where there is none yet.
func (t Student) FinalScore() *float64 {
	if t.Held() {
		return nil
	}
	return t.Score
}

// Final reports whether the student's total may go into a gradebook.
func (t Student) Final() bool { return t.FinalScore() != nil }

// Ungraded reports whether the grader failed on the student, and nobody has given a score instead.
func (t Student) Ungraded() bool { return t.Score == nil }

// Passed reports whether the student passed everything, with a final mark.
func (t Student) Passed() bool { return t.Final() && t.Verdict == Pass }

// Mistakes lists what was proved of the student's programs, each mistake once.
func (t Student) Mistakes() []Mistake {
	var all []Mistake
	for _, s := range t.Submissions {
		for _, m := range s.Diagnosis.Proved() {
			if !slices.ContainsFunc(all, func(listed Mistake) bool { return listed.ID == m.ID }) {
				all = append(all, m)
			}
		}
	}
	return all
}

// MistakeIDs lists the ids of Mistakes.
func (t Student) MistakeIDs() []string {
	var ids []string
	for _, m := range t.Mistakes() {
		ids = append(ids, string(m.ID))
	}
	return ids
}
