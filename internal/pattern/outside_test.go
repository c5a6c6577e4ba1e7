package pattern

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func TestEveryFormOfTheLabsSeed(t *testing.T) {
	dir := testenv.Outside(t, "data/life100")
	// The picture needs no parser: it is stars and spaces.
	want := newBoard(t, grid(20, 20))
	for row, text := range strings.Split(readFile(t, dir, "picture.txt"), "\n") {
		for column, c := range text {
			if c == '*' {
				must(t, want.Set(engine.Point{Row: row, Column: column}, engine.Alive))
			}
		}
	}
	for name, format := range map[string]Format{
		"life100.txt": CountedPairs, "counted-pairs-cr.txt": CountedPairs, "counted-pairs-lf.txt": CountedPairs,
		"counted-pairs-one-line.txt": CountedPairs, "pairs.txt": Pairs, "pairs-base-0.txt": Pairs,
		"sized-pairs.txt": SizedPairs, "sized-pairs-base-0.txt": SizedPairs, "picture.txt": Picture,
	} {
		t.Run(name, func(t *testing.T) {
			text, zero := readFile(t, dir, name), strings.Contains(name, "base-0")
			p, got, err := load(text, Options{Grid: want.Grid(), ZeroBased: zero}, nil)
			must(t, err)
			if !got.Equal(want) || got.Population() != 100 || p.Format != format {
				t.Errorf("got %s as %s", show(got), p.Format)
			}
			if _, _, err := load(text, Options{Grid: want.Grid()}, nil); zero &&
				(err == nil || !strings.Contains(err.Error(), "add `base: 0`")) {
				t.Errorf("without a base: got %v", err)
			}
		})
	}
}

func TestGollysPatternsLoadOrAreRefusedByName(t *testing.T) {
	lacking := map[string]string{".mcl": "MCell", ".zip": "zip", ".lua": "Lua"}
	counts := map[string]int{}
	must(t, filepath.WalkDir(testenv.Golly(t, "Patterns"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		p, err := Read([]byte(readFile(t, path)), Options{Grid: plane})
		isCircuit := strings.Contains(path, "WireWorld") && filepath.Ext(path) == ".mcl"
		if name, ok := lacking[filepath.Ext(strings.TrimSuffix(path, ".gz"))]; ok && !isCircuit {
			if counts["refused: "+name]++; err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s: got %v, want it refused as %s", path, err, name)
			}
			return nil
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
			return nil
		}
		n, err := engine.ParseRule(cmp.Or(p.Rule, "B3/S23"))
		if err != nil {
			if counts["refused: its rule"]++; !strings.Contains(err.Error(), p.Rule[:min(len(p.Rule), 80)]) {
				t.Errorf("%s: %v does not name the rule %s", path, err, p.Rule)
			}
			return nil
		}
		b := newBoard(t, *cmp.Or(n.Grid, &plane))
		if _, err := p.Place(b, nil); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		counts["loaded"]++
		// bgolly's default method has the rules of two states and range 1.
		if n.Rule.States == 0 && n.Neighbourhood == nil && !strings.HasPrefix(p.Rule, "R") {
			method := "QuickLife"
			if p.Format == Macrocell {
				method = "HashLife"
				counts["macrocell"]++
			}
			out, err := exec.CommandContext(t.Context(), "bgolly", "-a", method, "-m", "0", path).Output()
			if want := fmt.Sprintf("\n0: %d\n",
				b.Population()); err != nil || !strings.HasSuffix(strings.ReplaceAll(string(out), ",", ""), want) {
				t.Errorf("%s: got %d cells, but bgolly says %q, %v", path, b.Population(), out, err)
			}
			counts["loaded, and of the population that bgolly finds"]++
		}
		return nil
	}))
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%4d %s", counts[outcome], outcome)
	}
	if counts["loaded"] < 100 || counts["macrocell"] < 20 {
		t.Errorf("only %d patterns loaded, %d of them macrocell", counts["loaded"], counts["macrocell"])
	}
}

func TestNamedPatternsAreDrawnAsInTheLexicon(t *testing.T) {
	dir := testenv.Golly(t, "Help/Lexicon")
	entries := map[string]string{"eater": "eater1", "octagon-2": "octagonii", "gosper-gun": "gosperglidergun"}
	for _, name := range Names() {
		if name == "replicator" { // The Lexicon is of Life alone.
			continue
		}
		entry := cmp.Or(entries[name], squash(name))
		drawing := regexp.MustCompile(`(?s)<a name=` + entry + `>.*?"lexpatt:">\s*(.*?)</a>`)
		diagram := drawing.FindStringSubmatch(readFile(t, dir, "lex_"+entry[:1]+".htm"))
		if diagram == nil {
			t.Errorf("the Lexicon has no %s", entry)
			continue
		}
		_, want, err := load(diagram[1], Options{Grid: plane}, nil)
		must(t, err)
		if _, got := namedBoard(t, name); !got.Equal(want) {
			t.Errorf("%s: got %s, want %s", name, Encode(got), Encode(want))
		}
	}
}
