package result

import "slices"

// What a student may see of a person's marks, and under grading.feedback: marks.

const (
	// Marked stands for any verdict, where students are told their marks alone. No saved result has it.
	Marked Verdict = "marked"
	// heldUntold stands in the same way for any hold of a program.
	heldUntold HoldReason = "to-be-checked"
)

// forStudent leaves out the settled holds, whose texts are for the instructor.
func (m *Marks) forStudent() *Marks {
	if m == nil {
		return nil
	}
	own := *m
	own.Settled = nil
	return &own
}

// marksAlone names what it keeps, so that a new field tells nothing until it is added here.
// The submission must have been through ForStudent.
func (s Submission) marksAlone() Submission {
	told := Submission{
		ID: s.ID, Name: s.Name, Platform: s.Platform, PlatformID: s.PlatformID, Late: s.Late, Scenario: s.Scenario,
		Verdict: Marked, Score: s.Score, MaxScore: s.MaxScore, Marks: s.Marks,
	}
	if s.Mark() == nil {
		told.Verdict, told.Message = s.Verdict, s.Message
	}
	for _, hold := range s.Held {
		if !hold.Reason.OfMarksFile() {
			hold = Hold{Reason: heldUntold, Text: "You need not do anything."}
		}
		if !slices.Contains(told.Held, hold) {
			told.Held = append(told.Held, hold)
		}
	}
	return told
}
