package diagnose

import (
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func TestAWrongStatisticIsNamedUnderAnyLabel(t *testing.T) {
	s := load(t, lab)
	// Each program prints this number, under an unknown label, in place of the population.
	for want, spare := range map[string]func(live int64) stat.Value{
		"stats/dead-cells":  func(live int64) stat.Value { return stat.Int(400 - live) },
		"stats/not-printed": func(int64) stat.Value { return "" },
		"":                  func(live int64) stat.Value { return stat.Int(3*live + 1) },
	} {
		p := student{after: func(_ *scenario.Case, _ []*engine.Board, o *Observation) {
			delete(o.Stats, population)
			if value := spare(o.Boards[len(o.Boards)-1].Population()); value != "" {
				o.Spare = map[numbers.Slot]stat.Value{{}: value}
			}
		}}
		got := ""
		if d := examine(t, s, p.run); d != nil && d.Verified {
			got = named(d)
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
