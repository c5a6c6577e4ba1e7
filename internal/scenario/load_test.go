package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

const base = "grid: 5\ngenerations: 4\nseed: {cells: [[2, 3], [1, 1]]}\n"

func mustLoad(t testing.TB, path string) *Scenario {
	t.Helper()
	s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mustParse(t testing.TB, text string) *Scenario {
	t.Helper()
	s, err := Parse("a.yaml", []byte(text))
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, text)
	}
	return s
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// cellsOf lists a board's cells from 1, with the states that are not alive.
func cellsOf(b *engine.Board) string {
	var cells []string
	for p, state := range b.Cells() {
		cell := fmt.Sprintf("%d,%d", p.Row+1, p.Column+1)
		if b.Grid().Layers > 0 {
			cell += fmt.Sprintf(",%d", p.Layer+1)
		}
		if state != engine.Alive {
			cell += fmt.Sprintf("=%d", state)
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, " ")
}

// summary is all that a case means, without its places.
func summary(t testing.TB, c *Case) string {
	t.Helper()
	o := c.Output
	text := fmt.Sprintln(c.Name, c.Points, c.Hidden, c.Automaton, c.Generations, c.Until, cellsOf(c.Seed.Board),
		c.Seed.Order,
		o.Show, o.List, fmt.Sprintf("%q", o.Glyphs), o.Age, o.Ruler, o.Header, o.Title, o.Window, o.Stats)
	for _, e := range c.Expect {
		text += fmt.Sprintln(e.Final, e.Generation)
		if e.Board != nil {
			text += cellsOf(e.Board)
		}
		for _, s := range e.Stats {
			text += fmt.Sprintln(s.Name, s.Value)
		}
	}
	if c.Program != nil {
		in, err := c.Invocation("", "")
		text += fmt.Sprintf("%q %v %v %v %v", in, err, c.Program.Limits, c.Program.WritesFile, c.Program.OutputFile)
	}
	return text
}

func summaries(t testing.TB, cases []*Case) (all []string) {
	t.Helper()
	for _, c := range cases {
		all = append(all, summary(t, c))
	}
	return all
}

func TestDefaults(t *testing.T) {
	s := mustParse(t, base+"output: {stats: [row 2]}\nprogram: {}")
	c := s.Cases[0]
	equal(t, "names", []string{s.Name, c.Name}, []string{"a", "default"})
	equal(t, "points", c.Points, 1)
	equal(t, "automaton", c.Automaton,
		engine.Automaton{Grid: engine.Grid{Rows: 5, Columns: 5},
			Rule: engine.Rule{Born: []int{3}, Survives: []int{2, 3}}})
	equal(t, "glyphs", c.Output.Glyphs, []string{".", "*"})
	equal(t, "label", c.Output.Stats[0].Label, "Row 2: ")
	equal(t, "limits", c.Program.Limits,
		Limits{CPU: 5 * time.Second, Wall: 25 * time.Second, Memory: 512 << 20, Output: 8 << 20})
	if mustParse(t, base).Cases[0].Program != nil {
		t.Error("a scenario without program has one")
	}
}

func TestLimitsOfAProgram(t *testing.T) {
	c := mustParse(t, base+"program: {limits: {time: 500 ms, memory: 1.5GB, output: 64k}}").Cases[0]
	equal(t, "given", c.Program.Limits,
		Limits{CPU: time.Second / 2, Wall: 10 * time.Second, Memory: 1536 << 20, Output: 64 << 10})
	c = mustParse(t, "grid: 200\ngenerations: 999\nseed: {shape: full}\noutput: {show: all}\nprogram: {}").Cases[0]
	if spaced := int64(1000 * 200 * 401); c.Program.Limits.Output < spaced {
		t.Errorf("the default limit, %d, has no room for %d bytes of spaced cells", c.Program.Limits.Output, spaced)
	}
}

func TestAutomata(t *testing.T) {
	for text, want := range map[string]string{
		"grid: 4x6\nedges: mirror\nupdate: in-place":                        "4x6 mirror in-place B3/S23 8",
		"grid: 5\nrule: highlife":                                           "5x5 dead simultaneous B36/S23 8",
		"grid: 5\nrule: B2/S34H":                                            "5x5 dead simultaneous B2/S34H 6",
		"grid: 5\nrule: B1/S1V\nneighbourhood: {shape: von-neumann}":        "5x5 dead simultaneous B1/S1V 4",
		"rule: 'B3/S23:T6,4'":                                               "4x6 wrap simultaneous B3/S23 8",
		"grid: 5\nrule: {born: [3, 1-3], survives: []}":                     "5x5 dead simultaneous B123/S 8",
		"grid: infinite":                                                    "infinite dead simultaneous B3/S23 8",
		"grid: 5\nseed: {rle: \"x = 1, y = 1, rule = B2/S\\no!\"}":          "5x5 dead simultaneous B2/S 8",
		"grid: 5\nrule: 23/3\nseed: {rle: \"x = 1, y = 1, rule = Q\\no!\"}": "5x5 dead simultaneous B3/S23 8",
	} {
		a := mustParse(t, "<<: {generations: 1, seed: {cells: []}}\n"+text).Cases[0].Automaton
		equal(t, text, fmt.Sprint(a.Grid, " ", a.Edges, " ", a.Update, " ", a.RuleString(), " ", len(a.Neighbours())),
			want)
	}
	for text, want := range map[string]int{
		"grid: {rows: 3, columns: 4, layers: 5}":                       26,
		"grid: 3x4x5\nneighbourhood: von-neumann":                      6,
		"grid: 9\nneighbourhood: {range: 2}":                           24,
		"grid: 9\nneighbourhood: {offsets: [[0, 1], [-2, 0], [1, 1]]}": 3,
	} {
		equal(t, text, len(mustParse(t, "generations: 1\nseed: {cells: []}\n"+text).Cases[0].Automaton.Neighbours()),
			want)
	}
}

func TestSeeds(t *testing.T) {
	tree{"zero.txt": "0 0\n4 1\n", "data/p.txt": ".*\n*.\n"}.enter(t)
	for seed, want := range map[string]string{
		"{cells: [[2, 3], [1, 1]]}":                              "1,1 2,3",
		"{cells: [[0, 0]], base: 0}":                             "1,1",
		"{cells: [[1, 2]], at: [3, 3]}":                          "3,4",
		"\n  board: |\n    .*\n    #.\n  at: [4, 2]":             "4,3 5,2",
		"\n  board: |\n    010\n    001":                         "1,2 2,3",
		"\n  board: |\n    . O .\n    . . O":                     "1,2 2,3",
		"\n  board: |\n    ##\n    ##\n# ##":                     "1,1 1,2 2,1 2,2",
		"{board: '.**'}":                                         "1,2 1,3",
		"{board: \"*.\\n.*\"}":                                   "1,1 2,2",
		"{rle: 3o!}":                                             "3,2 3,3 3,4",
		"{pattern: block, at: [1, 4]}":                           "1,4 1,5 2,4 2,5",
		"{file: zero.txt, base: 0, format: pairs}":               "1,1 5,2",
		"{file: 'data\\p.txt'}":                                  "1,2 2,1",
		"{shape: diagonals}":                                     "1,1 1,5 2,2 2,4 3,3 4,2 4,4 5,1 5,5",
		"[{cells: [[5, 5]]}, {shape: empty}, {rle: o!}]":         "3,3 5,5",
		"{random: {cells: 3, key: a, size: 1x3}}":                "3,2 3,3 3,4",
		"{random: {density: 100%, key: a, size: 2}, at: [4, 1]}": "4,1 4,2 5,1 5,2",
	} {
		equal(t, seed, cellsOf(mustParse(t, "grid: 5\ngenerations: 1\nseed: "+seed).Cases[0].Seed.Board), want)
	}
	const plane = "grid: infinite\ngenerations: 1\nseed: "
	equal(t, "negative", cellsOf(mustParse(t, plane+"{cells: [[-3, 0]]}").Cases[0].Seed.Board), "-3,0")
	equal(t, "a patch lies where a pattern does",
		cellsOf(mustParse(t, plane+"{random: {cells: 4, key: 1, size: 2}}").Cases[0].Seed.Board),
		cellsOf(mustParse(t, plane+"{pattern: block}").Cases[0].Seed.Board))
	equal(t, "order", mustParse(t, base).Cases[0].Seed.Cells(), []engine.Point{{Row: 1, Column: 2}, {}})
}

func TestOutputAndExpect(t *testing.T) {
	c := mustParse(t, `
grid: infinite
rule: {born: [2], survives: [], states: 4}
generations: 20
until: [stable]
seed: {rle: AB!}
output: {show: [0-2, 9], alive: "+ ", dead: ". ", window: {top: -1, left: 0, rows: 2, columns: 3}}
expect:
  stats: {shift: [1, -1], kind: Still Life}
  at:
    010: {stats: {population: "1,000"}}
    2:
      board: |
        *=.
        .~=
`).Cases[0]
	equal(t, "list", c.Output.List, []int64{0, 1, 2, 9})
	equal(t, "until", c.Until, engine.Until{Stable: true})
	equal(t, "glyphs", c.Output.Glyphs, []string{". ", "+ ", "= ", "~ "})
	equal(t, "window", *c.Output.Window,
		engine.Box{Min: engine.Point{Row: -2, Column: -1}, Max: engine.Point{Row: -1, Column: 1}})
	equal(t, "board", cellsOf(c.Expect[0].Board), "1,1 1,2=2 2,2=3 2,3=2")
	equal(t, "board's place", c.Expect[0].BoardAt, Position{File: "a.yaml", Line: 14, Column: 9})
	equal(t, "at 10", fmt.Sprint(c.Expect[1].Generation, " ", c.Expect[1].Stats[0].Value), "10 1000")
	equal(t, "final", fmt.Sprint(c.Expect[2].Final, " ", c.Expect[2].Stats[0].Value, "; ", c.Expect[2].Stats[1].Value),
		"true 1, -1; still life")

	c = mustParse(t,
		"grid: 1x2x2\ngenerations: 0\nseed: {cells: [[1, 1, 2]]}\nexpect:\n  board: |\n    ..\n\n    *.").Cases[0]
	equal(t, "layers", []string{cellsOf(c.Seed.Board), cellsOf(c.Expect[0].Board)}, []string{"1,1,2", "1,1,2"})
	c = mustParse(t, "grid: infinite\ngenerations: 0\nseed: {cells: []}\nexpect: {board: '.*'}").Cases[0]
	equal(t, "no window", cellsOf(c.Expect[0].Board), "1,2")

	glyphs := mustParse(t, base+"rule: {born: 2, survives: [], states: 256}").Cases[0].Output.Glyphs
	equal(t, "distinct glyphs", len(slices.Compact(slices.Sorted(slices.Values(glyphs)))), 256)
}

var family = tree{
	"lib/parent.yaml": `
name: Parent
description: Shared
submissions: class
grid: {rows: 4, columns: 6, layers: 1}
generations: 3
output: {ruler: true, stats: [population, row 1]}
expect: {stats: {population: 1}}
program:
  input: {file: in.txt, format: pairs, base: 0}
  support: [driver.c]
  limits: {time: 1s, memory: 64MiB}
grading: {deductions: {edges: 10%, rule: 0.2}}
cases:
  - {name: a, seed: {file: start.txt}, expect: {stats: {population: 2}}}
  - {name: b, seed: {shape: full}, generations: 9, program: none}
`,
	"lib/start.txt": "*.\n.*\n",
	"lib/driver.c":  "int main;\n",
	"child.yaml": `
extends: lib/parent.yaml
grid: {rows: 5, columns: 5}
output: {stats: [births]}
program:
  input: {template: "{{.Rows}}"}
  limits: {time: 3s}
grading: {deductions: {Rule: 0, update/In Place: 5%}}
`,
}

func TestExtends(t *testing.T) {
	family.enter(t)
	parent, s := mustLoad(t, "lib/parent.yaml"), mustLoad(t, "child.yaml")
	equal(t, "submissions", parent.Submissions, filepath.Join("lib", "class"))
	equal(t, "a case's expect merges",
		string(parent.Cases[0].Expect[0].Stats[0].Value+parent.Cases[1].Expect[0].Stats[0].Value), "21")
	equal(t, "what stays", []string{s.Name, s.Description, s.Submissions}, []string{"child", "Shared", ""})
	a, b := s.Cases[0], s.Cases[1]
	equal(t, "expect stays", len(a.Expect)+len(b.Expect), 0)
	equal(t, "grid is replaced whole", a.Automaton.Grid, engine.Grid{Rows: 5, Columns: 5})
	equal(t, "maps merge, lists do not", fmt.Sprint(a.Output.Ruler, len(a.Output.Stats)), "true 1")
	equal(t, "limits", a.Program.Limits,
		Limits{CPU: 3 * time.Second, Wall: 15 * time.Second, Memory: 64 << 20, Output: 8 << 20})
	equal(t, "a template displaces a format", string(invoke(t, a).Input), "5")
	equal(t, "a case overrides", fmt.Sprint(b.Generations, b.Program), "9 <nil>")
	equal(t, "deductions", s.Grading.Deductions,
		map[result.MistakeID]float64{"edges": 0.1, "rule": 0, "update/in-place": 0.05})
	equal(t, "files", filepath.ToSlash(strings.Join(s.Files, " ")),
		"child.yaml lib/parent.yaml lib/start.txt lib/driver.c")

	// What is remembered of a parent and a seed must not outlive their text.
	write(t, "lib/parent.yaml", strings.Replace(family["lib/parent.yaml"], "generations: 3", "generations: 7", 1))
	write(t, "lib/start.txt", ".*\n..\n")
	a = mustLoad(t, "child.yaml").Cases[0]
	equal(t, "after edits", fmt.Sprint(a.Generations, " ", cellsOf(a.Seed.Board)), "7 1,2")
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestDigest(t *testing.T) {
	family.enter(t)
	first := mustLoad(t, "child.yaml").Digest()
	moved := tree{}
	for path, text := range family {
		moved["elsewhere/"+path] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	moved.enter(t)
	equal(t, "moved and saved on Windows", mustLoad(t, "elsewhere/child.yaml").Digest(), first)
	for path, text := range family {
		family.enter(t)
		write(t, path, text+"\n")
		if mustLoad(t, "child.yaml").Digest() == first {
			t.Errorf("a change to %s leaves the digest as it was", path)
		}
	}
}

const clean = `description: Café
grid: 20x10
neighbourhood: von-neumann
update: in-place
generations: 10
until: [stable, extinct]
seed: {random: {cells: 8, key: 7}}
output:
  alive: "*"
  ruler: true
  header: "It’s “Life”"
  stats:
    - {of: row 10, label: "Row 10: "}
program:
  stdin: |
    say: “yes”
  args: ['a, b', "c"]
cases:
  - name: a
    points: 0.5
`

func TestAsPeopleWrite(t *testing.T) {
	want := summaries(t, mustParse(t, clean).Cases)
	for _, change := range [][]string{
		{"20x10", "20 x 10"}, {"20x10", "20 × 10"}, {"20x10", "020X010"}, {"20x10", "20 by 10"},
		{"20x10", "{Rows: 20, cols: '10'}"},
		{"grid", "GRID", "output", "Output", "of: row", "Of: ROW"},
		{"neighbourhood: von-neumann", "Neighborhood: Von Neumann"}, {"von-neumann", "vonNeumann"}, {"von", "ｖｏｎ"},
		{"    - {of", "    {of"}, {"in-place", "In_Place"}, {"in-place", "in–place"},
		{"generations: 10", "generations: 010"}, {"generations: 10", "generations: 1e1"},
		{"generations: 10", "generations: 10^1"}, {"generations: 10", "generations : \"10\""},
		{"[stable, extinct]", "both"}, {"[stable, extinct]", "Stable or extinct"},
		{"key: 7", "key: 007"}, {"true", "Yes"}, {"true", "on"}, {"0.5", "0,5"},
		{`"*"`, "“*”"}, {`"*"`, "‘*’ # a star"}, {`"*"`, "„*“"}, {`"Row 10: "`, "“Row 10: ”"},
		{`['a, b', "c"]`, "[‘a, b’, “c”]"},
		{`"It’s “Life”"`, "It’s “Life”"}, {`"It’s “Life”"`, "“It’s “Life””"},
		{"\n  ", "\n\u00a0\u00a0"}, {"grid: ", "grid:\u00a0"}, {"grid: ", "grid:\t"}, {"true\n", "true\u00a0\n\t\n"},
		{"\n", "\r\n"}, {"\n", "\r"}, {"0.5\n", "0.5\n\x1a"},
		{"description", "---\ndescription", "0.5\n", "0.5\n---\n"},
		{"  ruler: true", "  <<: [{ruler: true, alive: x}, {ruler: false}]"},
		{"generations: 10", "generations: &n 10", "points: 0.5", "points: 0.5\n    generations: *n"},
	} {
		text := strings.NewReplacer(change...).Replace(clean)
		if text == clean {
			t.Fatalf("%q changes nothing", change)
		}
		equal(t, fmt.Sprint(change), summaries(t, mustParse(t, text).Cases), want)
	}
	for _, e := range savedAs {
		s := mustParse(t, encoded(t, e, clean))
		equal(t, fmt.Sprint(e), append(summaries(t, s.Cases), s.Description), append(want[:1:1], "Café"))
	}
}

var savedAs = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	saved, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestWeights(t *testing.T) {
	const stats = "output: {stats: [population]}\n"
	for text, want := range map[string]Weights{
		"":                                       {Board: 1},
		stats:                                    {Board: 0.7, Stats: 0.3},
		stats + "grading: {weights: {board: 1}}": {Board: 1},
		stats + "grading: {weights: {board: 3, stats: 1}}":                   {Board: 0.75, Stats: 0.25},
		stats + "grading: {weights: {layout: 100%}}":                         {Board: 0.35, Stats: 0.15, Layout: 0.5},
		"grading: {weights: {board: 1, stats: 5, extras: 1}}":                {Board: 1},
		"grading: {weights: {board: 1, extras: 1}, signed: true}":            {Board: 0.5, Extras: 0.5},
		"grading: {weights: {board: 0, stats: 1}}":                           {Board: 1},
		"cases: [{name: a, grid: infinite}]\ngrading: {weights: {board: 1}}": {Stats: 1},
	} {
		s := mustParse(t, base+text)
		equal(t, text, fmt.Sprintf("%.6f", s.Grading.For(s.Cases[0])), fmt.Sprintf("%.6f", want))
	}
}

func TestNotes(t *testing.T) {
	const cases = "cases: [{name: a}, {name: b, seed: {shape: full}}]\n"
	for text, want := range map[string]string{
		cases + "program: {stdin: '{{.Cells}}'}":              "",
		cases + "program: {stdin: '{{.Rows}}'}":               `the cases "a" and "b" have different seeds`,
		"cases: [{name: a, seed: {cells: [[1, 1], [1, 1]]}}]": "a.yaml:4:42: this cell is listed more than once",
		"grading: {weights: {stats: 1}}":                      "board is 0.7 and stats 1",
	} {
		notes := strings.Join(mustParse(t, base+text).Notes, "\n")
		if !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%s: got the notes %q, want %q", text, notes, want)
		}
	}
}

func TestLargeRandomSeed(t *testing.T) {
	c := mustParse(t,
		"grid: 300\ngenerations: 1\nseed: {random: {cells: 77, key: 1}}\n"+
			"program: {stdin: '{{index .Cells 76}}'}").Cases[0]
	equal(t, "population", c.Seed.Board.Population(), 77)
}

func TestFind(t *testing.T) {
	tree{"s/b.yaml": "", "s/a/c.YML": "", "s/.hidden/d.yaml": "", "s/._b.yaml": "", "s/__MACOSX/b.yaml": "",
		"s/seed.txt": "", "lone.txt": ""}.enter(t)
	files, err := Find([]string{"s", "./s/b.yaml", "lone.txt", "."})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "files", filepath.ToSlash(strings.Join(files, " ")), "lone.txt s/a/c.YML s/b.yaml")
	_, err = Find([]string{"lone"})
	refused(t, err, `lone: no such file or folder; did you mean "lone.txt"?`)
}

func TestNumbersAsScriptsWriteThem(t *testing.T) {
	for text, want := range map[string]float64{"5e-1": 0.5, "1.0e-05": 0.00001, "1E0": 1} {
		got, err := yamlform.ReadShare(text)
		if err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestBoardWithEmptyFields(t *testing.T) {
	s := mustParse(t, "grid: 2\ngenerations: 1\nseed:\n  board: |\n    X,X\n    ,X\n")
	equal(t, "cells", s.Cases[0].Seed.Cells(), []engine.Point{{}, {Column: 1}, {Row: 1, Column: 1}})
}
