package scenario

import (
	"strings"

	"gopkg.in/yaml.v3"
)

// emitter turns values back into YAML, without comments, anchors or merge keys.
type emitter struct {
	// path gives the text to write for a value that names a file.
	path func(*value) string
}

func (e emitter) node(v *value) *yaml.Node {
	n := &yaml.Node{Kind: v.node.Kind, Style: v.node.Style & yaml.FlowStyle}
	for _, item := range v.items {
		n.Content = append(n.Content, e.node(item))
	}
	for _, f := range v.fields {
		n.Content = append(n.Content, textNode(f.name), e.node(f.value))
	}
	if !v.isScalar() {
		return n
	}
	if v.form.scalar.path {
		return textNode(e.path(v))
	}
	n = textNode(v.text())
	if v.node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && n.Style == 0 {
		n.Style = v.node.Style &^ yaml.TaggedStyle
	}
	return n
}

// textNode chooses a style that reads back as the same text. yaml.v3 writes some
// blocks with white space at their edges wrongly, so those are quoted.
func textNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	switch edgy := strings.TrimSpace(text) != strings.TrimSuffix(text, "\n"); {
	case strings.Contains(text, "\n") && !edgy && text != "\n":
		n.Style = yaml.LiteralStyle
	case edgy, isNull(n), text == "<<", strings.Contains(text, "\n"):
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// setKey appends a key and its value to a map.
func setKey(m *yaml.Node, name string, n *yaml.Node) {
	m.Content = append(m.Content, textNode(name), n)
}

func encode(n *yaml.Node) (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(n); err != nil {
		return "", err
	}
	err := encoder.Close()
	return text.String(), err
}

// inFlow rewrites a node so that it fits between brackets, on one line.
func inFlow(n *yaml.Node) *yaml.Node {
	switch {
	case n.Kind != yaml.ScalarNode:
		n.Style = yaml.FlowStyle
	case n.Style == yaml.LiteralStyle:
		n.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		inFlow(child)
	}
	return n
}
