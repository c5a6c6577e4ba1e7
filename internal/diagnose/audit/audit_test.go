package audit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

const labHead = `
grid: 20x20
generations: 5
output: {stats: [row 10, column 10, population]}
program: {input: {file: life100.txt, format: counted-pairs}}
`

// noInput is an assignment in which programs draw their own start.
const noInput = `
grid: 45
generations: 45
rule: B123/S123V
seed: {shape: diagonals}
output: {show: each}
program: {output: file}
`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func load(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scenario.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return must(scenario.Load(path))
}

func gapFor(gaps []Gap, id result.MistakeID) string {
	if i := slices.IndexFunc(gaps, func(g Gap) bool { return g.ID == id }); i >= 0 {
		return gaps[i].Text
	}
	return ""
}

func TestTheRealDataFileIsAWeakTest(t *testing.T) {
	data := testenv.Outside(t, "data/life100/life100.txt")
	f := must(Run(t.Context(), load(t, labHead+fmt.Sprintf("seed: {file: %q}", filepath.ToSlash(data)))))
	if text := gapFor(f.Gaps, "edges/dead-right"); !strings.Contains(text, "column 20 dead") {
		t.Errorf("a dead column 20 is reported as %q", text)
	}
	for _, id := range []result.MistakeID{"input/only-first-100", result.HardCoded, marginID} {
		if gapFor(f.Gaps, id) == "" {
			t.Errorf("%s is no gap", id)
		}
	}
	if gapFor(f.Gaps, "update/in-place") != "" || len(f.Untestable) > 0 {
		t.Errorf("got %+v", f)
	}
}

func TestWithoutInputThereAreNoGaps(t *testing.T) {
	f := must(Run(t.Context(), load(t, noInput)))
	untestable := func(id result.MistakeID) bool { return gapFor(f.Untestable, id) != "" }
	hasBoth := untestable("rule/survives-never") && untestable(result.HardCoded)
	if len(f.Gaps) > 0 || !hasBoth || untestable("update/in-place") {
		t.Errorf("got %+v", f)
	}
}

func TestWhatEqualsTheRightProgramIsUntestable(t *testing.T) {
	// Where nothing survives, it cannot matter that a live cell counts itself.
	f := must(Run(t.Context(), load(t, labHead+"rule: B2/S\nseed: {random: {cells: 60, key: 1}}")))
	if gapFor(f.Untestable, "neighbours/self-counted") == "" || gapFor(f.Gaps, "neighbours/self-counted") != "" {
		t.Errorf("got %+v", f)
	}
}

func TestSkipped(t *testing.T) {
	const farReaching = "neighbourhood: {shape: moore, range: 8}\nrule: {born: [3], survives: [2]}"
	const rest = "\nseed: {pattern: glider}\nprogram: {input: {file: in.rle, format: rle}}"
	for text, want := range map[string]string{
		"grid: 9\ngenerations: 1\nseed: {pattern: glider}":                           "no program",
		"grid: infinite\ngenerations: 1\noutput: {stats: [{of: population}]}" + rest: "infinite",
		"grid: 9\nrule: B2/S/3\ngenerations: 1" + rest:                               "two states",
		"grid: 300\ngenerations: 1" + rest:                                           "65536 cells",
		"grid: 100\ngenerations: 400" + rest:                                         "4000000 steps",
		"grid: 20\ngenerations: 1\n" + farReaching + rest:                            "range 7",
	} {
		if f := must(Run(t.Context(), load(t, text))); !strings.Contains(f.Skipped, want) || f.Tried > 0 {
			t.Errorf("got %+v, want it skipped for %q", f, want)
		}
	}
}

func TestFixClosesEveryGap(t *testing.T) {
	if testing.Short() {
		t.Skip("makes many searches")
	}
	const input = "\nprogram: {input: {file: in.txt, format: pairs}}\n"
	for _, head := range []string{
		labHead,
		"grid: 9x30\nedges: wrap\nrule: highlife\ngenerations: 3\noutput: {show: each}" + input,
		"grid: 12\nrule: B123/S123V\ngenerations: 2" + input,
	} {
		text := head + "cases:\n  - {name: first, seed: {pattern: glider}}\n"
		s := load(t, text)
		additions := must(Fix(t.Context(), s))
		sameCase := cmp.Comparer(func(a, b *scenario.Case) bool { return a == b })
		if diff := cmp.Diff(additions, must(Fix(t.Context(), s)), sameCase); diff != "" {
			t.Errorf("a second fix differs:\n%s", diff)
		}
		for i, a := range additions {
			var cells []string
			for _, c := range a.Cells {
				cells = append(cells, fmt.Sprintf("[%d, %d]", c.Row+1, c.Column+1))
			}
			seed := "{cells: [" + strings.Join(cells, ", ") + "]}"
			text += fmt.Sprintf("  - {name: added-%d, hidden: true, seed: %s}\n", i, seed)
			t.Logf("%d cells", len(cells))
		}
		s = load(t, text)
		if f := must(Run(t.Context(), s)); len(f.Gaps) > 0 || len(additions) == 0 || len(additions) > 6 {
			t.Errorf("%s\n%d additions leave %+v", head, len(additions), f.Gaps)
		}
		if more := must(Fix(t.Context(), s)); len(more) > 0 {
			t.Errorf("a fixed scenario gets %d more cases", len(more))
		}
	}
}

func TestAuditAndFixHonourTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := load(t, labHead+"seed: {pattern: glider}")
	_, auditErr := Run(ctx, s)
	if _, fixErr := Fix(ctx, s); !errors.Is(auditErr, context.Canceled) || !errors.Is(fixErr, context.Canceled) {
		t.Errorf("got %v and %v", auditErr, fixErr)
	}
}

func TestGapsGiveNoAdviceForStudents(t *testing.T) {
	f := must(Run(t.Context(), load(t, labHead+"seed: {pattern: block}")))
	for id, want := range map[result.MistakeID]string{
		"rule/born-3-or-more":   "A dead cell is born with 4 or more live neighbours.",
		"generations/1-too-few": "It runs 4 generations, not 5.",
	} {
		if got := gapFor(f.Gaps, id); got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
}

func TestTheManualListsEveryID(t *testing.T) {
	manual := string(must(os.ReadFile(filepath.Join(testenv.Root(t), "docs", "diagnosis.md"))))
	onlyGaps := []result.MistakeID{marginID, fixedSizeID, fixedCountID}
	placeholders := strings.NewReplacer("-SIDES", "(-top|-bottom|-left|-right)*",
		"PLACE", "(self|up|down|left|right|-)+", "COUNTS", "[a-z0-9-]+", "N", "[0-9]+")
	var listed []string
	for _, m := range regexp.MustCompile("`([a-z-]+/[a-zA-Z0-9-]+)`").FindAllStringSubmatch(manual, -1) {
		id, isPattern := result.MistakeID(m[1]), m[1] != strings.ToLower(m[1])
		if !isPattern && !slices.Contains(onlyGaps, id) && !mistake.Known(id) {
			t.Errorf("the manual lists %s, which is not known", id)
		}
		listed = append(listed, placeholders.Replace(m[1]))
	}
	documented := regexp.MustCompile("^(" + strings.Join(listed, "|") + ")$")
	for _, id := range mistake.IDs() {
		if strings.Contains(string(id), "/") && !documented.MatchString(string(id)) {
			t.Errorf("the manual lacks %s", id)
		}
	}
}

func BenchmarkAudit(b *testing.B) {
	s := must(scenario.Load("../../../scenarios/life-20x20.yaml"))
	for b.Loop() {
		must(Run(b.Context(), s))
	}
}
