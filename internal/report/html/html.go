// Package html makes web pages that work offline: the instructor's report and each student's feedback.
// Another page can show a student in the same way with Gallery.Account. It touches no file.
package html

import (
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/budget"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

// The limits, in bytes, within which a page still opens quickly.
const (
	ReportBudget   = 32 << 20
	FeedbackBudget = 1 << 20
)

// Report returns the instructor's page.
func Report(r *result.Result) (data []byte, notes []string, err error) {
	return budget.Fit(r, ReportBudget, reportPage)
}

func reportPage(r *result.Result) (data []byte, err error) {
	c, g := result.NewClass(r), NewGallery()
	p := page{
		Title: "Scenario checks", Subtitle: wording.CheckCounts(r), Caveats: wording.Caveats(r),
		Skipped: r.Skipped, SameCode: r.SameCode, Gallery: g, Checks: g.checks(r),
	}
	if len(c.Students) == 0 {
		return p.execute()
	}
	files := make([]string, len(c.Graded))
	for i, s := range c.Graded {
		files[i] = s.File
	}
	p.Title, p.Subtitle = strings.Join(wording.Titles(c.Graded), " + "), "Graded on "+strings.Join(files, ", ")
	if len(c.Students) == 1 {
		return p.ofOneStudent(c)
	}
	if p.Class, err = g.class(c); err != nil {
		return nil, err
	}
	return p.execute()
}

// Feedback returns a student's own page, which holds only what they may see.
func Feedback(r *result.Result, t result.Student) (data []byte, notes []string, err error) {
	return budget.Fit(r.ForStudent(t), FeedbackBudget, feedbackPage)
}

func feedbackPage(own *result.Result) ([]byte, error) {
	title := strings.Join(wording.Titles(own.Scenarios), " + ")
	p := page{Title: title, Subtitle: feedbackSubtitle, Gallery: NewGallery()}
	if own.Run != "" {
		p.Caveats = []string{wording.SomeCasesNotice}
	}
	return p.ofOneStudent(result.NewClass(own))
}

func (p page) ofOneStudent(c result.Class) (data []byte, err error) {
	p.Student = &c.Students[0]
	if p.Account, err = p.Gallery.Account(c, c.Students[0], true); err != nil {
		return nil, err
	}
	return p.execute()
}
