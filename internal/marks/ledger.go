package marks

import (
	"bytes"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// Ledger is a marks file and a result, arranged by student, for a caller that changes one mark after
// another. A change reads and applies the rows of that student and their partners, and no others.
// It is not safe for concurrent use.
type Ledger struct {
	name string
	// frame is the result without its submissions.
	frame result.Result
	// graded has the submissions as the programs left them, and marked has them with the file applied.
	graded, marked map[string][]result.Submission
	cells          map[string]Cells
	// partners links those who share a mark, both ways.
	partners map[string][]string

	// head and rows are the text of the file. rowOf has each student's place in rows.
	head  []byte
	rows  [][]byte
	rowOf map[string]int
}

// NewLedger applies a marks file to a result, whose scenarios are one assignment.
func NewLedger(r *result.Result, name string, data []byte) (*Ledger, error) {
	f, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	graded := withoutMarks(r, nil)
	marked, err := Apply(graded, f)
	if err != nil {
		return nil, err
	}
	l := &Ledger{
		name: name, frame: *graded, graded: byStudent(graded), marked: byStudent(marked),
		cells: f.Rows(graded), partners: map[string][]string{}, rowOf: f.rowsByID(graded),
	}
	l.frame.Submissions = nil
	l.head, l.rows = f.pieces()
	section := f.column(Section)
	for id, row := range l.rowOf {
		l.cells[id][Section] = spreadsheet.FromText(f.sheet.Rows[row].Cell(section))
	}
	for id, work := range l.marked {
		if m := work[0].Marks; m != nil && m.SameAs != "" {
			l.partners[id] = append(l.partners[id], m.SameAs)
			l.partners[m.SameAs] = append(l.partners[m.SameAs], id)
		}
	}
	return l, nil
}

// Section is a column that changes no mark. A ledger reads it, so that a class can be divided by it.
const Section Column = "section"

func byStudent(r *result.Result) map[string][]result.Submission {
	work := map[string][]result.Submission{}
	for _, s := range r.Submissions {
		work[s.ID] = append(work[s.ID], s)
	}
	return work
}

// pieces cuts the file, as Set would write it, before each row. Every piece ends its last line.
func (f *File) pieces() (head []byte, rows [][]byte) {
	lines := slices.Collect(bytes.Lines(f.sheet.Edited(nil)))
	if last := len(lines) - 1; !bytes.HasSuffix(lines[last], []byte("\n")) {
		ending := "\n"
		if bytes.HasSuffix(lines[0], []byte("\r\n")) {
			ending = "\r\n"
		}
		lines[last] = append(lines[last], ending...)
	}
	rows = make([][]byte, len(f.sheet.Rows))
	for i, row := range slices.Backward(f.sheet.Rows) {
		rows[i], lines = bytes.Join(lines[row.Line-1:], nil), lines[:row.Line-1]
	}
	return bytes.Join(lines, nil), rows
}

// IDs lists the students, those whom only the file knows included.
func (l *Ledger) IDs() []string { return slices.Sorted(maps.Keys(l.marked)) }

// Cells returns a student's row, which the caller must not change. It is nil if there is none.
func (l *Ledger) Cells(id string) Cells { return l.cells[id] }

// Marked returns the result for some of the students, with the file applied.
func (l *Ledger) Marked(ids ...string) *result.Result { return l.resultOf(l.marked, ids) }

// Graded returns the result for some of the students, as their programs left it.
func (l *Ledger) Graded(ids ...string) *result.Result { return l.resultOf(l.graded, ids) }

func (l *Ledger) resultOf(work map[string][]result.Submission, ids []string) *result.Result {
	r := l.frame
	for _, id := range ids {
		r.Submissions = append(r.Submissions, work[id]...)
	}
	return &r
}

// WithPartners returns the students, and all whose marks are tied to theirs.
func (l *Ledger) WithPartners(ids ...string) []string {
	found := map[string]bool{}
	for queue := slices.Clone(ids); len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; !found[id] {
			found[id] = true
			queue = append(queue, l.partners[id]...)
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// Regraded takes a new grade in place of a student's old one on the same scenario.
func (l *Ledger) Regraded(s result.Submission) error {
	for i, old := range l.graded[s.ID] {
		if old.Scenario == s.Scenario {
			l.graded[s.ID][i] = s
		}
	}
	return l.Set(map[string]Cells{s.ID: nil})
}

// Set changes cells, as File.Set does. If the new file would have a fault, nothing changes.
func (l *Ledger) Set(changes map[string]Cells) error {
	if l.setFew(changes) {
		return nil
	}
	all := l.Graded(l.IDs()...)
	f, err := Parse(l.name, l.AppendText(nil))
	if err != nil {
		return err
	}
	data, err := f.Set(all, changes)
	if err != nil {
		return err
	}
	changed, err := NewLedger(all, l.name, data)
	if err == nil {
		*l = *changed
	}
	return err
}

// setFew makes a change in a ledger of only the students whom it can affect. It reports false, and changes
// nothing, where that takes the whole file: for a new partner, a new column, or the line of a fault.
func (l *Ledger) setFew(changes map[string]Cells) bool {
	for _, cells := range changes {
		if _, changesPartner := cells[SameAs]; changesPartner {
			return false
		}
	}
	ids := l.WithPartners(slices.Collect(maps.Keys(changes))...)
	graded, text := l.Graded(ids...), slices.Clone(l.head)
	for _, id := range ids {
		if row, listed := l.rowOf[id]; listed {
			text = append(text, l.rows[row]...)
		}
	}
	f, err := Parse(l.name, text)
	if err != nil || len(graded.Submissions) == 0 {
		return false
	}
	data, err := f.Set(graded, changes)
	if err != nil {
		return false
	}
	few, err := NewLedger(graded, l.name, data)
	if err != nil || !bytes.Equal(few.head, l.head) {
		return false
	}
	for _, id := range ids {
		l.marked[id], l.cells[id] = few.marked[id], few.cells[id]
		row, listed := few.rowOf[id]
		if !listed {
			continue
		}
		if _, wasListed := l.rowOf[id]; !wasListed {
			l.rowOf[id], l.rows = len(l.rows), append(l.rows, nil)
		}
		l.rows[l.rowOf[id]] = few.rows[row]
	}
	return true
}

// AppendText adds the text of the file to a buffer.
func (l *Ledger) AppendText(buffer []byte) []byte {
	buffer = append(buffer, l.head...)
	for _, row := range l.rows {
		buffer = append(buffer, row...)
	}
	return buffer
}
