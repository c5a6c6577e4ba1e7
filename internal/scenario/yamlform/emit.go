package yamlform

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Emitter turns values back into YAML, without comments, anchors or merge keys.
type Emitter struct {
	// Path gives the text to write for a value that names a file.
	Path func(*Value) string
}

// Node returns the YAML for a value.
func (e Emitter) Node(v *Value) *yaml.Node {
	n := &yaml.Node{Kind: v.Node.Kind, Style: v.Node.Style & yaml.FlowStyle}
	for _, item := range v.Items {
		n.Content = append(n.Content, e.Node(item))
	}
	for _, f := range v.Fields {
		n.Content = append(n.Content, TextNode(f.Name), e.Node(f.Value))
	}
	if !v.IsScalar() {
		return n
	}
	if v.Form.Scalar.IsPath {
		return TextNode(e.Path(v))
	}
	n = TextNode(v.Text())
	if v.Node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && n.Style == 0 {
		n.Style = v.Node.Style &^ yaml.TaggedStyle
	}
	return n
}

// TextNode chooses a style that reads back as the same text. yaml.v3 writes some
// blocks with white space at their edges wrongly, so those are quoted.
func TextNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	switch edgy := strings.TrimSpace(text) != strings.TrimSuffix(text, "\n"); {
	case strings.Contains(text, "\n") && !edgy && text != "\n":
		n.Style = yaml.LiteralStyle
	case edgy, isNull(n), text == "<<", strings.Contains(text, "\n"):
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// SetKey gives a map's key a value. A new key goes last.
func SetKey(m *yaml.Node, name string, n *yaml.Node) {
	for pair := range slices.Chunk(m.Content, 2) {
		if pair[0].Value == name {
			pair[1] = n
			return
		}
	}
	m.Content = append(m.Content, TextNode(name), n)
}

// Encode writes a node as YAML. It indents by 2, since with 4 yaml.v3 garbles some blocks in lists.
func Encode(n *yaml.Node) (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(n); err != nil {
		return "", err
	}
	err := encoder.Close()
	return text.String(), err
}
