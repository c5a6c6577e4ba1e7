package pattern

import (
	"regexp"
	"strings"
)

// number is a whole number of the text, and its place.
type number struct {
	value, line int32
}

// sizeTimes is a size written as 20x30.
var sizeTimes = regexp.MustCompile(`^[\s"]*\d+\s*[xX×]\s*\d+(?:\s*[xX×]\s*\d+)?[\s",;]*$`)

// scanNumbers appends the numbers on a line, which may end in a comment.
func scanNumbers(to []number, l line) ([]number, *Error) {
	text := l.text
	if strings.ContainsAny(text, "xX×") && sizeTimes.MatchString(text) {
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
		// Spreadsheets and NumPy write 3 as 3.0.
		whole, fraction, _ := strings.Cut(field, ".")
		value, ok := coordinate(whole)
		switch {
		case !ok && strings.Trim(whole, "0123456789") == "" && whole != "":
			return to, tooFar(l.number, l.column(start))
		case !ok || strings.Trim(fraction, "0") != "":
			return to, errorAt(l.number, l.column(start), "%s is not a whole number; a list holds only rows and columns, and a remark starts with #", quote(field))
		case len(to) > 3*maxSpans+4:
			return to, tooManyCells(l.number)
		}
		to = append(to, number{int32(value), int32(l.number)})
	}
	return to, nil
}

func endsNumber(c byte) bool { return c == ':' || strings.IndexByte(separators, c) >= 0 }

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
