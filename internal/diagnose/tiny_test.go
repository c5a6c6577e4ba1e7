package diagnose

import (
	"fmt"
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
		text := fmt.Sprintf("grid: %s\nedges: %s\nrule: %s\ngenerations: %s\nseed: %s\noutput: {show: %s, stats: [{of: row 1}, {of: births}]}\n%s\nprogram: {input: {file: in.txt, format: %s}}",
			pick("1x1", "1x5", "5x1", "2x2", "3x4"), pick("dead", "wrap", "mirror", "alive"), pick("B3/S23", "B0/S8", "B1/S012V", "B/S"), pick("0", "1", "2"),
			pick("{shape: empty}", "{shape: full}", "{cells: [[1, 1]]}"), pick("last", "each", "all"), pick("", "", "until: stable"), pick("counted-pairs", "picture"))
		s := load(t, text)
		if f := must(audit.Run(t.Context(), s)); (len(f.Gaps) > 0) != (len(must(audit.Fix(t.Context(), s))) > 0) || f.Tried == 0 {
			t.Errorf("%s\nthe fix does not go with %+v", text, f)
		}
		if d := examine(t, s, func(*scenario.Case) Observation { return Observation{Crashed: true} }); d == nil || d.Verified {
			t.Errorf("%s\na crash gives %+v", text, d)
		}
		p := rewritten(t, func(c *scenario.Case) { c.Automaton.Update, c.Automaton.Edges = engine.InPlace, engine.EdgesAlive })
		if d := examineBriefly(t, s, p); d.Verified && d.Predicted < 5 {
			t.Errorf("%s\ngot %+v", text, d)
		}
	}
}
