package yamlform

import (
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// hint explains a faulty line.
type hint struct {
	offset  int
	message string
	// fixed is the line as it was meant, or "".
	fixed string
}

const (
	// DrawHint says how to write a board.
	DrawHint = `put "|" after the colon and the rows below it, all indented alike, with "." for a dead cell`
	keyStart = `^[ -]*[\w][\w /-]*`
)

var (
	boardRow     = lazy.Regexp(`^\s*(?:- +)?([*#.oOxX01][*#.oOxX01 ,-]*)$`)                 // .*.
	boardKey     = lazy.Regexp(`(?i)\bboard\s*:`)                                           // board: |
	keyAndValue  = lazy.Regexp(`^(?:[ -]*\w[\w /-]*:|[ ]*-)\s+(\S.*?)\s*$`)                 // label: Alive:
	flowSymbol   = lazy.Regexp("(?:[\\[,]\\s*|:\\s+)([*@%`&|>#][^\\s,\\]}]*|-)\\s*[,\\]}]") // {alive: *, dead: .}
	bareTemplate = lazy.Regexp(`(?:^[^"']*[\s\[,])(\{\{)`)                                  // args: [{{.Rows}}]
	tightColon   = lazy.Regexp(keyStart + `(:[^\s]|=)`)                                     // grid:20
	tabIndent    = lazy.Regexp(`^[ -]*(\t)`)
	yamlSymbol   = lazy.Regexp("^(?:[*@%`&!|>,\\]}?:]|-$|- |\\{\\{)") // @home
	unknownAlias = lazy.Regexp(`unknown anchor '(.*)'`)
)

// explain turns one of yaml.v3's problems into what to do about it.
func explain(lines []string, number int, problem string) hint {
	line := lines[number-1]
	start := IndentOf(line)
	if strings.Contains(problem, "max depth") {
		return hint{offset: start, message: tooDeep}
	}
	if strings.HasPrefix(line[start:], "```") {
		return hint{offset: start, message: "this line marks code in Markdown, and is no part of the scenario; " +
			"remove it", fixed: "#"}
	}
	if m := tabIndent().FindStringSubmatchIndex(line); m != nil {
		return hint{offset: m[2], message: "a tab cannot indent a line; use spaces"}
	}
	if boardRow().MatchString(line) && underBoard(lines[:number-1]) {
		return hint{offset: start, message: "this row does not line up as a board; " + DrawHint}
	}
	if m := unknownAlias().FindStringSubmatch(problem); m != nil {
		return hint{offset: max(strings.Index(line, "*"+m[1]), 0),
			message: fmt.Sprintf("*%s refers to no anchor &%[1]s above it; if it is text, put it in quotes", m[1])}
	}
	if strings.Contains(problem, "escape") || strings.Contains(problem, "hexdecimal") {
		return hint{offset: max(strings.Index(line, `\`), 0),
			message: `between double quotes a backslash starts an escape; use single quotes, as in '\d+'`}
	}
	if m := keyAndValue().FindStringSubmatchIndex(line); m != nil {
		text, _, _ := strings.Cut(line[m[2]:m[3]], " #")
		text = strings.TrimSpace(text)
		isBare := !strings.ContainsAny(text[:1], `"'[{`)
		hasColon := strings.Contains(problem, "mapping values") && strings.Contains(text+" ", ": ")
		if isBare && hasColon || yamlSymbol().MatchString(text) {
			return needsQuotes(line, m[2], m[2]+len(text))
		}
	}
	if m := flowSymbol().FindStringSubmatchIndex(line); m != nil && !strings.Contains(line[m[2]:m[3]], "{") {
		return needsQuotes(line, m[2], m[3])
	}
	if m := bareTemplate().FindStringSubmatchIndex(line); m != nil {
		return hint{offset: m[2], message: "a template needs quotes here, as in '{{.Rows}}'"}
	}
	if m := tightColon().FindStringSubmatchIndex(line); m != nil {
		return hint{offset: m[2], message: colonHint, fixed: line[:m[2]] + ": " + line[m[2]+1:]}
	}
	for _, known := range [][2]string{
		{"end of stream", "a quote is never closed; end the text with the same quote that starts it"},
		{"',' or ']'", `a list in brackets is not complete; ` +
			`put commas between its items, quotes around text, and "]" at its end`},
		{"',' or '}'", `a map in braces is not complete; ` +
			`put commas between its entries, quotes around text, and "}" at its end`},
		{"node content", "a value is missing, or a bracket is never closed; " +
			"complete the line, and put quotes around symbols"},
		{"expected ':'", `this line has no key; write it as "key: value", or start it with "#" if it is a comment`},
		{"mapping values", `a key cannot start here; ` +
			`line it up with the keys beside it, and see that the line above is "key: value"`},
		{"expected key", "this line does not fit the ones above; " +
			"line it up with the keys beside it, and put one pair of quotes around the whole of a text"},
		{"'-' indicator", `this line does not fit the list above; ` +
			`start an item with "- ", and line its other keys up with its first`},
	} {
		if strings.Contains(problem, known[0]) {
			return hint{offset: start, message: known[1]}
		}
	}
	return hint{offset: start, message: fmt.Sprintf("this is not valid YAML (%s); "+
		"check the line's indentation, and put quotes around symbols", problem)}
}

const colonHint = `a key ends with a colon and a space; write it as "key: value"`

func needsQuotes(line string, from, to int) hint {
	text := line[from:to]
	quoted := `"` + text + `"`
	if strings.ContainsAny(text, `"\`) {
		quoted = "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	h := hint{offset: from, message: "YAML does not read this as text; put it in quotes",
		fixed: line[:from] + quoted + line[to:]}
	if len(text) < 60 {
		h.message = fmt.Sprintf("YAML does not read %s as text without quotes; write %s", text, quoted)
	}
	return h
}

// underBoard reports whether the lines end with a board's key and its rows.
func underBoard(lines []string) bool {
	for i := len(lines) - 1; i >= 0; i-- {
		if strings.TrimSpace(lines[i]) != "" && !boardRow().MatchString(lines[i]) {
			return boardKey().MatchString(lines[i])
		}
	}
	return false
}
