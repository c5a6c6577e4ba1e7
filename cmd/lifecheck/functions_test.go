package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

// toolsFor names what the code in a file needs, by its extension.
var toolsFor = map[string]string{
	".py": "python3", ".js": "node", ".mjs": "node", ".java": "javac", ".c": "gcc", ".cpp": "g++", ".go": "go",
}

var (
	wantLine = regexp.MustCompile(`(?m)^\W*want: (.*)$`)
	saysLine = regexp.MustCompile(`(?m)^\W*says: (.*)$`)
)

// TestFunctions grades testdata/functions/COURSE/SUBMISSION/ by COURSE/scenario.yaml. A folder called support
// is the course's. One of a submission's files has a comment with its grade, as gradeLine writes it, and may
// have more with texts that the student must be told:
//
//	# want: wrong-board 9 fails=count,step neighbours/self
//	# says: returned 4
func TestFunctions(t *testing.T) {
	t.Parallel()
	folders, _ := filepath.Glob("testdata/functions/*/*")
	for _, folder := range folders {
		if filepath.Ext(folder) != "" || filepath.Base(folder) == "support" {
			continue
		}
		course := filepath.Dir(folder)
		t.Run(filepath.Base(course)+"/"+filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			var source string
			for name, text := range textsIn(t, os.DirFS(folder)) {
				if tool := toolsFor[filepath.Ext(name)]; tool != "" {
					need(t, tool, "sandbox")
				}
				source += text + "\n"
			}
			got := gradeFunctions(t, filepath.Join(course, "scenario.yaml"), folder)
			told := fmt.Sprintf("%+v %+v", got.ForStudent(), got.ForStudent().Diagnosis)
			if want := wantLine.FindStringSubmatch(source); want == nil || gradeLine(got) != want[1] {
				t.Errorf("got %q, want %q\n%s %v\n%s", gradeLine(got), want, got.Message, got.Held, told)
			}
			for _, says := range saysLine.FindAllStringSubmatch(source, -1) {
				if !strings.Contains(told, says[1]) {
					t.Errorf("the student is not told %q:\n%s", says[1], told)
				}
			}
		})
	}
}

func gradeFunctions(t testing.TB, scenario, program string) result.Submission {
	t.Helper()
	saved := filepath.Join(t.TempDir(), "result.json")
	var said strings.Builder
	args := []string{scenario, "--program", program, "--no-cache", "--report", "json=" + saved}
	run(t.Context(), args, console{out: stream{Writer: &said}, err: stream{Writer: &said}})
	var graded result.Result
	data, err := os.ReadFile(saved)
	if err != nil || json.Unmarshal(data, &graded) != nil || len(graded.Submissions) != 1 {
		t.Fatalf("nothing was graded:\n%s", said.String())
	}
	return graded.Submissions[0]
}

// gradeLine has the verdict, the score, the calls that fail in some case, the mistakes, and the holds.
func gradeLine(s result.Submission) string {
	words := []string{string(s.Verdict)}
	if s.Score != nil {
		words = append(words, fmt.Sprint(*s.Score))
	}
	var failed []string
	for _, c := range s.Cases {
		for _, call := range c.Calls {
			if call.Verdict != result.Pass {
				failed = append(failed, call.Name)
			}
		}
	}
	if failed != nil {
		words = append(words, "fails="+strings.Join(slices.Compact(slices.Sorted(slices.Values(failed))), ","))
	}
	for _, m := range s.Diagnosis.Proved() {
		words = append(words, string(m.ID))
	}
	for _, reason := range result.HoldReasons(s) {
		words = append(words, "held="+reason)
	}
	return strings.Join(words, " ")
}

func TestAHiddenCallReachesNoStudent(t *testing.T) {
	t.Parallel()
	need(t, "python3", "sandbox")
	lab, program := filepath.Join(t.TempDir(), "lab.yaml"), filepath.Join(t.TempDir(), "life.py")
	write(t, lab, "grid: 8\nprogram: {calls: [{name: open, call: 'step(board, 1)', gives: board}]}\n"+
		"cases: ["+strings.Join(strings.Fields(visibleCase+","+calledCase), " ")+"]\n")
	write(t, program, "def Step(board, n):\n    assert n == 1, board\n    return board\n")
	got := gradeFunctions(t, lab, program)
	whole, _ := json.Marshal(got)
	told, _ := json.Marshal(got.ForStudent())
	if !strings.Contains(string(whole), "MARK-a") || strings.Contains(string(told), "MARK") {
		t.Errorf("the instructor is told %s\nthe student is told %s", whole, told)
	}
}

func TestEachCourseIsAShortScenario(t *testing.T) {
	t.Parallel()
	scenarios, _ := filepath.Glob("testdata/functions/*/scenario.yaml")
	if len(scenarios) == 0 {
		t.Fatal("there are no courses")
	}
	for _, name := range scenarios {
		head, _, _ := strings.Cut(read(t, name), "\ncases:")
		if lines := strings.Count(head, "\n") + 1; lines > 15 {
			t.Errorf("%s has %d lines besides its cases", name, lines)
		}
	}
}
