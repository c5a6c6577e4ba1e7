package diagnose

import (
	"math/rand/v2"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/audit"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Tiny grids, no generations and empty starts leave little to go on. Whatever is
// said of them must still be so.
func TestOddScenarios(t *testing.T) {
	skipIfShort(t)
	r := rand.New(rand.NewPCG(5, 5))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range *plantings / 2 {
		text := "grid: " + pick("1x1", "1x5", "5x1", "2x2", "3x4") +
			"\nedges: " + pick("dead", "wrap", "mirror", "alive") +
			"\nrule: " + pick("B3/S23", "B0/S8", "B1/S012V", "B/S") +
			"\ngenerations: " + pick("0", "1", "2") +
			"\nseed: " + pick("{shape: empty}", "{shape: full}", "{cells: [[1, 1]]}") +
			"\noutput: {show: " + pick("last", "each", "all") + ", stats: [{of: row 1}, {of: births}]}" +
			"\n" + pick("", "", "until: stable") +
			"\nprogram: {input: {file: in.txt, format: " + pick("counted-pairs", "picture") + "}}"
		s := load(t, text)
		f, additions := must(audit.Run(t.Context(), s)), must(audit.Fix(t.Context(), s))
		if (len(f.Gaps) > 0) != (len(additions) > 0) || f.Tried == 0 {
			t.Errorf("%s\nthe fix does not go with %+v", text, f)
		}
		crashes := func(*scenario.Case) Observation { return Observation{Crashed: true} }
		if d := examine(t, s, crashes); d == nil || d.Verified {
			t.Errorf("%s\na crash gives %+v", text, d)
		}
		p := rewritten(t, func(c *scenario.Case) {
			c.Automaton.Update, c.Automaton.Edges = engine.InPlace, engine.EdgesAlive
		})
		if d := examineBriefly(t, s, p); d.Verified && d.Predicted < 5 {
			t.Errorf("%s\ngot %+v", text, d)
		}
	}
}
