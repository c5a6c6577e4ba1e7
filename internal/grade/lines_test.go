package grade_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestFaultsGetTheirLineAndCause(t *testing.T) {
	const outside, rejected = "outside an array", "compiler rejected"
	const java = "public class Life {\n  public static void main(String[] a) {\n    CODE\n  }\n}\n"
	const c = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  CODE\n}\n"
	inJava := func(code string) string { return strings.Replace(java, "CODE", code, 1) }
	inC := func(code string) string { return strings.Replace(c, "CODE", code, 1) }
	for _, test := range []struct{ tool, file, text, at, cause string }{
		{"python3", "my life.py", "import json\ndef f():\n  json.loads(None)\nf()\n", "my life.py:3", "its type"},
		{"python3", "life.py.txt", "\nx = (1 +\nif\n", "life.py.txt:", rejected},
		{"python3", "life.ipynb", notebook("a = []\n", "b = 1\na[b]"), "life.ipynb, code cell 2, line 2", outside},
		{"javac", "Lab1.java", inJava(`new java.util.ArrayList<String>().get(1);`), "Lab1.java:3", outside},
		{"javac", "Life.java", inJava(`int x = "";`), "Life.java:3", rejected},
		{"node", "life.js", "const a = [];\nconsole.log(a[1][1]);\n", "life.js:2", "undefined"},
		{"go", "life.go", "package main\n\nfunc main() {\n\tvar a []int\n\ta[1] = 1\n}\n", "life.go:5", outside},
		{"rustc", "life.rs", "fn main() {\n let a = vec![1];\n println!(\"{}\", a[1]);\n}\n", "life.rs:3", outside},
		{"gcc", "life.c", inC("int **a = calloc(9, 8);\n  a[1][1] = 1;"), "life.c:5", "null"},
		{"gcc", "life.c", inC("int x;\n  y = 1;"), "life.c:5", rejected},
		{"gcc", "life.c", inC("int n = 3, a[n], b;\n  printf(\"%d\", a[1] & 0 ? b : a[1]);"), "life.c:4", `"a"`},
		{"g++", "a.cpp", "#include <vector>\nint main() {\nstd::vector<int> a;\na[9] = 1;\n}\n", "a.cpp:4", outside},
	} {
		t.Run(test.file, func(t *testing.T) {
			testenv.Tool(t, test.tool)
			s := gradeSource(t, test.file, test.text, grade.Request{NoCache: true}).ForStudent()
			d := s.Diagnosis
			if d == nil || d.At == nil {
				t.Fatalf("no line: %+v", s)
			}
			if !strings.HasPrefix(d.At.String(), test.at) || !strings.Contains(d.Cause, test.cause) {
				t.Errorf("got %v: %s\nwant %s: %s", d.At, d.Cause, test.at, test.cause)
			}
		})
	}
}

func notebook(cells ...string) string {
	var all []map[string]string
	for _, code := range cells {
		all = append(all, map[string]string{"cell_type": "code", "source": code})
	}
	data, _ := json.Marshal(map[string][]map[string]string{"cells": all})
	return string(data)
}

func TestACrashOnAHiddenCaseAloneIsForTheInstructor(t *testing.T) {
	testenv.Tool(t, "python3")
	text := "assert not open('life100.txt').read().startswith('170') or open('life100.txt').read() != SECRET\n"
	s := gradeSource(t, "life.py", text+rightProgram(t, "life.py"), grade.Request{NoCache: true})
	if s.Diagnosis == nil || s.Diagnosis.At == nil || s.Diagnosis.At.Line != 1 {
		t.Fatalf("the instructor gets %+v", s.Diagnosis)
	}
	if told := s.ForStudent().Diagnosis; told.At != nil || told.Cause != "" {
		t.Errorf("the student gets %v: %s", told.At, told.Cause)
	}
}

func TestAMistakeInANotebookIsSoughtOnlyOnRequestAndChangesNoMark(t *testing.T) {
	testenv.Tool(t, "python3")
	enterCache(t)
	functions, rest, _ := strings.Cut(rightProgram(t, "life.py"), "\n\n\nboard")
	text := notebook(functions, "board"+strings.Replace(rest, "range(5)", "range(4)", 1))
	plain := gradeSource(t, "life.ipynb", text, grade.Request{})
	if at := plain.Diagnosis.Proved()[0].At; at != nil {
		t.Errorf("without a request, the mistake is placed at %v", at)
	}
	s := gradeSource(t, "life.ipynb", text, grade.Request{FindLines: true, Deadline: time.Now().Add(time.Hour)})
	m := s.Diagnosis.Proved()[0]
	if m.At == nil || m.At.String() != "life.ipynb, code cell 2, line 7" {
		t.Fatalf("the mistake is placed at %v", m.At)
	}
	if want := (result.Edit{From: "(4)", To: "(5)"}); *m.Edit != want || *s.Score != *plain.Score {
		t.Errorf("got the edit %v, and %v points for %v", m.Edit, *s.Score, *plain.Score)
	}
}

// sealed is a right program that a statement may end. No edit reaches inside a string, so only limit can be changed.
func sealed(t *testing.T, limit int, statement string) string {
	t.Helper()
	const readsCount = "count = int(open('life100.txt').readline())"
	code := readsCount + "\n" + statement + "\n" + rightProgram(t, "life.py")
	return fmt.Sprintf("limit = %d\nexec('''%s''')\n", limit, code)
}

func TestASlipNeedsFreshStartsAndAVisibleFailure(t *testing.T) {
	testenv.Tool(t, "python3")
	enterCache(t)
	for _, test := range []struct {
		why, statement         string
		isProven, isForStudent bool
	}{
		{"every start fails", "if limit != 100: exit()", true, true},
		{"a fresh start shows what only a hidden case did", "if limit != 100 and count < 120: exit()", true, true},
		{"only a hidden case fails", "if limit != 100 and count == 100: exit()", true, false},
		{"the edit mends the cases, but no sparser start", "if count < limit: exit()", false, false},
	} {
		t.Run(test.why, func(t *testing.T) {
			edited := gradeSource(t, "life.py", sealed(t, 100, test.statement), grade.Request{})
			if edited.Verdict != result.Pass {
				t.Fatalf("with the edit, the cases are %s", edited.Verdict)
			}
			text := sealed(t, 101, test.statement)
			plain := gradeSource(t, "life.py", text, grade.Request{})
			s := gradeSource(t, "life.py", text, grade.Request{FindLines: true})
			if *s.Score != *plain.Score || !slices.Equal(s.Held, plain.Held) {
				t.Errorf("the search made %v %v of %v %v", *s.Score, s.Held, *plain.Score, plain.Held)
			}
			faults := s.Diagnosis.Faults()
			if (faults != nil) != test.isProven || test.isProven && faults[0].Edit.To != "= 100" {
				t.Errorf("the instructor gets %+v", faults)
			}
			told, _ := json.Marshal(s.ForStudent().Diagnosis)
			hasLine, hasEdit := strings.Contains(string(told), `"at"`), strings.Contains(string(told), `"edit"`)
			if hasLine != test.isForStudent || hasEdit {
				t.Errorf("the student gets %s", told)
			}
		})
	}
}

func TestACallThatCrashesGetsItsLine(t *testing.T) {
	const lab = "grid: 4x4\nprogram: {calls: [{name: all, call: 'alive(board)', gives: population}]}\n" +
		"cases: [{name: open, seed: {pattern: block}}]\n"
	for _, test := range []struct{ tool, file, text, cause string }{
		{"python3", "life.py", "\ndef alive(b):\n  return b[9]\n", "outside an array"},
		{"node", "life.js", "\nfunction alive(b) {\n  return b[9][9];\n}\n", "undefined"},
		{"javac", "Life.java", "class Life {\n static int alive(int[][] b) {\n  return b[9][9];\n}}\n", "outside"},
		{"go", "life.go", "package main\nfunc alive(b [][]int) int {\n\treturn b[9][9]\n}\n", "outside an array"},
		{"gcc", "life.c", "int *p;\nint alive(int b[4][4]) {\n  return *p + b[0][0];\n}\n", "null"},
	} {
		t.Run(test.file, func(t *testing.T) {
			testenv.Tool(t, test.tool)
			q := grade.Request{NoCache: true, Program: filepath.Join(t.TempDir(), test.file)}
			writeText(t, q.Program, test.text)
			s := gradeOn(t, lab, q, check.Options{})[0].ForStudent()
			if d := s.Diagnosis; d == nil || d.At == nil || d.At.Line != 3 || !strings.Contains(d.Cause, test.cause) {
				t.Errorf("got %+v in %+v", d, s)
			}
		})
	}
}

func TestAnEndlessLoopGetsItsLine(t *testing.T) {
	testenv.Tool(t, "gcc")
	text := strings.Replace(rightProgram(t, "life.c"), "gen < 5; gen++", "gen < 5; n++", 1)
	q := grade.Request{NoCache: true, FindLines: true, Program: filepath.Join(t.TempDir(), "life.c")}
	writeText(t, q.Program, text)
	s := gradeOn(t, strings.Replace(smallLab, "time: 2s", "time: 300ms", 1), q, check.Options{})[0]
	if faults := s.Diagnosis.Faults(); s.Verdict != result.Timeout || len(faults) != 1 || faults[0].At.Line != 14 {
		t.Errorf("got %s, and %+v", s.Verdict, faults)
	}
}

func TestAFailureThatDoesNotRecurGetsNoLine(t *testing.T) {
	testenv.Tool(t, "python3")
	// Only the very first run fails, so that the program would seem right with any edit.
	mark := filepath.ToSlash(filepath.Join(t.TempDir(), "mark"))
	statement := fmt.Sprintf("import os\nif not os.path.exists(%q): exit(os.mkdir(%[1]q))", mark)
	s := gradeSource(t, "life.py", sealed(t, 100, statement), grade.Request{NoCache: true, FindLines: true})
	if s.Verdict != result.NoBoard || s.Diagnosis.Faults() != nil {
		t.Errorf("got %s, and %+v", s.Verdict, s.Diagnosis.Faults())
	}
}

func TestASlipInAFunctionGetsItsLine(t *testing.T) {
	testenv.Tool(t, "python3")
	const lab = `grid: 6x7
program:
  calls:
    - {name: count, call: "count(board, row0, column0)", gives: neighbours}
    - {name: all, call: "alive(board)", gives: population}
    - {name: unwritten, call: "step(board)", gives: board, after: 1}
grading: {feedback: lines}
cases: [{name: open, seed: {random: {density: 0.4, key: 1}}}, {name: more, seed: {random: {density: 0.5, key: 2}}}]
`
	const right = `def count(board, row, column):
    n = 0
    for r in range(row - 1, row + 2):
        for c in range(column - 1, column + 2):
            if r >= 0 and r < len(board) and c >= 0 and c < len(board[0]):
                n += board[r][c]
    return n - board[row][column]

def alive(board):
    total = 0
    for row in board:
        total += sum(row)
    return total
`
	for line, slip := range map[int][2]string{5: {"r >= 0", "r > 0"}, 10: {"total = 0", "total = 1"}} {
		q := grade.Request{NoCache: true, Program: filepath.Join(t.TempDir(), "life.py")}
		writeText(t, q.Program, strings.Replace(right, slip[0], slip[1], 1))
		s := gradeOn(t, lab, q, check.Options{})[0].ForStudent()
		if got := linesGiven(s.Diagnosis); !slices.Equal(got, []int{line}) {
			t.Errorf("%s was placed at %v: %+v", slip[1], got, s.Diagnosis)
		}
	}
}

func TestASlipUnderNamedStatesGetsItsLine(t *testing.T) {
	testenv.Tool(t, "python3")
	const lab = `grid: 4x6
rule: wireworld
generations: 2
program: {input: {file: circuit.txt, format: picture}}
grading: {feedback: lines}
cases:
  - {name: open, seed: {board: "H#H#t.\n.##H#.\nH#H#tH\n.t#.##"}}
  - {name: more, seed: {board: "tH##.H\n#.#H##\n#H#.#H\n###tH#"}}
`
	q := grade.Request{NoCache: true, Program: filepath.Join(t.TempDir(), "wire.py")}
	writeText(t, q.Program, `board = open("circuit.txt").read().split()
def following(r, c):
    if board[r][c] != "#":
        return {".": ".", "H": "t", "t": "#"}[board[r][c]]
    heads = sum(row[max(c - 1, 0):c + 2].count("H") for row in board[max(r - 1, 0):r + 2])
    return "H" if heads == 1 or heads == 3 else "#"
for _ in range(2):
    board = ["".join(following(r, c) for c in range(6)) for r in range(4)]
print("\n".join(board))
`)
	s := gradeOn(t, lab, q, check.Options{})[0].ForStudent()
	if got := linesGiven(s.Diagnosis); !slices.Equal(got, []int{6}) {
		t.Errorf("it was placed at %v: %s, %+v", got, s.Verdict, s.Diagnosis)
	}
}

func linesGiven(d *result.Diagnosis) (lines []int) {
	for _, f := range d.Faults() {
		lines = append(lines, f.At.Line)
	}
	for _, m := range d.Proved() {
		if m.At != nil {
			lines = append(lines, m.At.Line)
		}
	}
	return lines
}
