package review

import (
	"html/template"
	"slices"

	"github.com/lifecheck/lifecheck/internal/report/html"
	"github.com/lifecheck/lifecheck/internal/result"
)

// studentView is all that the page shows of a student at first.
type studentView struct {
	ID      string  `json:"id"`
	Row     row     `json:"row"`
	Account account `json:"account"`
	// Files are the paths of what was handed in, in the order of reading. Sources are the code among them.
	Files   []string `json:"files"`
	Sources []string `json:"sources"`
	// NoFiles says why there are none.
	NoFiles string  `json:"noFiles"`
	Faults  []fault `json:"faults"`
	// CanLocate says that a mistake has no line yet, and that one may be found.
	CanLocate bool `json:"canLocate"`
	// SameCode are the others whose code is the same.
	SameCode []string   `json:"sameCode"`
	Settings []settings `json:"settings"`
}

// account is why a student has their mark, as the reports show it.
type account struct {
	HTML   template.HTML `json:"html"`
	Boards []string      `json:"boards"`
}

func (s *Server) student(id string) (studentView, error) {
	v := studentView{ID: id, SameCode: []string{}}
	r, err := s.fillIn(&v)
	if err != nil {
		return v, err
	}
	if v.Account, err = accountOf(r); err != nil {
		return v, err
	}
	if group := s.groupOf[id]; group > 0 {
		v.SameCode = slices.DeleteFunc(slices.Clone(s.sameCode[group-1]), func(twin string) bool { return twin == id })
	}
	files, err := s.handedIn(id)
	v.Files, v.Sources = readingOrder(files)
	v.NoFiles = "Nothing was handed in."
	if err != nil {
		v.NoFiles = err.Error()
	}
	return v, nil
}

// fillIn gives a view what the mutex guards, and returns the student's part of the result.
func (s *Server) fillIn(v *studentView) (*result.Result, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.marks.refresh(); err != nil {
		return nil, err
	}
	rows := s.rows([]string{v.ID})
	if len(rows) == 0 {
		return nil, unknownStudent(v.ID)
	}
	v.Row, v.Settings = rows[0], []settings{}
	graded := s.marks.Graded(v.ID).Submissions
	for _, work := range graded {
		v.Settings = append(v.Settings, s.scenarios[work.Scenario].settingsOf(work))
	}
	v.Faults = s.located[v.ID]
	if v.Faults == nil {
		v.Faults, v.CanLocate = faultsOf(graded), slices.ContainsFunc(graded, lacksLine)
	}
	r := s.marks.Marked(v.ID)
	// The page shows a person's marks beside their fields, where they stay up to date.
	for i, work := range r.Submissions {
		if work.Marks != nil {
			work.Held = slices.Concat(work.Marks.Settled, work.Held)
		}
		ofMarksFile := func(h result.Hold) bool { return h.Reason.OfMarksFile() }
		work.Held = slices.DeleteFunc(slices.Clone(work.Held), ofMarksFile)
		work.Marks = nil
		r.Submissions[i] = work
	}
	return r, nil
}

// accountOf takes the result of one student.
func accountOf(r *result.Result) (account, error) {
	c, gallery := result.NewClass(r), html.NewGallery()
	text, err := gallery.Account(c, c.Students[0], false)
	return account{text, gallery.Boards}, err
}

// work returns a student's submissions as they were graded.
func (s *Server) work(id string) []result.Submission {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.marks.Graded(id).Submissions
}
