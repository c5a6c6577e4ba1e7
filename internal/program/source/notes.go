package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// maxNotes and maxNote keep what a submission can put into a report small.
const (
	maxNotes = 40
	maxNote  = 400
)

// AddNote appends a note, unless it is there already or there are too many.
func AddNote(notes []string, format string, args ...any) []string {
	note := fmt.Sprintf(format, args...)
	if len(note) > maxNote {
		note = note[:maxNote] + " [cut short]"
	}
	note = strings.ToValidUTF8(note, "\uFFFD")
	if len(notes) >= maxNotes || slices.Contains(notes, note) {
		return notes
	}
	return append(notes, note)
}

// Obstacles lists the reasons to think that marks which a submission loses are not lost by its code.
type Obstacles []execution.Obstacle

// maxObstacles is as many as a person needs in order to know where to look.
const maxObstacles = 8

// Add appends an obstacle, unless it is there already or there are too many.
func (list *Obstacles) Add(kind execution.ObstacleKind, format string, args ...any) {
	o := execution.Obstacle{Kind: kind, Detail: AddNote(nil, format, args...)[0]}
	if len(*list) < maxObstacles && !slices.Contains(*list, o) {
		*list = append(*list, o)
	}
}
