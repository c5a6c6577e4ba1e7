package edit

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

var twoCells = []engine.Point{{Row: 2, Column: 1}, {}}

const base = "grid: 5\ngenerations: 4\nseed: {cells: [[2, 3], [1, 1]]}\n"

// tree maps paths to the contents of files.
type tree map[string]string

// enter writes the files to a fresh folder, and works there.
func (files tree) enter(t *testing.T) {
	t.Helper()
	folder := fstest.MapFS{}
	for path, text := range files {
		folder[path] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", folder); err != nil {
		t.Fatal(err)
	}
}

func mustLoad(t *testing.T, path string) *scenario.Scenario {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return parseAt(t, path, string(data))
}

func parseAt(t *testing.T, path, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse(path, []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return s
}

// meaning compares cases by what they ask, and not by where they are written.
var meaning = cmp.Options{
	cmpopts.IgnoreTypes(scenario.Position{}),
	cmpopts.IgnoreFields(scenario.Program{}, "Support", "Handout", "Overrides", "InputStyle"),
	cmpopts.IgnoreUnexported(scenario.Launch{}),
	cmp.Transformer("text", func(t *scenario.Template) string { return fmt.Sprint(t) }),
	cmp.Transformer("cells", func(s scenario.Seed) []engine.Point { return s.Cells() }),
	cmp.FilterValues(func(a, b *engine.Board) bool { return a == nil && b == nil }, cmp.Ignore()),
	cmpopts.EquateEmpty(),
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !cmp.Equal(want, got, meaning) {
		t.Errorf("%s (-want +got):\n%s", what, cmp.Diff(want, got, meaning))
	}
}

func refused(t *testing.T, err error, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

// add adds cases to a file, and checks by loading that the old ones are as they
// were and that the new ones are as asked.
func add(t *testing.T, path string, cases ...NewCase) string {
	t.Helper()
	want := mustLoad(t, path).Cases
	data, err := AddCases(path, cases)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		like := c.Like
		if like == nil {
			like = want[0]
		}
		like, err := like.WithSeed(c.Cells)
		if err != nil {
			t.Fatal(err)
		}
		like.Name, like.Points, like.Hidden = c.Name, c.Points, true
		want = append(want, like)
	}
	equal(t, "cases", parseAt(t, path, string(data)).Cases, want)
	return string(data)
}

func TestAddCasesKeepsATidyFileAsItIs(t *testing.T) {
	const old = `# Café

grid: 5   # small
generations: 4

# The start.
seed:
  board: |
    #.#
    .##

output: &o {alive: '#', header: "Lab #2"}
cases:
  - name: a # first

  # The second.
  - name: b
    output:
      <<: *o
`
	const added = "  - name: new\n    points: 0.5\n    hidden: true\n    seed: {cells: [[3, 2], [1, 1]]}\n"
	const end = "\n# Marks.\ngrading: {signed: true}\n"
	for _, e := range []encoding.Encoding{unicode.UTF8BOM, charmap.Windows1252} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			saved, err := e.NewEncoder().String(strings.ReplaceAll(old+end, "\n", lineEnd))
			if err != nil {
				t.Fatal(err)
			}
			tree{"a.yaml": saved}.enter(t)
			got := add(t, "a.yaml", NewCase{Name: "new", Points: 0.5, Cells: twoCells})
			equal(t, "text", got, strings.ReplaceAll(old+added+end, "\n", lineEnd))
		}
	}
}

func TestAddCasesLosesNoValueAndNoComment(t *testing.T) {
	for _, text := range []string{
		"cases:\n# note 1\n- name: a\n  # note 2\n" + base + "# note 3",
		"# note 1\n--- # note 2\n" + base + "cases:\n    -   name: a\n...\n# note 3\n",
		base + "expect: {stats: {population: 0}}\n",
		base + "cases: [{name: \"a]\"}] # note 1\n",
		base + "cases: [ # note 1\n  # note 2\n  {name: 'it''s'}, # note 3\n  # note 4\n] # note 5\n",
		base + "cases: # note 1\n  - # note 2\n    name: a\n    output: &o # note 3\n      ruler: no\n",
		base + "until: # note 1\n  [stable, # note 2\n   extinct]\n",
		base + "output:\n  alive: “*” # note 1\n  title: > # note 2\n    a\n    b\n\n      c\n  header: 🙂\n",
		base + "program:\n  stdin: |+ # note 1\n    q\n\n\n",
		base + "program:\n  stdin: |2\n      a # b\n    c \n\n  args:\n  - |\n\n    x\ty\n",
		"grid: 5\ngenerations: 1\nseed:\n- board: | # note 1\n    #. \n    ##\n",
		`{"grid": 5, "generations": 1, "seed": {"shape": "full"}}`,
	} {
		tree{"a.yaml": text}.enter(t)
		got := add(t, "a.yaml", NewCase{Name: "new", Cells: twoCells})
		notes := func(text string) []string {
			return slices.Sorted(slices.Values(regexp.MustCompile(`# note \d`).FindAllString(text, -1)))
		}
		equal(t, "the comments of\n"+got, notes(got), notes(text))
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
	full := parseAt(t, "a.yaml", "grid: 5\ngenerations: 1\nseed: {shape: border}").Cases[0].Seed.Cells()
	if text := add(t, "a.yaml", NewCase{Name: "new", Cells: full}); !strings.Contains(text, "board: |\n        "+
		"*****\n        *...*\n") {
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
  - name: é
    hidden: true
    seed: [{random: {key: ¦“two”¦, cells: 9}}, {random: {cells: 9, KEY: &k ¦3¦}}] # key: 3
  - {name: b, hidden: true, seed: [{random: {cells: 9, key: *k}}, {random: {cells: 9, key: *public}}]}
  - {name: c, hidden: yes}
  - {name: d, hidden: yes}
`
	parts := strings.Split(text, "¦")
	old := strings.Join(parts, "")
	parts[1], parts[3], parts[5] = "k3", `"k1"`, "k2"
	n := 0
	data, err := Rekey([]byte(old), func() string { n++; return fmt.Sprint("k", n) })
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "text", string(data), strings.Join(parts, ""))
	_,
		err = Rekey([]byte(strings.Replace(old, "name: c,", "name: c, expect: {stats: {population: 3}},", 1)),
		func() string {
			return "k"
		})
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
	want := slices.Delete(s.Cases, 1, 2)
	copied.enter(t)
	public := mustLoad(t, "lab.yaml")
	equal(t, "cases", public.Cases, want)
	equal(t, "grading", fmt.Sprint(public.Grading.Mentions, public.Grading.Deductions), `[\d+ #] map[edges:0.1]`)
	if _, err := os.Stat(public.Cases[0].Program.Support[0] + "/sub/a.h"); err != nil {
		t.Error(err)
	}
}

func TestPublicRefusesToLeak(t *testing.T) {
	tree{
		"all.yaml":  base + "cases: [{name: a, hidden: true}]",
		"here.yaml": base + "program: {support: .}",
		"hidden.yaml": base + "program: {support: kit}\ncases: [{name: a}, {name: b, hidden: true, seed: {file: " +
			"kit/b.txt}}]",
		"kit/b.txt": "*.\n",
	}.enter(t)
	for path, part := range map[string]string{
		"all.yaml": "every case is hidden", "here.yaml": "here.yaml, which is the scenario",
		"hidden.yaml": "b.txt, which is a hidden case's seed",
	} {
		_, err := Public(path)
		refused(t, err, part)
	}
}
