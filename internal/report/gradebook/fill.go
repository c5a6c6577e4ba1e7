package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

var (
	// unmarked is what a platform puts in a cell that waits for a mark. Other words, such as "EX", are a decision.
	unmarked = lazy.Regexp(`(?i)^(-?$|needs (grading|marking)|in progress)`)
	// locked is "No" in the commonest languages. Moodle itself skips a locked row in any other.
	locked = lazy.Regexp(`(?i)^(no|non|nein|nee|nej|nei|nie|não|ne|ei|нет|いいえ|否)$`)
)

// filling is the filling in of one column.
type filling struct {
	*Export
	assignment  assignment
	outOf       float64
	decimalMark string

	edits  []spreadsheet.Edit
	marked int
	// These name students, for the notes.
	unmatched, ambiguous, absent, kept, replaced, commented, shortened []string
}

func (f *filling) fill(marks []Mark) error {
	register := newRegister(f.Export, marks)
	matches := make([]match, len(marks))
	claims, mentioned := map[int]int{}, map[int]bool{}
	for i, m := range marks {
		matches[i] = register.find(m.Student)
		for _, row := range matches[i].rows {
			mentioned[row] = true
			if !matches[i].ambiguous {
				claims[row]++
			}
		}
	}
	for i, m := range marks {
		rows := matches[i].rows
		switch {
		case len(rows) == 0 && m.Score == nil && f.homeMade:
		case len(rows) == 0:
			f.unmatched = append(f.unmatched, m.spelled())
		case matches[i].ambiguous || slices.ContainsFunc(rows, func(row int) bool { return claims[row] > 1 }):
			f.ambiguous = append(f.ambiguous, m.spelled()+" at "+f.lines(rows))
		case m.Score != nil && m.MaxScore > 0:
			for _, row := range rows {
				f.enter(row, m)
			}
			if matches[i].lostZeros {
				f.shortened = append(f.shortened, m.label())
			}
		}
	}
	for i, r := range f.Rows {
		if !mentioned[i] {
			f.absent = append(f.absent, f.label(r))
		}
	}
	if len(mentioned) == 0 && !f.homeMade {
		return fmt.Errorf("it has none of these students, and was left as it was: %s; "+
			"take the export and the submissions from the same assignment: %s", list(f.unmatched), Hint(f.platform))
	}
	return nil
}

func (m Mark) spelled() string {
	score := "-"
	if m.Score != nil {
		score = wording.Number(*m.Score)
	}
	return fmt.Sprintf("%s %s/%s", m.label(), score, wording.Number(m.MaxScore))
}

func (f *filling) lines(rows []int) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = "line " + strconv.Itoa(f.Rows[row].Line)
	}
	return strings.Join(lines, " and ")
}

// enter puts a final mark and its comment in a row.
func (f *filling) enter(row int, m Mark) {
	r := f.Rows[row]
	old := r.Cell(f.assignment.mark)
	before, hadMark := spreadsheet.Number(old)
	if locked().MatchString(r.Cell(f.changeable)) {
		f.kept = append(f.kept, f.label(r)+" is locked")
		return
	}
	if !hadMark && !unmarked().MatchString(old) {
		f.kept = append(f.kept, f.label(r)+" has "+old)
		return
	}
	f.marked++
	mark := result.Round(*m.Score / m.MaxScore * cmp.Or(f.outOf, m.MaxScore))
	if !hadMark || before != mark {
		f.edits = append(f.edits, spreadsheet.Edit{Row: row, Column: f.assignment.mark, Text: f.spell(mark)})
	}
	if hadMark && before != mark {
		f.replaced = append(f.replaced, f.label(r)+" had "+old)
	}

	comment := r.Cell(f.assignment.comment)
	switch {
	case f.assignment.comment == none, comment == "" && m.Comment == "":
	case comment == "" || isOurs(comment):
		edit := spreadsheet.Edit{Row: row, Column: f.assignment.comment, Text: commentCell(m.Comment)}
		f.edits = append(f.edits, edit)
	case m.Comment != "":
		f.commented = append(f.commented, f.label(r))
	}
}

func (f *filling) spell(mark float64) string {
	text := strconv.FormatFloat(mark, 'f', 2, 64)
	if f.homeMade {
		text = wording.Number(mark)
	}
	return strings.Replace(text, ".", f.decimalMark, 1)
}

func (f *filling) notes(w Work) []string {
	var notes []string
	say := func(lead string, students []string) {
		if len(students) > 0 {
			notes = append(notes, lead+": "+list(students))
		}
	}
	if f.homeMade {
		say("Canvas will go by login or by exact name for those who have no Canvas id", strangers(w.Marks))
	} else {
		count := message.Count(f.marked, "mark", "marks")
		notes = append(notes, fmt.Sprintf("filled in %s under %q", count, f.assignment.name))
	}
	if i := slices.IndexFunc(w.Marks, func(m Mark) bool { return m.MaxScore != f.outOf }); i >= 0 && f.outOf > 0 {
		notes = append(notes, fmt.Sprintf("marks out of %s were scaled to the export's maximum of %s",
			wording.Number(w.Marks[i].MaxScore), wording.Number(f.outOf)))
	}
	say("these matched no row, and their marks you must enter yourself", f.unmatched)
	say("these fit several students' rows, or share a row, and their marks you must enter yourself", f.ambiguous)
	absent := "these handed in nothing"
	switch {
	case len(f.unmatched) > 0:
		absent += ", unless they are among those who matched no row"
	case f.platform == result.Canvas:
		absent += " in their own name"
	}
	say(absent, f.absent)
	say("these cells were left as they were", f.kept)
	say("earlier grades were replaced", f.replaced)
	say("a person's comment was kept for", f.commented)
	say("a spreadsheet dropped the leading zeros of these ids; put them back before you import", f.shortened)
	return notes
}

// list names everybody, since each may need something done by hand.
func list(students []string) string { return strings.Join(students, ", ") }
