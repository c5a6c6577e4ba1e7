package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// fault is a line of the student's that is proved to be the cause of something.
type fault struct {
	File string `json:"file"`
	// Line is 0 in a notebook, whose lines are counted within their cell. Place then says where.
	Line  int    `json:"line"`
	Place string `json:"place"`
	Text  string `json:"text"`
}

func faultsOf(work []result.Submission) []fault {
	faults := []fault{}
	add := func(at *result.Place, text string, edit *result.Edit) {
		if at == nil {
			return
		}
		if edit != nil {
			text += fmt.Sprintf(" The mistake goes when “%s” becomes “%s”.", edit.From, edit.To)
		}
		f := fault{File: at.File, Place: message.Printable(at.String()), Text: message.Printable(text)}
		if at.Cell == 0 {
			f.Line = at.Line
		}
		if !slices.Contains(faults, f) {
			faults = append(faults, f)
		}
	}
	for _, s := range work {
		for _, f := range s.Diagnosis.Faults() {
			add(f.At, cmp.Or(f.Cause, "It goes wrong here."), f.Edit)
		}
		for _, m := range s.Diagnosis.Proved() {
			add(m.At, m.Text, m.Edit)
		}
	}
	return faults
}

func lacksLine(s result.Submission) bool {
	if s.Diagnosis != nil && len(s.Diagnosis.Slips) > 0 {
		return false
	}
	if len(s.Diagnosis.Proved()) == 0 {
		return grade.MayHaveLines(s.Verdict)
	}
	return slices.ContainsFunc(s.Diagnosis.Proved(), func(m result.Mistake) bool { return m.At == nil })
}

type locateRequest struct {
	ID string `json:"id"`
}

// locate searches for the line of each of a student's mistakes. What it finds is for the
// page alone, so that the downloads stay those of a plain regrade.
func (s *Server) locate(ctx context.Context, q locateRequest) ([]fault, error) {
	if _, err := s.handedIn(q.ID); err != nil {
		return nil, err
	}
	work := s.work(q.ID)
	for i, graded := range work {
		var err error
		if work[i], err = s.desk.FindLines(ctx, q.ID, s.scenario(graded.Scenario)); err != nil {
			return nil, err
		}
		if work[i].Verdict == result.GraderError {
			return nil, fmt.Errorf("the search failed: %s", work[i].Message)
		}
	}
	faults := faultsOf(work)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.located[q.ID] = faults
	return faults, nil
}
