package runner_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/runner"
)

func ExampleCheck() {
	options := runner.Options{Run: regexp.MustCompile("^life-20x20/handout$"), Strict: true}
	result, err := runner.Check(context.Background(), []string{"../scenarios"}, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range result.Cases {
		fmt.Println(c.Name, c.Stats["row 10"], c.Stats["column 10"], c.Stats["population"], c.Failures)
	}
	fmt.Println(result.Passed())
	// Output:
	// handout 8 5 88 []
	// true
}

func course(t testing.TB, files int, text string) string {
	t.Helper()
	dir := t.TempDir()
	for i := range files {
		file := filepath.Join(dir, fmt.Sprintf("s%d.yaml", i))
		if err := os.WriteFile(file, []byte(strings.ReplaceAll(text, "KEY", fmt.Sprint(i))), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAFailureIsAResult(t *testing.T) {
	dir := course(t, 1, "grid: 4\ngenerations: 1\nseed: {pattern: block}\nexpect: {stats: {population: 5}}\n")
	r, err := runner.Check(t.Context(), []string{dir}, runner.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const want = "s0.yaml:4: population at generation 1 is 4, expected 5"
	if r.Passed() || !strings.HasSuffix(r.Cases[0].Failures[0].String(), want) {
		t.Errorf("got %+v, want %q", r, want)
	}
}

func TestNoConclusionIsAnError(t *testing.T) {
	for want, dir := range map[string]string{"s0.yaml:1:1": course(t, 1, "gird: 4\n"), "no case": t.TempDir()} {
		_, err := runner.Check(t.Context(), []string{dir}, runner.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkTenTimesTheFiles checks 1,000 and then 10,000 scenarios against their
// goldens, and reports the ratio of the two times.
func BenchmarkTenTimesTheFiles(b *testing.B) {
	check := func(dir string, o runner.Options) float64 {
		start := b.Elapsed()
		if r, err := runner.Check(b.Context(), []string{dir}, o); err != nil || !r.Passed() {
			b.Fatal("the scenarios do not pass: ", err)
		}
		return (b.Elapsed() - start).Seconds()
	}
	const text = "grid: 20\ngenerations: 5\nseed: {random: {cells: 100, key: KEY}}\n"
	few, many := course(b, 1000, text), course(b, 10_000, text)
	check(few, runner.Options{Update: true})
	check(many, runner.Options{Update: true})
	var small, large float64
	for b.Loop() {
		small += check(few, runner.Options{Strict: true})
		large += check(many, runner.Options{Strict: true})
	}
	b.ReportMetric(small/float64(b.N), "s/1000")
	b.ReportMetric(large/float64(b.N), "s/10000")
	b.ReportMetric(large/small, "ratio")
}

// A course's tests should not have to compile what only grading needs.
func TestGradingIsNotLinked(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	const internal = "github.com/lifecheck/lifecheck/internal/"
	linked := strings.Fields(string(listed))
	if !slices.Contains(linked, internal+"check") {
		t.Fatalf("check is not among %q", linked)
	}
	for _, name := range []string{"diagnose", "diagnose/search", "judge", "program"} {
		if slices.Contains(linked, internal+name) {
			t.Errorf("runner links %s", name)
		}
	}
}
