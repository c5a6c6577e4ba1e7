package judge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// The generations of a glider and of a blinker on a 4x5 grid, worked out by hand.
var (
	glider = []string{
		".*...\n..*..\n***..\n.....\n",
		".....\n*.*..\n.**..\n.*...\n",
		".....\n..*..\n*.*..\n.**..\n",
		".....\n.*...\n..**.\n.**..\n",
	}
	blinker = []string{".....\n..***\n.....\n.....\n", "...*.\n...*.\n...*.\n.....\n"}
	empty   = ".....\n.....\n.....\n.....\n"
	full    = "*****\n*****\n*****\n*****\n"
)

const (
	gliderCase  = "  - {name: glider, points: 6, seed: {cells: [[1,2],[2,3],[3,1],[3,2],[3,3]]}}\n"
	blinkerCase = "  - {name: blinker, points: 4, hidden: true, seed: {cells: [[2,3],[2,4],[2,5]]}}\n"
	dyingCase   = "  - {name: dying, points: 4, seed: {cells: [[1,1]]}}\n"
	counts      = "output: {alive: '*', dead: '.', stats: [{of: row 3}, {of: population}]}\n"
	fed         = "program: {input: {file: in.txt, format: pairs}}\n"
	gliderStats = "Row 3: 2\nPopulation: 5\n"
)

// work loads a scenario of two generations on a 4x5 grid, and pairs its cases with runs.
func work(t *testing.T, yaml string, runs ...execution.Run) judge.Work {
	t.Helper()
	for _, usual := range []string{"grid: 4x5\n", "generations: 2\n", fed, "cases:\n" + gliderCase} {
		key, _, _ := strings.Cut(usual, ":")
		if !strings.Contains("\n"+yaml, "\n"+key+":") {
			yaml = usual + yaml
		}
	}
	file := filepath.Join(t.TempDir(), "s.yaml")
	if err := os.WriteFile(file, []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	w := judge.Work{Grading: s.Grading}
	for i, c := range s.Cases {
		key, err := answer.Compute(t.Context(), c, true)
		if err != nil {
			t.Fatal(err)
		}
		w.Runs = append(w.Runs, judge.Run{Key: key, Run: runs[i]})
	}
	return w
}

func grade(t *testing.T, w judge.Work) *judge.Judgement {
	t.Helper()
	j, err := judge.Judge(w)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func prints(parts ...string) execution.Run {
	return execution.Run{Stdout: []byte(strings.Join(parts, "\n"))}
}

func ends(e execution.Ending, status, stderr string, parts ...string) execution.Run {
	run := prints(parts...)
	run.Ending, run.Status, run.Stderr = e, status, []byte(stderr)
	if code, exited := strings.CutPrefix(status, "exit status "); exited {
		run.Exit.Code, _ = strconv.Atoi(code)
	}
	return run
}

func writes(namesAndTexts ...string) (run execution.Run) {
	for pair := range slices.Chunk(namesAndTexts, 2) {
		run.Written = append(run.Written, fileset.File{Path: pair[0], Data: []byte(pair[1])})
	}
	return run
}

func runs(r ...execution.Run) []execution.Run { return r }

func TestVerdicts(t *testing.T) {
	const (
		each    = "output: {show: each}\n"
		eachPop = "output: {show: each, stats: [{of: population, each: true}]}\n"
		both    = "cases:\n" + gliderCase + blinkerCase
		dying   = "cases:\n" + gliderCase + dyingCase
		toFile  = "program: {output: file}\n"
		exact   = "output: {alive: '*', dead: '.'}\ngrading: {weights: {board: 1, layout: 1}}\n"
		percent = "grid: 4x6\noutput: {stats: [{of: percent}]}\n"
		endless = "grid: infinite\noutput: {stats: [{of: population}, {of: width}]}\n"
		layers  = "grid: {rows: 2, columns: 3, layers: 2}\ngenerations: 0\nprogram: {}\n" +
			"cases: [{name: a, seed: {cells: [[1,1,1],[2,3,2]]}}]\n"
		brain = "rule: B2/S/3\ngenerations: 1\ncases: [{name: a, seed: {cells: [[2,2],[2,3]]}}]\n"
	)
	saves := func(board string) execution.Run {
		run := writes("out.txt", board)
		run.Stdout = []byte("Done.\n")
		return run
	}
	digits := strings.NewReplacer(".", "0", "*", "1")
	wide := strings.ReplaceAll(glider[2], "\n", ".\n")
	for _, c := range []struct {
		name, yaml string
		runs       []execution.Run
		verdict    result.Verdict
		score      float64
		// says is part of a message or a note.
		says string
	}{
		{"right", counts, runs(prints(glider[2], gliderStats)), result.Pass, 6, ""},
		{"anything before the first required board", "", runs(prints(full, blinker[0], glider[2])), result.Pass, 6, ""},
		{"one generation too many", "",
			runs(prints(glider[1], glider[2], glider[3])), result.WrongBoard, 0, "wrong cells"},
		{"one generation too few", "", runs(prints(glider[1])), result.WrongBoard, 0, "is that of generation 1"},
		{"repeats", each, runs(prints(glider[0], glider[1], glider[1], glider[2], glider[2])), result.Pass, 6, ""},
		{"a false board between", each, runs(prints(glider[1], blinker[0], glider[2])), result.WrongBoard, 0, ""},
		{"out of order", each, runs(prints(glider[1], glider[0], glider[2])), result.WrongBoard, 0, ""},
		{"a true board between", "output: {show: [0, 2]}\n",
			runs(prints(glider[0], glider[1], glider[2])), result.Pass, 6, ""},
		{"equal generations need a board each", "output: {show: [0, 2]}\ncases:\n" + blinkerCase,
			runs(prints(blinker[0])), result.WrongBoard, 0, "asks for 2"},
		{"an oscillator", "generations: 5\noutput: {show: [0, 1, 5]}\ncases:\n" + blinkerCase,
			runs(prints(slices.Repeat(blinker, 3)...)), result.Pass, 4, ""},
		{"a wrong board after it, in other glyphs", "",
			runs(prints(glider[2], digits.Replace(glider[3]))), result.WrongBoard, 0, "wrong cells"},
		{"the same board after it, in other glyphs", "",
			runs(prints(glider[2], digits.Replace(glider[2]))), result.Pass, 6, ""},
		{"the start before it, in other glyphs", "",
			runs(prints(digits.Replace(glider[0]), glider[2])), result.Pass, 6, ""},
		{"most of another board after it", "",
			runs(prints(glider[2], "", "", "", "", glider[3][6:])), result.WrongBoard, 0, "followed by 3 rows"},
		{"a wrong board beside it", "",
			runs(prints("1 .....   .....", "2 ..*..   .*...", "3 *.*..   ..**.", "4 .**..   .**..")),
			result.WrongBoard, 0, ""},
		{"statistics beside the board", counts,
			runs(prints(".....  Row 3: 2", "..*..", "*.*..", ".**..Total: 5")), result.Pass, 6, ""},
		{"nothing", "", runs(prints()), result.NoBoard, 0, "empty"},
		{"cropped", "", runs(prints(glider[2][6:])), result.NoBoard, 0, "seems to have 3 of 5"},
		{"an empty board under a shown layout", dying, runs(prints(glider[2]), prints(empty)), result.Pass, 10, ""},
		{"only empty boards", dying,
			runs(prints("a", empty), prints("b", empty)), result.InputNotRead, 0, "same board"},
		{"only empty answers", "cases:\n" + dyingCase, runs(prints(empty)), result.Pass, 4, ""},
		{"empty lines are no empty board", "cases:\n" + dyingCase, runs(prints("\n\n\n\n")), result.NoBoard, 0, ""},
		{"one layout for all cases", both,
			runs(prints(glider[2]), prints(digits.Replace(blinker[0]))), result.NoBoard, 6, ""},
		{"a shift does not hide in the margin", "",
			runs(prints("1      \n2    * \n3  * * \n4   ** \n")), result.WrongBoard, 0, ""},
		{"cells two lines high", "",
			runs(prints(".....\n.....\n..*..\n..*..\n*.*..\n*.*..\n.**..\n.**..\n")), result.Pass, 6, ""},
		{"layers", layers, runs(prints("Layer 1\n*..\n...\nLayer 2\n...\n..*\n")), result.Pass, 1, ""},
		{"layers in the wrong order", layers, runs(prints("...\n..*\n\n*..\n...\n")), result.WrongBoard, 0, "layer 1"},
		{"states in glyphs of the student's own", brain,
			runs(prints(".@@..\n.%%..\n.@@..\n.....\n")), result.Pass, 1, ""},
		{"states not told apart", brain, runs(prints(".@@..\n.@@..\n.@@..\n.....\n")), result.WrongBoard, 0, ""},
		{"ages", "output: {age: true}\ncases:\n" + blinkerCase,
			runs(prints(".....\n..131\n.....\n.....\n")), result.Pass, 4, ""},
		{"wrong ages", "output: {age: true}\ncases:\n" + blinkerCase,
			runs(prints(".....\n..121\n.....\n.....\n")), result.WrongBoard, 0, "of age 3"},

		{"one statistic wrong", counts,
			runs(prints(glider[2], "Row 3: 1\nTotal: 5")), result.WrongStats, 5.1, "it should be 2"},
		{"no statistics", counts, runs(prints(glider[2])), result.WrongStats, 4.2, "does not give"},
		{"statistics of the student's own board", counts,
			runs(prints(blinker[1], "Row 3: 1\nTotal: 3")), result.WrongBoard, 1.8, ""},
		{"the key's statistics under another board", counts,
			runs(prints(blinker[1], gliderStats)), result.WrongBoard, 0, "on the board that it prints"},
		{"statistics of the seed", counts,
			runs(prints(glider[0], "Row 3: 3\nTotal: 5")), result.WrongBoard, 0, "is its start"},
		{"statistics of an empty board", counts, runs(prints(empty, "Row 3: 0\nTotal: 0")), result.WrongBoard, 0, ""},
		{"statistics alone", counts, runs(prints(gliderStats)), result.NoBoard, 1.8, ""},
		{"a value under each board", eachPop,
			runs(prints(glider[1], "Alive: 5", glider[2], "Alive: 5")), result.Pass, 6, ""},
		{"a value above each board", eachPop,
			runs(prints("Alive: 5", glider[1], "Alive: 5", glider[2])), result.Pass, 6, ""},
		{"an early value wrong", eachPop,
			runs(prints(glider[1], "Alive: 4", glider[2], "Alive: 5")), result.WrongStats, 4.2, "generation 1"},
		{"an early value missing", eachPop,
			runs(prints(glider[1], glider[2], "Alive: 5")), result.WrongStats, 4.2, "generation 1"},
		{"births", "output: {stats: [{of: births}]}\n", runs(prints(glider[2], "Born: 2")), result.Pass, 6, ""},
		{"a percentage rounded", percent, runs(prints(wide, "21%")), result.Pass, 6, ""},
		{"a percentage cut", percent, runs(prints(wide, "20%")), result.Pass, 6, ""},
		{"a percentage in full", percent, runs(prints(wide, "20.833333 % alive")), result.Pass, 6, ""},
		{"a percentage by whole division", percent, runs(prints(wide, "20.0%")), result.WrongStats, 4.2, ""},
		{"no picture", endless, runs(prints("5 alive, 3 wide")), result.Pass, 6, ""},
		{"no picture, and wrong", endless, runs(prints("5 alive, 4 wide")), result.WrongStats, 3, ""},

		{"a bad status after right output", "",
			runs(ends(execution.Failed, "exit status 1", "oops", glider[2])), result.Pass, 6, "exit status 1"},
		{"a stall after right output", "",
			runs(ends(execution.WallLimit, "", "", glider[2])), result.Pass, 6, "did not end"},
		{"return 1 after a wrong board", "",
			runs(ends(execution.Failed, "exit status 1", "", glider[1])), result.WrongBoard, 0, ""},
		{"a crash on the way", "",
			runs(ends(execution.Failed, "exit status 1", "Traceback", glider[1])), result.Crashed, 0, ""},
		{"a crash before the statistics", counts,
			runs(ends(execution.Failed, "a signal", "", glider[2])), result.Crashed, 4.2, ""},
		{"printing until stopped", "",
			runs(ends(execution.WallLimit, "", "", slices.Repeat(glider[2:3], 9)...)), result.Timeout, 0, ""},
		{"a flood", "", runs(ends(execution.OutputLimit, "", "", glider[2])), result.OutputLimit, 0, ""},
		{"a loop", "", runs(ends(execution.CPULimit, "the 2s limit", "")), result.Timeout, 0, "the 2s limit"},
		{"memory", "", runs(ends(execution.MemoryLimit, "", "")), result.MemoryLimit, 0, ""},
		{"a window", "", runs(ends(execution.NeedsDisplay, "", "")), result.NeedsDisplay, 0, ""},

		{"hard-coded", both, runs(prints(glider[2]), prints(glider[2])), result.WrongBoard, 0, "whatever its input"},
		{"hard-coded behind an echo", both,
			runs(prints("read 5", glider[2]), prints("read 3", glider[2])), result.WrongBoard, 0, "whatever its input"},
		{"input not read", both, runs(prints(empty), prints(empty)), result.InputNotRead, 0, "in.txt"},
		{"boards in a file, not on the screen", both,
			runs(saves(glider[2]), saves(blinker[0])), result.NoBoard, 0, "writes them to out.txt"},
		{"always empty is not a copied answer", dying, runs(prints(empty), prints(empty)), result.InputNotRead, 0, ""},
		{"every board filled", both, runs(prints(full), prints(full)), result.WrongBoard, 0, "same board"},
		{"the same crash", both,
			slices.Repeat(runs(ends(execution.Failed, "a signal", "", "Loading")), 2), result.Crashed, 0, ""},
		{"the same right answers",
			"cases:\n" + blinkerCase + "  - {name: b, seed: {cells: [[2,3],[2,4],[2,5],[4,1]]}}\n",
			runs(prints(blinker[0]), prints(blinker[0])), result.Pass, 5, ""},

		{"the file with most boards", toFile,
			runs(writes("a.txt", glider[2], "b.txt", glider[0]+glider[1])), result.WrongBoard, 0, ""},
		{"a log beside the file", toFile,
			runs(writes("a.log", strings.Repeat("ok\n", 99), "b.txt", glider[2])), result.Pass, 6, ""},
		{"the named file", "program: {output: {file: out.txt}}\n",
			runs(writes("OUT.TXT", glider[2], "b.txt", full+full)), result.Pass, 6, ""},
		{"the screen for a file", toFile, runs(prints(glider[2])), result.NoBoard, 0, "must write"},

		{"the exact text, with CRLF", exact,
			runs(prints(strings.ReplaceAll(glider[2], "\n", "\r\n"))), result.Pass, 6, ""},
		{"an empty line too many", exact,
			runs(prints(glider[2], "")), result.WrongLayout, 3, "should end after line 4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			j := grade(t, work(t, c.yaml, c.runs...))
			said := strings.Join(j.Notes, "\n")
			for _, a := range j.Cases {
				said += strings.Join(a.Messages, "\n")
				if (a.Verdict == result.Pass) != (a.Messages == nil) {
					t.Errorf("case %s is %s, with messages %q", a.Name, a.Verdict, a.Messages)
				}
			}
			if j.Verdict != c.verdict || j.Score != c.score || !strings.Contains(said, c.says) {
				t.Errorf("got %s, %v, %q; want %s, %v, %q", j.Verdict, j.Score, said, c.verdict, c.score, c.says)
			}
		})
	}
}

func mistakes(ids ...result.MistakeID) (all []result.Mistake) {
	for _, id := range ids {
		kind, _, _ := strings.Cut(string(id), "/")
		all = append(all, result.Mistake{ID: id, Kind: result.MistakeKind(kind)})
	}
	return all
}

func TestDeduct(t *testing.T) {
	const yaml = counts +
		"grading: {deductions: {update: 0.3, update/in-place: 0, edges: 0.2, rule: 0.9, stats: 0.1}}\n" +
		"cases:\n" + gliderCase + blinkerCase
	consistent := runs(prints(blinker[1], "Row 3: 1\nTotal: 3"), prints(glider[1], "Row 3: 2\nTotal: 5"))
	silent := runs(prints(blinker[1]), prints(glider[1]))
	unread := runs(prints(empty, "Row 3: 0\nTotal: 0"), prints(empty, "Row 3: 0\nTotal: 0"))
	verified := func(ids ...result.MistakeID) result.Diagnosis {
		return result.Diagnosis{Verified: true, Mistakes: mistakes(ids...)}
	}
	idle := func(id result.MistakeID) result.Diagnosis {
		return result.Diagnosis{Verified: true, NoWork: true, Mistakes: mistakes(id)}
	}
	either := verified("update/x")
	either.Alternatives = [][]result.Mistake{mistakes("input/x"), mistakes("edges/x")}
	for _, c := range []struct {
		name      string
		runs      []execution.Run
		diagnosis result.Diagnosis
		verdict   result.Verdict
		score     float64
		deducted  bool
	}{
		{"by kind", consistent, verified("edges/x", "update/x"), result.WrongBoard, 5, true},
		{"the id comes first, and is free", consistent, verified("update/in-place"), result.Pass, 10, true},
		{"not verified", consistent, result.Diagnosis{Mistakes: mistakes("edges/x")}, result.WrongBoard, 0, false},
		{"one mistake has no price", consistent, verified("edges/x", "input/x"), result.WrongBoard, 3, false},
		{"never below the cases", consistent, verified("rule/x"), result.WrongBoard, 3, false},
		{"never advanced", consistent, idle(result.NeverAdvanced), result.WrongBoard, 0, false},
		{"hard-coded", consistent, idle(result.HardCoded), result.WrongBoard, 0, false},
		{"the cheapest explanation", consistent, either, result.WrongBoard, 8, true},
		{"statistics are not fixed for nothing", silent, verified("update/in-place"), result.WrongStats, 7, true},
		{"statistics mended at their price", silent, verified("edges/x", "stats/x"), result.WrongBoard, 7, true},
		{"a crash is not fixed",
			runs(consistent[0], ends(execution.Failed, "a signal", "")), verified("edges/x"), result.Crashed, 4, true},
		{"a mistake that kills every board", unread, verified("edges/x"), result.WrongBoard, 8, true},
		{"input not read", unread, idle(result.NotRead), result.InputNotRead, 0, false},
	} {
		j := grade(t, work(t, yaml, c.runs...))
		if err := j.Settle(t.Context(), &c.diagnosis); err != nil {
			t.Fatal(err)
		}
		if j.Verdict != c.verdict || j.Score != c.score || (j.Deductions != nil) != c.deducted {
			t.Errorf("%s: got %s, %v, %+v; want %s, %v", c.name, j.Verdict, j.Score, j.Deductions, c.verdict, c.score)
		}
		noted := strings.Contains(strings.Join(j.Notes, " "), "no deduction for input/x")
		if noted != (c.name == "one mistake has no price") {
			t.Errorf("%s: notes %q", c.name, j.Notes)
		}
	}
}

func TestEvidence(t *testing.T) {
	run := prints(strings.Repeat("....\xff\n", 9000), glider[0], glider[1], blinker[0], "Done\r\nTotal: 3")
	run.Notes = []string{"used a stand-in"}
	hidden := ends(execution.Failed, "exit status 77", "", blinker[0], "Row 3: 0, total: 3")
	hidden.Notes = run.Notes
	j := grade(t, work(t, counts+"cases:\n"+gliderCase+blinkerCase, run, hidden))

	a := j.Cases[0]
	keepsBothEnds := strings.Contains(a.Output, "\n[lifecheck left out") &&
		strings.HasSuffix(a.Output, "Done\nTotal: 3")
	if len(a.Output) > 20<<10 || !utf8.ValidString(a.Output) || !keepsBothEnds {
		t.Errorf("the excerpt has %d bytes: %.80q", len(a.Output), a.Output)
	}
	var generations []int64
	for _, b := range a.Boards {
		generations = append(generations, b.Generation)
	}
	if got := fmt.Sprint(generations, a.Stats); got != "[0 1 2] map[population:3]" {
		t.Errorf("boards and statistics: %s", got)
	}
	want := []string{
		"used a stand-in",
		"after printing its output the program ended with an error (blinker); this cost nothing",
	}
	if !slices.Equal(j.Notes, want) {
		t.Errorf("notes: %q", j.Notes)
	}
}

func TestReadKeepsTheLayout(t *testing.T) {
	letters := strings.NewReplacer(".", "X", "*", "O")
	w := work(t, "", prints(letters.Replace(glider[2])))
	j := grade(t, w)
	for text, want := range map[string]int64{full: 20, empty: 0, blinker[0]: 3} {
		r := j.Observe(judge.Run{Key: w.Runs[0].Key, Run: prints(letters.Replace(text))})
		if len(r.Boards) != 1 || r.Boards[0].Population() != want {
			t.Errorf("%q: read %v", text, r.Boards)
		}
	}
}

// A class is judged in parallel against the same keys, which -race checks here.
func TestJudgingSharesNothing(t *testing.T) {
	w := work(t, counts, prints(glider[2], gliderStats))
	shared := grade(t, w)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if j, err := judge.Judge(w); err != nil || j.Verdict != result.Pass {
				t.Errorf("got %+v, %v", j, err)
			}
			if r := shared.Observe(w.Runs[0]); len(r.Boards) != 1 {
				t.Errorf("read %d boards", len(r.Boards))
			}
		})
	}
	group.Wait()
}
