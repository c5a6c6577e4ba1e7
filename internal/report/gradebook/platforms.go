package gradebook

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// platform says how one platform's export is laid out.
type platform struct {
	// hint says how to get the export.
	hint string
	// layout finds the columns, and takes the rows that are no student's out of the sheet.
	layout func(*sheet) (layout, error)
}

var platforms = map[result.Platform]platform{
	result.Moodle: {
		`in the assignment's settings turn on "Offline grading worksheet", ` +
			`then choose "Download grading worksheet" and give that file`,
		moodleLayout,
	},
	result.Canvas: {
		`in Grades choose Export and give that file, or name a file that does not exist yet`,
		canvasLayout,
	},
	result.Brightspace: {
		`in Grades choose Export, with Points grade, Last Name and First Name, as CSV, and give that file`,
		brightspaceLayout,
	},
	result.Blackboard: {
		`in the Grade Center choose Work Offline, then Download, and give that file`,
		blackboardLayout,
	},
}

// layout says what an export's columns hold.
type layout struct {
	// id has the id that the platform's download uses too, or is none.
	id int
	// keys have logins, e-mail addresses and student numbers.
	keys []int
	// name has the whole name. Otherwise first and last have its parts.
	name, first, last int
	// groups are the columns of which one may have groups' names.
	groups []int
	// changeable says "No" in a locked row, or is none.
	changeable  int
	assignments []assignment
	// homeMade says that lifecheck made the file, and no platform.
	homeMade bool
}

func newLayout() layout {
	return layout{id: none, name: none, first: none, last: none, changeable: none}
}

// assignment is a column that can take marks.
type assignment struct {
	// name is the title without what the platform adds.
	name          string
	mark, comment int
	// maximum is spelled as the export has it.
	maximum string
}

// participant is a Moodle identifier: a word in the site's language, then a number.
var participant = lazy.Regexp(`^(\D+)(\d+)$`)

// moodleLayout goes by the English titles, and else by what the columns hold,
// which is the same in every language.
func moodleLayout(s *sheet) (layout, error) {
	l := newLayout()
	l.id = s.titled("Identifier")
	if l.id == none && s.every(0, participant().MatchString) {
		l.id = 0
	}
	if l.id == none {
		return l, errors.New(`not a grading worksheet, whose first column holds identifiers such as "Participant 123"`)
	}
	if s.titled("Scale") != none {
		return l, errors.New("the assignment is graded on a scale of words; set its grade type to Point")
	}
	grade, maximum := moodleGrade(s, l.id)
	if grade == none {
		return l, errors.New("no column of grades followed by one with the maximum grade was found; " +
			"set the assignment's grade type to Point")
	}
	if odd := oddMaximum(s, maximum); maximum != none && odd != nil {
		return l, fmt.Errorf("line %d has %q under %q, which must hold the same number above 0 in every row",
			odd.Line, odd.Cell(maximum), s.Titles[maximum])
	}
	l.name = s.titled("Full name")
	if l.name == none {
		l.name = l.id + 1
	}
	// Before the grade come the e-mail address, the ID number, the status, the group and the marker.
	for column := range grade {
		if column != l.id && column != l.name {
			l.keys = append(l.keys, column)
		}
	}
	l.groups = s.allTitled("Group")
	if s.titled("Identifier") == none || s.titled("Full name") == none {
		l.groups = append(l.groups, l.keys...)
	}
	l.changeable = s.titled("Grade can be changed")
	if l.changeable == none && maximum != none {
		l.changeable = maximum + 1
	}
	comment := slices.IndexFunc(s.Titles, moodleFeedback().MatchString)
	l.assignments = []assignment{{s.Titles[grade], grade, comment, s.Rows[0].Cell(maximum)}}
	return l, nil
}

// moodleFeedback is the title of "Feedback comments". The columns beside it hold
// the student's own text, so it is not told by its place.
var moodleFeedback = lazy.Regexp(`(?i)^(feedback.?(comments|als kommentar|par commentaires|commentaar)|` +
	`comentarios de retroalimentación|comentários de feedback|commenti di feedback)`)

func moodleGrade(s *sheet, id int) (grade, maximum int) {
	grade, maximum = s.titled("Grade"), s.titled("Maximum Grade")
	if grade == none && maximum > 0 {
		grade = maximum - 1
	}
	isGrade := func(cell string) bool { return cell == "" || isNumber(cell) }
	// The search is from the right, because a grade that everybody shares looks like a maximum.
	for column := len(s.Titles) - 1; maximum == none && column > id+1; column-- {
		followsGrades := grade == column-1 || grade == none && s.every(column-1, isGrade)
		if followsGrades && oddMaximum(s, column) == nil {
			grade, maximum = column-1, column
		}
	}
	return grade, maximum
}

// oddMaximum returns the first row that keeps a column from being that of the maximum grade, or nil.
func oddMaximum(s *sheet, column int) *spreadsheet.Row {
	first, _ := spreadsheet.Number(s.Rows[0].Cell(column))
	for _, r := range s.Rows {
		if x, _ := spreadsheet.Number(r.Cell(column)); x != first || x <= 0 {
			return &r
		}
	}
	return nil
}

// canvasTitle is an assignment with its id: "Life (4711)".
var canvasTitle = lazy.Regexp(`(?s)^(.*) \(\d+\)$`)

func canvasLayout(s *sheet) (layout, error) {
	l := newLayout()
	l.id, l.name = s.titled("ID"), s.titled("Student")
	l.first, l.last = s.titled("FirstName"), s.titled("LastName")
	l.keys = s.allTitled("SIS Login ID", "SIS User ID", "Integration ID")
	section := s.titled("Section")
	if l.id == none || section == none {
		return l, errors.New(`not a Canvas gradebook, which has the columns "Student", "ID" and "Section"`)
	}
	i := slices.IndexFunc(s.Rows, func(r spreadsheet.Row) bool {
		return nameKey(r.Cell(l.name)+r.Cell(l.last)) == nameKey(pointsPossible)
	})
	if i < 0 {
		return l, fmt.Errorf("the row %q is missing, so marks cannot be scaled", pointsPossible)
	}
	maxima := s.Rows[i]
	l.homeMade = isHomeMade(s, section)
	// Above it, a row without a name may say "Manual Posting".
	s.Rows = slices.DeleteFunc(s.Rows, func(r spreadsheet.Row) bool {
		return r.Line == maxima.Line || r.Cell(l.name)+r.Cell(l.last)+r.Cell(l.id) == ""
	})
	for column := section + 1; column < len(s.Titles); column++ {
		// Totals say "(read only)" here.
		if isNumber(maxima.Cell(column)) {
			name := canvasTitle().ReplaceAllString(s.Titles[column], "$1")
			l.assignments = append(l.assignments, assignment{name, column, none, maxima.Cell(column)})
		}
	}
	return l, nil
}

// brightspaceTitle is "Life Points Grade <Numeric MaxPoints:10 Weight:5>".
var brightspaceTitle = lazy.Regexp(`(?is)^(.*) Points Grade(?:\s*<Numeric(?:.*?MaxPoints:\s*([\d.,]+))?.*>)?$`)

func brightspaceLayout(s *sheet) (layout, error) {
	l := newLayout()
	l.keys = s.allTitled("Username", "OrgDefinedId")
	if len(l.keys) == 0 || s.titled("End-of-Line Indicator") == none {
		return l, errors.New(`not a Brightspace export, which has "Username" or "OrgDefinedId", ` +
			`and "End-of-Line Indicator"`)
	}
	l.keys = append(l.keys, s.allTitled("Email")...)
	l.first, l.last = s.titled("First Name"), s.titled("Last Name")
	for column, title := range s.Titles {
		if m := brightspaceTitle().FindStringSubmatch(title); m != nil {
			l.assignments = append(l.assignments, assignment{m[1], column, none, m[2]})
		}
	}
	return l, nil
}

var (
	// blackboardTitle is "Life [Total Pts: 10 Score] |409586".
	blackboardTitle = lazy.Regexp(`(?s)^(.*?)\s*\[[^\[:]*:([^\[\d]*)(\d[\d.,]*)([^\[]*)\]\s*\|\d+$`)
	// blackboardWords are the ways to show a mark in which a number is not points.
	blackboardWords = lazy.Regexp(`(?i)percentage|letter|text|complete`)
)

func blackboardLayout(s *sheet) (layout, error) {
	l := newLayout()
	l.last, l.first, l.id = s.titled("Last Name"), s.titled("First Name"), s.titled("Username")
	l.keys = s.allTitled("Username", "Student ID")
	// In every language, the file starts with the names, the user name and the student's number.
	const fixedColumns = 4
	first := slices.IndexFunc(s.Titles, blackboardTitle().MatchString)
	if l.id == none && first >= fixedColumns {
		l.last, l.first, l.id, l.keys = 0, 1, 2, []int{2, 3}
	}
	if l.id == none || first < 0 {
		return l, errors.New(`not a Grade Center file, which has "Username" ` +
			`and titles like "Life [Total Pts: 10 Score] |409586"`)
	}
	takesFeedback := false
	for column, title := range s.Titles {
		m := blackboardTitle().FindStringSubmatch(title)
		switch {
		case m != nil:
			// A total is "up to" its maximum.
			takesFeedback = strings.TrimSpace(m[2]) == "" && !blackboardWords().MatchString(m[4])
			if takesFeedback {
				l.assignments = append(l.assignments, assignment{m[1], column, none, m[3]})
			}
		case takesFeedback && strings.EqualFold(title, "Feedback to Learner"):
			l.assignments[len(l.assignments)-1].comment = column
		}
	}
	return l, nil
}
