package html

import (
	"html/template"

	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Account returns why a student has their mark: the holds, the diagnosis and each case. The page that
// shows it needs Style, BoardsScript and the gallery's Boards. withText adds the boards as text, for
// a course platform that shows a page without running its script.
func (g *Gallery) Account(c result.Class, t result.Student, withText bool) (template.HTML, error) {
	v := studentView{Student: t}
	headings := wording.Titles(c.Graded)
	for i, scenario := range c.Graded {
		w, ok := t.On(scenario)
		if !ok {
			continue
		}
		work := g.work(scenario, w, withText)
		if len(t.Submissions) > 1 {
			work.Title = headings[i]
		}
		v.Work = append(v.Work, work)
	}
	account, err := execute("student", v)
	return template.HTML(account), err
}

type studentView struct {
	result.Student
	Work []workView
}

type workView struct {
	result.Submission
	// Title is set where the student has several.
	Title   string
	Example *exampleView
	Grades  []gradeView
}

type gradeView struct {
	result.CaseGrade
	Key    result.Case
	Viewer *viewer
	// Told says that there is more than a verdict to show, and Open that it is
	// shown at first.
	Told, Open bool
}

func (g *Gallery) work(scenario result.Scenario, w result.Submission, withText bool) workView {
	v := workView{Submission: w}
	if w.Diagnosis != nil && w.Diagnosis.Example != nil {
		v.Example = g.example(w.Diagnosis.Example, withText)
	}
	opened := false
	for _, a := range w.Cases {
		view := gradeView{CaseGrade: a, Key: a.Against(scenario.Case(a.Name))}
		if len(a.Boards) > 0 {
			view.Viewer = g.viewer(view.Key, "Expected", view.Key.Boards, "Your program", a.Boards)
		}
		if view.Viewer != nil && withText {
			view.Viewer.Text = render.FirstWrongBoard(view.Key, a.Boards)
		}
		printed := view.Viewer != nil || a.Output != "" || a.Stderr != ""
		view.Told = printed || len(a.Messages) > 0
		view.Open = view.Told && !opened
		opened = opened || view.Open
		v.Grades = append(v.Grades, view)
	}
	return v
}
