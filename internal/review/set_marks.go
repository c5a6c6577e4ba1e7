package review

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// change is new text for one cell. It is made only if the cell still holds From.
type change struct {
	ID     string       `json:"id"`
	Column marks.Column `json:"column"`
	From   string       `json:"from"`
	To     string       `json:"to"`
}

type marksRequest struct {
	Changes []change `json:"changes"`
}

type marksAnswer struct {
	// Rows are the students whose marks may have moved.
	Rows []row `json:"rows"`
	// Undo are the changes that take these back.
	Undo []change `json:"undo"`
}

// setMarks makes all the changes, or none.
func (s *Server) setMarks(ctx context.Context, q marksRequest) (marksAnswer, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	changes := map[string]marks.Cells{}
	made, err := s.marks.update(ctx, func() (map[string]marks.Cells, error) {
		for _, c := range q.Changes {
			if err := s.check(c); err != nil {
				return nil, err
			}
			if changes[c.ID] == nil {
				changes[c.ID] = marks.Cells{}
			}
			changes[c.ID][c.Column] = c.To
		}
		for id, cells := range changes {
			s.recordFiles(id, cells)
		}
		return changes, nil
	})
	if err != nil {
		return marksAnswer{}, err
	}
	saved := marksAnswer{Undo: []change{}}
	for _, e := range made {
		if e.From != e.To {
			saved.Undo = append(saved.Undo, change{e.ID, e.Column, e.To, e.From})
		}
	}
	saved.Rows = s.rows(s.marks.WithPartners(slices.Collect(maps.Keys(changes))...))
	return saved, nil
}

func (s *Server) check(c change) error {
	r := s.marks.Marked(c.ID)
	if len(r.Submissions) == 0 {
		return unknownStudent(c.ID)
	}
	if c.Column == marks.ID || !slices.Contains(marks.Columns(r), c.Column) {
		return fmt.Errorf("%s is not a column that holds marks", message.Quote(string(c.Column)))
	}
	if now := s.marks.Cells(c.ID)[c.Column]; now != c.From && now != c.To {
		return fmt.Errorf("%s: %s %w, and is now %s; type yours again to replace it",
			c.ID, c.Column, errChanged, message.Quote(now))
	}
	return nil
}

func unknownStudent(id string) error {
	return fmt.Errorf("no student has the id %s", message.Quote(id))
}

// recordFiles adds the digest of the files that were looked at. Where there are marks for other files, the
// digest stays until the person says that those marks stand: a new comment must not confirm an old score.
func (s *Server) recordFiles(id string, changed marks.Cells) {
	if _, given := changed[marks.Files]; given {
		return
	}
	cells := s.marks.Cells(id)
	if cells[marks.Files] == "" || !hasDecision(cells) {
		changed[marks.Files] = digestOf(s.marks.Marked(id).Submissions)
	}
}

func hasDecision(cells marks.Cells) bool {
	for column, text := range cells {
		if text != "" && !slices.Contains([]marks.Column{marks.ID, marks.Name, marks.Section, marks.Files}, column) {
			return true
		}
	}
	return false
}
