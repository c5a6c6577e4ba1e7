package scenario

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// withDataFile loads a case that starts from the file, and a hidden one on another grid.
func withDataFile(t *testing.T, file, grid, seed, format string) *Scenario {
	t.Helper()
	tree{"start": file}.enter(t)
	return mustParse(t, fmt.Sprintf(`
generations: 1
program: {input: {file: in, format: %s}}
cases:
  - {name: own, grid: %s, seed: {file: start%s}}
  - {name: made, hidden: true, grid: 3x10, seed: {cells: [[1, 2], [3, 10], [3, 1]]}}`, format, grid, seed))
}

func TestMadeInputsFollowTheDataFile(t *testing.T) {
	for _, test := range []struct{ why, format, file, made string }{
		{"no last line break", "counted-pairs", "2\n2 3\n1 1", "3\n1 2\n3 10\n3 1"},
		{"columns and CRLF", "counted-pairs", "2\r\n   2   3\r\n   1   1\r\n\r\n",
			"3\r\n   1   2\r\n   3  10\r\n   3   1\r\n\r\n"},
		{"one line", "counted-pairs", "2\n2 3 1 1", "3\n1 2 3 10 3 1"},
		{"a number to a line", "counted-pairs", "2\n2\n3\n1\n1\n", "3\n1\n2\n3\n10\n3\n1\n"},
		{"remarks", "counted-pairs", "# Lab 2\n2\n2,3\n1,1\n# End of 1 1\n",
			"# Lab 2\n3\n1,2\n3,10\n3,1\n# End of 1 1\n"},
		{"one cell", "counted-pairs", "1\n(2, 3)\n", "3\n(1, 2)\n(3, 10)\n(3, 1)\n"},
		{"an array", "pairs", "[[2, 2], [1, 1]]", "[[1, 2], [3, 10], [3, 1]]"},
		{"the column first", "pairs", "column;row\n3;1\n1;2\n", "column;row\n2;1\n10;3\n1;3\n"},
		{"zeros", "pairs", "02\t02\n01\t01\n", "01\t02\n03\t10\n03\t01\n"},
		{"a size and a count", "sized-pairs", "2\n3\n2\n2 2\n1 1\n", "3\n10\n3\n1 2\n3 10\n3 1\n"},
		{"glyphs and remarks", "sized-picture", "2\n3\nX--\n--X\n\n# Stop\n",
			"3\n10\n-X--------\n----------\nX--------X\n\n# Stop\n"},
		{"a table", "picture", "1,0,0\n0,0,1\n", "0,1,0,0,0,0,0,0,0,0\n0,0,0,0,0,0,0,0,0,0\n1,0,0,0,0,0,0,0,0,1\n"},
		{"a title and a margin", "picture", "Week one\n  o..\n  ..o\n",
			"Week one\n  .o........\n  ..........\n  o........o\n"},
		{"short rows of spaces", "picture", "*\n  *\n", " *\n\n*        *\n"},
		{"RLE", "rle", "#N Two\r\nx = 3, y = 2, rule = B3/S23\r\no$2bo!",
			"#N Two\r\nx = 10, y = 3, rule = B3/S23\r\nbo2$o8bo!"},
		{"cells", "cells", "!Two\n!\nO..\n..O\n", "!Two\n!\n.O........\n..........\nO........O\n"},
	} {
		t.Run(test.why, func(t *testing.T) {
			s := withDataFile(t, test.file, "2x3", "", test.format)
			equal(t, "the course's file", string(invoke(t, s.Cases[0]).Input), test.file)
			equal(t, "the made input", string(invoke(t, s.Cases[1]).Input), test.made)
			equal(t, "a note on style", strings.Contains(strings.Join(s.Notes, ""), "programs get"), false)
		})
	}
}

func TestTheInstructorIsToldWhereAStyleIsNotKept(t *testing.T) {
	const odd, plain = "2\r\n   2   3\r\n   1   1\r\n", "2\n   2   3\n   1   1\n"
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write([]byte(odd))
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	utf16 := encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), odd)
	for _, test := range []struct{ why, file, seed, format, want, note string }{
		{why: "gzip", file: zipped.String(), want: plain, note: "plain UTF-8"},
		{why: "UTF-16", file: utf16, want: plain, note: "plain UTF-8"},
		{why: "a BOM", file: "\ufeff" + odd, want: plain, note: "plain UTF-8"},
		{why: "CR", file: strings.ReplaceAll(odd, "\n", ""), want: plain, note: "plain UTF-8"},
		{why: "Ctrl-Z", file: odd + "\x1a", want: plain, note: "plain UTF-8"},
		{why: "a title", file: "Start\n" + odd, want: "Start\n" + odd, note: "programs must pass over them"},
		{why: "uneven lines", file: "3\n2,3\n1,1\n1 2\n", want: "3\n2,3\n1,1\n1 2\n",
			note: `start:4: programs get this file as it is, but other inputs cannot follow its style: it has "1 2\n"`},
		{why: "part of a picture", file: "X-\n-X\n", format: "picture", want: "*..\n.*.\n",
			note: "not the whole 2x3 grid"},
		{why: "another base", file: "2\n1,2\n0,0\n", seed: ", base: 0", want: "2\n2 3\n1 1\n"},
		{why: "moved", file: "1\n1,1\n", seed: ", at: [2, 2]", want: "1\n2 2\n"},
		{why: "another format", file: odd, format: "pairs", want: "2 3\n1 1\n"},
	} {
		t.Run(test.why, func(t *testing.T) {
			s := withDataFile(t, test.file, "2x3", test.seed, cmp.Or(test.format, "counted-pairs"))
			equal(t, "input", string(invoke(t, s.Cases[0]).Input), test.want)
			notes := strings.Join(s.Notes, "\n")
			if !strings.Contains(notes, test.note) || test.note == "" && notes != "" {
				t.Errorf("the notes are %q, want %q", notes, test.note)
			}
		})
	}
}

func TestAHiddenFileTakesTheStyleThatStudentsHaveSeen(t *testing.T) {
	tree{"seen": "1\n2 3", "unseen": "# Secret\n1\n1,2\n"}.enter(t)
	s := mustParse(t, `
grid: 3
generations: 1
program: {input: {file: in, format: counted-pairs}}
cases: [{name: a, hidden: true, seed: {file: unseen}}, {name: b, seed: {file: seen}}]`)
	equal(t, "input", string(invoke(t, s.Cases[0]).Input), "1\n1 2")
	equal(t, "a note", strings.Contains(strings.Join(s.Notes, ""), "unseen: programs get these cells"), true)
}

func TestAnEmptyStartKeepsTheStyle(t *testing.T) {
	wants := map[string]string{"1\n(2, 3)\n": "0\n", "2\n2 3\n1 1": "0", "2\n  2  3\n  1  1\n# End\n": "0\n# End\n"}
	for file, want := range wants {
		c, err := withDataFile(t, file, "2x3", "", "counted-pairs").Cases[0].WithSeed([]engine.Point{})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, file, string(invoke(t, c).Input), want)
	}
}

// Given its own cells, the style of each form of the lab's file must give that file.
func TestTheStylesOfTheRealDataFile(t *testing.T) {
	const fromZero = ", base: 0"
	for _, test := range []struct{ name, format, base string }{
		{"life100", "counted-pairs", ""}, {"counted-pairs-lf", "counted-pairs", ""},
		{"counted-pairs-one-line", "counted-pairs", ""}, {"pairs", "pairs", ""}, {"pairs-base-0", "pairs", fromZero},
		{"sized-pairs", "sized-pairs", ""}, {"sized-pairs-base-0", "sized-pairs", fromZero}, {"picture", "picture", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			data, err := os.ReadFile(testenv.Outside(t, "data/life100/"+test.name+".txt"))
			if err != nil {
				t.Fatal(err)
			}
			own := withDataFile(t, string(data), "20", test.base, test.format+test.base).Cases[0]
			made, err := own.WithSeed(own.Seed.Cells())
			if err != nil {
				t.Fatal(err)
			}
			equal(t, "the made input", string(invoke(t, made).Input), string(data))
		})
	}
}
