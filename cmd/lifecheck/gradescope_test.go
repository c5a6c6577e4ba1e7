package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// buildBinary builds lifecheck as it is released.
func buildBinary(t testing.TB) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "lifecheck")
	build := exec.Command(testenv.Tool(t, "go"), "build", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return binary
}

func TestGradescopeAutograder(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("builds and runs a Linux x86-64 binary")
	}
	t.Parallel()
	need(t, "sandbox", "python3", "unzip", "bash", "timeout")
	archive := filepath.Join(t.TempDir(), "autograder.zip")
	lifecheck(t, exitOK, "export", "gradescope", filepath.Join(testenv.Root(t), "scenarios/life-20x20.yaml"),
		"--binary", buildBinary(t), "-o", archive)

	right := read(t, "testdata/programs/right.py")
	for _, tc := range []struct {
		name, program string
		// damage is a file of the zip to spoil.
		damage string
		score  *float64
		tests  int
		says   string
	}{
		{name: "right", program: right, score: new(10.0), tests: 4},
		{name: "wrong", program: strings.Replace(right, "range(5)", "range(4)", 1),
			score: new(9.0), tests: 4, says: "4 generations"},
		{name: "hanging", program: "while True:\n    pass\n", score: new(0.0), tests: 4, says: "time"},
		{name: "prying", program: `print(open("ROOT/source/course/golden/life-20x20/handout.txt").read())`,
			score: new(0.0), tests: 4, says: "crashed"},
		{name: "broken autograder", program: right, damage: "course/scenarios/life-20x20.yaml", says: "NOT GRADED"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			root := filepath.Join(t.TempDir(), "autograder")
			write(t, filepath.Join(root, "submission/life.py"), strings.Replace(tc.program, "ROOT", root, 1))
			script := `unzip -q "$0" -d source && bash -n source/setup.sh && cp source/run_autograder . &&
				mkdir results &&
				{ [ -z "$1" ] || echo : >"source/$1"; } && ./run_autograder`
			cmd := exec.Command("bash", "-c", script, archive, tc.damage)
			cmd.Dir = root
			out, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			text := read(t, root, "results/results.json")
			var results struct {
				Score *float64
				Tests []struct {
					MaxScore float64 `json:"max_score"`
				}
			}
			if err := json.Unmarshal([]byte(text), &results); err != nil {
				t.Fatal(err)
			}
			scored := 0
			for _, test := range results.Tests {
				if test.MaxScore > 0 {
					scored++
				}
			}
			if !cmp.Equal(results.Score, tc.score) || scored != tc.tests || !strings.Contains(text, tc.says) {
				t.Errorf("want %d tests and %q; score %s; got:\n%s\n%s",
					tc.tests, tc.says, cmp.Diff(tc.score, results.Score), text, out)
			}
		})
	}
}
