package judge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

func TestMentionsAndSignature(t *testing.T) {
	const yaml = "output: {header: 'Your Name, Lab 4'}\n" +
		"grading: {weights: {board: 1, extras: 1}, mentions: ['(?i)lab\\s*4'], signed: true}\n"
	const unsigned = "The output does not hold your whole name. Print it as the course platform has it."
	for _, c := range []struct {
		name, student, header string
		score                 float64
		held                  bool
		says                  []string
	}{
		{"all there", "doejane", "Jane Doe, lab4", 6, false, nil},
		{"no name is known", "", "Lab 4", 6, false, nil},
		{"only a number is known", "1234", "Lab 4", 6, false, nil},
		{"part of the name", "José Núñez", "Lab 4 by NUNEZ", 4.5, true, []string{unsigned}},
		{"none of the name", "martinson", "Lab 4 is in, on time", 4.5, false, []string{unsigned}},
		{"no mention", "doejane", "Jane Doe", 4.5, false,
			[]string{`The output lacks a text that the assignment asks for, such as "Lab 4".`}},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := work(t, yaml, prints(c.header, glider[2]))
			w.Authors = []string{c.student}
			j := grade(t, w)
			if err := j.Settle(t.Context(), nil); err != nil {
				t.Fatal(err)
			}
			if j.Score != c.score || !slices.Equal(j.Cases[0].Messages, c.says) {
				t.Errorf("got %v, %q; want %v, %q", j.Score, j.Cases[0].Messages, c.score, c.says)
			}
			if held := len(j.Held) > 0; held != c.held || held && j.Held[0].Reason != result.HeldSignature {
				t.Errorf("held: %v", j.Held)
			}
		})
	}
}

func TestDeliverables(t *testing.T) {
	for _, c := range []struct {
		name, globs string
		// files are names and texts, by turns.
		files []string
		lack  string
	}{
		{"any folder and case", "'*.{cpp,cc}', '*.pdf'", []string{"src/deep/Life.CPP", "x", "a.pdf", "%PDF-\x00"}, ""},
		{"not there", "'*.cpp', '*.pdf'", []string{"life.cpp", "x"}, "*.pdf, and none was handed in"},
		{"empty", "'*.pdf'", []string{"a.pdf", ""}, "a.pdf is empty"},
		{"white space", "'*.txt'", []string{"a.txt", "\uFEFF \r\n\t\u00a0"}, "a.txt is empty"},
		{"white space in UTF-16", "'*.txt'", []string{"a.txt", "\xff\xfe \x00\r\x00\n\x00"}, "a.txt is empty"},
		{"one of two is empty", "'*.txt'", []string{"a.txt", "", "b.txt", "x"}, ""},
		{"one file for two", "'*.txt', 'README*'", []string{"README.txt", "x"}, "README.txt counts as another"},
		{"the wider glob gives way", "'*.txt', 'README*'", []string{"README.txt", "x", "notes.txt", "x"}, ""},
		{"the same glob twice", "'*.txt', '*.txt'", []string{"a.txt", "x"}, ""},
		{"output, by its boards", "output", []string{"my run", "Jane\n" + glider[1]}, ""},
		{"output, by the name that is written", "output", []string{"Debug/IMAGES.dat", "garbled"}, ""},
		{"notes are no output", "output", []string{"notes.txt", "It works."}, "your program's output, and none"},
		{"empty output", "output", []string{"images.dat", "\n"}, "images.dat is empty"},
		{"a description with boards", "'*.html', output", []string{"a.html", glider[1]}, "a.html counts as another"},
	} {
		t.Run(c.name, func(t *testing.T) {
			yaml := "program: {output: file}\ngrading: {deliverables: [" + c.globs + "]}\n"
			w := work(t, yaml, writes("images.dat", glider[2]))
			w.HandedIn = writes(c.files...).Written
			j, want := grade(t, w), result.Incomplete
			if c.lack == "" {
				want = result.Pass
			}
			if said := strings.Join(j.Cases[0].Messages, "\n"); j.Verdict != want || !strings.Contains(said, c.lack) {
				t.Errorf("got %s, %q; want %s, %q", j.Verdict, said, want, c.lack)
			}
		})
	}
}
