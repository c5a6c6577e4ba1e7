package html

import (
	"bytes"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// This file recognises the pages that were written earlier, so that no other file is replaced.

const feedbackSubtitle = "Feedback on your program"

var (
	pageTitle = lazy.Regexp(`(?s)\A<!DOCTYPE html>.*? \| lifecheck</title>`)
	caveat    = lazy.Regexp(`Only the cases that match --run |This is shard \d+/\d+ of the class|` +
		`Only some of the assignment`)
)

// IsReport reports whether data is a page that Report made.
func IsReport(data []byte) bool { return pageTitle().Match(data) && !isForStudent(data) }

// IsFeedback reports whether data is a page that Feedback made.
func IsFeedback(data []byte) bool { return pageTitle().Match(data) && isForStudent(data) }

func isForStudent(data []byte) bool { return bytes.Contains(data, []byte(">"+feedbackSubtitle+"<")) }

// IsPartial reports whether a page says that it lacks some cases or some students.
func IsPartial(data []byte) bool { return caveat().Match(data) }

// CountStudents returns the number of students on a page.
func CountStudents(data []byte) int { return bytes.Count(data, []byte(`<header class="who">`)) }
