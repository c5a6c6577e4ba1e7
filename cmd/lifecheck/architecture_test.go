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

	"github.com/lifecheck/lifecheck/internal/testenv"
)

const module = "github.com/lifecheck/lifecheck/"

// mayImport is the architecture: what each package, with those below it, may
// import of the project besides itself and the plain helpers.
var mayImport = map[string]string{
	"engine":    "",
	"scenarios": "",
	"runner":    "check result",

	// These know nothing of automata.
	"execution": "",
	"cache":     "",
	"roster":    "result",
	"sandbox":   "execution",
	"toolchain": "execution sandbox",

	"stat":     "engine",
	"result":   "stat",
	"pattern":  "engine",
	"render":   "engine",
	"scenario": "engine pattern result stat",
	"answer":   "engine pattern render result scenario stat",
	"golden":   "answer render result",
	"numbers":  "scenario stat",
	"observe":  "engine numbers scenario stat",
	"judge":    "answer engine execution numbers observe pattern render result scenario stat",
	"diagnose": "answer engine numbers pattern render result scenario stat",
	"check":    "answer diagnose engine golden render result scenario",
	"grade":    "answer cache diagnose engine execution judge observe result roster sandbox scenario toolchain",
	"report":   "engine pattern render result stat",
	"show":     "answer engine pattern render scenario",
	"course":   "answer check diagnose engine pattern render result scenario scenarios",

	"enginebench": "engine pattern",
	"oracle":      "",
}

var (
	helpers = []string{"atomicfile", "fileset", "lazy", "suggest", "textfile", "testenv"}
	// onlyImporter keeps each library with traps behind the packages that know them.
	onlyImporter = map[string]string{
		"gopkg.in/yaml.v3":                        "roster scenario",
		"github.com/sergi/go-diff/diffmatchpatch": "render",
	}
	touchNoFile = []string{"engine", "numbers", "observe", "judge", "diagnose", "answer", "pattern", "render"}
)

func component(dir string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(dir, "internal/"), "/")
	return name
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	t.Parallel()
	tree := os.DirFS(testenv.Root(t))
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata" || file == "examples" || file == ".git":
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
		from != "engine" && slices.Contains(helpers, to) ||
		slices.Contains(strings.Fields(mayImport[from]), to)
}
