package scenario

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// parseYAML returns the root of the source's one document, or nil. After a
// mistake that is confined to its line it goes on, to find the others.
func parseYAML(s *source, p *problems) *yaml.Node {
	if !plainText(s, p) {
		return nil
	}
	lines := straightened(s.lines)
	for range maxMended {
		documents, err := decodeYAML(lines)
		switch {
		case err == nil && len(documents) == 0:
			p.fail(place{s, 1, 1}, "the file is empty; a scenario needs at least grid, generations and seed")
			return nil
		case err == nil && len(documents) > 1:
			p.fail(place{s, documents[1].Line, 1}, "a second document starts here; remove the \"---\", and give each scenario a file of its own")
			fallthrough
		case err == nil:
			return documents[0].Content[0]
		}
		problem, reported := splitYAMLError(err)
		number := culprit(lines, faultyLine(lines, problem, reported), problem)
		h := explain(lines, number, problem)
		p.fail(place{s, number, utf8.RuneCountInString(lines[number-1][:h.offset]) + 1}, "%s", h.message)
		if h.mended == "" || textSize(lines) > maxSearched {
			break
		}
		lines[number-1] = h.mended
	}
	return nil
}

// Finding and mending a faulty line parses the file again, so both are bounded.
const (
	maxMended   = 10
	maxSearched = 128 << 10
)

func textSize(lines []string) (size int) {
	for _, line := range lines {
		size += len(line) + 1
	}
	return size
}

// plainText refuses the characters that yaml.v3 refuses without a line, or takes
// for line ends.
func plainText(s *source, p *problems) bool {
	for i, line := range s.lines {
		for offset, r := range line {
			if unicode.IsControl(r) && r != '\t' || strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", r) {
				p.fail(s.at(i+1, offset), "the invisible character %U cannot stand in a scenario; delete it, and save the file as plain text", r)
				return false
			}
		}
	}
	return true
}

// decodeYAML returns the first two documents that hold anything.
func decodeYAML(lines []string) (documents []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n") + "\n"))
	for len(documents) < 2 {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && !isNull(document.Content[0]) {
			documents = append(documents, document)
		}
	}
	return documents, nil
}

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

func splitYAMLError(err error) (problem string, line int) {
	m := yamlError.FindStringSubmatch(err.Error())
	line, _ = strconv.Atoi(m[1])
	return m[2], line
}

// faultyLine finds the first line with which the text has the problem. The line
// that yaml.v3 reports is often that of the enclosing block, or none.
func faultyLine(lines []string, problem string, reported int) int {
	first := min(max(reported, 1), len(lines))
	if textSize(lines) > maxSearched {
		return first
	}
	if strings.Contains(problem, "expected ':'") || strings.Contains(problem, "end of stream") {
		first = 1
	}
	return first + sort.Search(len(lines)-first, func(i int) bool {
		_, err := decodeYAML(lines[:first+i])
		if err == nil {
			return false
		}
		found, _ := splitYAMLError(err)
		return found == problem
	})
}

// hashInBrackets matches a "#" that cuts off the closing bracket of its line.
var hashInBrackets = regexp.MustCompile(`^[^#]*[\[{][^#"']*[:,]\s+#[^\s,]*\s*(,.*)?[\]}]\s*$`)

// culprit returns an earlier line, where YAML takes the faulty one for the rest
// of that.
func culprit(lines []string, number int, problem string) int {
	for number > 1 && strings.TrimSpace(lines[number-1]) == "" {
		number--
	}
	for above := number - 1; above >= 1; above-- {
		line := lines[above-1]
		switch text := strings.TrimSpace(line); {
		case text == "" || text[0] == '#':
			continue
		case hashInBrackets.MatchString(line),
			strings.Contains(problem, "mapping values") && tightColon.MatchString(line) && !strings.Contains(line, ": "):
			return above
		}
		break
	}
	return number
}

// hint explains a faulty line.
type hint struct {
	offset  int
	message string
	// mended is the line as it was meant, or "".
	mended string
}

const (
	drawCure = `put "|" after the colon and the rows below it, all indented alike, with "." for a dead cell`
	keyStart = `^[ -]*[\w][\w /-]*`
)

var (
	boardRow     = regexp.MustCompile(`^\s*(?:- +)?([*#.oOxX01][*#.oOxX01 ,-]*)$`)
	boardKey     = regexp.MustCompile(`(?i)\bboard\s*:`)
	keyAndValue  = regexp.MustCompile(`^(?:[ -]*\w[\w /-]*:|[ ]*-)\s+(\S.*?)\s*$`)
	flowSymbol   = regexp.MustCompile("(?:[\\[,]\\s*|:\\s+)([*@%`&|>#][^\\s,\\]}]*|-)\\s*[,\\]}]")
	bareTemplate = regexp.MustCompile(`(?:^[^"']*[\s\[,])(\{\{)`)
	tightColon   = regexp.MustCompile(keyStart + `(:[^\s]|=)`)
	tabIndent    = regexp.MustCompile(`^[ -]*(\t)`)
	unknownAlias = regexp.MustCompile(`unknown anchor '(.*)'`)
)

// explain turns one of yaml.v3's problems into what to do about it.
func explain(lines []string, number int, problem string) hint {
	line := lines[number-1]
	start := indentOf(line)
	if strings.Contains(problem, "max depth") {
		return hint{offset: start, message: tooDeep}
	}
	if strings.HasPrefix(line[start:], "```") {
		return hint{offset: start, message: "this line marks code in Markdown, and is no part of the scenario; remove it", mended: "#"}
	}
	if m := tabIndent.FindStringSubmatchIndex(line); m != nil {
		return hint{offset: m[2], message: "a tab cannot indent a line; use spaces"}
	}
	if boardRow.MatchString(line) && underBoard(lines[:number-1]) {
		return hint{offset: start, message: "this row does not line up as a board; " + drawCure}
	}
	if m := unknownAlias.FindStringSubmatch(problem); m != nil {
		return hint{offset: max(strings.Index(line, "*"+m[1]), 0),
			message: fmt.Sprintf("*%s refers to no anchor &%[1]s above it; if it is text, put it in quotes", m[1])}
	}
	if strings.Contains(problem, "escape") || strings.Contains(problem, "hexdecimal") {
		return hint{offset: max(strings.Index(line, `\`), 0), message: `between double quotes a backslash starts an escape; use single quotes, as in '\d+'`}
	}
	if m := keyAndValue.FindStringSubmatchIndex(line); m != nil {
		text, _, _ := strings.Cut(line[m[2]:m[3]], " #")
		text = strings.TrimSpace(text)
		colon := strings.Contains(problem, "mapping values") && !strings.ContainsAny(text[:1], `"'[{`) && strings.Contains(text+" ", ": ")
		if colon || strings.ContainsAny(text[:1], "*@%`&!|>,]}?:") || strings.HasPrefix(text+" ", "- ") || strings.HasPrefix(text, "{{") {
			return needsQuotes(line, m[2], m[2]+len(text))
		}
	}
	if m := flowSymbol.FindStringSubmatchIndex(line); m != nil && !strings.Contains(line[m[2]:m[3]], "{") {
		return needsQuotes(line, m[2], m[3])
	}
	if m := bareTemplate.FindStringSubmatchIndex(line); m != nil {
		return hint{offset: m[2], message: "a template needs quotes here, as in '{{.Rows}}'"}
	}
	if m := tightColon.FindStringSubmatchIndex(line); m != nil {
		return hint{offset: m[2], message: colonCure, mended: line[:m[2]] + ": " + line[m[2]+1:]}
	}
	for _, known := range [][2]string{
		{"end of stream", "a quote is never closed; end the text with the same quote that starts it"},
		{"',' or ']'", `a list in brackets is not complete; put commas between its items, quotes around text, and "]" at its end`},
		{"',' or '}'", `a map in braces is not complete; put commas between its entries, quotes around text, and "}" at its end`},
		{"node content", "a value is missing, or a bracket is never closed; complete the line, and put quotes around symbols"},
		{"expected ':'", `this line has no key; write it as "key: value", or start it with "#" if it is a comment`},
		{"mapping values", `a key cannot start here; line it up with the keys beside it, and see that the line above is "key: value"`},
		{"expected key", "this line does not fit the ones above; line it up with the keys beside it, and put one pair of quotes around the whole of a text"},
		{"'-' indicator", `this line does not fit the list above; start an item with "- ", and line its other keys up with its first`},
	} {
		if strings.Contains(problem, known[0]) {
			return hint{offset: start, message: known[1]}
		}
	}
	return hint{offset: start, message: fmt.Sprintf("this is not valid YAML (%s); check the line's indentation, and put quotes around symbols", problem)}
}

const colonCure = `a key ends with a colon and a space; write it as "key: value"`

func needsQuotes(line string, from, to int) hint {
	text := line[from:to]
	quoted := `"` + text + `"`
	if strings.ContainsAny(text, `"\`) {
		quoted = "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	h := hint{offset: from, message: "YAML does not read this as text; put it in quotes", mended: line[:from] + quoted + line[to:]}
	if len(text) < 60 {
		h.message = fmt.Sprintf("YAML does not read %s as text without quotes; write %s", text, quoted)
	}
	return h
}

// underBoard reports whether the lines end with a board's key and its rows.
func underBoard(lines []string) bool {
	for i := len(lines) - 1; i >= 0; i-- {
		if strings.TrimSpace(lines[i]) != "" && !boardRow.MatchString(lines[i]) {
			return boardKey.MatchString(lines[i])
		}
	}
	return false
}

var tooDeep = fmt.Sprintf("this is nested past the limit of %d levels; remove the extra brackets or indentation", maxNesting)

// gauge measures a document as if its aliases were written out, in time that
// does not depend on how far they would expand.
type gauge struct {
	source   *source
	problems *problems
	anchors  map[*yaml.Node]extent
}

type extent struct{ values, depth int }

func (g *gauge) measure(n *yaml.Node, depth int) (e extent, ok bool) {
	at := place{g.source, n.Line, n.Column}
	e = extent{values: 1 + len(n.Value)/bytesPerValue}
	if n.Kind == yaml.AliasNode {
		if e, ok = g.anchors[n.Alias]; !ok {
			g.problems.fail(at, "*%s stands inside the value that it refers to; write the value out", n.Value)
			return e, false
		}
	}
	if depth+e.depth > maxNesting {
		g.problems.fail(at, "%s", tooDeep)
		return e, false
	}
	for _, child := range n.Content {
		inner, ok := g.measure(child, depth+1)
		if !ok {
			return e, false
		}
		e = extent{e.values + inner.values, max(e.depth, inner.depth+1)}
		if e.values > maxValues {
			g.problems.fail(place{g.source, child.Line, child.Column},
				"with its aliases written out, the file is past the limit of %d values; use fewer aliases, and put long lists of cells in a seed file", maxValues)
			return e, false
		}
	}
	if n.Anchor != "" {
		g.anchors[n] = e
	}
	return e, true
}
