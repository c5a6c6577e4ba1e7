package stat

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Value is a statistic's value in its one spelling: "88", "22.5", "still life",
// or "-1, 2" for a shift in rows and columns. Equal values compare equal. In
// JSON a number is a number and anything else is text.
type Value string

// None is the value of kind, period, shift and settles for a run in which no
// repeat was found.
const None Value = "none"

// Values maps statistics to their values on one board.
type Values map[Name]Value

var patternKinds = []Value{"extinct", "still life", "oscillator", "spaceship", None}

// Int returns the value of a count.
func Int(n int64) Value { return Value(strconv.FormatInt(n, 10)) }

// Decimal returns x rounded to two decimals.
func Decimal(x float64) Value {
	return Value(strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64))
}

// A shift is two or three offsets, as in "[1, -1]". Eighteen digits always fit an int64.
const (
	offset     = `([-+]?\d{1,18})`
	nextOffset = `\s*[, ]\s*` + offset
)

var (
	jsonNumber = lazy.Regexp(`^-?(0|[1-9]\d*)(\.\d+)?$`)
	percentage = lazy.Regexp(`^(\d+(?:\.\d*)?|\.\d+) ?%?$`)
	shift      = lazy.Regexp(`^[(\[]?\s*` + offset + nextOffset + `(?:` + nextOffset + `)?\s*[)\]]?$`)
)

// Number returns the value as a number, if it is one.
func (v Value) Number() (float64, bool) {
	if !jsonNumber().MatchString(string(v)) {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(v), 64)
	return x, err == nil
}

// ParseValue reads a value of this statistic as a person writes it.
func (n Name) ParseValue(text string) (Value, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	switch {
	case Value(text) == None && n.Kind.OfRun():
		return None, nil
	case n.Kind == Pattern:
		v := Value(strings.NewReplacer("-", " ", "_", " ").Replace(text))
		if !slices.Contains(patternKinds, v) {
			return "", fmt.Errorf("unknown kind %q; %s", text, message.Hint(text, patternKinds))
		}
		return v, nil
	case n.Kind == Shift:
		m := shift().FindStringSubmatch(text)
		if m == nil {
			return "", fmt.Errorf("shift %q is not rows and columns; write it as [1, -1]", text)
		}
		var parts []string
		for _, part := range m[1:] {
			if d, err := strconv.ParseInt(part, 10, 64); err == nil {
				parts = append(parts, string(Int(d)))
			}
		}
		return Value(strings.Join(parts, ", ")), nil
	case n.Kind == Percent:
		if m := percentage().FindStringSubmatch(text); m != nil {
			if x, err := strconv.ParseFloat(m[1], 64); err == nil && x <= 100 {
				return Decimal(x), nil
			}
		}
		return "", fmt.Errorf("percent must be a number from 0 to 100, not %q", text)
	}
	count, err := strconv.ParseInt(text, 10, 64)
	if err != nil || count < 0 {
		return "", fmt.Errorf("%s must be a whole number, 0 or more, not %q", n, text)
	}
	return Int(count), nil
}

// MarshalJSON writes a number as a number, and anything else as text.
func (v Value) MarshalJSON() ([]byte, error) {
	if jsonNumber().MatchString(string(v)) {
		return []byte(v), nil
	}
	return json.Marshal(string(v))
}

// UnmarshalJSON is the inverse of MarshalJSON.
func (v *Value) UnmarshalJSON(data []byte) error {
	if jsonNumber().Match(data) {
		*v = Value(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(v))
}
