package grade_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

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
