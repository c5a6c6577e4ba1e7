package result

import "fmt"

// Place is a line of a student's own source, as it was handed in.
type Place struct {
	File string `json:"file"`
	// Path is where the file lies on the disk. It is set only where one program is graded by itself.
	Path string `json:"path,omitempty"`
	// Cell counts a notebook's code cells from 1. Line is then counted within that cell.
	Cell int `json:"cell,omitempty"`
	Line int `json:"line"`
	// Source holds the line and a few on either side, so that a report can show it without the submission.
	Source []SourceLine `json:"source,omitempty"`
}

// SourceLine is one numbered line of a student's source.
type SourceLine struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// String gives "Life.java:37", or "life.ipynb, code cell 2, line 5".
func (p Place) String() string {
	if p.Cell > 0 {
		return fmt.Sprintf("%s, code cell %d, line %d", p.File, p.Cell, p.Line)
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Edit is a small change to a line that takes one mistake away. It never reaches a student.
type Edit struct {
	From string `json:"from"`
	To   string `json:"to"`
}
