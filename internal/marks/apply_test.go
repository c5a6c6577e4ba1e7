package marks

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/result"
)

// class is out of 10 for the program and 2 for style. 007 passes, bob is late, and cy is held.
func class() *result.Result {
	rules := result.Rules{
		Rubric: []result.RubricItem{{Name: "style", Points: 2}},
		Late:   &result.LateRule{PerDay: 0.1, AtMost: 0.4},
	}
	r := &result.Result{Version: 1, Scenarios: []result.Scenario{{File: "a.yaml", Rules: rules}}}
	for id, score := range map[string]float64{"007": 10, "bob": 8, "cy": 0} {
		s := result.Submission{
			ID: id, Name: "N " + id, Scenario: "a.yaml", Score: &score, MaxScore: 10,
			Files: "f" + id, Late: id == "bob",
		}
		if id == "cy" {
			s.Held = []result.Hold{{Reason: result.HeldQuestion, Text: "It asks."}}
		}
		r.Submissions = append(r.Submissions, s)
	}
	r.SortSubmissions()
	return r
}

func apply(r *result.Result, text string) (*result.Result, error) {
	f, err := Parse("m.csv", []byte(text))
	if err != nil {
		return nil, err
	}
	return Apply(r, f)
}

// totals spells each final mark, or why there is none.
func totals(r *result.Result) string {
	var all []string
	for _, t := range result.NewClass(r).Students {
		mark := strings.Join(result.HoldReasons(t.Submissions...), "+")
		if t.Final() {
			mark = fmt.Sprintf("%g/%g", *t.Score, t.MaxScore)
		}
		all = append(all, t.ID+"="+mark)
	}
	return strings.Join(all, " ")
}

// releasedFile is in the promised format, and must always give the same marks.
const releasedFile = `id,name,style,score,adjust,days late,same as,comment,files,section
007,Ann,1.5,,+1,,,"Neat, and short.",f007,A
bob,Bob,2,,-0.5,2,,,fbob,B
cy,Cy,1,6,,,,,fcy,A
dee,Dee,,,-1,,bob,,,B
eve,Eve,0,3,,,,,,B
`

func TestApply(t *testing.T) {
	const released = "007=12/12 bob=7.5/12 cy=7/12 dee=6.5/12 eve=3/12"
	for _, c := range []struct{ why, file, want string }{
		{"the released format", releasedFile, released},
		{"an empty file", "id\n", "007=rubric bob=late+rubric cy=asks-question+rubric"},
		{
			"a German spreadsheet", "Lab 1;Herbst;2025\r\n\r\nDays_Late;ID;Style\r\n;7;1,5\r\n9;BOB;,5\r\n;;\r\n",
			"007=11.5/12 bob=5.1/12 cy=asks-question+rubric",
		},
		{
			"changed files settle nothing", "id,style,score,files,days late\n007,1,,fold\ncy,1,5,fold\nbob,0,,,0",
			"007=files-changed bob=8/12 cy=asks-question+files-changed",
		},
		{"a chain", "id,style,same as\n007,1,007\nbob,,cy\ncy,,7", "007=11/12 bob=11/12 cy=11/12"},
		{"a held partner", "id,style,same as\n007,,cy\ncy,1,\nbob,,007", "007=partner bob=partner cy=asks-question"},
		{"never below 0", "id,style,adjust,score\ncy,0,-5,5E-01", "007=rubric bob=late+rubric cy=0/12"},
	} {
		before := class()
		once, err := apply(before, c.file)
		if err != nil {
			t.Fatalf("%s: %v", c.why, err)
		}
		if got := totals(once); got != c.want {
			t.Errorf("%s: got %s, want %s", c.why, got, c.want)
		}
		other, _ := apply(before, releasedFile)
		again, _ := apply(other, c.file)
		if diff := cmp.Diff(once, again) + cmp.Diff(class(), before); diff != "" {
			t.Errorf("%s: another file left a trace, or the argument was changed:\n%s", c.why, diff)
		}
	}
}

func TestFaultsHaveTheirLine(t *testing.T) {
	for file, want := range map[string]string{
		"name,style\nAnn,1":            `m.csv:1: no column has the title "id"`,
		"id,style,Style\n":             `m.csv:1: two columns have the title "style"`,
		"id,style\nzed,1":              `m.csv:2: no submission has the id "zed"`,
		"id,name,score\nbbo,N bob,1":   `m.csv:2: no submission has the id "bbo", but "N bob" has the id "bob"`,
		"id,style\n007,1\n\n7,2":       `m.csv:4: "007" is on line 2 too`,
		"id,style\nbob,2.5":            "m.csv:2: style is 2.5; it must be from 0 to 2",
		"id,score\nbob,11":             "m.csv:2: score is 11; it must be from 0 to 10",
		"id,style\nbob,01-May":         `m.csv:2: style is "01-May", which is not a number`,
		"id,style,adjust\nbob,1,5,":    "m.csv:2: the row has more cells than there are titles",
		"id,score\n1.23457E+11,1":      "m.csv:2: a spreadsheet has rounded the id",
		"id,style\n,1":                 "m.csv:2: the row has no id",
		"id,same as\nbob,zed":          `m.csv:2: same as is "zed", which is nobody's id`,
		"id,same as\nbob,cy\ncy,bob":   "m.csv:3: same as goes round in a circle",
		"id,same as,score\nbob,007,10": `m.csv:2: "bob" has both`,
	} {
		if _, err := apply(class(), file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestSeveralScenariosHaveOneSum(t *testing.T) {
	r := class()
	r.Scenarios = append(r.Scenarios, result.Scenario{File: "b.yaml", Rules: r.Scenarios[0].Rules})
	for _, s := range class().Submissions {
		s.Scenario, s.Score, s.MaxScore, s.Held = "b.yaml", new(4.0), 5, nil
		r.Submissions = append(r.Submissions, s)
	}
	r.SortSubmissions()
	r, err := apply(r, "id,style,score,adjust,days late\n007,2,,0.5,\nbob,1,,-9,1\ncy,1,11,,")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := totals(r), "007=16.5/17 bob=2.7/17 cy=12/17"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if proven := r.Submissions[5]; *proven.Mark() != 4 {
		t.Errorf("a score changed the part that was proven to %g", *proven.Mark())
	}
}

func TestAShardKnowsOnlyItsOwn(t *testing.T) {
	r := class()
	r.Shard = &result.Shard{Index: 1, Count: 2}
	r, err := apply(r, "id,style,same as\n007,1,\nzed,2,\ncy,,zed")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := totals(r), "007=11/12 bob=late+rubric cy=partner"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSetKeepsAllElse(t *testing.T) {
	f, err := Parse("m.csv", []byte("Lab 1\r\nroom;ID;name;style\r\n\"A\";7;Ann\r\n B ;bob;Bob;1\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	const comment = "=1; \"so\"\nthere"
	data, err := f.Set(class(), map[string]Cells{"007": {"style": "1.5", Comment: comment}, "cy": {Adjust: "-1"}})
	want := "Lab 1\r\nroom;ID;name;style;adjust;comment\r\n\"A\";7;Ann;1,5;;\"'=1; \"\"so\"\"\r\nthere\"\r\n" +
		" B ;bob;Bob;1\r\n;cy;N cy;;-1\r\n"
	if err != nil || string(data) != want {
		t.Fatalf("got %q, %v; want %q", data, err, want)
	}
	if f, err = Parse("m.csv", data); err != nil || f.Rows(class())["007"][Comment] != comment {
		t.Errorf("the comment was not read back: %v", err)
	}
}

func TestDoubts(t *testing.T) {
	r := class()
	r.Scenarios[0].Late = nil
	f, err := Parse("m.csv", []byte("id,ajust,room,score,days late\nzed,1,A,5,2"))
	if err == nil {
		r, err = Apply(r, f)
	}
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		`m.csv: the column "ajust" does not count; did you mean "adjust"?`,
		`m.csv: "zed" has a score, and no submission`,
		"m.csv: days late cost nothing until the scenario sets grading.late",
	}
	if diff := cmp.Diff(want, f.Doubts(r)); diff != "" {
		t.Error(diff)
	}
}
