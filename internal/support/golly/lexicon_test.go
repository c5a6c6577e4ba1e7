package golly

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// An entry of the Lexicon, with the text in brackets after its name, and its
// first diagram.
type entry struct{ tag, diagram string }

var entryForm = regexp.MustCompile(`(?s)^[^>]*>:</a><b>(.*?)</b>(?: \((.*?)\)\s)?.*?"lexpatt:">\s*(.*?)</a>`)

func lexicon(t *testing.T) map[string]entry {
	t.Helper()
	entries := map[string]entry{}
	for _, page := range must(filepath.Glob(filepath.Join(testenv.Golly(t, "Help/Lexicon"), "lex_*.htm"))) {
		for text := range strings.SplitSeq(string(must(os.ReadFile(page))), "<p><a name=") {
			if m := entryForm.FindStringSubmatch(text); m != nil {
				entries[m[1]] = entry{m[2], m[3]}
			}
		}
	}
	if len(entries) == 0 {
		t.Fatal("found no entry in Golly's Lexicon")
	}
	return entries
}

func (e entry) classify(t *testing.T, generations int64) (cells int64, fate engine.Fate) {
	t.Helper()
	life := automaton("Life")
	board := must(engine.NewBoard(life.Grid))
	must(must(pattern.Read([]byte(e.diagram), pattern.Options{Format: pattern.Picture})).Place(board, nil))
	return board.Population(), must(engine.Classify(t.Context(), life, board, generations))
}

func TestSirRobinIsAKnightship(t *testing.T) {
	want := engine.Fate{Kind: engine.Spaceship, Period: 6, Shift: engine.Point{Row: -2, Column: -1}}
	if cells, got := lexicon(t)["Sir Robin"].classify(t, 100); cells != 282 || got != want {
		t.Errorf("%d cells and %+v, want 282 and %+v", cells, got, want)
	}
}

func TestTheLexiconsPeriods(t *testing.T) {
	// Their diagrams show gliders coming or going, or only a part, and do not repeat.
	excluded := []string{
		"boojum reflector", "buckaroo", "eater5", "natural Heisenburp", "new gun", "p11 bumper", "p4 bumper",
		"p5 bouncer", "p6 bouncer", "p6 bumper", "p7 bouncer", "p7 bumper", "Simkin glider gun", "PPS",
	}
	periodTag, checked := regexp.MustCompile(`^(.*(?:orthogonally|diagonally), )?p(\d+)$`), 0
	for name, e := range lexicon(t) {
		m := periodTag.FindStringSubmatch(e.tag)
		if m == nil || slices.Contains(excluded, name) {
			continue
		}
		period, kind := must(strconv.ParseInt(m[2], 10, 64)), engine.Oscillator
		if m[1] != "" {
			kind = engine.Spaceship
		} else if period == 1 {
			kind = engine.StillLife
		}
		if _, got := e.classify(t, period); got.Kind != kind || got.Period != period || got.Settles != 0 {
			t.Errorf("%s (%s): %+v", name, e.tag, got)
		}
		checked++
	}
	if t.Logf("%d patterns", checked); checked < 281 {
		t.Errorf("only %d patterns have a period", checked)
	}
}
