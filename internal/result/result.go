// Package result is the record of one run of lifecheck, and its JSON form.
// It reads saved results, joins shards, adds up each student's marks, and says what
// a student may see. Every report is made from it alone. It decides no mark.
//
// Field names are promised: add to them, and never rename or remove one. Rows
// and columns count from 1. Nothing here may hold a temporary path or a time of
// day, so that the same inputs give the same JSON.
package result

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
)

// Version is the version of the JSON form.
const Version = 1

// Result is everything that one run found.
type Result struct {
	Version int `json:"version"`
	// Shard is the part of the class that was graded, or nil for all of it.
	Shard *Shard `json:"shard,omitempty"`
	// Run is the --run expression. Where it is set, only some cases were used.
	Run       string     `json:"run,omitempty"`
	Scenarios []Scenario `json:"scenarios"`
	// Orphans are the golden files that belong to no case, under --strict.
	Orphans []string `json:"orphans,omitempty"`
	// Submissions has an entry for each student and graded scenario, ordered by
	// id and then as Scenarios is.
	Submissions []Submission `json:"submissions"`
	// Skipped names the entries of the class that are nobody's submission.
	Skipped []string `json:"skipped,omitempty"`
	// MarksFiles is set only in a shard, for the merge.
	MarksFiles []MarksFile `json:"marks_files,omitempty"`
	// SameCode has the groups of students whose programs differ only in names, comments and
	// white space. It changes no mark, and is for the instructor alone.
	SameCode [][]string `json:"same_code,omitempty"`
}

// Shard is part Index, from 1, of Count parts.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
	// Class is a digest of the ids of the whole class.
	Class string `json:"class,omitempty"`
}

// String spells the shard as --shard takes it: "2/8".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Scenario is the check of one scenario file.
type Scenario struct {
	File        string `json:"file"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Digest changes with anything in the scenario that can change a grade.
	Digest string   `json:"digest"`
	Notes  []string `json:"notes,omitempty"`
	Rules
	Cases []Case `json:"cases"`
}

// Status says whether a case passed its own checks.
type Status string

// The statuses.
const (
	StatusPass Status = "pass"
	StatusFail Status = "fail"
)

// Case is the check of one case against its expectations and its golden file.
type Case struct {
	Name   string  `json:"name"`
	Status Status  `json:"status"`
	Hidden bool    `json:"hidden"`
	Points float64 `json:"points"`
	// Line is where the case starts in the scenario file.
	Line int `json:"line,omitempty"`
	// Generation is the one at which the run ended.
	Generation int64       `json:"generation"`
	Stats      stat.Values `json:"stats"`
	// Golden is the golden file, where one was compared or written.
	Golden string `json:"golden,omitempty"`
	// Updated says that --update wrote Golden.
	Updated  bool      `json:"updated,omitempty"`
	Failures []Failure `json:"failures,omitempty"`
	// Boards are the engine's boards from generation 0, for a case that failed or
	// was graded. A long run or a large grid has only some of them.
	Boards []Board `json:"boards,omitempty"`
	// States are those of a rule that names them, in the order of the boards' numbers.
	States []State `json:"states,omitempty"`
	// Elementary says that each board is one row, so that a run is drawn as a triangle.
	Elementary bool `json:"elementary,omitempty"`
}

// State is a named state, and the character that draws it.
type State struct {
	Name  string `json:"name"`
	Glyph string `json:"glyph"`
}

// Board is the picture of one generation.
type Board struct {
	Generation int64 `json:"generation"`
	// RLE has a header with the picture's full size, and starts at its top left.
	// The layers of a three-dimensional board stand one below the other.
	RLE string `json:"rle"`
}

// Failure is one check that a case failed.
type Failure struct {
	// File and Line are the place: in the scenario, or in the golden file.
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Message is one line.
	Message string `json:"message"`
	// Detail is plain text for a fixed-width font: two boards side by side, a
	// line diff, or both.
	Detail string `json:"detail,omitempty"`
	// Expected (from the file) and Actual (from the engine) are set where two
	// boards differ.
	Expected *Board `json:"expected,omitempty"`
	Actual   *Board `json:"actual,omitempty"`
}

// Failed reports whether a case failed its checks or a golden file is orphaned.
func (r *Result) Failed() bool {
	for _, s := range r.Scenarios {
		if s.Failed() {
			return true
		}
	}
	return len(r.Orphans) > 0
}

// Failed reports whether a case of the scenario failed its checks.
func (s Scenario) Failed() bool {
	for _, c := range s.Cases {
		if c.Status != StatusPass {
			return true
		}
	}
	return false
}

// FailedCases lists the cases that failed their checks.
func (s Scenario) FailedCases() []Case {
	return slices.DeleteFunc(slices.Clone(s.Cases), func(c Case) bool { return c.Status == StatusPass })
}

// Case returns the check of the named case, which holds its right answer. It is empty if there is no such case.
func (s Scenario) Case(name string) Case {
	if i := slices.IndexFunc(s.Cases, func(c Case) bool { return c.Name == name }); i >= 0 {
		return s.Cases[i]
	}
	return Case{}
}

// ScenarioOf returns the scenario that a submission was graded on.
func (r *Result) ScenarioOf(s Submission) Scenario {
	if i := r.scenarioIndex(s.Scenario); i >= 0 {
		return r.Scenarios[i]
	}
	return Scenario{File: s.Scenario}
}

func (r *Result) scenarioIndex(file string) int {
	return slices.IndexFunc(r.Scenarios, func(s Scenario) bool { return s.File == file })
}

// Sharded reports whether the result holds only part of a class.
func (r *Result) Sharded() bool { return r.Shard != nil && r.Shard.Count > 1 }

// BoardAt returns the board of a generation, or nil.
func BoardAt(boards []Board, generation int64) *Board {
	if i := slices.IndexFunc(boards, func(b Board) bool { return b.Generation == generation }); i >= 0 {
		return &boards[i]
	}
	return nil
}

// FirstWrong finds the first printed board that is not the case's board of that generation.
// It returns its index and the right board, or -1 and nil.
func (c Case) FirstWrong(printed []Board) (int, *Board) {
	for i, b := range printed {
		if right := BoardAt(c.Boards, b.Generation); right != nil && right.RLE != b.RLE {
			return i, right
		}
	}
	return -1, nil
}
