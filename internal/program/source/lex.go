package source

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Syntax is as much of a language as it takes to tell code from comments and strings.
type Syntax struct {
	// HashComments start with #, in place of // and /*.
	HashComments bool
	// Preprocessor stands for #include lines, R"(raw strings)" and numbers such as 1'000.
	Preprocessor bool
	TripleQuotes bool
	Backquotes   bool
	// RawPrefix says that an r before a string makes it raw.
	RawPrefix bool
	// LongStrings says that any string in double quotes may span lines.
	LongStrings bool
	// Labels says that a single quote may start a name, as in 'outer: loop.
	Labels bool
}

var (
	includeLine = lazy.Regexp(`^#[ \t]*(?:include|import)[ \t]*["<]([^">\n]{1,300})[">]`)
	// 'outer, but not 'x'
	label = lazy.Regexp(`^'[a-zA-Z_][^']`)
)

// lookAhead is more than any #include line needs.
const lookAhead = 400

// lex never fails: what a compiler would reject still gives tokens, and a
// string that is not closed ends with its line.
func lex(text string, s Syntax) Tokens {
	var ts Tokens
	depth := 0
	add := func(kind Kind, start, end int, raw bool) {
		ts = append(ts, Token{kind, text[start:end], start, raw, depth})
	}
	for i := 0; i < len(text); {
		rest, c := text[i:min(len(text), i+lookAhead)], text[i]
		switch {
		case c <= ' ':
			i++
		case s.HashComments && c == '#', !s.HashComments && strings.HasPrefix(rest, "//"):
			_, i = seek(text, i, "\n")
		case !s.HashComments && strings.HasPrefix(rest, "/*"):
			_, i = seek(text, i+len("/*"), "*/")
		case s.Preprocessor && c == '#' && includeLine().MatchString(rest):
			m := includeLine().FindStringSubmatchIndex(rest)
			add(Included, i+m[2], i+m[3], true)
			i += m[1]
		case s.Preprocessor && strings.HasPrefix(rest, `R"(`):
			end, next := seek(text, i+len(`R"(`), `)"`)
			add(Quoted, i+len(`R"(`), end, true)
			i = next
		case s.Backquotes && c == '`':
			end, next := seek(text, i+1, "`")
			add(Quoted, i+1, end, true)
			i = next
		case s.Labels && c == '\'' && label().MatchString(rest):
			add(Punctuation, i, i+1, false)
			i++
		case c == '"' || c == '\'':
			quote, spansLines := rest[:1], s.LongStrings && c == '"'
			if triple := quote + quote + quote; s.TripleQuotes && strings.HasPrefix(rest, triple) {
				quote, spansLines = triple, true
			}
			end, next := endOfString(text, i+len(quote), quote, spansLines)
			add(Quoted, i+len(quote), end, s.RawPrefix && endsInRawPrefix(ts, i))
			i = next
		case isWordByte(c):
			end := endOfWord(text, i, s.Preprocessor && isDigit(c))
			add(Word, i, end, false)
			i = end
		default:
			if c == '}' {
				depth = max(depth-1, 0)
			}
			add(Punctuation, i, i+1, false)
			if c == '{' {
				depth++
			}
			i++
		}
	}
	return ts
}

// endsInRawPrefix reports whether the last token is a prefix such as r or rb, of the quote at an offset.
func endsInRawPrefix(ts Tokens, quote int) bool {
	if len(ts) == 0 {
		return false
	}
	last := ts[len(ts)-1]
	return last.End() == quote && len(last.Text) <= len("rb") && strings.ContainsAny(last.Text, "rR")
}

func endOfWord(text string, from int, takesQuotes bool) int {
	for i := from; i < len(text); i++ {
		separatesDigits := takesQuotes && text[i] == '\''
		if !isWordByte(text[i]) && !separatesDigits {
			return i
		}
	}
	return len(text)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	isLetter := unicode.IsLetter(rune(c))
	isSign := c == '_' || c == '$' || c >= utf8.RuneSelf
	return isLetter || isDigit(c) || isSign
}

// seek returns where closer starts and ends, or the end of the text.
func seek(text string, from int, closer string) (start, end int) {
	n := strings.Index(text[from:], closer)
	if n < 0 {
		return len(text), len(text)
	}
	return from + n, from + n + len(closer)
}

func endOfString(text string, from int, quote string, spansLines bool) (end, next int) {
	for i := from; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case strings.HasPrefix(text[i:], quote):
			return i, i + len(quote)
		case text[i] == '\n' && !spansLines:
			return i, i
		}
	}
	return len(text), len(text)
}
