package yamlform

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var (
	// blockHeader matches a line that opens a block of text. Its capture is as
	// long as the indentation that the block must exceed.
	blockHeader = lazy.Regexp(`^(?:([ -]*)[^#]*:|( *)-)\s+(?:[&!]\S*\s+)*[|>][-+0-9]*\s*(?:#.*)?$`)
	closers     = map[rune]func() *regexp.Regexp{
		'"':  lazy.Regexp(`^[^"]*?([”“"])\s*(?:$|[,\]}]|\s#)`),
		'\'': lazy.Regexp(`^[^']*?([’‘'])\s*(?:$|[,\]}]|\s#)`),
	}
	straightQuotes = map[rune]rune{'“': '"', '”': '"', '„': '"', '‘': '\'', '’': '\''}
)

// straightened returns the lines without what word processors and web pages put
// in: curly quotes around a value, and no-break spaces outside text. Every
// character keeps its line and column. yaml.v3 cannot do this, since it refuses
// label: “Total: ” before it gives any node.
func straightened(lines []string) []string {
	lines = slices.Clone(lines)
	var s straightener
	block := -1 // the indentation that the lines of the open block exceed, or -1 outside a block
	for i, line := range lines {
		body := strings.TrimLeftFunc(line, isOddSpace)
		if indent := line[:len(line)-len(body)]; len(indent) > IndentOf(line) {
			line = strings.Repeat(" ", utf8.RuneCountInString(indent)) + body
		}
		if strings.TrimSpace(line) == "" && block < 0 {
			line = ""
		}
		lines[i] = line
		inBlock := block >= 0 && IndentOf(line) > block
		if body == "" || inBlock {
			continue
		}
		lines[i], block = s.line(line), -1
		if s.quote == 0 && strings.ContainsAny(line, "|>") {
			if m := blockHeader().FindStringSubmatch(lines[i]); m != nil {
				block = len(m[1]) + len(m[2])
			}
		}
	}
	return lines
}

func isOddSpace(r rune) bool { return unicode.Is(unicode.Zs, r) }

// straightener follows quotes and brackets from line to line.
type straightener struct {
	quote rune
	depth int
}

func (s *straightener) line(line string) string {
	const longestQuoted = 1000 // keeps a very long line from taking quadratic time
	runes := []rune(line)
	opening := true // a value may begin here
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		if straight := straightQuotes[r]; straight != 0 && opening && s.quote == 0 {
			rest := string(runes[i+1 : min(i+longestQuoted, len(runes))])
			if m := closers[straight]().FindStringSubmatchIndex(rest); m != nil {
				r, runes[i], runes[i+1+utf8.RuneCountInString(rest[:m[2]])] = straight, straight, straight
			}
		}
		spaced := i+1 == len(runes) || unicode.IsSpace(runes[i+1])
		switch {
		case s.escapes(runes[i:]):
			i++
		case s.quote != 0:
			if r == s.quote {
				s.quote = 0
			}
		case unicode.IsSpace(r):
			if isOddSpace(r) && (opening || !slices.ContainsFunc(runes[i:min(i+longestQuoted, len(runes))], notSpace)) {
				runes[i] = ' '
			}
		case r == '#' && (i == 0 || unicode.IsSpace(runes[i-1])):
			return string(runes)
		case opening && (r == '"' || r == '\''):
			s.quote, opening = r, false
		case opening && (r == '[' || r == '{'):
			s.depth++
		case s.depth > 0 && (r == ']' || r == '}'):
			s.depth, opening = s.depth-1, false
		case opening && (r == '&' || r == '!'):
			for i+1 < len(runes) && !unicode.IsSpace(runes[i+1]) {
				i++
			}
		default:
			followsJSONKey := s.depth > 0 && i > 0 && runes[i-1] == '"'
			endsKey := r == ':' && (spaced || followsJSONKey)
			startsItem := r == '-' && spaced && opening
			separatesItems := r == ',' && s.depth > 0
			opening = endsKey || startsItem || separatesItems
		}
	}
	return string(runes)
}

// escapes reports whether the first character of a quoted text's rest escapes the next one.
func (s *straightener) escapes(rest []rune) bool {
	if s.quote == '\'' {
		return len(rest) > 1 && rest[0] == '\'' && rest[1] == '\''
	}
	return s.quote == '"' && rest[0] == '\\'
}

func notSpace(r rune) bool { return !unicode.IsSpace(r) }
