package grade_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

var plantings = flag.Int("plantings", 1, "how many programs with slips to try in each language")

// rightPrograms are in testdata/right, each with the tool that it needs.
var rightPrograms = []struct{ file, tool string }{
	{"life.py", "python3"}, {"life.c", "gcc"}, {"life.js", "node"}, {"Life.java", "javac"},
	{"life.cpp", "g++"}, {"life.go", "go"}, {"life.rs", "rustc"},
}

const smallLab = `grid: 20x20
edges: dead
generations: 5
output: {stats: [row 10, column 10, population]}
program: {input: {file: life100.txt, format: counted-pairs}, limits: {time: 2s}}
cases:
  - {name: open, seed: {random: {cells: 140, key: 1}}}
  - {name: crowded, hidden: true, seed: {random: {cells: 170, key: 2}}}
  - {name: sparse, hidden: true, seed: {random: {cells: 100, key: 3}}}
`

// gradeSource grades a program of one file on smallLab.
func gradeSource(t testing.TB, name, text string, q grade.Request) result.Submission {
	t.Helper()
	dir := t.TempDir()
	scenario := filepath.Join(dir, "lab.yaml")
	q.Program, q.Layer = filepath.Join(dir, name), sandbox.None
	q.Warn = func(warning string) {
		if strings.Contains(warning, "line at fault") {
			t.Error(warning)
		}
	}
	for path, text := range map[string]string{scenario: smallLab, q.Program: text} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	suite, err := check.Load(t.Context(), []string{scenario}, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := grade.NewPlan(suite, q)
	if err != nil {
		t.Fatal(err)
	}
	graded := &result.Result{}
	if _, err := plan.Grade(t.Context(), graded); err != nil {
		t.Fatal(err)
	}
	return graded.Submissions[0]
}

func rightProgram(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata/right", file))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The slips are made from the text, with nothing of the search's own.
var (
	slipSite = regexp.MustCompile(`"[^"]*"| (?:[<>]=?|[=!]==?|&&|\|\||and|or|[-+]) |\b\d+\b|\b(?:d[rcxy]|[rc])\]`)
	slipsOf  = map[string][]string{
		" < ": {" <= "}, " <= ": {" < "}, " > ": {" >= "}, " >= ": {" > "}, " != ": {" == "},
		" == ": {" >= ", " <= ", " != "}, " === ": {" >= ", " <= "}, " + ": {" - "}, " - ": {" + "},
		" && ": {" || "}, " || ": {" && "}, " and ": {" or "}, " or ": {" and "},
		"dr]": {"dc]"}, "dc]": {"dr]"}, "r]": {"c]"}, "c]": {"r]"},
	}
)

// slip changes one token of a text, and returns its line.
func slip(text string, rng *rand.Rand) (string, int) {
	sites := slipSite.FindAllStringIndex(text, -1)
	for {
		site := sites[rng.IntN(len(sites))]
		start, end := site[0], site[1]
		choices := slipsOf[text[start:end]]
		if n, err := strconv.Atoi(text[start:end]); err == nil {
			choices = []string{strconv.Itoa(n + 1), strconv.Itoa(max(n-1, 1-n))}
		}
		if choices != nil {
			return text[:start] + choices[rng.IntN(len(choices))] + text[end:], 1 + strings.Count(text[:start], "\n")
		}
	}
}

// planting is a program with slips that are diagnosed as that many mistakes. Others are passed over: they
// change nothing, or crash, or have no model to prove a line by.
type planting struct {
	text  string
	lines []int
}

func plant(t testing.TB, file string, slips int, rng *rand.Rand) planting {
	t.Helper()
	p := planting{text: rightProgram(t, file)}
	const maxDraws = 60
	for draws := 0; len(p.lines) < slips; draws++ {
		if draws == maxDraws {
			t.Fatalf("no slip in %s is diagnosed", file)
		}
		text, line := slip(p.text, rng)
		s := gradeSource(t, file, text, grade.Request{})
		if len(s.Diagnosis.Proved()) == len(p.lines)+1 {
			p = planting{text, append(p.lines, line)}
		} else {
			t.Logf("%s: passed over a slip on line %d: %s", file, line, s.Verdict)
		}
	}
	return p
}

func TestPlantedSlipsGetTheirLines(t *testing.T) {
	if testing.Short() {
		t.Skip("builds many programs")
	}
	enterCache(t)
	var planted, placed int
	for i, right := range rightPrograms {
		t.Run(right.file, func(t *testing.T) {
			testenv.Tool(t, right.tool)
			rng := rand.New(rand.NewPCG(1, uint64(i)))
			for n := range *plantings {
				// The languages that build fastest come first, and start with two slips.
				slips := 1 + (n+1+min(i/3, 1))%2
				p := plant(t, right.file, slips, rng)
				mistakes := gradeSource(t, right.file, p.text, grade.Request{FindLines: true}).Diagnosis.Proved()
				for k, m := range mistakes {
					planted++
					if m.At != nil && slices.Contains(p.lines, m.At.Line) {
						placed++
					}
					t.Logf("slips on lines %v: %s at %v by %v", p.lines, m.ID, m.At, m.Edit)
					others := slices.Delete(slices.Clone(mistakes), k, k+1)
					if m.At != nil && !isProven(t, right.file, p.text, m, others) {
						t.Errorf("%v does not take %s alone out of:\n%s", m.Edit, m.ID, p.text)
					}
				}
			}
		})
	}
	t.Logf("%d of %d slips got their line", placed, planted)
	if 100*placed < 85*planted {
		t.Error("that is fewer than 85%")
	}
}

// isProven makes a mistake's edit by hand, and grades the program afresh.
func isProven(t *testing.T, file, text string, m result.Mistake, others []result.Mistake) bool {
	t.Helper()
	lines := strings.Split(text, "\n")
	line := lines[m.At.Line-1]
	for i := range line {
		if !strings.HasPrefix(line[i:], m.Edit.From) {
			continue
		}
		lines[m.At.Line-1] = line[:i] + m.Edit.To + line[i+len(m.Edit.From):]
		s := gradeSource(t, file, strings.Join(lines, "\n"), grade.Request{})
		if len(others) == 0 && s.Verdict == result.Pass {
			return true
		}
		isOthers := func(set []result.Mistake) bool {
			return slices.EqualFunc(set, others, func(a, b result.Mistake) bool { return a.ID == b.ID })
		}
		d := s.Diagnosis
		if d.Proved() != nil && (isOthers(d.Mistakes) || slices.ContainsFunc(d.Alternatives, isOthers)) {
			return true
		}
	}
	return false
}

// enterCache gives the test a cache of its own. Go keeps its usual one, which takes long to fill.
func enterCache(t testing.TB) {
	t.Helper()
	usual, err := os.UserCacheDir()
	if err == nil && os.Getenv("GOCACHE") == "" {
		t.Setenv("GOCACHE", filepath.Join(usual, "go-build"))
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

// BenchmarkPlace gives the median time of the search for one slip. The mark and the diagnosis are in the cache.
func BenchmarkPlace(b *testing.B) {
	for i, right := range rightPrograms {
		b.Run(right.file, func(b *testing.B) {
			testenv.Tool(b, right.tool)
			rng := rand.New(rand.NewPCG(2, uint64(i)))
			var seconds []float64
			for b.Loop() {
				enterCache(b)
				p := plant(b, right.file, 1, rng)
				start := time.Now()
				gradeSource(b, right.file, p.text, grade.Request{FindLines: true})
				seconds = append(seconds, time.Since(start).Seconds())
			}
			slices.Sort(seconds)
			b.ReportMetric(seconds[len(seconds)/2], "median-s")
			b.ReportMetric(0, "ns/op")
		})
	}
}
