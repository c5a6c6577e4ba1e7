package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// edit replaces a unit's Text[start:end]. No edit changes the number of a line, so a line that a
// compiler or a runtime names in the copy is that line of the student's own file.
type edit struct {
	start, end int
	text       string
}

// Replace puts text in the place of the tokens from first to last.
func (u *Unit) Replace(first, last int, text string) {
	u.Splice(u.Tokens[first].Start, u.Tokens[last].End(), text)
}

// Insert puts text at an offset.
func (u *Unit) Insert(at int, text string) { u.Splice(at, at, text) }

// Splice puts text between two offsets, followed by the line ends that would otherwise be lost.
func (u *Unit) Splice(start, end int, text string) {
	lost := strings.Count(u.Text[start:end], "\n") - strings.Count(text, "\n")
	u.edits = append(u.edits, edit{start, end, text + strings.Repeat("\n", max(lost, 0))})
}

// File returns the copy, with its edits.
func (u *Unit) File() fileset.File {
	data, _ := u.applyEdits()
	return fileset.File{Path: u.Path, Data: data, Executable: u.executable}
}

// Overlaps lists the lines of the edits that File leaves out, because another changes the same text.
func (u *Unit) Overlaps() []int {
	_, lines := u.applyEdits()
	return lines
}

func (u *Unit) applyEdits() (data []byte, overlaps []int) {
	slices.SortStableFunc(u.edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var last edit
	for _, e := range u.edits {
		if e.start >= last.end {
			data = append(append(data, u.Text[last.end:e.start]...), e.text...)
			last = e
		} else if e != last {
			overlaps = append(overlaps, u.Line(e.start))
		}
	}
	return append(data, u.Text[last.end:]...), overlaps
}

// FilesOf returns the units' copies.
func FilesOf(units []*Unit) fileset.Set {
	files := make(fileset.Set, len(units))
	for i, u := range units {
		files[i] = u.File()
	}
	return files
}
