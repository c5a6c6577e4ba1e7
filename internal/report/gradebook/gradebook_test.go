package gradebook

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

func mark(p result.Platform, id, name string, score float64, keys ...string) Mark {
	return Mark{Student: Student{ID: id, Name: name, Platform: p, Keys: keys}, Score: &score, MaxScore: 10}
}

func filled(t *testing.T, p result.Platform, export string, marks ...Mark) (text, notes string) {
	t.Helper()
	e, err := Read(p, []byte(export))
	if err != nil {
		t.Fatal(err)
	}
	data, said, err := e.Fill([]Work{{"Life", marks}})
	if err != nil {
		t.Fatal(err)
	}
	return string(data), strings.Join(said, "\n")
}

const (
	canvasTop = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (40),Life (41),Current Score\n" +
		",,,,,,Manual Posting,\n    Points Possible,,,,,5.00,50.00,(read only)\n"
	brightspaceTop = "OrgDefinedId,Username,Last Name,First Name,Life Points Grade <Numeric MaxPoints:20 Weight:5>," +
		"End-of-Line Indicator\r\n"
	blackboardTop = `"Last Name","First Name","Username","Total [Total Pts: up to 30 Score] |1",` +
		`"HW [Total Pts: 30 Score] |2"` + "\n"
	moodleTop = "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,Feedback comments\n"
)

func TestFill(t *testing.T) {
	const canvas, moodle, brightspace, blackboard = result.Canvas, result.Moodle, result.Brightspace, result.Blackboard
	held := mark(canvas, "3", "poe", 0)
	held.Score = nil
	// In an export, {old>new} is a cell that changes.
	for name, c := range map[string]struct {
		platform result.Platform
		export   string
		marks    []Mark
		notes    []string
	}{
		"Canvas": {canvas, canvasTop + "\"Doe, Jo\",1,s1,jo,A,4,{10.00>35.00},9\n\"Roe, Al\",2,s2,al,A,,EX,\n" +
			"\"Poe, Ed\",3,s3,ed,A,,12,\n\"Low, Vi\",4,s4,vi,A,,3,\n",
			[]Mark{mark(canvas, "1", "doejo", 7), mark(canvas, "2", "roeal", 7), held, mark(canvas, "9", "lowvi", 1)},
			[]string{"Roe, Al (2) has EX", "yourself: lowvi (9) 1/10", "no row: Low, Vi (4)", "Doe, Jo (1) had 10.00"}},
		"an anonymous id is not a user's": {canvas, canvasTop + "A,12345,,,A,,,\nB,2,,,A,,{>5.00},\n",
			[]Mark{mark(canvas, "12345", "12345", 7), mark(canvas, "2", "b", 1)}, []string{"yourself: 12345 7/10"}},
		"folders": {canvas, canvasTop + "\"Lee, Ann\",1,77,al2,A,,,\n\"Lee, Bo\",2,78,annlee,A,,,\n" +
			"\"Ng, Cy\",3,79,cy,A,,{>5.00},\n\"Ng, Di\",4,80,di,A,,{>10.00},\n",
			[]Mark{mark("", "annlee", "annlee", 7), mark("", "Cy_Ng", "Cy_Ng", 1), mark("", "0080", "0080", 2)},
			[]string{"annlee 7/10 at line 4 and line 5", "before you import: 0080"}},
		"from Gradescope": {canvas, canvasTop +
			"\"Doe, Jo\",1,s1,jo@a.org,A,,{>35.00},\n\"Roe, Al\",2,s2,al@a.org,A,,,\n",
			[]Mark{mark(result.Gradescope, "s1", "J. Doe", 7, "s1"),
				mark(result.Gradescope, "x", "Al Roe", 7, "x@a.org")},
			[]string{"Al Roe (x) 7/10 at line 5"}},
		"a file that lifecheck made": {canvas,
			"Student,ID,Section,Life\nPoints Possible,,,10\njo,1,,{3>7.5}\npoe,3,,4\n{>al,2,,1\n}",
			[]Mark{mark(canvas, "1", "jo", 7.5), mark(canvas, "2", "al", 1), held}, nil},
		"names put into a file that lifecheck made": {canvas,
			"Student,ID,SIS Login ID,Section,Life\nPoints Possible,,,,10\nJo Doe,,jo,,{3>7}\n",
			[]Mark{mark("", "jo", "jo", 7)}, nil},
		"Brightspace": {brightspace, brightspaceTop + "#1,#jo,Doe,Jo,{>14.00},#\r\n#2,#al,Roe,Al,,#\r\n" +
			"#3,#al3,Roe,Al,{>2.00},#\r\n#4,#vi,Low,Vi,,#\r\n",
			[]Mark{mark(brightspace, "4", "Jo Doe", 7), mark(brightspace, "2", "Al Roe", 5),
				mark(brightspace, "1", "al3 Al Roe", 1)},
			[]string{"Al Roe (2) 5/10 at line 3 and line 4", "nothing: Vi Low (vi)"}},
		"Blackboard": {blackboard, blackboardTop +
			`"Doe","Jo","jo_doe","",{"Needs Grading">21.00}` + "\nD,J,jodoe,,\nR,A,al{>,,3.00}\n",
			[]Mark{mark(blackboard, "jo_doe", "Jo Doe", 7), mark(blackboard, "al", "al", 1)},
			[]string{"nothing: J D (jodoe)"}},
		"groups in any language": {moodle, "ID;Nimi;Tila;Ryhmä;Arvosana;Maksimi;Voi muuttaa\n" +
			"O 1;Jo;-;C++;{>7,00};10,00;Kyllä\nO 2;Al;-;C#;{>1,00};10,00;Kyllä\n" +
			"O 3;Vi;-;C#;;10,00;Ei\nO 4;Ed;-;X;;10,00;Kyllä\n",
			[]Mark{mark(moodle, "4", "C++", 7), mark(moodle, "1", "C#", 1)},
			[]string{"Vi (O 3) is locked", "nothing: Ed (O 4)"}},
		"a group that is not in the worksheet": {moodle, moodleTop +
			"P 1,Jo,Red,{>1.00},10,Yes,\nP 2,Al,Blue,,10,Yes,\n",
			[]Mark{mark(moodle, "9", "Red", 1), mark(moodle, "2", "Green", 7)}, []string{"yourself: Green (2) 7/10"}},
		"blind marking": {moodle,
			"Identifier,Status,Grade,Maximum Grade\nParticipant 1,-,,10\nParticipant 2,-,{>7.00},10\n",
			[]Mark{mark(moodle, "2", "2", 7)}, nil},
		"a group with a person's name and number": {moodle, moodleTop + "P 1,Jo,Red,,10,Yes,\nP 2,Al,Jo,,10,Yes,\n",
			[]Mark{mark(moodle, "1", "Jo", 7)}, []string{"at line 2 and line 3"}},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after string
			for i, part := range strings.FieldsFunc(c.export, func(r rune) bool { return r == '{' || r == '}' }) {
				old, now := part, part
				if i%2 == 1 {
					old, now, _ = strings.Cut(part, ">")
				}
				before, after = before+old, after+now
			}
			got, notes := filled(t, c.platform, before, c.marks...)
			if diff := cmp.Diff(after, got); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
			for _, want := range c.notes {
				if !strings.Contains(notes, want) {
					t.Errorf("no %q in:\n%s", want, notes)
				}
			}
		})
	}
}

func TestComments(t *testing.T) {
	const row = "Doe,Jo,jo,,,,"
	top := strings.TrimSuffix(blackboardTop, "\n") + ",Grading Notes,Feedback to Learner\n"
	comment := func(cell, text string) string {
		m := mark(result.Blackboard, "jo", "jo", 7)
		m.Comment = text
		got, _ := filled(t, result.Blackboard, top+row+`"`+cell+`"`, m)
		s, err := spreadsheet.Read([]byte(got))
		if err != nil {
			t.Fatal(err)
		}
		return s.Rows[0].Cell(6)
	}
	ours := comment("", "=1 <b>&;=2")
	if !strings.HasPrefix(ours, "lifecheck: =1 ＜b＞＆;'=2 [") {
		t.Errorf("the comment is %q", ours)
	}
	for cell, replaced := range map[string]bool{
		ours: true, "<p>" + ours + "</p>": true, strings.ReplaceAll(ours, "＜", "?"): true,
		"See me.": false, ours + " See me.": false, strings.Replace(ours, "=1", "See me.", 1): false,
	} {
		if got := comment(cell, "Newer."); (got != cell) != replaced || strings.Contains(got, "Newer.") != replaced {
			t.Errorf("%q became %q", cell, got)
		}
	}
	if got := comment(ours, ""); !strings.Contains(got, "No mistake was found.") {
		t.Errorf("an outdated comment became %q", got)
	}
}

func TestRefusals(t *testing.T) {
	const brightspaceRow = "#1,#jo,Doe,Jo,,#\n"
	for _, c := range []struct {
		platform     result.Platform
		export, want string
	}{
		{result.Canvas, strings.Replace(canvasTop, "Life", "Lab", 1),
			`only "Quiz", "Lab"; make one of those the scenario's`},
		{result.Canvas, strings.Replace(canvasTop, "Quiz", "Life", 1), `2 columns are called "Life"`},
		{result.Canvas, "Student,ID,Section,Lab 1\nPoints Possible,,,10\njo,1,,3\n", "name a new file"},
		{result.Canvas, "Student,ID,Section,Life (41)\njo,1,A,3\n", `"Points Possible" is missing`},
		{result.Canvas, "id,name,score\n1,jo,3\n", "not a Canvas gradebook"},
		{result.Canvas, "PK\x03\x04", ".xlsx"},
		{result.Brightspace, strings.Replace(brightspaceTop, "MaxPoints:20", "", 1) + brightspaceRow, "no maximum"},
		{result.Brightspace, strings.Replace(brightspaceTop, ":20", ":1.000", 1) + brightspaceRow, "two readings"},
		{result.Blackboard, strings.ReplaceAll(blackboardTop, "Score", "Letter") + "D,J,jo,,\n", "marked in points"},
		{result.Blackboard, brightspaceTop + brightspaceRow, "not a Grade Center file"},
	} {
		e, err := Read(c.platform, []byte(c.export))
		if err == nil {
			err = e.Check([]string{"Life"})
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.export, err, c.want)
		}
	}
}
