package yamlform

import (
	"strings"

	"gopkg.in/yaml.v3"
)

// Picture is a board that is drawn after "|", or given as lists of 0 and 1. Its mistakes have hints of their own.
var Picture = ListOf("a picture", ListOf("a row such as [0, 1, 0]", cellForm).Sized(1, 0)).
	Or(ScalarOf("a picture", AnyText, ReadText))

var cellForm = ScalarOf("0 or 1", Schema{Type: Types{"integer"}}, func(text string) (string, error) {
	if text != "0" && text != "1" {
		return "", NotA(text, "0 or 1")
	}
	return text, nil
})

// startsWithList tells lists of cells from a picture whose rows are written as items, as in "- ..*".
func startsWithList(n *yaml.Node) bool {
	return n.Kind == yaml.SequenceNode && len(n.Content) > 0 && target(n.Content[0]).Kind == yaml.SequenceNode
}

// listedPicture draws a Picture that is given as lists, with a line for each.
func (v *Value) listedPicture() string {
	var text strings.Builder
	for _, row := range v.Items {
		for _, cell := range row.Items {
			text.WriteString(cell.Text())
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// IsPicture reports whether the value is there, and is a sound Picture in either of its forms.
func (v *Value) IsPicture() bool { return v != nil && v.Form == Picture && v.Valid() }
