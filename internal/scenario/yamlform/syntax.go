package yamlform

import (
	"errors"
	"io"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// parseYAML returns the source's one document, or nil. After a
// mistake that is confined to its line it goes on, to find the others.
func parseYAML(s *Source, p *Problems) *yaml.Node {
	if !plainText(s, p) {
		return nil
	}
	lines := straightened(s.lines)
	for range maxFixedLines {
		documents, err := decodeYAML(lines)
		switch {
		case err == nil && len(documents) == 0:
			p.Fail(Place{s, 1, 1}, "the file is empty; a scenario needs at least grid, generations and seed")
			return nil
		case err == nil && len(documents) > 1:
			p.Fail(Place{s, documents[1].Line, 1}, "a second document starts here; "+
				"remove the \"---\", and give each scenario a file of its own")
			fallthrough
		case err == nil:
			return documents[0]
		}
		problem, reported := splitYAMLError(err)
		number := lineAtFault(lines, faultyLine(lines, problem, reported), problem)
		h := explain(lines, number, problem)
		p.Fail(Place{s, number, utf8.RuneCountInString(lines[number-1][:h.offset]) + 1}, "%s", h.message)
		if h.fixed == "" || textSize(lines) > maxSearched {
			break
		}
		lines[number-1] = h.fixed
	}
	return nil
}

// Finding and fixing a faulty line parses the file again, so both are bounded.
const (
	maxFixedLines = 10
	maxSearched   = 128 << 10
)

func textSize(lines []string) (size int) {
	for _, line := range lines {
		size += len(line) + 1
	}
	return size
}

// plainText refuses the characters that yaml.v3 refuses without a line, or takes
// for line ends.
func plainText(s *Source, p *Problems) bool {
	for i, line := range s.lines {
		for offset, r := range line {
			if unicode.IsControl(r) && r != '\t' || strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", r) {
				p.Fail(s.at(i+1, offset), "the invisible character %U cannot stand in a scenario; "+
					"delete it, and save the file as plain text", r)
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

var yamlError = lazy.Regexp(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

func splitYAMLError(err error) (problem string, line int) {
	m := yamlError().FindStringSubmatch(err.Error())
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
var hashInBrackets = lazy.Regexp(`^[^#]*[\[{][^#"']*[:,]\s+#[^\s,]*\s*(,.*)?[\]}]\s*$`)

func lacksSpaceAfterColon(line string) bool {
	return tightColon().MatchString(line) && !strings.Contains(line, ": ")
}

// lineAtFault returns an earlier line, where YAML takes the faulty one for the rest
// of that.
func lineAtFault(lines []string, number int, problem string) int {
	for number > 1 && strings.TrimSpace(lines[number-1]) == "" {
		number--
	}
	for above := number - 1; above >= 1; above-- {
		line := lines[above-1]
		switch text := strings.TrimSpace(line); {
		case text == "" || text[0] == '#':
			continue
		case hashInBrackets().MatchString(line):
			return above
		case strings.Contains(problem, "mapping values") && lacksSpaceAfterColon(line):
			return above
		}
		break
	}
	return number
}
