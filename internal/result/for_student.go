package result

import "slices"

// What a student may see. Every report that a student can get is made from these values alone.

// ForStudent returns all that one student may see of the result, so that a report
// made from it has nothing to give away. It has a scenario for each submission.
func (r *Result) ForStudent(t Student) *Result {
	own := &Result{Version: r.Version, Run: r.Run}
	for _, s := range t.Submissions {
		checked := r.ScenarioOf(s)
		seen := Scenario{File: checked.File, Name: checked.Name}
		s = s.ForStudent()
		if checked.Feedback == FeedbackMarks {
			s = s.marksAlone()
		}
		for _, grade := range s.Cases {
			if c := checked.Case(grade.Name); !grade.Hidden && !c.Hidden {
				seen.Cases = append(seen.Cases, Case{
					Name: c.Name, Status: c.Status, Generation: c.Generation, Stats: c.Stats, Boards: c.Boards,
					States: c.States, Elementary: c.Elementary,
				})
			}
		}
		own.Scenarios = append(own.Scenarios, seen)
		own.Submissions = append(own.Submissions, s)
	}
	return own
}

// ForStudent returns the submission as its author may see it. Of a hidden case it has only the
// name, the verdict and the points. It has none of the words that are meant for the instructor,
// such as the text of a hold and the grader's own error.
func (s Submission) ForStudent() Submission {
	switch {
	case s.Verdict == GraderError:
		s.Message = "Please tell your instructor, who can see the cause."
	case s.MessageHidden:
		s.Message = "It could not be built for a hidden case. Your instructor can see the cause."
	}
	holds := s.Held
	s.Held = nil
	for _, hold := range holds {
		told := Hold{Reason: hold.Reason, Text: hold.Reason.Advice()}
		if !slices.Contains(s.Held, told) {
			s.Held = append(s.Held, told)
		}
	}
	isHidden := func(note string) bool { return slices.Contains(s.HiddenNotes, note) }
	s.Notes = slices.DeleteFunc(slices.Clone(s.Notes), isHidden)
	s.HiddenNotes, s.Code = nil, ""

	s.Marks = s.Marks.forStudent()
	s.Cases = slices.Clone(s.Cases)
	allHidden := len(s.Cases) > 0
	for i, a := range s.Cases {
		if a.Hidden {
			s.Cases[i] = CaseGrade{Name: a.Name, Verdict: a.Verdict, Score: a.Score, MaxScore: a.MaxScore, Hidden: true}
		}
		allHidden = allHidden && a.Hidden
	}
	if s.Diagnosis != nil {
		s.Diagnosis = s.Diagnosis.forStudent(allHidden)
		s.Deductions = s.Deductions.forStudent(s.Diagnosis)
	}
	return s
}

func (d Diagnosis) forStudent(allHidden bool) *Diagnosis {
	if allHidden {
		d.Facts, d.Example = nil, nil
	}
	if d.AtHidden {
		// A program could choose the line that it crashes on by what it was given.
		d.At, d.Cause, d.AtHidden = nil, "", false
	}
	slips := d.Slips
	d.Slips = nil
	for _, s := range slips {
		if !s.Hidden {
			d.Slips = append(d.Slips, Slip{At: s.At})
		}
	}
	if allHidden || d.HiddenSettings {
		// The number of boards follows from the number of generations.
		d.Predicted = 0
	}
	d.Mistakes = mistakesForStudent(d.Mistakes, allHidden)
	alternatives := d.Alternatives
	d.Alternatives = nil
	for _, set := range alternatives {
		set = mistakesForStudent(set, allHidden)
		same := func(other []Mistake) bool { return slices.EqualFunc(other, set, readAlike) }
		if !same(d.Mistakes) && !slices.ContainsFunc(d.Alternatives, same) {
			d.Alternatives = append(d.Alternatives, set)
		}
	}
	return &d
}

func readAlike(a, b Mistake) bool { return a.ID == b.ID && a.Text == b.Text }

// kindTopics names the part of a program that each kind of mistake is in.
var kindTopics = map[MistakeKind]string{
	KindNeighbours:  "how it counts neighbours",
	KindRule:        "the rule for birth and survival",
	KindEdges:       "how it treats the edges of the grid",
	KindUpdate:      "how it goes from one generation to the next",
	KindGenerations: "how many generations it runs",
	KindInput:       "how it gets its start",
	KindStats:       "its statistics",
}

// mistakesForStudent leaves only the kind of a hidden mistake, since an id such as
// "rule/born-3-8" says as much as its text. It leaves no edit, which would be the answer.
func mistakesForStudent(mistakes []Mistake, allHidden bool) []Mistake {
	mistakes = slices.Clone(mistakes)
	for i, m := range mistakes {
		mistakes[i].Edit = nil
		sameInAnyCase := m.ID == NotRead || m.ID == HardCoded
		if (m.Hidden || allHidden) && !sameInAnyCase {
			text := "It has a mistake in " + kindTopics[m.Kind] + ". To say more would give away a hidden case."
			mistakes[i] = Mistake{ID: MistakeID(m.Kind), Kind: m.Kind, Text: text, Hidden: true}
		}
	}
	return mistakes
}

// forStudent names by its kind any mistake that the student's diagnosis does not name.
func (d *Deductions) forStudent(told *Diagnosis) *Deductions {
	if d == nil {
		return nil
	}
	named := slices.Concat(told.Mistakes, slices.Concat(told.Alternatives...))
	if !slices.ContainsFunc(named, func(m Mistake) bool { return m.Hidden }) {
		return d
	}
	own := *d
	own.Items = slices.Clone(d.Items)
	for i, item := range own.Items {
		if !slices.ContainsFunc(named, func(m Mistake) bool { return m.ID == item.ID }) {
			own.Items[i].ID = MistakeID(item.ID.Kind())
		}
	}
	return &own
}

// ForStudent returns the check of a case as a student may see it. Of a hidden case that fails
// in the given scenario file, it says only that.
func (c Case) ForStudent(file string) Case {
	if !c.Hidden {
		return c
	}
	told := Case{Name: c.Name, Status: c.Status, Hidden: true, Points: c.Points, Line: c.Line}
	if c.Status != StatusPass {
		const message = "this hidden case fails its checks; the terminal and the html report say how"
		told.Failures = []Failure{{File: file, Line: c.Line, Message: message}}
	}
	return told
}
