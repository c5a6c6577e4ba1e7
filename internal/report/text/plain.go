package text

import (
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

// The accounts that the CI reports quote. They have no colour and no closing line end.

// Failures tells how a case failed its own checks.
func Failures(failures []result.Failure) string {
	return plain(func(s sheet) {
		for _, f := range failures {
			s.failure(f)
		}
	})
}

// Case tells all that was seen on one case. key holds the right answer.
func Case(key result.Case, grade result.CaseGrade) string {
	return plain(func(s sheet) {
		s.partMarks(grade)
		s.caseGrade(key, grade)
	})
}

// Submission tells a student why they have their mark. The submission must come from ForStudent.
func Submission(w result.Submission, d Depth) string {
	return plain(func(s sheet) { s.studentAccount(w, d) })
}

// Student tells each of a student's marks, with its reasons. The result must come from ForStudent.
func Student(own *result.Result) string {
	return plain(func(s sheet) {
		if own.Run != "" {
			s.say(wording.SomeCasesNotice)
		}
		headings := wording.Titles(own.Scenarios)
		for i, w := range own.Submissions {
			s.gap()
			s.headline(headings[i], w.Mark(), w.MaxMark(), w.Verdict, wording.HeldWords(w)...)
			s.indent().studentAccount(w, Full)
		}
	})
}

// studentAccount is the account of a submission that has been through ForStudent.
func (s sheet) studentAccount(w result.Submission, d Depth) {
	if len(w.Held) > 0 {
		s.say(wording.ProvisionalNotice)
	}
	for _, hold := range w.Held {
		s.indent().say("%s", hold.Text)
	}
	s.submission(w, d)
}

// plain returns what tell writes, without colour or a closing line end.
func plain(tell func(sheet)) string {
	s := newSheet(false)
	tell(s)
	return strings.TrimSuffix(s.String(), "\n")
}
