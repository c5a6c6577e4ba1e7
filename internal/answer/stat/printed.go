package stat

import (
	"math"
	"strings"
)

// AsPrinted returns a printed number as a value of this statistic. A count of "8.0" is 8.
// A percentage keeps its decimals, since they say how exact it claims to be.
func (n Name) AsPrinted(v Value) Value {
	whole, decimals, _ := strings.Cut(string(v), ".")
	if n.Kind != Percent && strings.Trim(decimals, "0") == "" {
		return Value(whole)
	}
	return v
}

// Agrees reports whether a printed value is the right one. A percentage may be rounded or
// cut to the digits printed: 20.83 may be 21, 20 or 20.8, but not 20.0.
func (n Name) Agrees(printed, right Value) bool {
	if n.Kind != Percent {
		return right != "" && n.AsPrinted(printed) == right
	}
	got, isNumber := printed.Number()
	exact, known := right.Number()
	if !isNumber || !known {
		return false
	}
	// The right value has already been rounded to two decimals.
	const kept, rounding, epsilon = 2, 0.005, 1e-9
	_, decimals, _ := strings.Cut(string(printed), ".")
	unit := math.Pow10(-min(len(decimals), kept))
	if len(decimals) >= kept {
		return math.Abs(exact-got) <= unit+epsilon
	}
	return got-exact <= unit/2+rounding+epsilon && exact-got < unit-epsilon
}
