package golly

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// wireworldAgrees runs a pattern in both engines, and compares every cell of the results.
func wireworldAgrees(t *testing.T, text []byte, generations int) {
	t.Helper()
	load := func(text []byte) (engine.Automaton, *engine.Board) {
		p := must(pattern.Read(text, pattern.Options{}))
		a := automaton(p.Rule)
		board := must(engine.NewBoard(a.Grid))
		must(p.Place(board, nil))
		return a, board
	}
	// bgolly saves only the box around the cells, which Wireworld never changes.
	boxed := func(b *engine.Board) *engine.Board {
		box, _ := b.Bounds()
		return must(b.Crop(box))
	}
	s := must(engine.Start(load(text)))
	must(0, s.Advance(t.Context(), int64(generations)))

	dir := t.TempDir()
	in, out := filepath.Join(dir, "in.rle"), filepath.Join(dir, "out.rle")
	must(0, os.WriteFile(in, text, 0o600))
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "bgolly"), "-q", "-q", "-a", "RuleLoader",
		"-s", testenv.Golly(t, "Rules")+"/", "-m", strconv.Itoa(generations), "-o", out, in)
	if text, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("bgolly: %v\n%s", err, text)
	}
	if _, want := load(must(os.ReadFile(out))); !boxed(s.Board()).Equal(boxed(want)) {
		t.Errorf("the boards differ after %d generations of\n%.1000s", generations, text)
	}
}

func TestWireworldSoupsAgreeWithBgolly(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 1))
	for _, rule := range []string{"WireWorld", "WireWorld:P70,11", "WireWorld:T33,20"} {
		a := automaton(rule)
		seed := must(engine.NewBoard(a.Grid))
		for i := range 33 * 11 {
			state := []engine.State{0, 0, 0, 1, 2, 3, 3, 3, 3}[r.IntN(9)]
			must(0, seed.Set(engine.Point{Row: i / 33, Column: i % 33}, state))
		}
		wireworldAgrees(t, must(pattern.Write(pattern.RLE, seed, pattern.WriteOptions{Rule: rule})), 1+r.IntN(30))
	}
}

func TestGollysWireworldFilesAgreeWithBgolly(t *testing.T) {
	files := must(filepath.Glob(filepath.Join(testenv.Golly(t, "Patterns/WireWorld"), "*.m*")))
	if len(files) == 0 {
		t.Fatal("Golly has no WireWorld patterns")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) { wireworldAgrees(t, must(os.ReadFile(file)), 20) })
	}
}
