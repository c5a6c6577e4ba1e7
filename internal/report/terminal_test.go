package report

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	terminal "github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
)

func TestTerminalChecks(t *testing.T) {
	r := sample()
	r.Submissions, r.Skipped = nil, nil
	const want = `ok    scenarios/blinker.yaml  (2 cases)
  note: two leading numbers were taken as the grid's size
  updated golden/blinker/middle.txt
FAIL  scenarios/glider.yaml  (1 of 1 case failed)
  case default
    golden/glider/default.txt:2: generation 1 differs from the golden file
      -    2  *.**.
      +    2  *.*..
    scenarios/glider.yaml:9: population is 5, expected 6
FAIL  golden/old/gone.txt: this golden file belongs to no case; delete it, or restore its case
3 cases in 2 scenarios: 2 passed, 1 failed, 1 golden file updated, 1 orphaned golden file
`
	if got := shown(t, r, terminal.Style{}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestTerminalClass(t *testing.T) {
	has(t, shown(t, graded(), terminal.Style{}), `
inplace (102)  7/10  wrong board  late
  Your program behaves like a right one with two changes (checked on 8 more boards):
    1. It changes cells while it is still counting neighbours. Build the next generation in a second array.
    2. It runs 1 generation, not 2.
`, "It uses one array", "| start | expected | your program", `
  Marks by mistake:
     10  with the mistakes fixed
    - 2  update/in-place (20% of full marks)
    - 1  generations/too-few (10% of full marks)
    = 7  in place of the 5.8 that the cases alone earn
`, `
Student               Score  Verdict       Mistakes
right (101)           10/10  pass
inplace (102) (late)   7/10  wrong-board   update/in-place, generations/too-few
山田太郎 (103)         0/10  build-failed
unlucky (104)          -/10  grader-error
`, "note: renamed Life-1.java", "| life.cpp:1:10", "It crashes when a cell in row 1", "nobody's submission: notes.txt",
		"       1  update/in-place      It changes cells while it is still counting neighbours.\n",
		"No grade, because the grader failed: unlucky (104)\n5 students: 1 passed, 3 did not, 1 not graded; "+
			"mean 57%, median 65%\n")
}

func TestTerminalTotals(t *testing.T) {
	has(t, regexp.MustCompile(` +`).ReplaceAllString(shown(t, twoParts(), terminal.Style{}), " "),
		"Student Blinker Second Total Verdict", "crashes (105) 6/10 10/10 16/20 crashed",
		"unlucky (104) -/10 10/10 -/20 grader-error")
}

func TestTerminalTellsAllOfOneProgram(t *testing.T) {
	has(t, shown(t, only(inPlace), terminal.Style{Detail: true}), "Generation 1 is wrong",
		"row 2, column 4 is alive, expected dead", "| debug", "corner (hidden)", "second array")
	has(t, shown(t, only(crashes), terminal.Style{Detail: true}), "case corner  0/4  crashed", "| IndexError")
}

func TestTerminalStaysShort(t *testing.T) {
	middling := shown(t, classOf(40), terminal.Style{})
	has(t, middling, "Marks by mistake: 10 - 2 - 1 = 7\n", "    | IndexError\n")
	lacks(t, middling, "A small start")

	got := shown(t, classOf(500), terminal.Style{})
	if lines := strings.Count(got, "\n"); lines > 30 {
		t.Errorf("%d lines", lines)
	}
	has(t, got, "     100  update/in-place", "     100  build-failed", "and 80 more", "500 students")
}

func TestAnUnverifiedDiagnosisNamesNoMistake(t *testing.T) {
	r := only(inPlace)
	r.Submissions[0].Diagnosis.Verified, r.Submissions[0].Deductions = false, nil
	lacks(t, shown(t, r, terminal.Style{})+textOf(t, "html", r)+textOf(t, "csv", r), "second array", "update/in-place")
}

func TestTerminalSaysWhatIsPartial(t *testing.T) {
	r := graded()
	r.Run, r.Shard = "middle", &result.Shard{Index: 2, Count: 4}
	has(t, shown(t, r, terminal.Style{}), "--run middle", "shard 2/4")
}

func TestColourChangesNoText(t *testing.T) {
	for _, detail := range []bool{false, true} {
		coloured := shown(t, sample(), terminal.Style{Colour: true, Detail: detail})
		if has(t, coloured, "\x1b[31m"); ansi.Strip(coloured) != shown(t, sample(), terminal.Style{Detail: detail}) {
			t.Errorf("got:\n%s", coloured)
		}
	}
}

func TestLogsObeyNobody(t *testing.T) {
	_, notes := written(t, "canvas", poisoned())
	texts := []string{shown(t, poisoned(), terminal.Style{}), shown(t, poisoned(), terminal.Style{Detail: true}), notes}
	for _, kind := range []Kind{"json", "csv", "canvas", "junit"} {
		texts = append(texts, textOf(t, kind, poisoned()))
	}
	for _, text := range texts {
		has(t, text, "forged")
		if lacks(t, text, "\x1b", "\x00", "\r", "\u009b", "\u202e", "##["); !utf8.ValidString(text) {
			t.Error("bad UTF-8")
		}
		for line := range strings.Lines(text) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") {
				t.Errorf("a workflow command: %q", line)
			}
		}
	}
}
