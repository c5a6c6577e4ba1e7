package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

const module = "github.com/lifecheck/lifecheck/"

const belowBuild = "program/call program/sandbox program/shell program/source"

// mayImport is the architecture: what each folder, with those below it that have no line
// of their own, may import of the project besides itself and support.
var mayImport = map[string]string{
	"engine":    "",
	"scenarios": "",
	"runner":    "check result",
	"support":   "",

	"support/golly/bench": "engine pattern",

	"pattern":     "engine",
	"answer/stat": "engine",
	"result":      "answer/stat",
	"scenario":    "answer/stat engine pattern program/call result",
	"answer":      "answer/stat engine pattern report/render result scenario",
	"check":       "answer diagnose/mistake engine report/render result scenario",

	// These know nothing of automata.
	"roster":            "result",
	"program":           "program/build program/execution program/lang program/preload " + belowBuild,
	"program/lang":      "program/build program/execution " + belowBuild,
	"program/build":     "program/execution " + belowBuild,
	"program/source":    "program/call program/execution program/shell",
	"program/sandbox":   "program/execution",
	"program/call":      "",
	"program/shell":     "",
	"program/preload":   "",
	"program/execution": "",
	"grade/cache":       "",

	"output": "answer/stat engine scenario",
	"judge":  "answer answer/stat engine marks output program/call program/execution result scenario",
	"marks":  "result scenario",
	"diagnose": "answer answer/stat diagnose/mistake diagnose/model engine output pattern program/call " +
		"result scenario",
	"grade": "answer answer/stat check diagnose engine grade/cache judge output program program/execution " +
		"program/sandbox diagnose/locate program/source marks result roster scenario",
	"diagnose/locate": "program/source result scenario",

	// These two do not import the search, so that runner does not link it.
	"diagnose/mistake": "diagnose/model engine result scenario",
	"diagnose/model":   "engine",

	"report/render": "engine pattern result",
	"report/show":   "answer engine pattern report/render scenario",
	"report":        "answer/stat engine marks pattern report/render result",
	"course":        "answer check diagnose engine marks pattern program program/call result scenario scenarios",
	"review": "grade marks output pattern program program/execution program/sandbox program/source report result " +
		"scenario",
}

var (
	// onlyImporter keeps each library with traps behind the packages that know them.
	onlyImporter = map[string]string{
		"gopkg.in/yaml.v3":                        "roster scenario",
		"github.com/sergi/go-diff/diffmatchpatch": "report/render",
	}
	touchNoFile = []string{
		"engine", "output", "judge", "diagnose", "diagnose/locate", "answer", "answer/stat", "pattern", "report/render",
	}
)

// component returns the line of mayImport that a folder falls under.
func component(dir string) string {
	dir = strings.TrimPrefix(dir, "internal/")
	for strings.Contains(dir, "/") {
		if _, listed := mayImport[dir]; listed {
			break
		}
		dir = path.Dir(dir)
	}
	return dir
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	t.Parallel()
	tree := os.DirFS(testenv.Root(t))
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"testdata", "examples", ".git"}, entry.Name()):
			return fs.SkipDir
		case path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(tree, file)
		if err != nil {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !allowed(component(path.Dir(file)), imported) {
				t.Errorf("%s may not import %s", file, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func allowed(from, imported string) bool {
	if only, guarded := onlyImporter[imported]; guarded {
		return slices.Contains(strings.Fields(only), from)
	}
	if imported == "os" || imported == "os/exec" {
		return !slices.Contains(touchNoFile, from)
	}
	own, ours := strings.CutPrefix(imported, module)
	to := component(own)
	return !ours || from == "cmd" || to == from ||
		from != "engine" && to == "support" ||
		slices.Contains(strings.Fields(mayImport[from]), to)
}

func TestTheArchitecturePageMatchesTheFolders(t *testing.T) {
	t.Parallel()
	root := testenv.Root(t)
	page := read(t, root, "docs/architecture.md")
	tree := os.DirFS(path.Join(root, "internal"))
	top, _ := fs.Glob(tree, "*")
	below, _ := fs.Glob(tree, "*/*/*.go")
	for _, folder := range top {
		_, row, found := strings.Cut(page, "\n| `"+folder+"` |")
		if _, listed := mayImport[folder]; !found || !listed {
			t.Errorf("internal/%s needs a row in docs/architecture.md, and one in mayImport", folder)
		}
		row, _, _ = strings.Cut(row, "\n")
		for _, file := range below {
			parts := strings.Split(file, "/")
			if parts[0] == folder && parts[1] != "testdata" && !strings.Contains(row, "`"+parts[1]+"`") {
				t.Fatalf("the row for %s in docs/architecture.md lacks %s", folder, parts[1])
			}
		}
	}
}
