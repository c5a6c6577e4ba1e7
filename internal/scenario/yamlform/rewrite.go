package yamlform

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Rewrite returns the file's text in UTF-8, with the changes that have been made to its nodes.
// Values, anchors, comments and the blank lines between entries stay; indentation is made regular.
// It reads its own text back, and fails if a value differs. A Document can be rewritten only once.
func (d *Document) Rewrite() ([]byte, error) {
	lines := straightened(d.Source.lines)
	prepare(d.node, lines)
	text, err := Encode(d.node)
	if err != nil {
		return nil, err
	}
	text = blankLineMark().ReplaceAllString(text, "")
	text = restoreComments(text, lines)
	if !readsAs(straightened(strings.Split(strings.TrimSuffix(text, "\n"), "\n")), d.node) {
		return nil, errors.New("writing the file again would change one of its values; make the change by hand")
	}
	if bytes.Contains(d.Source.Data, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text), nil
}

// yaml.v3 drops blank lines but keeps comments, so this comment holds the place of one.
const blankLine = "#<blank line>"

var blankLineMark = lazy.Regexp(`(?m)^ *` + blankLine + `$`)

// prepare steers a node and all within it around what yaml.v3 writes wrongly or leaves out.
func prepare(n *yaml.Node, lines []string) {
	if n.Style&yaml.TaggedStyle == 0 {
		n.Tag = "" // Otherwise "<<" is written as "!!merge <<".
	}
	if n.Kind == yaml.ScalarNode && strings.Contains(n.Value, "\n") && n.Style&yaml.DoubleQuotedStyle == 0 {
		n.Style = TextNode(n.Value).Style
	}
	for i, child := range n.Content {
		startsEntry := n.Kind == yaml.SequenceNode || n.Kind == yaml.MappingNode && i%2 == 0
		isLaterEntry := startsEntry && i > 0 && n.Style&yaml.FlowStyle == 0
		if isLaterEntry && followsBlankLine(child, lines) {
			child.HeadComment = strings.TrimSpace(blankLine + "\n" + child.HeadComment)
		}
		prepare(child, lines)
	}
}

// followsBlankLine looks above a node and its comment. A node that was added has no line.
func followsBlankLine(n *yaml.Node, lines []string) bool {
	above := n.Line - 1
	if n.HeadComment != "" {
		above -= 1 + strings.Count(n.HeadComment, "\n")
	}
	return above >= 1 && strings.TrimSpace(lines[above-1]) == ""
}

var commentStart = lazy.Regexp(`(?:^|\s+)#`)

// restoreComments gives each comment of the old lines the gap that it had before it. yaml.v3 loses a
// comment in a few places, such as after an opening bracket; those are put at the end.
func restoreComments(text string, old []string) string {
	var lost strings.Builder
	unmatched := text
	for i, line := range old {
		for _, gap := range commentStart().FindAllStringIndex(line, -1) {
			code, comment := line[:gap[0]], strings.TrimSpace(line[gap[1]-1:])
			if before, after, kept := strings.Cut(unmatched, comment+"\n"); kept {
				unmatched = before + after
				if code != "" && !strings.Contains(text, line) {
					text = strings.Replace(text, code+" "+comment+"\n", line+"\n", 1)
				}
				break
			}
			if isComment(old, i, code) {
				lost.WriteString(comment + "\n")
				break
			}
		}
	}
	return text + lost.String()
}

// isComment reports whether the file means the same with one line cut short.
func isComment(lines []string, index int, shortened string) bool {
	documents, err := decodeYAML(lines)
	cut := slices.Clone(lines)
	cut[index] = shortened
	return err == nil && readsAs(cut, documents[0])
}

func readsAs(lines []string, document *yaml.Node) bool {
	documents, err := decodeYAML(lines)
	return err == nil && len(documents) == 1 && sameValues(documents[0], document)
}

func sameValues(a, b *yaml.Node) bool {
	same := a.Kind == b.Kind && a.Value == b.Value
	return same && a.Anchor == b.Anchor && slices.EqualFunc(a.Content, b.Content, sameValues)
}
