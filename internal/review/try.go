package review

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/edit"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// scenarioFile is a scenario as the class was graded on it, with the overrides that have been kept since.
type scenarioFile struct {
	graded  *scenario.Scenario
	written *scenario.Written
}

func openScenario(graded *scenario.Scenario) (*scenarioFile, error) {
	f := &scenarioFile{graded: graded}
	var err error
	f.written, err = f.load()
	return f, err
}

func (f *scenarioFile) name() string { return filepath.ToSlash(f.graded.File) }

// load refuses a file that has changed, since the rest of the class has not been graded on it.
func (f *scenarioFile) load() (*scenario.Written, error) {
	w, err := scenario.LoadWritten(f.graded.File)
	if err == nil && w.Scenario.Digest() != f.graded.Digest() {
		return nil, fmt.Errorf("%s %w; start lifecheck review again, and no mark will be lost", f.name(), errChanged)
	}
	return w, err
}

// settings are how a student's program is run on one scenario.
type settings struct {
	Scenario string        `json:"scenario"`
	Own      edit.Override `json:"own"`
	Usual    edit.Override `json:"usual"`
}

func (f *scenarioFile) settingsOf(work result.Submission) settings {
	return settings{f.name(), edit.OverrideOf(f.written, work.ID, work.Name), edit.ClassSettings(f.written)}
}

func (s *Server) scenario(name string) *scenario.Scenario {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.scenarios[name].graded
}

// tryRequest gives a student the settings To, if they still have From.
type tryRequest struct {
	ID       string        `json:"id"`
	Scenario string        `json:"scenario"`
	From     edit.Override `json:"from"`
	To       edit.Override `json:"to"`
}

type tryAnswer struct {
	Summary string    `json:"summary"`
	Final   bool      `json:"final"`
	Account account   `json:"account"`
	Runs    []runView `json:"runs"`
}

// trial is a student's grade under other settings.
type trial struct {
	text     []byte
	scenario *scenario.Scenario
	grade    result.Submission
}

// rewritten returns the scenario with the request's settings. The caller holds the mutex.
func (s *Server) rewritten(q tryRequest) (trial, error) {
	file, work := s.scenarios[q.Scenario], s.marks.Graded(q.ID).Submissions
	if file == nil || len(work) == 0 {
		return trial{}, unknownStudent(q.ID)
	}
	w, err := file.load()
	if err != nil {
		return trial{}, err
	}
	if len(q.From.Args) == 0 {
		q.From.Args = nil
	}
	if !reflect.DeepEqual(edit.OverrideOf(w, q.ID, work[0].Name), q.From) {
		return trial{}, fmt.Errorf("the override for %s %w; open the student again", q.ID, errChanged)
	}
	var t trial
	t.text, t.scenario, err = edit.SetOverride(w, q.ID, work[0].Name, q.To)
	return t, err
}

func (s *Server) runTrial(ctx context.Context, q tryRequest) (trial, error) {
	s.mutex.Lock()
	t, err := s.rewritten(q)
	s.mutex.Unlock()
	if err != nil {
		return t, err
	}
	if _, err := s.handedIn(q.ID); err != nil {
		return t, err
	}
	t.grade, err = s.desk.Grade(ctx, q.ID, t.scenario)
	return t, err
}

// try changes nothing.
func (s *Server) try(ctx context.Context, q tryRequest) (tryAnswer, error) {
	t, err := s.runTrial(ctx, q)
	if err != nil {
		return tryAnswer{}, err
	}
	s.mutex.Lock()
	r := s.marks.Graded()
	s.mutex.Unlock()
	r.Submissions = []result.Submission{t.grade}
	state := "proven"
	if !t.grade.Final() {
		state = strings.Join(append([]string{"not proven"}, wording.HeldWords(t.grade)...), ", ")
	}
	tried := tryAnswer{
		Summary: fmt.Sprintf("It earns %s this way: %s.", wording.Marks(t.grade.Score, t.grade.MaxScore), state),
		Final:   t.grade.Final(), Runs: []runView{},
	}
	if tried.Account, err = accountOf(r); err != nil || t.grade.Score == nil {
		return tried, err
	}
	tried.Runs, err = s.runsOn(ctx, q.ID, t.scenario)
	return tried, err
}

// keep writes the settings into the scenario, and gives the student the grade that they lead to.
func (s *Server) keep(ctx context.Context, q tryRequest) ([]row, error) {
	tried, err := s.runTrial(ctx, q)
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	file := s.scenarios[q.Scenario]
	err = locked(ctx, file.graded.File, func() error {
		// Another student's settings may have been kept while the program ran.
		t, err := s.rewritten(q)
		if err != nil {
			return err
		}
		if err := atomicfile.Write(file.graded.File, t.text); err != nil {
			return err
		}
		file.graded = t.scenario
		w, err := file.load()
		if err == nil {
			file.written = w
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	delete(s.located, q.ID)
	if err := s.marks.Regraded(tried.grade); err != nil {
		return nil, err
	}
	return s.rows(s.marks.WithPartners(q.ID)), nil
}
