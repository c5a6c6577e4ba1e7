package pattern

import (
	"math"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// number is a whole number of the text, and its place.
type number struct {
	value, line int32
}

// sizeTimes is a size written as 20x30.
var sizeTimes = lazy.Regexp(`^[\s"]*\d+\s*[xX×]\s*\d+(?:\s*[xX×]\s*\d+)?[\s",;]*$`)

// scanNumbers appends the numbers on a line, which may end in a comment.
func scanNumbers(to []number, l line) ([]number, *Error) {
	text := l.text
	if len(text) <= sniffBytes && strings.ContainsAny(text, "xX×") && sizeTimes().MatchString(text) {
		text = strings.NewReplacer("x", " ", "X", " ", "×", "  ").Replace(text)
	}
	for i := 0; i < len(text); {
		if endsNumber(text[i]) {
			i++
			continue
		}
		if len(to) > 0 && int(to[len(to)-1].line) == l.number && (text[i] == '#' || strings.HasPrefix(text[i:], "//")) {
			break
		}
		start := i
		for i++; i < len(text) && !endsNumber(text[i]) && text[i] != '#' && !strings.HasPrefix(text[i:], "//"); {
			i++
		}
		field := text[start:i]
		value, ok := wholeNumber(field)
		switch {
		case ok && math.Abs(value) > maxCoordinate:
			return to, tooFar(l.number, l.column(start))
		case !ok:
			return to, errorAt(l.number, l.column(start), "%s is not a whole number; a list holds only rows and columns, and a remark starts with #", quote(field))
		case len(to) > 3*maxSpans+4:
			return to, tooManyCells(l.number)
		}
		to = append(to, number{int32(value), int32(l.number)})
	}
	return to, nil
}

// wholeNumber reads 3, and also 3.0 and 3e+00 as spreadsheets and NumPy write it.
func wholeNumber(field string) (float64, bool) {
	if n, err := strconv.Atoi(field); err == nil {
		return float64(n), true
	}
	digits := strings.TrimLeft(field, "+-")
	if digits == "" || !isDigit(digits[0]) || !isDigit(field[len(field)-1]) || strings.Trim(digits, "0123456789.eE+-") != "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(field, 64)
	return value, err == nil && value == math.Trunc(value)
}

func endsNumber(c byte) bool { return c == ':' || isSeparator(rune(c)) }

// isNumeric reports whether a line holds whole numbers and nothing else.
func isNumeric(l line) bool {
	numbers, err := scanNumbers(nil, l)
	return err == nil && len(numbers) > 0
}

// onFirstLine counts the numbers that share the first one's line.
func onFirstLine(numbers []number) int {
	n := 0
	for n < len(numbers) && numbers[n].line == numbers[0].line {
		n++
	}
	return n
}

// onLastLine counts the numbers that share the last one's line.
func onLastLine(numbers []number) int {
	n := 0
	for n < len(numbers) && numbers[len(numbers)-1-n].line == numbers[len(numbers)-1].line {
		n++
	}
	return n
}
