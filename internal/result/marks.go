package result

// Rules are what a scenario says of a person's marks and of feedback. A result keeps them, so
// that a marks file can be applied to it without the scenario.
type Rules struct {
	Rubric []RubricItem `json:"rubric,omitempty"`
	Late   *LateRule    `json:"late,omitempty"`
	// Feedback is empty for the default, FeedbackMistakes.
	Feedback Feedback `json:"feedback,omitempty"`
}

// RubricItem is something that a person marks. Its Name is its column in the marks file.
type RubricItem struct {
	Name        string  `json:"name"`
	Points      float64 `json:"points"`
	Description string  `json:"description,omitempty"`
}

// LateRule is the share of a mark that late work loses.
type LateRule struct {
	PerDay float64 `json:"per_day"`
	AtMost float64 `json:"at_most"`
}

// Feedback says how much students are told.
type Feedback string

// The choices of grading.feedback, from least to most.
const (
	FeedbackMarks    Feedback = "marks"
	FeedbackMistakes Feedback = "mistakes"
	FeedbackLines    Feedback = "lines"
)

// Marks is the sum that leads from a program's mark to the final one: Program, plus Rubric, less
// LatePoints, plus Adjust. Where an assignment has several scenarios, each submission has its part.
type Marks struct {
	// Score is the final mark, unless the submission is held. It is nil where Program is.
	Score    *float64 `json:"score"`
	MaxScore float64  `json:"max_score"`
	// Program is the submission's own score, unless ByHand or SameAs is set.
	Program *float64 `json:"program"`
	// ByHand says that a person set Program.
	ByHand bool          `json:"by_hand,omitempty"`
	Rubric []RubricScore `json:"rubric,omitempty"`
	// DaysLate costs the share LateShare of the program's and the rubric's points, which is LatePoints.
	DaysLate   float64 `json:"days_late,omitempty"`
	LateShare  float64 `json:"late_share,omitempty"`
	LatePoints float64 `json:"late_points,omitempty"`
	// Adjust is as much of the adjustment as keeps Score between 0 and MaxScore.
	Adjust float64 `json:"adjust,omitempty"`
	// SameAs is the id of the partner whose mark this is.
	SameAs string `json:"same_as,omitempty"`
	// Comment is a person's text for the student. It may have several lines.
	Comment string `json:"comment,omitempty"`
	// Settled are the program's holds that a person has ended.
	Settled []Hold `json:"settled,omitempty"`
	// Absent says that nothing was handed in, and that only the marks file knows the student.
	Absent bool `json:"absent,omitempty"`
}

// MarksFile is a marks file that was applied to a shard.
type MarksFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Scenarios are those that it is for, by their places in the result, from 0.
	Scenarios []int `json:"scenarios"`
}

// RubricScore is what a student earns on one item.
type RubricScore struct {
	RubricItem
	// Score is nil until a person gives it.
	Score *float64 `json:"score"`
}

// Mark is what reports give: the score with a person's marks, where there are any.
func (s Submission) Mark() *float64 {
	if s.Marks != nil {
		return s.Marks.Score
	}
	return s.Score
}

// MaxMark is what Mark is out of.
func (s Submission) MaxMark() float64 {
	if s.Marks != nil {
		return s.Marks.MaxScore
	}
	return s.MaxScore
}

// The reasons for a hold that come from the marks file, and not from the program.
const (
	HeldRubric       HoldReason = "rubric"
	HeldLate         HoldReason = "late"
	HeldFilesChanged HoldReason = "files-changed"
	HeldPartner      HoldReason = "partner"
)

var marksAdvice = map[HoldReason]string{
	HeldRubric:       "Part of your work is marked by hand, and has not been yet. You need not do anything.",
	HeldLate:         "Your work was late, and the days have not been counted yet. You need not do anything.",
	HeldFilesChanged: "Your files have changed since they were marked by hand. You need not do anything.",
	HeldPartner:      "You share your partner's mark, which is not final yet. You need not do anything.",
}

// OfMarksFile reports whether the hold comes from the marks file, and not from the program.
func (r HoldReason) OfMarksFile() bool { return marksAdvice[r] != "" }
