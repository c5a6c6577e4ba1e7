package program

import (
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// syntax is as much of a language as it takes to tell code from comments and strings.
type syntax struct {
	// hashComments is for Python; the rest have C's comments.
	hashComments bool
	preprocessor bool
	tripleQuotes bool
	backquotes   bool
}

type tokenKind uint8

const (
	// word is a name, a keyword or a number.
	word tokenKind = iota + 1
	// mark is one character of punctuation.
	mark
	// quoted is a string or character constant, without its quotes.
	quoted
	// included is the name in an #include line, without its quotes or brackets.
	included
)

// token is the text at start in a source file.
type token struct {
	kind  tokenKind
	text  string
	start int
	// raw is set for a string in which a backslash escapes nothing.
	raw bool
	// depth is the number of braces around it.
	depth int
}

func (t token) end() int { return t.start + len(t.text) }

type tokens []token

// at returns the text of the word or mark at i, or "" for anything else.
func (ts tokens) at(i int) string {
	if i < 0 || i >= len(ts) || ts[i].kind > mark {
		return ""
	}
	return ts[i].text
}

// are reports whether the words and marks from i on are these.
func (ts tokens) are(i int, texts ...string) bool {
	for n, text := range texts {
		if ts.at(i+n) != text {
			return false
		}
	}
	return true
}

func (ts tokens) is(i int, kind tokenKind) bool { return i >= 0 && i < len(ts) && ts[i].kind == kind }

// maxBracketed keeps a file of unclosed brackets from taking quadratic time.
const maxBracketed = 200

// closing returns the index of the ")" for the "(" at i, or -1.
func (ts tokens) closing(i int) int {
	if ts.at(i) != "(" {
		return -1
	}
	for depth, end := 0, min(len(ts), i+maxBracketed); i < end; i++ {
		switch ts.at(i) {
		case "(":
			depth++
		case ")":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

var includeLine = lazy.Regexp(`^#[ \t]*(?:include|import)[ \t]*["<]([^">\n]{1,300})[">]`)

// lex never fails: what a compiler would reject still gives tokens, and a
// string that is not closed ends with its line.
func lex(text string, s syntax) tokens {
	var ts tokens
	depth := 0
	add := func(kind tokenKind, start, end int, raw bool) {
		ts = append(ts, token{kind, text[start:end], start, raw, depth})
	}
	for i := 0; i < len(text); {
		rest, c := text[i:], text[i]
		switch {
		case c <= ' ':
			i++
		case s.hashComments && c == '#', !s.hashComments && strings.HasPrefix(rest, "//"):
			_, i = seek(text, i, "\n")
		case !s.hashComments && strings.HasPrefix(rest, "/*"):
			_, i = seek(text, i+2, "*/")
		case s.preprocessor && c == '#' && includeLine().MatchString(rest[:min(len(rest), 400)]):
			m := includeLine().FindStringSubmatchIndex(rest[:min(len(rest), 400)])
			add(included, i+m[2], i+m[3], true)
			i += m[1]
		case s.preprocessor && strings.HasPrefix(rest, `R"(`):
			end, next := seek(text, i+3, `)"`)
			add(quoted, i+3, end, true)
			i = next
		case s.backquotes && c == '`':
			end, next := seek(text, i+1, "`")
			add(quoted, i+1, end, true)
			i = next
		case c == '"' || c == '\'':
			quote := rest[:1]
			if s.tripleQuotes && strings.HasPrefix(rest, quote+quote+quote) {
				quote = rest[:3]
			}
			end, next := endOfString(text, i+len(quote), quote)
			raw := s.hashComments && len(ts) > 0 && ts[len(ts)-1].end() == i && len(ts[len(ts)-1].text) <= 2 && strings.ContainsAny(ts[len(ts)-1].text, "rR")
			add(quoted, i+len(quote), end, raw)
			i = next
		case isWordByte(c):
			start, number := i, c >= '0' && c <= '9'
			for i < len(text) && (isWordByte(text[i]) || number && s.preprocessor && text[i] == '\'') {
				i++
			}
			add(word, start, i, false)
		default:
			if c == '}' {
				depth = max(depth-1, 0)
			}
			add(mark, i, i+1, false)
			if c == '{' {
				depth++
			}
			i++
		}
	}
	return ts
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// seek returns where closer starts and ends, or the end of the text.
func seek(text string, from int, closer string) (start, end int) {
	n := strings.Index(text[from:], closer)
	if n < 0 {
		return len(text), len(text)
	}
	return from + n, from + n + len(closer)
}

func endOfString(text string, from int, quote string) (end, next int) {
	for i := from; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case strings.HasPrefix(text[i:], quote):
			return i, i + len(quote)
		case text[i] == '\n' && len(quote) == 1:
			return i, i
		}
	}
	return len(text), len(text)
}
