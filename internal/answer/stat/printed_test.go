package stat_test

import (
	"testing"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
)

func TestAgrees(t *testing.T) {
	for _, c := range []struct {
		kind           stat.Kind
		printed, right stat.Value
		want           bool
	}{
		{stat.Percent, "20", "20.25", true}, {stat.Percent, "21", "20.25", false},
		{stat.Percent, "20.3", "20.25", true}, {stat.Percent, "20.0", "20.25", false},
		{stat.Percent, "21", "20.83", true}, {stat.Percent, "20.8333", "20.83", true},
		{stat.Population, "8.0", "8", true}, {stat.Population, "8.5", "8", false},
		{stat.Population, "-8", "8", false}, {stat.Population, "", "", false},
	} {
		if got := (stat.Name{Kind: c.kind}).Agrees(c.printed, c.right); got != c.want {
			t.Errorf("%s %s for %s: got %v", c.kind, c.printed, c.right, got)
		}
	}
}
