package pattern

import (
	"cmp"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

// known holds facts from the Life Lexicon and from runs of Golly. A pattern
// either recurs, or has a known population at a later generation.
var known = map[string]struct {
	cells, period     int64
	down, right       int
	generation, later int64
}{
	"block": {cells: 4, period: 1}, "beehive": {cells: 6, period: 1}, "loaf": {cells: 7, period: 1},
	"boat": {cells: 5, period: 1}, "tub": {cells: 4, period: 1}, "ship": {cells: 6, period: 1},
	"pond": {cells: 8, period: 1}, "barge": {cells: 6, period: 1}, "snake": {cells: 6, period: 1},
	"eater": {cells: 7, period: 1},

	"blinker": {cells: 3, period: 2}, "toad": {cells: 6, period: 2}, "beacon": {cells: 6, period: 2},
	"clock": {cells: 6, period: 2}, "pulsar": {cells: 48, period: 3}, "mold": {cells: 12, period: 4},
	"octagon-2": {cells: 16, period: 5}, "figure-8": {cells: 18, period: 8}, "koks-galaxy": {cells: 48, period: 8},
	"pentadecathlon": {cells: 12, period: 15}, "queen-bee-shuttle": {cells: 23, period: 30},
	"twin-bees-shuttle": {cells: 38, period: 46},

	"glider":     {cells: 5, period: 4, down: -1, right: -1},
	"lwss":       {cells: 9, period: 4, right: -2},
	"mwss":       {cells: 11, period: 4, right: -2},
	"hwss":       {cells: 13, period: 4, right: -2},
	"loafer":     {cells: 20, period: 7, right: -1},
	"copperhead": {cells: 30, period: 10, down: -1},
	"weekender":  {cells: 36, period: 7, down: -2},

	"r-pentomino":  {cells: 5, generation: 1103, later: 116},
	"acorn":        {cells: 7, generation: 5206, later: 633},
	"diehard":      {cells: 7, generation: 129, later: 2},
	"b-heptomino":  {cells: 7, generation: 148, later: 28},
	"pi-heptomino": {cells: 7, generation: 173, later: 55},
	"herschel":     {cells: 7, generation: 128, later: 24},
	"century":      {cells: 6, generation: 103, later: 15},
	"thunderbird":  {cells: 6, generation: 243, later: 46},
	"rabbits":      {cells: 9, generation: 17331, later: 1744},
	"bunnies":      {cells: 9, generation: 17332, later: 1744},
	"lidka":        {cells: 15, generation: 29053, later: 1625},
	"gosper-gun":   {cells: 36, generation: 1000, later: 213},
	"replicator":   {cells: 12, generation: 84, later: 96},
}

func namedBoard(t *testing.T, name string) (engine.Automaton, *engine.Board) {
	t.Helper()
	p, err := Named(name)
	must(t, err)
	n, err := engine.ParseRule(cmp.Or(p.Rule, "B3/S23"))
	must(t, err)
	b := newBoard(t, plane)
	_, err = p.Place(b, nil)
	must(t, err)
	return engine.Automaton{Grid: plane, Rule: n.Rule}, b
}

func TestNamedPatternsBehaveAsKnown(t *testing.T) {
	if len(Names()) != len(known) {
		t.Errorf("there are %d patterns, and facts for %d", len(Names()), len(known))
	}
	for name, want := range known {
		t.Run(name, func(t *testing.T) {
			a, b := namedBoard(t, name)
			if b.Population() != want.cells {
				t.Errorf("got %d cells, want %d", b.Population(), want.cells)
			}
			if want.period > 0 {
				fate, err := engine.Classify(t.Context(), a, b, 2*want.period)
				if err != nil || fate.Period != want.period || fate.Settles != 0 ||
					fate.Shift != (engine.Point{Row: want.down, Column: want.right}) {
					t.Errorf("got %+v, %v; want %+v", fate, err, want)
				}
				return
			}
			s, err := engine.Start(a, b)
			must(t, err)
			must(t, s.Advance(t.Context(), want.generation))
			if got := s.Board().Population(); got != want.later {
				t.Errorf("got %d cells at generation %d, want %d", got, want.generation, want.later)
			}
		})
	}
}

func TestNamesAreForgiving(t *testing.T) {
	for typed, name := range map[string]string{
		"R pentomino": "r-pentomino", "Gosper_Glider_Gun": "gosper-gun", "Kok's galaxy": "koks-galaxy",
		"die-hard": "diehard", " LWSS ": "lwss",
	} {
		_, got := namedBoard(t, typed)
		if _, want := namedBoard(t, name); !got.Equal(want) {
			t.Errorf("%q is not %s", typed, name)
		}
	}
	for typed, words := range map[string]string{"glidder": `did you mean "glider"?`,
		"unicorn farm": "use one of: block, beehive,"} {
		if _, err := Named(typed); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, want %q", typed, err, words)
		}
	}
}
