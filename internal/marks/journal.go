package marks

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
)

// Edit is a change that the review page made to one cell.
type Edit struct {
	ID     string `json:"id"`
	Column Column `json:"column"`
	From   string `json:"from"`
	To     string `json:"to"`
}

// Journal is the review page's edits, oldest first. A spreadsheet saves the whole marks file as it
// was when it was opened, and only the journal can show what that undid. It decides no mark.
type Journal []Edit

// ParseJournal reads an edit from each line. It passes over a line that a crash cut short.
func ParseJournal(data []byte) (j Journal) {
	for line := range bytes.Lines(data) {
		var e Edit
		if json.Unmarshal(line, &e) == nil {
			j = append(j, e)
		}
	}
	return j
}

// Text is the lines to add to the journal's file.
func (j Journal) Text() []byte {
	var text bytes.Buffer
	for _, e := range j {
		// Plain strings can always be encoded.
		_ = json.NewEncoder(&text).Encode(e)
	}
	return text.Bytes()
}

// lost returns the edits that would restore the cells which have gone back to a value that the page
// replaced. Any other new value is a person's later decision.
func (j Journal) lost(r *result.Result, rows map[string]Cells) []Edit {
	type cell struct {
		id     string
		column Column
	}
	latest, wentBack := map[cell]string{}, map[cell]bool{}
	for _, e := range j {
		at := cell{e.ID, e.Column}
		latest[at] = e.To
		wentBack[at] = wentBack[at] || sameValue(e.From, rows[e.ID][e.Column])
	}
	var lost []Edit
	class, columns := newRegister(r.Submissions), Columns(r)
	for at, saved := range latest {
		now := rows[at.id][at.column]
		counts := class.has(at.id) && slices.Contains(columns, at.column)
		if counts && wentBack[at] && !sameValue(now, saved) {
			lost = append(lost, Edit{at.id, at.column, now, saved})
		}
	}
	slices.SortFunc(lost, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Column, b.Column))
	})
	return lost
}

// sameValue allows for a spreadsheet's own way with numbers, which saves "1.50" as "1,5".
func sameValue(a, b string) bool {
	x, aIsNumber := number(a)
	y, bIsNumber := number(b)
	return a == b || aIsNumber && bIsNumber && x == y
}

// Lost returns the edits that would restore what the file has lost of a journal.
func (l *Ledger) Lost(j Journal) []Edit { return j.lost(l.Graded(l.IDs()...), l.cells) }

// WithJournal returns the file, whose Doubts then name the edits that it has lost.
func (f *File) WithJournal(j Journal) *File { return &File{f.name, f.sheet, j} }
