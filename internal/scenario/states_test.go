package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const circuit = `grid: 2x3
generations: 1
rule:
  states: {empty: ".", head: "H", tail: "t", wire: "#"}
  transitions:
    - {from: head, to: tail}
    - {from: tail, to: wire}
    - {from: wire, to: head, when: {head: [1, 2]}}
seed:
  - {shape: full, state: wire}
  - {board: "tH"}
`

func TestNamedStatesReachThePrograms(t *testing.T) {
	c := mustParse(t, circuit+`program:
  input: {file: a.txt, format: sized-picture}
  args: ["{{.Rule}}", "{{range .Cells}}{{.State}}{{.Glyph}} {{end}}"]
  stdin: "{{.Picture}}"
`).Cases[0]
	got, err := c.Invocation("", "")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "input", string(got.Input), "2 3\ntH#\n###\n")
	equal(t, "args", got.Args, []string{"WireWorld", "2t 1H 3# 3# 3# 3# "})
	equal(t, "stdin", got.Stdin, "tH#\n###")
}

func TestAVastPartIsRefusedAState(t *testing.T) {
	tree := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for n := 1; n <= 20; n++ {
		tree += fmt.Sprintln(3+n, n, n, n, n)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "full.mc"), []byte(tree), 0o600); err != nil {
		t.Fatal(err)
	}
	const text = "grid: infinite\nrule: wireworld\ngenerations: 0\nseed: {file: full.mc, state: empty}\n"
	if _, err := Parse(filepath.Join(dir, "a.yaml"), []byte(text)); !strings.Contains(fmt.Sprint(err), "with a state") {
		t.Errorf("got %v, want the limit for a part with a state", err)
	}
}

func TestMistakesInNamedStates(t *testing.T) {
	for _, test := range []struct{ old, mistake, want string }{
		{"to: wire", "to: wier", `:7:24: unknown state "wier"; did you mean "wire"?`},
		{"{head: [1, 2]}", "{hed: 1}", `:8:37: unknown state "hed"`},
		{"from: tail", "from: head", ":7:7: transition 2 can never apply, as earlier ones"},
		{"[1, 2]}", "5, tail: 4}", ":8:7: transition 3 can never apply, as a cell's 8 neighbours"},
		{"[1, 2]", "9", ":8:7: transition 3 counts 9 neighbours"},
		{`tail: "t"`, `tail: "H"`, `"head" and "tail" are both drawn as "H"`},
		{"rule:\n  states: {empty: \".\", head: \"H\"", "program: {}\nrule:\n  states: {empty: x, head: \".\"",
			"always means the background"},
		{`"tH"`, `"t*"`, `"*" is the glyph of no state`},
		{"state: wire", "state: iron", `:10:26: unknown state "iron"`},
		{"seed:", "output: {stats: count iron}\nseed:", `:9:17: unknown state "iron"`},
		{"seed:", "output: {alive: x}\nseed:", `"alive" has no meaning`},
		{"seed:", "program: {input: {file: a, format: pairs}}\nseed:", "holds only two states"},
		{"seed:", "program: {stdin: '{{.Grid}}'}\nseed:", "tells only two states apart"},
		{"seed:", "program: {start: own}\noutput: {show: all}\nseed:",
			":9:18: under a rule of named states a program cannot choose its start"},
	} {
		_, err := Parse("a.yaml", []byte(strings.Replace(circuit, test.old, test.mistake, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.mistake, err, test.want)
		}
	}
}
