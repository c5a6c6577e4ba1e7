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
func scanNumbers(to []number, l line) ([]number, error) {
	text, offset, before := l.text, 0, len(to)
	if strings.ContainsAny(head(text), "xX×") && sizeTimes().MatchString(text) {
		text = strings.NewReplacer("x", " ", "X", " ", "×", "  ").Replace(text)
	}
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ':' || isSeparator(r) }) {
		offset += strings.Index(text[offset:], field)
		digits, _, _ := strings.Cut(field, "#")
		digits, _, _ = strings.Cut(digits, "//")
		value, ok := wholeNumber(digits)
		switch {
		case digits == "" && len(to) > before:
			return to, nil
		case !ok:
			return to, errorAt(l.number, l.column(offset),
				"%s is not a whole number; "+
					"a list holds only rows and columns, and a remark starts with #", quote(field))
		case math.Abs(value) > maxCoordinate:
			return to, tooFar(l.number, l.column(offset))
		case len(to) > 3*maxSpans+4: // A cell has at most three numbers, and a size with a count has four.
			return to, tooManyCells(l.number)
		}
		to, offset = append(to, number{int32(value), int32(l.number)}), offset+len(field)
		if digits != field {
			break
		}
	}
	return to, nil
}

var decimal = lazy.Regexp(`^[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?$`)

// wholeNumber reads 3, and also 3.0 and 3e+00 as spreadsheets and NumPy write it.
func wholeNumber(field string) (float64, bool) {
	if n, err := strconv.Atoi(field); err == nil {
		return float64(n), true
	}
	value, err := strconv.ParseFloat(field, 64)
	return value, err == nil && value == math.Trunc(value) && decimal().MatchString(field)
}

// isNumeric reports whether a text holds whole numbers and nothing else.
func isNumeric(text string) bool {
	numbers, err := scanNumbers(nil, line{text: text})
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
