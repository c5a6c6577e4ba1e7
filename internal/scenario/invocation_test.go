package scenario

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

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
		{"{{.Rows}} {{.Columns}} {{.Generations}} {{.Edges}} {{.Rule}} {{.Output}}", "2 3 4 wrap B3/S23 output.txt", false},
		{"{{len .Cells}}{{range .Cells}} {{.Row}},{{.Column}}/{{.Row0}},{{.Column0}}{{end}}", "2 2,3/1,2 1,1/0,0", true},
		{`{{picture "X" "-"}}`, "X--\n--X", true},
		{"{{range .Grid}}{{range .}}{{if .}}1{{else}}0{{end}}{{end}};{{end}}", "100;001;", true},
		{`{{repeat .Generations "t"}}{{repeat (add (len .Cells) -1) "q"}}`, "ttttq", true},
		{`{{range $i, $c := .Cells}}{{printf "%02d" $c.Row}}{{$.Rows}}{{if $i}}{{break}}{{end}}{{end}}`, "022012", true},
		{"{{range 2}}x{{end}}{{(index .Cells 0).Column}}", "xx3", true},
	} {
		c := mustParse(t, "<<: {grid: 2x3, edges: wrap, generations: 4, seed: {cells: [[2, 3], [1, 1]]}}\nprogram:\n  output: file\n  stdin: '"+test.template+"'").Cases[0]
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
	c := mustParse(t, base+"output: {header: '{{len .Cells}} cells', title: '{{.Generation}}: {{.Population}} {{.Cells}}'}").Cases[0]
	later, err := c.WithSeed([]engine.Point{{Row: 4}})
	if err != nil {
		t.Fatal(err)
	}
	header, errHeader := c.Heading(c.Output.Header, 3, later.Seed.Board)
	title, errTitle := c.Heading(c.Output.Title, 3, later.Seed.Board)
	equal(t, "headings", fmt.Sprint(header, "; ", title, " ", errors.Join(errHeader, errTitle)), "2 cells; 3: 1 [5 1] <nil>")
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
	usual := Invocation{InputFile: "in.txt", Input: []byte("2\n1 2\n0 0\n"), Args: []string{"in.txt", "007"}, Stdin: "go", Build: "make"}
	byID, byName := usual, usual
	byID.Args, byID.Stdin, byName.Run = nil, "", "./life"
	for student, want := range map[[2]string]Invocation{{"42", ""}: usual, {"0042", "Ann Lee"}: byID, {"7", "ann lee"}: byName} {
		got, err := c.Invocation(student[0], student[1])
		if err != nil {
			t.Fatal(err)
		}
		equal(t, fmt.Sprint(student), got, want)
	}
}

func TestSeedFilesAsInput(t *testing.T) {
	const odd, written = "2\r\n   2   3\r\n   1   1\r\n", "2\n2 3\n1 1\n"
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write([]byte(odd))
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ why, file, seed, format, more, want string }{
		{why: "as it is", file: odd, want: odd},
		{why: "gzip", file: zipped.String(), want: written},
		{why: "UTF-16", file: encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), odd), want: written},
		{why: "a BOM", file: "\ufeff" + odd, want: written},
		{why: "CR", file: strings.ReplaceAll(odd, "\n", ""), want: written},
		{why: "Ctrl-Z", file: odd + "\x1a", want: written},
		{why: "a title", file: "Start\n" + odd, want: written},
		{why: "another base", file: "2\n1 2\n0 0\n", seed: ", base: 0", want: written},
		{why: "the same base", file: "1\n0  0", seed: ", base: 0", format: "counted-pairs, base: 0", want: "1\n0  0"},
		{why: "moved", file: "1\n1 1\n", seed: ", at: [2, 2]", want: "1\n2 2\n"},
		{why: "another format", file: odd, format: "pairs", want: "2 3\n1 1\n"},
		{why: "commas in every case", file: "2\n2,3\n1,1\n", want: "2\n2,3\n1,1\n"},
		{why: "commas in one case", file: "2\n2,3\n1,1\n", more: "cases: [{name: a}, {name: b, seed: {shape: full}}]", want: written},
		{why: "a whole picture", file: "X--\n--X\n", format: "picture", want: "X--\n--X\n"},
		{why: "a sized picture", file: "2 3\nX--\n--X\n", format: "sized-picture", want: "2 3\nX--\n--X\n"},
		{why: "other glyphs in one case", file: "X--\n--X\n", format: "picture", more: "cases: [{name: a}, {name: b, seed: {shape: full}}]", want: "*..\n..*\n"},
		{why: "a table in one case", file: "2 3\n1,0,0\n0,0,1\n", format: "sized-picture", more: "cases: [{name: a}, {name: b, seed: {shape: full}}]", want: "2 3\n*..\n..*\n"},
		{why: "the usual glyphs in one case", file: "*..\r\n..*", format: "picture", more: "cases: [{name: a}, {name: b, seed: {shape: full}}]", want: "*..\r\n..*"},
		{why: "an indented picture", file: "  *..\n  ..*\n", format: "picture", want: "*..\n..*\n"},
		{why: "RLE with a title", file: "Week three\nx = 3, y = 2\no$2bo!\n", format: "rle", want: "x = 3, y = 2, rule = B3/S23\no$2bo!\n"},
		{why: "part of a picture", file: "X-\n", format: "picture", want: "*..\n...\n"},
		{why: "a picture with a title", file: "Generation zero\nX--\n--X\n", format: "picture", want: "*..\n..*\n"},
	} {
		t.Run(test.why, func(t *testing.T) {
			tree{"start": test.file}.enter(t)
			if test.format == "" {
				test.format = "counted-pairs"
			}
			text := fmt.Sprintf("grid: 2x3\ngenerations: 1\nseed: {file: start%s}\nprogram: {input: {file: in, format: %s}}\n%s", test.seed, test.format, test.more)
			equal(t, "input", string(invoke(t, mustParse(t, text).Cases[0]).Input), test.want)
		})
	}
}

func TestWithSeed(t *testing.T) {
	tree{"start": "1\n 5  5\n"}.enter(t)
	c := mustParse(t, "grid: 5\ngenerations: 1\nseed: {file: start}\nexpect: {stats: {population: 0}}\nprogram: {input: {file: in, format: counted-pairs}}").Cases[0]
	other, err := c.WithSeed([]engine.Point{{Row: 2}, {Column: 1}})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the copy", fmt.Sprintf("%q %d", invoke(t, other).Input, len(other.Expect)), `"2\n3 1\n1 2\n" 0`)
	equal(t, "the original", fmt.Sprintf("%q %d", invoke(t, c).Input, len(c.Expect)), `"1\n 5  5\n" 1`)
	if _, err := c.WithSeed([]engine.Point{{Row: 5}}); err == nil {
		t.Error("a cell outside the grid was accepted")
	}
}
