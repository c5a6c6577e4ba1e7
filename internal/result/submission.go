package result

import (
	"math"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
)

// Verdict says how a program did on a case.
type Verdict string

// The verdicts, worst first.
const (
	GraderError  Verdict = "grader-error"
	NoEntryPoint Verdict = "no-entry-point"
	BuildFailed  Verdict = "build-failed"
	NeedsDisplay Verdict = "needs-display"
	MemoryLimit  Verdict = "memory-limit"
	OutputLimit  Verdict = "output-limit"
	Timeout      Verdict = "timeout"
	Crashed      Verdict = "crashed"
	InputNotRead Verdict = "input-not-read"
	NoBoard      Verdict = "no-board"
	WrongBoard   Verdict = "wrong-board"
	WrongStats   Verdict = "wrong-stats"
	WrongLayout  Verdict = "wrong-layout"
	Incomplete   Verdict = "incomplete"
	Pass         Verdict = "pass"
)

// Verdicts lists every verdict, worst first.
func Verdicts() []Verdict {
	return []Verdict{
		GraderError, NoEntryPoint, BuildFailed, NeedsDisplay, MemoryLimit, OutputLimit, Timeout, Crashed,
		InputNotRead, NoBoard, WrongBoard, WrongStats, WrongLayout, Incomplete, Pass,
	}
}

// Worse returns the worse of two verdicts.
func Worse(a, b Verdict) Verdict {
	if order := Verdicts(); slices.Index(order, b) < slices.Index(order, a) {
		return b
	}
	return a
}

// Round rounds a score to the two decimals that results hold.
func Round(score float64) float64 { return math.Round(score*100+1e-9) / 100 }

// Submission is one student's grade on one scenario.
//
// A student sees what ForStudent leaves. So whatever tells of a hidden case more than its
// name, verdict and points must be in Cases or Held, or be marked as hidden.
type Submission struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Platform is where the work was downloaded from. IDOnPlatform is then that platform's id.
	Platform Platform `json:"platform,omitempty"`
	// PlatformID is set where two students of the class have one id, so that ID had to differ from it.
	PlatformID string `json:"platform_id,omitempty"`
	// Email is set where the download gives one.
	Email string `json:"email,omitempty"`
	Late  bool   `json:"late,omitempty"`
	// Files is a digest of what was handed in, for the marks file.
	Files string `json:"files,omitempty"`
	// Scenario is the File of the scenario.
	Scenario string  `json:"scenario"`
	Verdict  Verdict `json:"verdict"`
	// Score is nil for GraderError, and only then.
	Score    *float64 `json:"score"`
	MaxScore float64  `json:"max_score"`
	// Held says why Verdict and Score are provisional. It is empty for a final mark.
	Held     []Hold `json:"held,omitempty"`
	Sandbox  string `json:"sandbox"`
	Language string `json:"language,omitempty"`
	// Code is a digest of the program that leaves out names, comments and white space.
	Code string `json:"code,omitempty"`
	// Notes say what lifecheck did to make the submission run.
	Notes []string `json:"notes"`
	// HiddenNotes are those of Notes that only hidden cases gave rise to.
	HiddenNotes []string `json:"hidden_notes,omitempty"`
	// Message says why nothing could be run: the compiler's words, or the
	// grader's error.
	Message string `json:"message,omitempty"`
	// MessageHidden says that Message is about a hidden case's own way to build.
	MessageHidden bool        `json:"message_hidden,omitempty"`
	Cases         []CaseGrade `json:"cases"`
	Diagnosis     *Diagnosis  `json:"diagnosis,omitempty"`
	// Deductions is set where Score comes from grading.deductions and not from
	// the sum of the cases.
	Deductions *Deductions `json:"deductions,omitempty"`
	// Marks is set where a rubric, lateness or a person has a say in the mark. Score stays the program's.
	Marks *Marks `json:"marks,omitempty"`
}

// Platform is a course platform that a class was downloaded from.
type Platform string

// The platforms whose downloads are recognised.
const (
	// Canvas's id is the user id, or an anonymous one. A group's work has one member's id and the group's name.
	Canvas Platform = "canvas"
	// Moodle's id is a participant's or a group's. The two can be equal, and only the name tells them apart.
	// The default group has its name for an id.
	Moodle Platform = "moodle"
	// Blackboard's id is the user name.
	Blackboard Platform = "blackboard"
	// Brightspace's id is in no gradebook. The name may have the user name before it: "jdoe Jane Doe".
	Brightspace Platform = "brightspace"
	// Gradescope's id is the student id, or else the e-mail address. Each member of a group has a submission.
	Gradescope Platform = "gradescope"
)

// IDOnPlatform is the id by which Platform knows the student.
func (s Submission) IDOnPlatform() string {
	if s.PlatformID != "" {
		return s.PlatformID
	}
	return s.ID
}

// CaseGrade is how a program did on one case.
type CaseGrade struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	// Score is nil for GraderError, and only then.
	Score    *float64 `json:"score"`
	MaxScore float64  `json:"max_score"`
	Hidden   bool     `json:"hidden"`
	// Calls is set where functions are graded, and they could be built.
	Calls []CallGrade `json:"calls,omitempty"`

	// The rest is set only for a case that did not pass.

	// Parts explain a score that is neither nothing nor full marks.
	Parts []Part `json:"parts,omitempty"`
	// Messages say what is wrong, a sentence each.
	Messages []string `json:"messages,omitempty"`
	// Boards are those that the program printed, each under the generation that
	// it stands for. The right ones are in the scenario's Case.
	Boards []Board `json:"boards,omitempty"`
	// Expected replaces the Case's boards where the program chose its own start.
	Expected []Board `json:"expected,omitempty"`
	// Stats are the statistics that the program printed.
	Stats stat.Values `json:"stats,omitempty"`
	// Output (the graded text) and Stderr are excerpts, in valid UTF-8, that may
	// hold control characters.
	Output string `json:"output,omitempty"`
	Stderr string `json:"stderr,omitempty"`
}

// Part is what a case earned under one of grading.weights.
type Part struct {
	Name     PartName `json:"name"`
	Score    float64  `json:"score"`
	MaxScore float64  `json:"max_score"`
}

// PartName is a key of grading.weights.
type PartName string

// The parts of a case.
const (
	PartBoard  PartName = "board"
	PartStats  PartName = "stats"
	PartLayout PartName = "layout"
	PartExtras PartName = "extras"
)

// CallGrade is how one call did on one case.
type CallGrade struct {
	Name     string  `json:"name"`
	Verdict  Verdict `json:"verdict"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
}

// Deductions shows the sum behind a score: Fixed less each item's Points.
type Deductions struct {
	// Cases is what the cases alone earn.
	Cases float64 `json:"cases"`
	// Fixed is what the program would earn with its mistakes fixed.
	Fixed float64     `json:"mended"`
	Items []Deduction `json:"items"`
}

// Deduction is the price of one mistake.
type Deduction struct {
	ID     MistakeID `json:"id"`
	Share  float64   `json:"share"`
	Points float64   `json:"points"`
}

// Against returns a case with the boards that this grade was judged against.
func (g CaseGrade) Against(c Case) Case {
	if g.Expected != nil {
		c.Boards = g.Expected
	}
	return c
}
