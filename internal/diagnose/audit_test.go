package diagnose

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

func gapFor(gaps []Gap, id result.MistakeID) string {
	if i := slices.IndexFunc(gaps, func(g Gap) bool { return g.ID == id }); i >= 0 {
		return gaps[i].Text
	}
	return ""
}

func TestTheRealDataFileIsAWeakTest(t *testing.T) {
	data := testenv.Outside(t, "data/life100/life100.txt")
	f := must(Audit(t.Context(), load(t, labHead+fmt.Sprintf("seed: {file: %q}", filepath.ToSlash(data)))))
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

// The independent student must pass a case exactly where the audit says so.
func TestGapsAreTheSlipsThatPass(t *testing.T) {
	s := load(t, labHead+"seed: {pattern: glider}")
	f := must(Audit(t.Context(), s))
	passed := 0
	for id, student := range slips {
		if strings.Contains(id, " ") || strings.Contains(id, "only-first") {
			continue
		}
		passes := submit(t.Context(), s, student.run)[0].Verdict == result.Pass
		if gap := gapFor(f.Gaps, result.MistakeID(id)) != ""; gap != passes {
			t.Errorf("%s: gap is %v, but passes is %v", id, gap, passes)
		}
		if passes {
			passed++
		}
	}
	if passed < 4 {
		t.Errorf("only %d slips pass a glider", passed)
	}
}

func TestWithoutInputThereAreNoGaps(t *testing.T) {
	f := must(Audit(t.Context(), load(t, diagonals)))
	if len(f.Gaps) > 0 || gapFor(f.Untestable, "rule/survives-never") == "" || gapFor(f.Untestable, result.HardCoded) == "" || gapFor(f.Untestable, "update/in-place") != "" {
		t.Errorf("got %+v", f)
	}
}

func TestWhatEqualsTheRightProgramIsUntestable(t *testing.T) {
	// Where nothing survives, it cannot matter that a live cell counts itself.
	f := must(Audit(t.Context(), load(t, labHead+"rule: B2/S\nseed: {random: {cells: 60, key: 1}}")))
	if gapFor(f.Untestable, "neighbours/self-counted") == "" || gapFor(f.Gaps, "neighbours/self-counted") != "" {
		t.Errorf("got %+v", f)
	}
}

func TestSkipped(t *testing.T) {
	const rest = "\nseed: {pattern: glider}\nprogram: {input: {file: in.rle, format: rle}}"
	for text, want := range map[string]string{
		"grid: 9\ngenerations: 1\nseed: {pattern: glider}":                                                           "no program",
		"grid: infinite\ngenerations: 1\noutput: {stats: [{of: population}]}" + rest:                                 "infinite",
		"grid: 9\nrule: B2/S/3\ngenerations: 1" + rest:                                                               "two states",
		"grid: 300\ngenerations: 1" + rest:                                                                           "65536 cells",
		"grid: 100\ngenerations: 400" + rest:                                                                         "4000000 steps",
		"grid: 20\ngenerations: 1\nneighbourhood: {shape: moore, range: 8}\nrule: {born: [3], survives: [2]}" + rest: "range 7",
	} {
		if f := must(Audit(t.Context(), load(t, text))); !strings.Contains(f.Skipped, want) || f.Tried > 0 {
			t.Errorf("got %+v, want it skipped for %q", f, want)
		}
	}
}

func TestFixClosesEveryGap(t *testing.T) {
	skipIfShort(t)
	const input = "\nprogram: {input: {file: in.txt, format: pairs}}\n"
	for _, head := range []string{
		labHead,
		"grid: 9x30\nedges: wrap\nrule: highlife\ngenerations: 3\noutput: {show: each}" + input,
		"grid: 12\nrule: B123/S123V\ngenerations: 2" + input,
	} {
		text := head + "cases:\n  - {name: first, seed: {pattern: glider}}\n"
		s := load(t, text)
		additions := must(Fix(t.Context(), s))
		if diff := cmp.Diff(additions, must(Fix(t.Context(), s)), cmp.Comparer(func(a, b *scenario.Case) bool { return a == b })); diff != "" {
			t.Errorf("a second fix differs:\n%s", diff)
		}
		for i, a := range additions {
			var cells []string
			for _, c := range a.Cells {
				cells = append(cells, fmt.Sprintf("[%d, %d]", c.Row+1, c.Column+1))
			}
			text += fmt.Sprintf("  - {name: added-%d, hidden: true, seed: {cells: [%s]}}\n", i, strings.Join(cells, ", "))
			t.Logf("%d cells", len(cells))
		}
		s = load(t, text)
		if f := must(Audit(t.Context(), s)); len(f.Gaps) > 0 || len(additions) == 0 || len(additions) > 6 {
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
	s := load(t, lab)
	_, auditErr := Audit(ctx, s)
	if _, fixErr := Fix(ctx, s); !errors.Is(auditErr, context.Canceled) || !errors.Is(fixErr, context.Canceled) {
		t.Errorf("got %v and %v", auditErr, fixErr)
	}
}

func TestKnown(t *testing.T) {
	for id, want := range map[result.MistakeID]bool{
		"edges": true, "hard-coded": true, result.HardCoded: true, result.NeverAdvanced: true, "stats/swapped": true,
		"rule/born-1-3-to-5-34-or-more": true, "rule/survives-never": true, "rule/born-never-survives-2-9-or-more": true, "neighbours/misses-up2-left": true,
		"neighbours/up-left-for-right": true, "input/only-first-64": true, "edges/dead-top-left-right": true,
		"": false, "edge": false, "update/inplace": false, "rule/born-": false, "edges/dead-left-top": false, "input/only-first-0": false,
	} {
		if mistake.Known(id) != want {
			t.Errorf("mistake.Known(%q) = %v", id, !want)
		}
	}
}

func TestUnknownDeductionsHaveTheirPlaces(t *testing.T) {
	err := mistake.CheckDeductions(load(t, "grading:\n  deductions:\n    update/inplace: 0.2\n    edges: 0.1\n    edges/quite-unheard-of: 0.1"+lab).Grading)
	want := `(?s)scenario.yaml:3:5: unknown mistake "update/inplace"; did you mean "update/in-place"\?\n.*scenario.yaml:5:5: unknown mistake "edges/quite-unheard-of"; see docs`
	if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestGapsGiveNoAdviceForStudents(t *testing.T) {
	f := must(Audit(t.Context(), load(t, labHead+"seed: {pattern: block}")))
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
	var listed []string
	for _, m := range regexp.MustCompile("`([a-z-]+/[a-zA-Z0-9-]+)`").FindAllStringSubmatch(manual, -1) {
		if id := result.MistakeID(m[1]); m[1] == strings.ToLower(m[1]) && !slices.Contains(onlyGaps, id) && !mistake.Known(id) {
			t.Errorf("the manual lists %s, which is not known", id)
		}
		listed = append(listed, strings.NewReplacer("-SIDES", "(-top|-bottom|-left|-right)*", "PLACE", "(self|up|down|left|right|-)+",
			"COUNTS", "[a-z0-9-]+", "N", "[0-9]+").Replace(m[1]))
	}
	documented := regexp.MustCompile("^(" + strings.Join(listed, "|") + ")$")
	for _, id := range mistake.IDs() {
		if strings.Contains(string(id), "/") && !documented.MatchString(string(id)) {
			t.Errorf("the manual lacks %s", id)
		}
	}
}

func BenchmarkAudit(b *testing.B) {
	s := must(scenario.Load("../../scenarios/life-20x20.yaml"))
	for b.Loop() {
		must(Audit(b.Context(), s))
	}
}
