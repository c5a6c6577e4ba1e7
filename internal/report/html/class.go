package html

import (
	"fmt"
	"html/template"
	"slices"

	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

type classView struct {
	Students         []studentRow
	Passed, Ungraded int
	Held             int
	HeldGroups       []wording.HeldGroup
	Mean, Median     string
	Spread           []band
	Mistakes         []wording.Tally
	Kinds            []wording.KindTally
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
// The 1e-9 keeps a share such as 0.3, which a float holds as a little less, in its own band.
func bandOf(share float64) int { return min(max(int(share*10+1e-9), 0), 10) }

func (g *Gallery) class(c result.Class) (*classView, error) {
	v := &classView{
		Passed: len(c.Where(result.Student.Passed)), Ungraded: len(c.Having(result.GraderError)),
		Held: len(c.Where(result.Student.Held)), HeldGroups: wording.HeldGroups(c),
		Mistakes: wording.CommonestMistakes(c), Kinds: wording.CommonestKinds(c),
	}
	if len(v.Mistakes) > 0 {
		v.MostMade = v.Mistakes[0].Students
	}
	v.Columns = wording.Titles(c.Parts())
	for _, t := range c.Students {
		account, err := g.Account(c, t, false)
		if err != nil {
			return nil, err
		}
		v.Students = append(v.Students, newStudentRow(c, t, account))
	}
	for _, verdict := range slices.Backward(result.Verdicts()) {
		if n := len(c.Having(verdict)); n > 0 {
			v.Verdicts = append(v.Verdicts, verdictCount{verdict, n})
		}
	}
	for from := 0; from < 100; from += 10 {
		span := fmt.Sprintf("%d%% to under %d%%", from, from+10)
		v.Spread = append(v.Spread, band{Label: fmt.Sprint(from), Range: span})
	}
	v.Spread = append(v.Spread, band{Label: "100", Range: "full marks"})
	shares := c.Shares()
	for _, share := range shares {
		b := &v.Spread[bandOf(share)]
		b.Students++
		v.Tallest = max(v.Tallest, b.Students)
	}
	if len(shares) > 0 {
		v.Mean, v.Median = wording.Averages(shares)
	}
	return v, nil
}

// studentRow is a student's row in the table of the class.
type studentRow struct {
	result.Student
	// Rank orders verdicts, worst first.
	Rank int
	// Reasons are those for which the score is provisional.
	Reasons []string
	// Share is -1 where there is no grade, and Band where there is no final one.
	Share float64
	Band  int
	// Parts has the student's submission to each of the table's Columns, or nil.
	Parts   []*result.Submission
	Account template.HTML
}

func newStudentRow(c result.Class, t result.Student, account template.HTML) studentRow {
	row := studentRow{
		Student: t, Rank: slices.Index(result.Verdicts(), t.Verdict), Reasons: result.HoldReasons(t.Submissions...),
		Share: -1, Band: -1, Parts: make([]*result.Submission, len(c.Parts())), Account: account,
	}
	if t.Score != nil && t.MaxScore > 0 {
		row.Share = *t.Score / t.MaxScore
		if t.Final() {
			row.Band = bandOf(row.Share)
		}
	}
	for i, scenario := range c.Parts() {
		if w, ok := t.On(scenario); ok {
			row.Parts[i] = &w
		}
	}
	return row
}
