package handout

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

const (
	plainGrid  = "grid: 6x7\ngenerations: 3\n"
	plainInput = "program: {input: {file: in.txt, format: pairs}}\n"
	shownCase  = "cases:\n  - {name: shown, seed: {cells: [[2, 2], [2, 3], [2, 4]]}}\n"
	secretCase = "  - {name: secret, hidden: true, seed: {cells: [[1, 1]]}"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func load(t *testing.T, yaml string) []*check.Entry {
	t.Helper()
	dir := t.TempDir()
	must(0, fileset.Set{{Path: "scenarios/lab.yaml", Data: []byte(yaml)}}.Save(dir))
	return must(check.Load(t.Context(), []string{filepath.Join(dir, "scenarios")}, check.Options{})).Entries
}

func TestTheTaskTellsEachSetting(t *testing.T) {
	const plain = plainGrid + plainInput
	for _, c := range []struct{ settings, want string }{
		{plain, "The grid has 6 rows and 7 columns."},
		{plain, "comes alive if its number of live neighbours is 3."},
		{plain, "Run 3 generations."},
		{plain, "Read the start from the file `in.txt`"},
		{plain + "edges: wrap\n", "The edges wrap around"},
		{plain + "rule: B2/S\n", "A live cell always dies."},
		{plain + "rule: B3/S012348\n", "is 0 to 4 or 8."},
		{plain + "rule: B2/S34H\n", "the 6 cells that touch it, except"},
		{plain + "output: {show: all}\n", "Show the starting board, and the board after each generation."},
		{plain + "name: <b>*Life*\n", `# \<b>\*Life\*`},
		{plain + "grading: {deductions: {edges: 0.15}}\n", "`edges`: 15%"},
		{plainGrid + "program: {stdin: \"{{.Generations}}\\n\"}\n", "asks for, which is at most 10."},
	} {
		dir := t.TempDir()
		must(Write(t.Context(), load(t, c.settings+shownCase), dir, atomicfile.Inputs{}))
		if task := string(must(os.ReadFile(filepath.Join(dir, "README.md")))); !strings.Contains(task, c.want) {
			t.Errorf("with\n%sthere is no %q in:\n%s", c.settings, c.want, task)
		}
	}
}

func TestOnlyTheInstructorHearsOfAHiddenCase(t *testing.T) {
	for _, c := range []struct{ own, warning string }{
		{"", ""},
		{", edges: wrap", "The edges wrap around"},
		{", generations: 37", "Run 37 generations."},
	} {
		dir, entries := t.TempDir(), load(t, plainGrid+plainInput+shownCase+secretCase+c.own+"}\n")
		for _, name := range must(Write(t.Context(), entries, dir, atomicfile.Inputs{})) {
			text := name + string(must(os.ReadFile(filepath.Join(dir, name))))
			if strings.Contains(text, "secret") || c.warning != "" && strings.Contains(text, c.warning) {
				t.Errorf("%q: a hidden case shows in %s", c.own, text)
			}
		}
		told := strings.Join(must(Omissions(entries[0].Scenario)), "\n")
		if !strings.Contains(told, c.warning) || (told == "") != (c.warning == "") {
			t.Errorf("%q: the instructor is told %q, want %q", c.own, told, c.warning)
		}
	}
}

func TestAHandoutReplacesOnlyItsOwnFiles(t *testing.T) {
	entries := load(t, plainGrid+plainInput+shownCase)
	for _, c := range []struct {
		earlier       bool
		file, refusal string
	}{
		{true, "notes.txt", ""},
		{true, "README.md", "has been changed"},
		{false, "README.md", "not from an earlier handout"},
	} {
		dir := t.TempDir()
		if c.earlier {
			must(Write(t.Context(), entries, dir, atomicfile.Inputs{}))
		}
		must(0, fileset.Set{{Path: c.file, Data: []byte("mine")}}.Save(dir))
		_, err := Write(t.Context(), entries, dir, atomicfile.Inputs{})
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: got %v", c, err)
		}
		if string(must(os.ReadFile(filepath.Join(dir, c.file)))) != "mine" {
			t.Errorf("%+v: the instructor's file was replaced", c)
		}
	}
}

func TestABoundDoesNotGiveAwayAHiddenNumber(t *testing.T) {
	for _, c := range []struct {
		n      int64
		hidden bool
		want   int64
	}{{7, false, 10}, {11, false, 20}, {50, false, 50}, {50, true, 100}, {10, true, 10}, {201, true, 500}} {
		if got := widen(10, c.n, c.hidden); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
