package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

const htmlBudget = 32 << 20

var (
	//go:embed page/*.html
	pageTemplates embed.FS
	//go:embed page/style.css
	styleSource string
	//go:embed page/boards.js
	boardsSource string
	//go:embed page/class.js
	classSource string
)

var parsedTemplates = sync.OnceValues(func() (*template.Template, error) {
	return template.New("").Funcs(template.FuncMap{
		"text": message.Printable, "number": number, "marks": marks, "words": words, "tone": tone,
		"meaning": func(v result.Verdict) string { return meanings[v] },
		"count":   message.Count[int], "lead": lead, "proved": (*result.Diagnosis).Proved, "alternatives": alternatives, "sum": sum,
		"statistics": statistics, "where": where, "exampleLead": exampleLead,
		"alternativesLead":  func() string { return alternativesLead },
		"heldLead":          func() string { return heldLead },
		"provisionalNotice": func() string { return provisionalNotice },
		"orphanMessage":     func() string { return orphanMessage },
	}).ParseFS(pageTemplates, "page/*.html")
})

// page is all that the templates see.
type page struct {
	Title, Subtitle string
	Caveats         []string
	// At most one of Class and Student is set.
	Class   *classView
	Student *studentView
	Checks  *checksView
	Skipped []string
	Gallery *gallery

	Policy string
	Style  template.CSS
	Script template.JS
}

// execute adds the style and the script, under a policy that lets the page run
// nothing else and fetch nothing.
func (p page) execute() ([]byte, error) {
	templates, err := parsedTemplates()
	if err != nil {
		return nil, err
	}
	script := boardsSource
	if p.Class != nil {
		script += classSource
	}
	// A browser hashes what it has parsed, which has no carriage returns.
	style := strings.ReplaceAll(styleSource, "\r", "")
	script = strings.ReplaceAll(script, "\r", "")
	p.Style, p.Script = template.CSS(style), template.JS(script)
	p.Policy = fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", policyHash(style), policyHash(script))
	var out bytes.Buffer
	err = templates.ExecuteTemplate(&out, "page.html", p)
	return out.Bytes(), err
}

func policyHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func renderHTML(r *result.Result, _ string) (output, error) {
	return fit(r, htmlBudget, func(r *result.Result) ([]byte, error) {
		c, g := result.NewClass(r), newGallery()
		p := page{Title: "Scenario checks", Subtitle: checkCounts(r), Caveats: caveats(r), Skipped: r.Skipped, Gallery: g, Checks: g.checks(r)}
		if len(c.Students) > 0 {
			files := make([]string, len(c.Graded))
			for i, s := range c.Graded {
				files[i] = s.File
			}
			p.Title, p.Subtitle = strings.Join(titles(c.Graded), " + "), "Graded on "+strings.Join(files, ", ")
		}
		if len(c.Students) == 1 {
			p.Student = g.student(c, c.Students[0], true)
		} else if len(c.Students) > 1 {
			p.Class = g.class(c)
		}
		return p.execute()
	})
}

// tone is the style of a verdict, which gives it a sign as well as a colour.
func tone(v result.Verdict) string {
	switch v {
	case result.Pass:
		return "good"
	case result.GraderError:
		return "void"
	case result.WrongStats, result.WrongLayout, result.Incomplete:
		return "near"
	}
	return "bad"
}

type classView struct {
	Students         []*studentView
	Passed, Ungraded int
	Held             int
	HeldGroups       []heldGroup
	Mean, Median     string
	Spread           []band
	Mistakes         []tally
	MostMade         int
	Verdicts         []verdictCount
	Columns          []string
	Tallest          int
}

// band is one bar of the spread of marks.
type band struct {
	Label, Range string
	Students     int
}

type verdictCount struct {
	Verdict  result.Verdict
	Students int
}

// bandOf gives each tenth of the marks a band, and full marks one of their own.
func bandOf(share float64) int { return min(max(int(share*10+1e-9), 0), 10) }

func (g *gallery) class(c result.Class) *classView {
	v := &classView{
		Passed: len(c.Where(result.Student.Passed)), Ungraded: len(c.Having(result.GraderError)),
		Held: len(c.Where(result.Student.Held)), HeldGroups: heldGroups(c), Mistakes: commonest(c),
	}
	if len(v.Mistakes) > 0 {
		v.MostMade = v.Mistakes[0].Students
	}
	v.Columns = titles(c.Parts())
	for _, t := range c.Students {
		v.Students = append(v.Students, g.student(c, t, false))
	}
	for _, verdict := range slices.Backward(result.Verdicts()) {
		if n := len(c.Having(verdict)); n > 0 {
			v.Verdicts = append(v.Verdicts, verdictCount{verdict, n})
		}
	}
	for from := 0; from < 100; from += 10 {
		v.Spread = append(v.Spread, band{Label: fmt.Sprint(from), Range: fmt.Sprintf("%d%% to under %d%%", from, from+10)})
	}
	v.Spread = append(v.Spread, band{Label: "100", Range: "full marks"})
	shares := c.Shares()
	for _, share := range shares {
		b := &v.Spread[bandOf(share)]
		b.Students++
		v.Tallest = max(v.Tallest, b.Students)
	}
	if len(shares) > 0 {
		v.Mean, v.Median = averages(shares)
	}
	return v
}

type studentView struct {
	ID, Name string
	Late     bool
	Verdict  result.Verdict
	// Rank orders verdicts, worst first.
	Rank     int
	Score    *float64
	MaxScore float64
	// Held has the reasons for which Score is provisional.
	Held []string
	// Share is -1 where there is no grade, and Band where there is no final one.
	Share    float64
	Band     int
	Mistakes []string
	// Parts has the student's submission to each of the table's Columns, or nil.
	Parts []*result.Submission
	Work  []workView
}

type workView struct {
	result.Submission
	// Title is set where the student has several.
	Title    string
	Example  *exampleView
	Attempts []attemptView
}

type attemptView struct {
	result.CaseGrade
	Key    result.Case
	Viewer *viewer
	// Told says that there is more than a verdict to show, and Open that it is
	// shown at first.
	Told, Open bool
}

// student makes the view of one student. withText adds the boards as text, for
// a course platform that shows a page without running its script.
func (g *gallery) student(c result.Class, t result.Student, withText bool) *studentView {
	v := &studentView{
		ID: t.ID, Name: t.Name, Late: t.Late, Verdict: t.Verdict, Rank: slices.Index(result.Verdicts(), t.Verdict),
		Score: t.Score, MaxScore: t.MaxScore, Share: -1, Band: -1, Mistakes: t.MistakeIDs(),
		Held: result.HoldReasons(t.Submissions...),
	}
	if t.Score != nil && t.MaxScore > 0 {
		v.Share = *t.Score / t.MaxScore
		if t.Final() {
			v.Band = bandOf(v.Share)
		}
	}
	headings := titles(c.Graded)
	for i, scenario := range c.Graded {
		w, ok := t.On(scenario)
		if !ok {
			v.Parts = append(v.Parts, nil)
			continue
		}
		work := g.work(scenario, w, withText)
		if len(t.Submissions) > 1 {
			work.Title = headings[i]
		}
		v.Parts, v.Work = append(v.Parts, &w), append(v.Work, work)
	}
	v.Parts = v.Parts[:len(c.Parts())]
	return v
}

func (g *gallery) work(scenario result.Scenario, w result.Submission, withText bool) workView {
	v := workView{Submission: w}
	if w.Diagnosis != nil && w.Diagnosis.Example != nil {
		v.Example = g.example(w.Diagnosis.Example, withText)
	}
	opened := false
	for _, a := range w.Cases {
		view := attemptView{CaseGrade: a, Key: scenario.Case(a.Name)}
		if len(a.Boards) > 0 {
			view.Viewer = g.viewer("Expected", view.Key.Boards, "Your program", a.Boards)
		}
		if view.Viewer != nil && withText {
			view.Viewer.Text = difference(view.Key, a.Boards)
		}
		view.Told = len(a.Messages) > 0 || view.Viewer != nil || a.Output != "" || a.Stderr != ""
		view.Open = view.Told && !opened
		opened = opened || view.Open
		v.Attempts = append(v.Attempts, view)
	}
	return v
}

type checksView struct {
	Counts    string
	Failed    bool
	Scenarios []scenarioView
	Orphans   []string
}

type scenarioView struct {
	result.Scenario
	Checks []caseView
}

type caseView struct {
	result.Case
	Passed bool
	Viewer *viewer
}

func (g *gallery) checks(r *result.Result) *checksView {
	v := &checksView{Counts: checkCounts(r), Failed: r.Failed(), Orphans: r.Orphans}
	for _, s := range r.Scenarios {
		view := scenarioView{Scenario: s}
		for _, c := range s.Cases {
			var written, computed []result.Board
			for _, f := range c.Failures {
				if f.Expected != nil && f.Actual != nil {
					written, computed = append(written, *f.Expected), append(computed, *f.Actual)
				}
			}
			view.Checks = append(view.Checks, caseView{c, c.Status == result.StatusPass, g.viewer("Expected, in the file", written, "Computed", append(computed, c.Boards...))})
		}
		v.Scenarios = append(v.Scenarios, view)
	}
	return v
}
