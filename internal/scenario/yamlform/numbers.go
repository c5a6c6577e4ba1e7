package yamlform

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var (
	grouped = lazy.Regexp(`^[-+]?[1-9]\d{0,2}(?:[,_ \x{a0}\x{202f}]\d{3})+$`)
	power   = lazy.Regexp(`^(?:(\d+)[eE]\+?|10\^)(\d{1,2})$`)
	decimal = lazy.Regexp(`^[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?$`)
)

// ReadWhole reads a decimal whole number. One too large for an int64 comes back
// as the largest, so that its range check names the limit.
func ReadWhole(text string) (int64, error) {
	digits := strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return n, nil
	}
	if m := power().FindStringSubmatch(digits); m != nil {
		zeros, _ := strconv.Atoi(m[2])
		if m[1] == "" {
			m[1] = "1"
		}
		digits = m[1] + strings.Repeat("0", zeros)
	} else if grouped().MatchString(digits) {
		isSeparator := func(r rune) bool { return r == ',' || r == '_' || unicode.IsSpace(r) }
		digits = strings.Join(strings.FieldsFunc(digits, isSeparator), "")
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s is not a whole number; write one in digits, such as 5", message.Quote(text))
	}
	return n, nil
}

// WholeIn returns a reader for a whole number within bounds.
func WholeIn(least, most int64) func(string) (int64, error) {
	return func(text string) (int64, error) {
		n, err := ReadWhole(text)
		switch {
		case err != nil:
			return 0, err
		case n < least:
			return 0, fmt.Errorf("%s is too small; use %d or more", message.Quote(text), least)
		case n > most:
			return 0, fmt.Errorf("%s is past the limit of %d; use a smaller number", message.Quote(text), most)
		}
		return n, nil
	}
}

// WholeForm is a whole number within bounds.
func WholeForm(least, most int64) *Form {
	s := NumberSchema("integer", float64(least), float64(most), `^\s*[-+]?\d[\d,_ ]*([eE^]\+?\d+)?\s*$`)
	return ScalarOf("a whole number", s, WholeIn(least, most))
}

// ReadNumber reads a number from 0 to a million, with a decimal point or comma.
func ReadNumber(text string) (float64, error) {
	digits := strings.TrimSpace(text)
	if grouped().MatchString(digits) && strings.Contains(digits, ",") {
		return 0, fmt.Errorf("the comma in %s has two readings; leave it out, or use a decimal point",
			message.Quote(text))
	}
	x, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	inRange := 0 <= x && x <= MaxNumber
	if !decimal().MatchString(digits) || err != nil || !inRange {
		return 0, NotA(text, "a number from 0 to 1000000, such as 2 or 0.5")
	}
	return math.Abs(x), nil
}

// MaxNumber is the most that ReadNumber takes.
const MaxNumber = 1e6

// ReadWeight reads a number or a percentage.
func ReadWeight(text string) (float64, error) {
	if digits, ok := strings.CutSuffix(strings.TrimSpace(text), "%"); ok {
		x, err := ReadNumber(digits)
		return x / 100, err
	}
	return ReadNumber(text)
}

// AShare names what ReadShare takes.
const AShare = "a share from 0 to 1, such as 0.1 or 10%"

// ReadShare reads a number from 0 to 1, or a percentage.
func ReadShare(text string) (float64, error) {
	x, err := ReadWeight(text)
	if err != nil || x > 1 {
		return 0, NotA(text, AShare)
	}
	return x, nil
}

var quantity = lazy.Regexp(`^([\d.,]+)\s*([a-z]*)$`)

// readQuantity reads a number and its unit, which the map gives the size of.
func readQuantity(text string, units map[string]float64) (float64, bool) {
	m := quantity().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if m == nil || units[m[2]] == 0 {
		return 0, false
	}
	if n, err := strconv.ParseInt(m[1], 10, 64); err == nil {
		return float64(n) * units[m[2]], true
	}
	x, err := ReadNumber(m[1])
	return x * units[m[2]], err == nil
}

var (
	timeUnits = map[string]float64{
		"ms": 0.001, "": 1, "s": 1, "sec": 1, "secs": 1, "second": 1, "seconds": 1,
		"m": 60, "min": 60, "mins": 60, "minute": 60, "minutes": 60, "h": 3600,
	}
	sizeUnits = map[string]float64{
		"": 1, "b": 1, "bytes": 1, "k": 1 << 10, "kb": 1 << 10, "kib": 1 << 10,
		"m": 1 << 20, "mb": 1 << 20, "mib": 1 << 20, "g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30,
	}
)

// ATime names what ReadTime takes.
const ATime = "a time from 1ms to 24h, such as 2s or 500ms"

// ReadTime reads a time such as 2s, 500 ms or 1m30s. A bare number is seconds.
func ReadTime(text string) (time.Duration, error) {
	seconds, ok := readQuantity(text, timeUnits)
	if !ok {
		d, _ := time.ParseDuration(strings.ToLower(strings.TrimSpace(text)))
		seconds = d.Seconds()
	}
	if seconds < 0.001 || seconds > 24*3600 {
		return 0, NotA(text, ATime)
	}
	return time.Duration(math.Round(seconds * float64(time.Second))), nil
}

// ReadSize reads a size such as 512MiB, in bytes.
func ReadSize(text string) (int64, error) {
	size, ok := readQuantity(text, sizeUnits)
	if !ok {
		return 0, NotA(text, "a size with its unit, such as 512MiB")
	}
	return int64(min(size, 1<<62)), nil
}

// SizeForm is a size within bounds.
func SizeForm(least, most int64, what string) *Form {
	return ScalarOf(what, Schema{Type: Types{"string", "integer"}}, func(text string) (int64, error) {
		size, err := ReadSize(text)
		if err == nil && (size < least || size > most) {
			err = NotA(text, what)
		}
		return size, err
	})
}
