package scenario

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

func invoke(t *testing.T, c *Case) Invocation {
	t.Helper()
	in, err := c.Invocation("", "")
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestTemplates(t *testing.T) {
	for _, test := range []struct {
		template, want string
		hasInput       bool
	}{
		{"{{.Rows}} {{.Columns}} {{.Generations}} {{.Edges}} {{.Rule}} {{.Output}}", "2 3 4 wrap B3/S23 output.txt",
			false},
		{"{{len .Cells}}{{range .Cells}} {{.Row}},{{.Column}}/{{.Row0}},{{.Column0}}{{end}}", "2 2,3/1,2 1,1/0,0",
			true},
		{`{{picture "X" "-"}}`, "X--\n--X", true},
		{"{{range .Grid}}{{range .}}{{if .}}1{{else}}0{{end}}{{end}};{{end}}", "100;001;", true},
		{`{{repeat .Generations "t"}}{{repeat (add (len .Cells) -1) "q"}}`, "ttttq", true},
		{`{{range $i, $c := .Cells}}{{printf "%02d" $c.Row}}{{$.Rows}}{{if $i}}{{break}}{{end}}{{end}}`, "022012",
			true},
		{"{{range 2}}x{{end}}{{(index .Cells 0).Column}}", "xx3", true},
	} {
		c := mustParse(t, "<<: {grid: 2x3, edges: wrap, generations: 4, seed: {cells: [[2, 3], [1, 1]]}}\nprogram:\n "+
			" output: file\n  stdin: '"+test.template+"'").Cases[0]
		equal(t, test.template, invoke(t, c).Stdin, test.want)
		equal(t, "HasInput of "+test.template, c.HasInput(), test.hasInput)
	}
}

func TestTemplatesAreSafeToShare(t *testing.T) {
	c := mustParse(t, base+"program: {stdin: '{{range .Cells}}{{.Row}}{{end}}'}").Cases[0]
	var group sync.WaitGroup
	for row := range 5 {
		group.Go(func() {
			other, err := c.WithSeed([]engine.Point{{Row: row}})
			if err != nil {
				t.Error(err)
				return
			}
			if in, err := other.Invocation("", ""); err != nil || in.Stdin != fmt.Sprint(row+1) {
				t.Errorf("row %d: got %q, %v", row+1, in.Stdin, err)
			}
		})
	}
	group.Wait()
}

func TestHeading(t *testing.T) {
	c := mustParse(t,
		base+"output: {header: '{{len .Cells}} cells', title: '{{.Generation}}: {{.Population}} {{.Cells}}'}").Cases[0]
	later, err := c.WithSeed([]engine.Point{{Row: 4}})
	if err != nil {
		t.Fatal(err)
	}
	header, errHeader := c.Heading(c.Output.Header, 3, later.Seed.Board)
	title, errTitle := c.Heading(c.Output.Title, 3, later.Seed.Board)
	equal(t, "headings", fmt.Sprint(header, "; ", title, " ", errors.Join(errHeader, errTitle)), "2 cells; "+
		"3: 1 [5 1] <nil>")
}

func TestOverrides(t *testing.T) {
	c := mustParse(t, base+`
program:
  input: {file: ./in.txt, format: counted-pairs, base: 0}
  args: ["{{.Input}}", 007]
  stdin: go
  build: make
  overrides:
    0042: {stdin: "", args: []}
    Ann Lee: {run: ./life}
`).Cases[0]
	usual := Invocation{InputFile: "in.txt", Input: []byte("2\n1 2\n0 0\n"), Args: []string{"in.txt", "007"},
		Stdin: "go", Build: "make"}
	byID, byName := usual, usual
	byID.Args, byID.Stdin, byName.Run = nil, "", "./life"
	for student, want := range map[[2]string]Invocation{
		{"42", ""}: usual, {"0042", "Ann Lee"}: byID, {"7", "ann lee"}: byName,
	} {
		got, err := c.Invocation(student[0], student[1])
		if err != nil {
			t.Fatal(err)
		}
		equal(t, fmt.Sprint(student), got, want)
	}
}

func TestOneStudentsInput(t *testing.T) {
	tree{"start": "1\n 5  4\n"}.enter(t)
	c := mustParse(t, `
grid: 5
generations: 1
seed: {file: start}
program:
  input: {file: in, format: counted-pairs}
  overrides:
    renamed: {input: {file: glider.txt}, args: ["{{.Input}}"]}
    zero: {input: {base: 0}}
    uncounted: {input: {format: pairs}}
    sized: {input: {template: "{{.Rows}}"}}
    typed: {input: none}
`).Cases[0]
	for student, want := range map[string]Invocation{
		"other":     {InputFile: "in", Input: []byte("1\n 5  4\n")},
		"renamed":   {InputFile: "glider.txt", Input: []byte("1\n 5  4\n"), Args: []string{"glider.txt"}},
		"zero":      {InputFile: "in", Input: []byte("1\n4 3\n")},
		"uncounted": {InputFile: "in", Input: []byte("5 4\n")},
		"sized":     {InputFile: "in", Input: []byte("5")},
		"typed":     {},
	} {
		got, err := c.Invocation(student, "")
		if err != nil {
			t.Fatal(err)
		}
		equal(t, student, got, want)
	}
}

func TestWithSeed(t *testing.T) {
	tree{"start": "1\n 5  5\n"}.enter(t)
	c := mustParse(t, "grid: 5\ngenerations: 1\nseed: {file: start}\nexpect: {stats: {population: 0}}\nprogram: "+
		"{input: {file: in, format: counted-pairs}}").Cases[0]
	other, err := c.WithSeed([]engine.Point{{Row: 2}, {Column: 1}})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the copy", fmt.Sprintf("%q %d", invoke(t, other).Input, len(other.Expect)), `"2\n 3  1\n 1  2\n" 0`)
	equal(t, "the original", fmt.Sprintf("%q %d", invoke(t, c).Input, len(c.Expect)), `"1\n 5  5\n" 1`)
	if _, err := c.WithSeed([]engine.Point{{Row: 5}}); err == nil {
		t.Error("a cell outside the grid was accepted")
	}
}
