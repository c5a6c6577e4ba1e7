package judge_test

import (
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

func TestMessagesSayOnlyWhatTheRunShows(t *testing.T) {
	const (
		each   = "generations: 3\noutput: {show: each}\n"
		toFile = "program: {output: file}\noutput: {stats: [population]}\ngrading: {mentions: [Assignment 4]}\n"
		screen = "Assignment 4\nPopulation: 5\n"
	)
	withScreen := func(run execution.Run) execution.Run {
		run.Stdout = []byte(screen + glider[2])
		return run
	}
	ringed := "9 0 0 0 0 0 9\n" + strings.NewReplacer(".", "0 ", "*", "1 ", "\n", "0 1\n").Replace(glider[2])
	for _, c := range []struct {
		name, yaml string
		run        execution.Run
		says       string
		neverSays  string
	}{
		{"too few generations", each, prints(glider[1]+"\n", glider[2]), "1 generation too few", "wrong cell"},
		{"a crash after the start", "", ends(execution.Failed, "exit status 1", "oops", glider[0]),
			"generation 0, which is 2 generations too few", "for generation 2"},
		{"a board that was not read", "", prints(glider[0], ringed), "could not be read", "generation"},
		{"most of another board", "", prints(glider[0], glider[2][6:]), "is followed by 3 rows", "generation"},
		{"no board", "", prints("could not load\n"), "No board", "empty"},
		{"boards on standard error", "", ends(execution.Finished, "", glider[2]), "only to standard error", "empty"},
		{"only the screen", toFile, withScreen(execution.Run{}), "to a file, and did not", "The output "},
		{"an empty file", toFile, withScreen(writes("out.txt", "")), "writes is empty", "The output is empty"},
		{"the rest on the screen", toFile, withScreen(writes("out.txt", glider[2])),
			"The output file lacks", "The output does not"},
	} {
		said := strings.Join(grade(t, work(t, c.yaml, c.run)).Cases[0].Messages, "\n")
		if !strings.Contains(said, c.says) || strings.Contains(said, c.neverSays) {
			t.Errorf("%s: want %q and not %q in:\n%s", c.name, c.says, c.neverSays, said)
		}
	}
}
