package program

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// TestTypedDrivers makes calls in the languages that declare types, on the board 010/110 at 3 generations.
// An archive's files are the student's, but for those under support/. Its comment has these lines:
//
//	tools: NAME...        what must be installed
//	cells: ALIVE DEAD     characters for the cells
//	GIVES: CALL => TEXT   a call that gives a "board" or a "value", and its outcome as told words it
//	fails: TEXT           part of the message of a build that fails
//	held: TEXT            part of the build's obstacles, of which there are otherwise none
func TestTypedDrivers(t *testing.T) {
	archives, err := filepath.Glob("lang/*/testdata/driver/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, name := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			s, keys, want := readDriverTest(t, name)
			tools := toolsFor(t, strings.Fields(keys["tools"])...)
			built := mustBuild(t, tools, s)
			held := fmt.Sprint(built.Obstacles)
			if !strings.Contains(held, keys["held"]) || keys["held"] == "" && len(built.Obstacles) > 0 {
				t.Errorf("obstacles: %s, want %q", held, keys["held"])
			}
			if part := keys["fails"]; part != "" {
				if !strings.Contains(built.Message, part) {
					t.Errorf("message: %q, want %q", built.Message, part)
				}
				return
			}
			for i, o := range makeAllCalls(t, tools, built, len(want)) {
				if got := told(o); got != want[i] {
					t.Errorf("%s\n got %s\nwant %s", s.Calls.Calls[i], got, want[i])
				}
			}
		})
	}
}

func readDriverTest(t *testing.T, name string) (s Source, keys map[string]string, want []string) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	s.Calls.Cells, s.InputFile, keys = call.DefaultCells(), "life.txt", map[string]string{}
	for _, f := range archive.Files {
		if path, isCourses := strings.CutPrefix(f.Name, "support/"); isCourses {
			s.Support = append(s.Support, fileset.File{Path: path, Data: f.Data})
		} else {
			s.Files = append(s.Files, fileset.File{Path: path, Data: f.Data})
		}
	}
	for line := range strings.Lines(string(archive.Comment)) {
		key, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
		keys[key] = text
		if text, outcome, isCall := strings.Cut(text, " => "); isCall {
			gives := map[string]call.Type{"board": call.BoardType, "value": call.NumberType}[key]
			s.Calls.Calls, want = append(s.Calls.Calls, mustParseCall(t, text, gives)), append(want, outcome)
		}
	}
	if alive, dead, isGiven := strings.Cut(keys["cells"], " "); isGiven {
		s.Calls.Cells.Values = []call.Expr{{Kind: call.String, Text: dead}, {Kind: call.String, Text: alive}}
	}
	return s, keys, want
}

func mustParseCall(t *testing.T, text string, gives call.Type) call.Call {
	t.Helper()
	c, err := call.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	c.Gives = gives
	return c
}

// makeAllCalls runs the driver again after each call that ends it.
func makeAllCalls(t *testing.T, tools *Tools, built Build, count int) (all []call.Outcome) {
	t.Helper()
	for len(all) < count {
		request := call.Request{Input: "life.txt", Generations: 3, Start: [][]int{{0, 1, 0}, {1, 1, 0}}}
		for i := len(all); i < count; i++ {
			request.Calls = append(request.Calls, i)
		}
		in := Input{File: "life.txt", Data: []byte("7\n"), Request: request.Text(), Limits: patient}
		r := run(t, tools, built, in)
		outcomes, err := call.ReadReply(r.Reply)
		if err != nil || len(outcomes) == 0 {
			t.Fatalf("%v\n%s\n%s", err, r.Reply, r.Stderr)
		}
		all = append(all, outcomes...)
	}
	return all
}

// told words an outcome in one line.
func told(o call.Outcome) string {
	values := strings.NewReplacer(`\u002a`, "*", `\u002e`, ".").Replace(strings.Join(o.Values, " "))
	parts := slices.Concat([]string{values, o.Missing, o.Raised}, o.Notes)
	isHeld := len(o.Lacks)+len(o.Unfit) > 0
	for word, applies := range map[string]bool{"changed": o.Changed, "held": isHeld, "crashed": !o.Ended} {
		if applies {
			parts = append(parts, word)
		}
	}
	slices.Sort(parts[3:])
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " | ")
}

// TestTypedStarters checks that a starter file compiles, and that the driver finds all that it declares.
func TestTypedStarters(t *testing.T) {
	functions := []call.Call{
		mustParseCall(t, "count(board, row0, column0)", call.NumberType),
		mustParseCall(t, "Solution().step(board); board", call.BoardType),
		mustParseCall(t, "advance(board, blank, generations)", call.BoardType),
		mustParseCall(t, "make_board(size, true)", call.BoardType),
	}
	classes := append(slices.Clone(functions),
		mustParseCall(t, "g = Life(input); g.next(); g.alive(row, column)", call.CellType),
		mustParseCall(t, "g = Life(rows, columns); g.cells = board; g.cells", call.BoardType))
	for language, tool := range map[string]string{"Java": "javac", "C": "gcc", "C++": "g++", "Go": "go"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			tools, plan := toolsFor(t, tool), call.Plan{Calls: classes, Cells: call.DefaultCells()}
			if language == "C" {
				plan.Calls = functions
			}
			file := tools.toolbox.Language(language).Driver.Starter(plan.Outline())
			built := mustBuild(t, tools, Source{Files: fileset.Set{file}, Calls: plan})
			for i, o := range makeAllCalls(t, tools, built, len(plan.Calls)) {
				if len(o.Values) == 0 || len(o.Lacks)+len(o.Unfit) > 0 {
					t.Errorf("%s: %s, with\n%s", plan.Calls[i], told(o), file.Data)
				}
			}
		})
	}
}
