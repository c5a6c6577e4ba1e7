package locate

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/program/source"
)

// term is a name, a number with its sign, or a whole operator: what one slip changes.
type term struct {
	text       string
	start, end int
	line       *line
}

// line is a line of code.
type line struct {
	number int
	terms  []term
	// words is its code in lower case, and function that of the line that opens its function.
	words, function string
	// above and below are the lines of code next to it, or nil.
	above, below *line
}

// operators are those of several characters, the longer first.
var operators = strings.Fields(`=== !== ..= <<= >>= <= >= == != && || ++ -- += -= *= /= %= := << >> -> => :: .. // **`)

// keywords are the words of any language that are no variable, and that may stand where one does.
var keywords = strings.Fields(`if else elif for while do in of range return continue break and or not is def fn func
	function let var const final static public private new mut as int long short char bool boolean byte void auto
	unsigned size_t usize isize i32 i64 u8 u32 u64 float double string String std true false True False None null
	nil self this define import from class struct try catch except with switch case match default sizeof pass _`)

func isName(text string) bool {
	return text != "" && (unicode.IsLetter(rune(text[0])) || text[0] == '_') && !slices.Contains(keywords, text)
}

func numberIn(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// endsOperand reports whether a sign after this term has two operands.
func endsOperand(text string) bool {
	_, isNumber := numberIn(text)
	return isNumber || isName(text) || slices.Contains([]string{")", "]", `"`}, text)
}

// linesOf joins a unit's tokens into terms, line by line.
func linesOf(u *source.Unit) []*line {
	var lines []*line
	var current *line
	number, counted, previous := 1, 0, ""
	for i := 0; i < len(u.Tokens); i++ {
		t := u.Tokens[i]
		number, counted = number+strings.Count(u.Text[counted:t.Start], "\n"), t.Start
		if current == nil || current.number != number {
			current = &line{number: number, above: current}
			lines = append(lines, current)
		}
		text, tokens := termAt(u, i, previous)
		i += tokens - 1
		current.terms = append(current.terms, term{text, t.Start, u.Tokens[i].End(), current})
		previous = text
	}
	function := ""
	for _, l := range lines {
		var words []string
		for _, t := range l.terms {
			words = append(words, t.text)
		}
		l.words = strings.ToLower(strings.Join(words, " "))
		if opensFunction().MatchString(l.words) && !controls().MatchString(l.words) {
			function = l.words
		} else if start := l.terms[0].start; l.at(0) != "{" && start > 0 && u.Text[start-1] == '\n' {
			// A line that is not indented is in no function.
			function = ""
		}
		l.function = function
		if l.above != nil {
			l.above.below = l
		}
	}
	return lines
}

// termAt returns the term that starts with token i, and how many tokens it takes. A string is `"`.
func termAt(u *source.Unit, i int, previous string) (text string, tokens int) {
	t := u.Tokens[i]
	if t.Kind > source.Punctuation {
		return `"`, 1
	}
	for _, operator := range operators {
		if strings.HasPrefix(u.Text[t.Start:], operator) && u.Tokens.Are(i, strings.Split(operator, "")...) {
			return operator, len(operator)
		}
	}
	_, beforeNumber := numberIn(u.Tokens.At(i + 1))
	if t.Text == "-" && beforeNumber && !endsOperand(previous) {
		return "-" + u.Tokens.At(i+1), 2
	}
	return t.Text, 1
}

// at returns the text of a term, or "" past either end of the line.
func (l *line) at(i int) string {
	if i < 0 || i >= len(l.terms) {
		return ""
	}
	return l.terms[i].text
}

// around returns the line, and up to n lines of code on either side.
func (l *line) around(n int) []*line {
	lines := []*line{l}
	for up, down := l.above, l.below; n > 0; n-- {
		if up != nil {
			lines, up = append(lines, up), up.above
		}
		if down != nil {
			lines, down = append(lines, down), down.below
		}
	}
	return lines
}
