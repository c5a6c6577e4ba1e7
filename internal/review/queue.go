package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// classView is what the page loads once, and again when its window is returned to.
type classView struct {
	Title     string           `json:"title"`
	MarksFile string           `json:"marksFile"`
	Fields    []field          `json:"fields"`
	Formats   []pattern.Format `json:"formats"`
	Downloads []download       `json:"downloads"`
	Students  []row            `json:"students"`
	// Lost would restore the page's edits that another program has saved an older copy over.
	Lost []marks.Edit `json:"lost"`
}

// field is a column of the marks file that the page lets a person fill in.
type field struct {
	Column marks.Column `json:"column"`
	Label  string       `json:"label"`
	Hint   string       `json:"hint"`
	Most   float64      `json:"most,omitempty"`
}

// row is a student in the queue.
type row struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Group is the heading that the student is listed under, and Rank orders the headings.
	Group string `json:"group"`
	Rank  rank   `json:"rank"`
	Final bool   `json:"final"`
	// Mark is the total so far, out of Most. Earned is what the runs earned. Each is nil for a grader's error.
	Mark   *string `json:"mark"`
	Most   string  `json:"most"`
	Earned *string `json:"earned"`
	// Awaits are the columns that the mark is held for.
	Awaits   []marks.Column `json:"awaits"`
	Cells    marks.Cells    `json:"cells"`
	Mistakes []string       `json:"mistakes"`
	// Files is the digest of the files, and Resubmitted says that the marks are for others.
	Files       string `json:"files"`
	Resubmitted bool   `json:"resubmitted"`
	// SameCode numbers the student's group of the same code from 1. It is 0 for a student in none.
	SameCode int `json:"sameCode"`
	// Lot decides the student's share of the class. It depends on the id alone, so late work moves nobody.
	Lot uint32 `json:"lot"`
}

// rank orders the queue: what a person must decide comes first.
type rank int

const (
	rankError rank = iota
	rankResubmitted
	rankHeld
	rankLate
	rankRubric
	rankPartner
	rankFinal
)

func (s *Server) class(r *http.Request) (classView, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	lost, err := s.marks.lost(r.Context())
	if err != nil {
		return classView{}, err
	}
	ids := s.marks.IDs()
	c := result.NewClass(s.marks.Graded(ids...))
	return classView{
		Title: strings.Join(wording.Titles(c.Graded), " + "), MarksFile: filepath.Base(s.marks.path),
		Fields: fieldsOf(c), Formats: pattern.WrittenFormats(), Downloads: downloadsFor(c), Students: s.rows(ids),
		Lost: lost,
	}, nil
}

func fieldsOf(c result.Class) []field {
	fields := []field{{
		marks.Score, "Program", "Replaces the score that the runs earned, and ends its hold.", c.Students[0].MaxScore,
	}}
	columns, countsDays := marks.Columns(c.Result), false
	for _, s := range c.Graded {
		countsDays = countsDays || s.Late != nil
		for _, item := range s.Rubric {
			column := marks.Column(item.Name)
			isListed := slices.ContainsFunc(fields, func(f field) bool { return f.Column == column })
			if !isListed && slices.Contains(columns, column) {
				fields = append(fields, field{column, item.Name, item.Description, item.Points})
			}
		}
	}
	if countsDays {
		fields = append(fields, field{Column: marks.DaysLate, Label: "Days late", Hint: "0 excuses late work."})
	}
	return append(fields,
		field{Column: marks.Adjust, Label: "Adjust", Hint: "Points added or taken off, such as -1."},
		field{Column: marks.SameAs, Label: "Same as", Hint: "The id of the partner whose mark this student shares."},
		field{Column: marks.Comment, Label: "Comment", Hint: "The student reads this. ↓ chooses an earlier one."})
}

func (s *Server) rows(ids []string) []row {
	rows := make([]row, 0, len(ids))
	for _, t := range result.NewClass(s.marks.Marked(ids...)).Students {
		r := newRow(t, s.marks.Cells(t.ID))
		r.SameCode = s.groupOf[t.ID]
		rows = append(rows, r)
	}
	return rows
}

func newRow(t result.Student, cells marks.Cells) row {
	lot := sha256.Sum256([]byte(t.ID))
	r := row{
		ID: t.ID, Name: message.Printable(t.Name), Group: "Final", Rank: rankFinal, Final: t.Final(),
		Mark: numberText(t.Score), Most: wording.Number(t.MaxScore), Earned: numberText(earned(t)),
		Awaits: []marks.Column{}, Cells: cells, Mistakes: append([]string{}, t.MistakeIDs()...),
		Files: digestOf(t.Submissions), Lot: binary.BigEndian.Uint32(lot[:]),
	}
	if cells == nil {
		r.Cells = marks.Cells{}
	}
	if t.Score == nil {
		r.wait(rankError, "No grade: the grader failed", marks.Score)
	}
	for _, reason := range result.HoldReasons(t.Submissions...) {
		switch result.HoldReason(reason) {
		case result.HeldFilesChanged:
			r.Resubmitted = hasDecision(cells)
			r.wait(rankResubmitted, "Held: new files")
		case result.HeldLate:
			r.wait(rankLate, "Held: days late", marks.DaysLate)
		case result.HeldRubric:
			r.wait(rankRubric, "Rubric to mark", emptyItems(t)...)
		case result.HeldPartner:
			r.wait(rankPartner, "Waiting for a partner")
		default:
			r.wait(rankHeld, "Held: "+strings.ReplaceAll(reason, "-", " "), marks.Score)
		}
	}
	return r
}

// wait lists the student under the most pressing thing that their mark waits for.
func (r *row) wait(rank rank, group string, columns ...marks.Column) {
	if rank < r.Rank {
		r.Rank, r.Group = rank, group
	}
	r.Awaits = append(r.Awaits, columns...)
}

func emptyItems(t result.Student) []marks.Column {
	var columns []marks.Column
	for _, s := range t.Submissions {
		if s.Marks == nil {
			continue
		}
		for _, item := range s.Marks.Rubric {
			if item.Score == nil {
				columns = append(columns, marks.Column(item.Name))
			}
		}
	}
	return columns
}

// earned adds up the programs' own scores.
func earned(t result.Student) *float64 {
	var total float64
	for _, s := range t.Submissions {
		if s.Score == nil {
			return nil
		}
		total += *s.Score
	}
	return new(result.Round(total))
}

func numberText(x *float64) *string {
	if x == nil {
		return nil
	}
	return new(wording.Number(*x))
}

func digestOf(work []result.Submission) (digest string) {
	for _, s := range work {
		digest = cmp.Or(digest, s.Files)
	}
	return digest
}
