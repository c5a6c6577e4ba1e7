// Package ci writes the reports that other machines read: JUnit XML, GitHub's annotations and Gradescope's
// results. Students can often see these, so they hold only what a student may see.
package ci

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/budget"
	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

// JUnitBudget is well under the 30 MB that GitLab takes.
const JUnitBudget = 20 << 20

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr,omitempty"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

// junitProblem has both a message, which Jenkins shows, and text, which GitLab
// shows. The text is never CDATA, in which encoding/xml lets any byte through.
type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit returns JUnit XML with a suite for each scenario and for each submission.
func JUnit(r *result.Result) (data []byte, notes []string, err error) {
	return budget.Fit(r, JUnitBudget, func(r *result.Result) ([]byte, error) {
		j := junit{junitSuites: junitSuites{Name: "lifecheck"}, uses: map[string]int{}}
		j.checks(r)
		for _, t := range result.NewClass(r).Students {
			// A CI server's pages are often open to students.
			own := r.ForStudent(t)
			for i, w := range own.Submissions {
				j.submission(t, own.Scenarios[i], w)
			}
		}
		data, err := xml.MarshalIndent(j.junitSuites, "", "  ")
		return []byte(xml.Header + string(data) + "\n"), err
	})
}

type junit struct {
	junitSuites
	// uses counts suites by class name: GitLab keeps only the first of two alike.
	uses map[string]int
}

func (j *junit) add(name string, cases []junitCase) {
	// Jenkins takes what comes before a dot for a package.
	class := strings.ReplaceAll(inert.Line(name), ".", "_")
	for base := class; j.uses[class] > 0; {
		j.uses[base]++
		class = fmt.Sprintf("%s (%d)", base, j.uses[base])
	}
	j.uses[class] = 1
	suite := junitSuite{Name: inert.Line(name), Cases: cases}
	for i := range cases {
		c := &cases[i]
		c.Class, c.Name, c.File = class, inert.Line(c.Name), inert.Line(c.File)
		suite.count(*c)
		j.count(*c)
	}
	j.Suites = append(j.Suites, suite)
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	if c.Failure != nil {
		n.Failures++
	}
	if c.Error != nil {
		n.Errors++
	}
	if c.Skipped != nil {
		n.Skipped++
	}
}

func (j *junit) checks(r *result.Result) {
	for _, s := range r.Scenarios {
		var cases []junitCase
		for _, c := range s.Cases {
			c = c.ForStudent(s.File)
			test := junitCase{Name: c.Name, File: s.File, Line: c.Line}
			if c.Status != result.StatusPass {
				test.Failure = &junitProblem{
					Type: string(c.Status), Message: "the case failed", Text: text.Failures(c.Failures),
				}
				if len(c.Failures) > 0 {
					test.Failure.Message = inert.Line(c.Failures[0].Message)
				}
			}
			cases = append(cases, test)
		}
		j.add(strings.TrimSuffix(strings.TrimSuffix(s.File, ".yaml"), ".yml"), cases)
	}
	var orphans []junitCase
	for _, orphan := range r.Orphans {
		problem := &junitProblem{Type: "orphan", Message: wording.OrphanMessage, Text: wording.OrphanMessage}
		orphans = append(orphans, junitCase{Name: orphan, File: orphan, Failure: problem})
	}
	if orphans != nil {
		j.add("orphaned golden files", orphans)
	}
}

// submission adds a test for each case, and one that holds the mark.
func (j *junit) submission(t result.Student, scenario result.Scenario, w result.Submission) {
	test := func(name string, v result.Verdict, score, account string) junitCase {
		c := junitCase{Name: name, File: scenario.File, Output: score}
		problem := &junitProblem{
			Type: string(v), Message: fmt.Sprintf("%s, %s", v, score), Text: cmp.Or(account, wording.Meaning(v)),
		}
		switch v {
		case result.Pass, result.Marked:
			c.Output = strings.TrimSpace(score + "\n" + account)
		case result.GraderError:
			c.Error = problem
		default:
			c.Failure = problem
		}
		return c
	}
	words := append([]string{wording.Marks(w.Mark(), w.MaxMark())}, wording.HeldWords(w)...)
	mark := inert.Line(strings.Join(words, ", "))
	// No case has this name, for it is not safe as a file's.
	overall := test("overall: mark and diagnosis", w.Verdict, mark, text.Submission(w, text.Full))
	if overall.Failure == nil && overall.Error == nil && !w.Final() {
		overall.Skipped = &junitProblem{Message: mark}
	}
	cases := []junitCase{overall}
	for _, a := range w.Cases {
		account := text.Case(scenario.Case(a.Name), a)
		cases = append(cases, test(a.Name, a.Verdict, wording.Marks(a.Score, a.MaxScore), account))
	}
	j.add(t.Label()+" on "+cmp.Or(scenario.Name, scenario.File), cases)
}
