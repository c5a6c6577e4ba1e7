package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

// The hidden cases are JSON, which is also YAML. Each text in them holds MARK, and each
// number, word or rule that cannot hold it is among the telltales.
const (
	telltales = `\b(37|41|43|47|53|59|61)\b|B368|S238|6 or 8|3 or 8|born-\d|` +
		`\bwrap|mirror|extinct|row by row|share a side|dying`

	// modelledCase is one that a diagnosis can explain.
	modelledCase = `{"name": "modelled", "hidden": true, "points": 2,
		"grid": {"rows": 43, "columns": 47}, "generations": 37, "rule": "B368/S238", "edges": "wrap",
		"program": {"input": {"file": "MARK.txt"}, "stdin": "MARK-typed\n",
			"args": ["{{.Input}}", "{{.Rows}}", "{{.Columns}}", "{{.Generations}}", "{{.Rule}}", "{{.Edges}}", "MARK"],
			"limits": {"time": "41s", "wall": "53s", "memory": "59MiB", "output": "61MiB"}},
		"seed": {"random": {"density": 0.3, "key": "MARK"}}}`

	// otherCases have the rest of the keys.
	otherCases = `{"name": "inherits", "hidden": true},
		{"name": "dressed", "hidden": true, "grid": "43x47", "edges": "mirror",
			"update": "in-place", "until": "extinct",
			"neighbourhood": {"shape": "von-neumann", "range": 1}, "rule": {"born": [3], "survives": [2], "states": 3},
			"seed": [{"file": "MARK-seed.txt", "format": "pairs", "base": 0}, {"cells": [[41, 37]]},
				{"rle": "3o!", "at": [37, 41]}, {"pattern": "glider"}, {"shape": "border"}, {"board": "**\n**\n"},
				{"random": {"cells": 37, "key": "MARK", "size": {"rows": 37, "columns": 41}}}],
			"output": {"show": "all", "alive": "MARK-a", "dead": "MARK-d", "dying": "MARK-y", "ruler": true,
				"header": "MARK-header", "title": "MARK-title",
				"window": {"top": 2, "left": 2, "rows": 37, "columns": 41},
				"stats": [{"of": "row 37", "label": "MARK-label ", "each": true, "pattern": "MARK (\\d+)"}]},
			"program": {"input": {"file": "MARK.txt", "template": "MARK-template"}, "output": {"file": "MARK-out.txt"},
				"support": ["MARK-kit"], "handout": ["MARK-kit"],
				"overrides": {"MARK-other": {"stdin": "MARK"}}}},
		{"name": "expected", "hidden": true, "grid": {"rows": 1, "columns": 41}, "seed": {"shape": "empty"},
			"neighbourhood": {"offsets": [[0, 37]]}, "rule": "B1/S1", "output": {"age": true},
			"program": {"input": {"file": "in.txt", "format": "pairs", "base": 0},
				"start": "given", "languages": ["python", "rust"]},
			"expect": {"board": ".........................................", "stats": {"column 37": 0},
				"at": {"1": {"stats": {"column 41": 0}}}}},
		{"name": "wired", "hidden": true, "program": "none", "seed": {"cells": [[1, 1]], "state": "MARK-head"},
			"rule": {"states": {"empty": ".", "MARK-head": "H"},
				"transitions": [{"from": "empty", "to": "MARK-head", "when": {"MARK-head": [1]}}]}},
		{"name": "layered", "hidden": true, "grid": {"rows": 3, "columns": 3, "layers": 37}, "program": "none",
			"seed": {"random": {"cells": 5, "key": "MARK", "size": {"rows": 3, "columns": 3, "layers": 37}}}}`

	unbuiltCase = `{"name": "unbuilt", "hidden": true,
		"program": {"build": "echo MARK-build; exit 37", "run": "MARK-run"}}`
	calledCase = `{"name": "called", "hidden": true, "grid": {"rows": 37, "columns": 41},
		"seed": {"random": {"density": 0.3, "key": "MARK"}},
		"program": {"cells": {"alive": "MARK-a", "dead": "MARK-d"}, "calls": [
			{"name": "MARK-step", "call": "step(board, 53)", "gives": "board", "after": 43, "weight": 47},
			{"name": "MARK-absent", "call": "MARK(board)", "gives": "row 37"}]}}`
	visibleCase = `{"name": "open", "seed": {"pattern": "glider"}}`
)

// schemaNode is the part of the JSON Schema that leads to keys.
type schemaNode struct {
	Ref        string `json:"$ref"`
	Properties map[string]schemaNode
	AnyOf      []schemaNode
	Items      *schemaNode
}

// keys lists the paths of the keys below a node, as "program.limits.time".
func (n schemaNode) keys(root schemaNode, prefix string) (paths []string) {
	if n.Ref != "" {
		n = root.Properties[strings.TrimPrefix(n.Ref, "#/properties/")]
	}
	for name, inner := range n.Properties {
		if isAlias := name == "cols" || name == "neighborhood"; !isAlias {
			paths = append(append(paths, prefix+name), inner.keys(root, prefix+name+".")...)
		}
	}
	for _, choice := range n.AnyOf {
		paths = append(paths, choice.keys(root, prefix)...)
	}
	if n.Items != nil {
		paths = append(paths, n.Items.keys(root, prefix)...)
	}
	return paths
}

// keysIn lists the paths of the keys in a JSON value.
func keysIn(value json.RawMessage, prefix string) (paths []string) {
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	if json.Unmarshal(value, &fields) != nil && json.Unmarshal(value, &items) != nil {
		return nil
	}
	for name, inner := range fields {
		paths = append(append(paths, prefix+name), keysIn(inner, prefix+name+".")...)
	}
	for _, item := range items {
		paths = append(paths, keysIn(item, prefix)...)
	}
	return paths
}

func TestTheMarkedCasesUseEveryKey(t *testing.T) {
	var root schemaNode
	if err := json.Unmarshal(scenario.Schema(), &root); err != nil {
		t.Fatal(err)
	}
	wanted := root.Properties["cases"].keys(root, "")
	if !slices.Contains(wanted, "program.limits.time") {
		t.Fatalf("the schema was misread: %v", wanted)
	}
	used := keysIn([]byte("["+modelledCase+","+otherCases+","+unbuiltCase+","+calledCase+"]"), "")
	for _, key := range wanted {
		if !slices.Contains(used, key) {
			t.Errorf("no hidden case has the key %s; give it a marked value in one", key)
		}
	}
}

func TestNothingHiddenReachesAStudent(t *testing.T) {
	need(t, "python3", "sandbox")
	marker := fmt.Sprintf("zq%x", rand.New(rand.NewPCG(1, 2)).Uint32())
	leak := regexp.MustCompile(`.{0,60}(` + marker + `|` + telltales + `).{0,60}`)
	parent, program := read(t, "testdata/leaks/marked.yaml"), read(t, "testdata/leaks/marked.py")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, course := range []struct {
		name          string
		cases, habits []string
		// known must be in what the instructor is told, or the test could not fail.
		known string
	}{
		{"some hidden", []string{modelledCase, visibleCase}, []string{"right", "no-wrap", "no-two", "echo"}, "edges/"},
		{"hidden first", []string{modelledCase, visibleCase}, []string{"idle"}, "input-not-read"},
		{"all hidden", []string{modelledCase}, []string{"no-six", "crash", "prompt"}, "rule/born-3-8"},
		{"every key", []string{visibleCase, otherCases}, []string{"right", "echo", "crash", "prompt"}, marker},
		{"hidden build", []string{unbuiltCase, visibleCase}, []string{"right"}, marker + "-build"},
	} {
		t.Run(course.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			marked := strings.NewReplacer("MARK", marker).Replace
			for name, text := range map[string]string{
				"MARK-parent.yaml": parent, "MARK-seed.txt": "37 41\n", "MARK-kit/MARK.dat": "MARK",
				"lab.yaml": "extends: MARK-parent.yaml\nsubmissions: MARK-class\ncases: [" +
					strings.Join(strings.Fields(strings.Join(course.cases, ",")), " ") + "]\n",
			} {
				write(t, marked(name), marked(text))
			}
			for i, habit := range course.habits {
				source := strings.Replace(program, `"right"`, `"`+habit+`"`, 1)
				write(t, filepath.Join(marked("MARK-class"), fmt.Sprint("student", i), "life.py"), source)
			}
			writeStudentsFiles(t, slices.Contains(course.cases, visibleCase))
			if !strings.Contains(read(t, "result.json"), course.known) {
				t.Errorf("the instructor's result lacks %q", course.known)
			}
			for name, text := range textsIn(t, os.DirFS("given")) {
				if found := leak.FindString(name + "\n" + text); found != "" {
					t.Errorf("%s gives away a hidden case: %s", name, found)
				}
			}
		})
	}
}

// writeStudentsFiles grades lab.yaml, and writes all that students can get into the folder "given".
func writeStudentsFiles(t *testing.T, hasSample bool) {
	t.Helper()
	write(t, "given/.keep", "")
	lifecheck(t, exitOK, "lab.yaml", "--report", "json=result.json", "--report", "feedback=given/feedback",
		"--report", "junit=given/junit.xml", "--report", "github=given/annotations.txt")
	if hasSample {
		lifecheck(t, exitOK, "handout", "lab.yaml", "--output", "given/handout")
	}
	programs, _ := filepath.Glob("*-class/*")
	for i, program := range programs {
		results := fmt.Sprintf("given/results-%d.json", i)
		quiet := console{out: stream{Writer: io.Discard}, err: stream{Writer: io.Discard}}
		run(t.Context(), []string{"lab.yaml", "--program", program, "--report", "gradescope=" + results}, quiet)
		if !strings.Contains(read(t, results), `"score"`) {
			t.Errorf("%s was not graded", program)
		}
	}
}

// pageDressing is the part of a page that has numbers of its own.
var pageDressing = regexp.MustCompile(`(?s)<style.*?</style>|<script.*?</script>|<meta.*?>`)

// textsIn reads every file, and every file in a zip.
func textsIn(t *testing.T, files fs.FS) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		archive, notZip := zip.NewReader(strings.NewReader(string(data)), int64(len(data)))
		if notZip != nil {
			texts[name] = html.UnescapeString(pageDressing.ReplaceAllString(string(data), ""))
			return err
		}
		for inner, text := range textsIn(t, archive) {
			texts[name+"/"+inner] = text
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}
