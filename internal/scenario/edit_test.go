package scenario

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

var twoCells = []engine.Point{{Row: 2, Column: 1}, {}}

// add adds cases to a file, and checks by loading that the old ones are as they
// were and that the new ones are as asked.
func add(t *testing.T, path string, cases ...NewCase) string {
	t.Helper()
	before := mustLoad(t, path)
	data, err := AddCases(path, cases)
	if err != nil {
		t.Fatal(err)
	}
	after, err := Parse(path, data)
	if err != nil {
		t.Fatal(err)
	}
	want := summaries(t, before.Cases)
	for _, c := range cases {
		like := c.Like
		if like == nil {
			like = before.Cases[0]
		}
		like, err := like.WithSeed(c.Cells)
		if err != nil {
			t.Fatal(err)
		}
		like.Name, like.Points, like.Hidden = c.Name, c.Points, true
		want = append(want, summary(t, like))
	}
	for _, c := range after.Cases[len(before.Cases):] {
		c.Seed.Order = c.Seed.Cells()
	}
	equal(t, "cases", summaries(t, after.Cases), want)
	return string(data)
}

func TestAddCasesKeepsTheText(t *testing.T) {
	const (
		block = "- name: new\n  points: 0.5\n  hidden: true\n  seed: {cells: [[3, 2], [1, 1]]}\n"
		flow  = "{name: new, points: 0.5, hidden: true, seed: {cells: [[3, 2], [1, 1]]}}"
	)
	indent := func(n int) string { return indented(block, n) + "\n" }
	// Each text has a bar where the new one goes.
	for text, inserted := range map[string]string{
		base + "cases:\n  - name: a # first\n¦\n# marks\ngrading: {signed: true}\n":        indent(2),
		"cases:\n# none yet\n- name: a\n  # about a\n¦" + base:                             indent(0),
		base + "cases:\n    -   name: a\n¦...\n":                                           indent(4),
		base + "cases:\n  - name: a\n    seed:\n      board: |\n        #.\n        ##\n¦": indent(2),
		base + "cases:\n  - name: a¦":                                                      "\n" + indented(block, 2),
		"# Café\n" + base + "# the end\n¦":                                                 "\ncases:\n  - name: default\n" + indent(2),
		base + "expect: {stats: {population: 0}}\n¦":                                       "\ncases:\n  - name: default\n" + indent(2) + "    expect: none\n",
		base + "cases: [{name: \"a]\"}¦] # ]\n":                                            ", " + flow,
		base + "cases: [\n  {name: 'it''s'},¦ # }\n]\n":                                    "\n  " + flow + ",",
		`{"grid": 5, "generations": 1, "seed": {"shape": "full"}¦}`:                        ", cases: [{name: default}, " + flow + "]",
	} {
		for _, e := range savedAs {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				save := func(mark string) string {
					return encoded(t, e, strings.ReplaceAll(strings.Replace(text, "¦", mark, 1), "\n", end))
				}
				if end != "\n" && !strings.Contains(text, "\n") {
					continue
				}
				tree{"a.yaml": save("")}.enter(t)
				equal(t, text, add(t, "a.yaml", NewCase{Name: "new", Points: 0.5, Cells: twoCells}), save(inserted))
			}
		}
	}
}

func TestAddCasesLikeOthers(t *testing.T) {
	tree{
		"lib/parent.yaml": base + `program: {stdin: "{{.Cells}}"}
cases:
  - {name: a, seed: {file: hex.rle}, expect: {stats: {population: 0}}}
  - name: b
    grid: 3x3x2
    rule: B4/S
    program:
      support: hex.rle
      stdin: |
        {{.Cells}}
        q
`,
		"lib/hex.rle":    "x = 1, y = 1, rule = B2/S34H\no!",
		"week/kid.yaml":  "extends: ../lib/parent.yaml\nexpect: {stats: {births: 1}}\n",
		"week/flow.yaml": "{extends: ../lib/parent.yaml}",
	}.enter(t)
	for _, path := range []string{"lib/parent.yaml", "week/kid.yaml", "week/flow.yaml"} {
		s := mustLoad(t, path)
		add(t, path, NewCase{Name: "null", Like: s.Cases[0], Cells: []engine.Point{}},
			NewCase{Name: "deep", Points: 2, Like: s.Cases[1], Cells: []engine.Point{{Layer: 1}}})
	}
	_, err := AddCases("week/kid.yaml", []NewCase{{Name: "A"}})
	refused(t, err, "already used")
}

func TestAddCasesDrawsWhatIsShorter(t *testing.T) {
	tree{"a.yaml": base}.enter(t)
	full := mustParse(t, "grid: 5\ngenerations: 1\nseed: {shape: border}").Cases[0].Seed.Cells()
	if text := add(t, "a.yaml", NewCase{Name: "new", Cells: full}); !strings.Contains(text, "board: |\n        *****\n        *...*\n") {
		t.Errorf("no picture in\n%s", text)
	}
	slices.Reverse(full)
	add(t, "a.yaml", NewCase{Name: "new", Cells: full})
}

func TestRekey(t *testing.T) {
	const text = `# Café
grid: 9
generations: 1
seed: {random: {cells: 9, key: ¦top¦}}
cases:
  - {name: shown, seed: {random: {cells: 9, key: &public 1}}}
  - {name: é, hidden: true, seed: [{random: {key: ¦“two”¦, cells: 9}}, {random: {cells: 9, KEY: &k ¦3¦}}]} # key: 3
  - {name: b, hidden: true, seed: [{random: {cells: 9, key: *k}}, {random: {cells: 9, key: *public}}]}
  - {name: c, hidden: yes}
  - {name: d, hidden: yes}
`
	parts := strings.Split(strings.ReplaceAll(text, "\n", "\r\n"), "¦")
	old := strings.Join(parts, "")
	parts[1], parts[3], parts[5] = "k3", "k1", "k2"
	for _, e := range savedAs {
		n := 0
		data, err := Rekey([]byte(encoded(t, e, old)), func() string { n++; return fmt.Sprint("k", n) })
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "text", string(data), encoded(t, e, strings.Join(parts, "")))
		before, after := mustParse(t, old), mustParse(t, string(data))
		for i, c := range after.Cases {
			equal(t, "the seed of "+c.Name+" changed", !c.Seed.Board.Equal(before.Cases[i].Seed.Board), c.Hidden)
		}
	}
	_, err := Rekey([]byte(strings.Replace(old, "name: c,", "name: c, expect: {stats: {population: 3}},", 1)), func() string { return "k" })
	refused(t, err, "would make this expect false")
}

func TestPublic(t *testing.T) {
	tree{
		"lib/parent.yaml": `# SECRET comment
grid: 3
generations: 2
seed: {file: SECRET.txt}
output: &o {alive: "#", dead: " ", header: "  two\n lines\n", title: "", stats: [{of: row 1, label: "null"}]}
program:
  input: {file: in.txt, format: counted-pairs}
  support: [SECRET.c]
  overrides: {SECRET: {run: x}}
  limits: {time: 1s}
`,
		"lib/SECRET.txt": "1\n3 3\n", "lib/SECRET.c": "SECRET",
		"lib/start.txt": "1\n1, 2\n", "start.txt": "1\r\n 2  2\r\n", "kit/sub/a.h": "int a;",
		"kit/SECRET.c": "the solution",
		"lab.yaml": `extends: lib/parent.yaml
submissions: SECRET
expect: {stats: {population: 0}, at: {1: {stats: {population: 987}}}}
grading: {mentions: ['\d+ #'], deductions: {edges: 10%}}
cases:
  - name: a # SECRET
    seed: {file: start.txt}
    program: &p {support: kit, handout: kit/sub, overrides: {SECRET: {run: y}}}
    expect: &e
      at: {1: {stats: {population: 1}}}
      board: |
        ...
        .#.
        ...
  - {name: SECRET, hidden: true}
  - {name: b, seed: {file: lib/start.txt}, program: *p, expect: *e}
`,
	}.enter(t)
	s := mustLoad(t, "lab.yaml")
	files, err := Public("lab.yaml")
	if err != nil {
		t.Fatal(err)
	}
	copied := tree{}
	var paths []string
	for _, f := range files {
		copied[f.Path], paths = string(f.Data), append(paths, f.Path)
		if text := f.Path + string(f.Data); strings.Contains(text, "SECRET") || strings.Contains(text, "987") {
			t.Errorf("a secret in %s", text)
		}
	}
	equal(t, "paths", paths, []string{"files-2/start.txt", "files/kit/sub/a.h", "files/start.txt", "lab.yaml"})
	want := summaries(t, slices.Delete(s.Cases, 1, 2))
	copied.enter(t)
	public := mustLoad(t, "lab.yaml")
	equal(t, "cases", summaries(t, public.Cases), want)
	equal(t, "grading", fmt.Sprint(public.Grading.Mentions, public.Grading.Deductions), `[\d+ #] map[edges:0.1]`)
	if _, err := os.Stat(public.Cases[0].Program.Support[0] + "/sub/a.h"); err != nil {
		t.Error(err)
	}
}

func TestPublicRefusesToLeak(t *testing.T) {
	tree{
		"all.yaml":    base + "cases: [{name: a, hidden: true}]",
		"here.yaml":   base + "program: {support: .}",
		"hidden.yaml": base + "program: {support: kit}\ncases: [{name: a}, {name: b, hidden: true, seed: {file: kit/b.txt}}]",
		"kit/b.txt":   "*.\n",
	}.enter(t)
	for path, part := range map[string]string{
		"all.yaml": "every case is hidden", "here.yaml": "here.yaml, which is the scenario",
		"hidden.yaml": "b.txt, which is a hidden case's seed",
	} {
		_, err := Public(path)
		refused(t, err, part)
	}
}
