package source

import (
	"slices"
	"strings"
)

// These prove that a file which does not parse is wrong in every release of its language.

// BracketsPair reports whether each bracket is closed by one of its kind.
func (u *Unit) BracketsPair() bool {
	closers := map[string]string{"(": ")", "[": "]", "{": "}"}
	var awaited []string
	for i := range u.Tokens {
		switch text := u.Tokens.At(i); text {
		case "(", "[", "{":
			awaited = append(awaited, closers[text])
		case ")", "]", "}":
			last := len(awaited) - 1
			if last < 0 || awaited[last] != text {
				return false
			}
			awaited = awaited[:last]
		}
	}
	return len(awaited) == 0
}

// LacksTerminator reports whether a statement stops short of the ";" or ":" that a compiler wants on a line,
// as "int n = 1" and "{ return 0 }" do. A compiler may miss a ";" only at the next line's first word.
func (u *Unit) LacksTerminator(line int, terminator string) bool {
	before, on := u.tokensAround(line)
	for len(on) > 0 && terminator == ";" && on.At(len(on)-1) == "}" {
		on = on[:len(on)-1]
	}
	return on.stopsShort() || terminator == ";" && before.stopsShort()
}

// tokensAround returns the tokens of a line, and of the last line before it that has any.
func (u *Unit) tokensAround(line int) (before, on Tokens) {
	number, end, rest := 0, 0, u.Tokens
	for text := range strings.Lines(u.Text) {
		number, end = number+1, end+len(text)
		count, _ := slices.BinarySearchFunc(rest, end, func(t Token, end int) int { return t.Start - end })
		if number == line {
			return before, rest[:count]
		}
		if count > 0 {
			before, rest = rest[:count], rest[count:]
		}
	}
	return before, nil
}

// stopsShort reports whether a line is no directive, and ends with a value.
func (ts Tokens) stopsShort() bool {
	last := len(ts) - 1
	endsInStep := ts.Are(last-1, "+", "+") || ts.Are(last-1, "-", "-")
	endsInValue := ts.Is(last, Word) || ts.Is(last, Quoted) || ts.IsOneOf(last, ")", "]")
	return ts.At(0) != "#" && (endsInValue || endsInStep)
}
