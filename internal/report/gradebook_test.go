package report

import (
	"encoding/csv"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/result"
)

func equal(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestCSV(t *testing.T) {
	text, notes := written(t, "csv", twoParts())
	const titles = "id,name,score,max_score,verdict,late,mistakes,score: Blinker,score: Second,held,provisional"
	equal(t, text, byteOrderMark+titles+`
101,right,20,20,pass,,,10,10,,
102,inplace,17,20,wrong-board,late,update/in-place generations/too-few,7,10,,
103,山田太郎,10,20,build-failed,,,0,10,,
104,unlucky,,20,grader-error,,,,10,,
105,crashes,16,20,crashed,,,6,10,,
`)
	has(t, notes, "no mark is written for unlucky")
	equal(t, textOf(t, "csv", only(right)),
		"id,name,score,max_score,verdict,late,mistakes,held,provisional\n101,right,10,10,pass,,,,\n")
}

func TestCanvas(t *testing.T) {
	equal(t, textOf(t, "canvas", graded()), byteOrderMark+`Student,ID,Section,Blinker
Points Possible,,,10
right,101,,10
inplace,102,,7
山田太郎,103,,0
crashes,105,,6
`)
	has(t, textOf(t, "canvas", twoParts()), "Section,Total\nPoints Possible,,,20\n", "inplace,102,,17\n")
	lacks(t, textOf(t, "canvas", twoParts()), "unlucky")

	twoClasses := twoParts()
	twoClasses.Submissions = slices.Delete(twoClasses.Submissions, 0, 1)
	has(t, textOf(t, "canvas", twoClasses), "Section,Blinker,Second\nPoints Possible,,,10,10\n", "right,101,,,10\n")
}

// A folder named 101 is not Canvas's user 101.
func TestCanvasTakesOnlyItsOwnIDs(t *testing.T) {
	r := only(right)
	r.Submissions[0].Platform, r.Submissions[0].Name, r.Scenarios[0].Name = "", "101", "Final Score"
	text, notes := written(t, "canvas", r)
	equal(t, text, "Student,ID,SIS Login ID,Section,Final-Score\nPoints Possible,,,,10\n101,,101,,10\n")
	has(t, notes, "no Canvas id: 101")
}

func TestNoFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=A1": "'=A1", "+1": "'+1", "-1": "'-1", "@x": "'@x", " =A1": "' =A1", "\t=A1": `\t=A1`, "\r=A1": `\x0d=A1`,
		"a;=A1": "a;'=A1", "＝A1": "'＝A1", "Anne-Marie": "Anne-Marie", `O"Neil, Jo`: `O"Neil, Jo`,
	} {
		r := only(right)
		r.Submissions[0].Name = name
		for _, kind := range []Kind{"csv", "canvas"} {
			rows := must(csv.NewReader(strings.NewReader(strings.TrimPrefix(textOf(t, kind, r),
				byteOrderMark))).ReadAll())
			if last := rows[len(rows)-1]; !slices.Contains(last, want) {
				t.Errorf("%s has %q for %q, want %q", kind, last, name, want)
			}
		}
	}
}

const englishWorksheet = byteOrderMark + `Identifier,"Full name","Email address",Status,Grade,"Maximum Grade",` +
	`"Grade can be changed","Last modified (grade)","Feedback comments"
"Participant 101",right,a@example.org,Submitted,,100.00,Yes,-,"two
lines, and a ""quote"""
"Participant 1010",absent,b@example.org,"No submission",12.00,100.00,Yes,-,=kept
"Participant 102",inplace,c@example.org,Submitted,"55.00",100.00,Yes,-,
"Participant 103",山田太郎,d@example.org,Submitted,,100.00,Yes,-,
"Participant 104",unlucky,e@example.org,Submitted,,100.00,Yes,-,
`

func fromMoodle(r *result.Result) *result.Result {
	for i := range r.Submissions {
		r.Submissions[i].Platform = result.Moodle
	}
	return r
}

func fill(t *testing.T, worksheet string, r *result.Result) (text, notes string) {
	t.Helper()
	q := Request{"moodle", saved(t, "worksheet.csv", worksheet)}
	said := must(Write(q, r, nil))
	return string(must(os.ReadFile(q.Path))), strings.Join(said, "\n")
}

func TestMoodle(t *testing.T) {
	want := strings.NewReplacer("a@example.org,Submitted,", "a@example.org,Submitted,100.00", `"55.00"`, "70.00",
		"d@example.org,Submitted,", "d@example.org,Submitted,0.00").Replace(englishWorksheet)
	got, notes := fill(t, englishWorksheet, fromMoodle(graded()))
	equal(t, regexp.MustCompile(`(?m)"?lifecheck: .*$`).ReplaceAllString(got, ""), want)
	has(t, got, "0.00,100.00,Yes,-,lifecheck: The program did not compile. [")
	lacks(t, got, "SECRET")
	has(t, notes, "enter yourself: crashes (105) 6/10", "(Participant 102) had 55.00",
		"scaled to the export's maximum of 100", "no mark is written for unlucky")
	again, notes := fill(t, got, fromMoodle(graded()))
	equal(t, again, got)
	lacks(t, notes, "replaced")
}

func TestMoodleLayouts(t *testing.T) {
	// Each @ is the cell to fill.
	for name, c := range map[string]struct{ sheet, before, after string }{
		"German, from Excel": {"ID;Vollst\xe4ndiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Zuletzt\r\n" +
			"Teilnehmer/in102;inplace;77;Abgegeben;@;15,00;-\r\n", "", "10,50"},
		"decimal commas": {"Identifiant,Nom,Statut,Note,Note maximale\nParticipant102,inplace,Remis,@,\"20,00\"",
			`"3,00"`, `"14,00"`},
		"a shared grade": {"識別子,氏名,採点者,評点,最大評点\n参加者 102,inplace,,@,10.00\n", "10.00", "7.00"},
		"no maximum": {"Identifier\tFull name\tGrade\r\n\r\nParticipant 102\tinplace\t@\r\n\t\t\r\n", "",
			"7.00"},
	} {
		t.Run(name, func(t *testing.T) {
			got, _ := fill(t, strings.Replace(c.sheet, "@", c.before, 1), fromMoodle(only(inPlace)))
			want := strings.Replace(c.sheet, "@", c.after, 1)
			// What was Windows-1252 is written as UTF-8.
			equal(t, strings.TrimPrefix(got, byteOrderMark), strings.ReplaceAll(want, "\xe4", "ä"))
		})
	}
}

func TestMoodleGivesNobodyAStrangersMark(t *testing.T) {
	const sheet = "Identifier,Full name,Email address,Group,Grade,Maximum Grade\n" +
		"Participant 1,Jo O'Neil,jo@example.org,Red,,10\nParticipant 2,Sam Roe,sam@example.org,Blue,,10\n" +
		"Participant 3,Sam Roe,roe@example.org,Blue,,10\n"
	for _, c := range []struct {
		why, id, name string
		platform      result.Platform
		rows          []int
	}{
		{"a namesake goes by number", "3", "Sam Roe", result.Moodle, []int{3}},
		{"a file name loses punctuation", "1", "Jo ONeil", result.Moodle, []int{1}},
		{"a number alone may be a group's", "2", "", result.Moodle, nil},
		{"a group's number is not a participant's", "1", "Blue", result.Moodle, []int{2, 3}},
		{"number and name disagree", "2", "Jo O'Neil", result.Moodle, nil},
		{"a folder named by address", "sam@example.org", "sam@example.org", "", []int{2}},
		{"a folder named after two people", "Sam Roe", "Sam Roe", "", nil},
		{"a folder's number is not Moodle's", "2", "2", "", nil},
		{"nor is a number from no platform", "2", "somebody", "", nil},
		{"nor is Canvas's", "2", "somebody", result.Canvas, nil},
	} {
		r := only(inPlace)
		r.Submissions[0].ID, r.Submissions[0].Name, r.Submissions[0].Platform = c.id, c.name, c.platform
		path := saved(t, "worksheet.csv", sheet)
		notes, err := Write(Request{"moodle", path}, r, nil)
		told := err != nil || strings.Contains(strings.Join(notes, ""), "enter yourself")
		var rows []int
		for i, line := range strings.Split(string(must(os.ReadFile(path))), "\n") {
			if strings.Contains(line, "7.00") {
				rows = append(rows, i)
			}
		}
		if !slices.Equal(rows, c.rows) || told != (c.rows == nil) {
			t.Errorf("%s: rows %v, error %v", c.why, rows, err)
		}
	}
}

func TestMoodleRefuses(t *testing.T) {
	for sheet, want := range map[string]string{
		"":                                           "no row of titles",
		"Student,ID,Section\nJo,1,A\n":               "not a grading worksheet",
		"Identifier,Grade\nParticipant 1,2,3\n":      "line 2",
		"ID,Name,Note\nParticipant 1,Jo,\n":          "no column of grades",
		"Identifier,Grade,Scale\nP 1,,a b\n":         "scale of words",
		"Identifier,Grade,Maximum Grade\nP 1,,ten\n": "same number above 0",
	} {
		refuses(t, Check([]Request{{"moodle", saved(t, "w.csv", sheet)}}, false), "w.csv", want)
	}
}
