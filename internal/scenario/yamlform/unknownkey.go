package yamlform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// synonyms maps other usual words to ours, for "did you mean".
var synonyms = map[string]string{
	"steps": "generations", "iterations": "generations", "ticks": "generations", "size": "grid", "start": "seed",
	"boundary": "edges", "border": "edges", "neighbours": "neighbourhood", "neighbors": "neighbourhood",
	"tests": "cases",
	"birth": "born", "survival": "survives", "live": "alive", "width": "columns", "height": "rows", "timeout": "time",
	"torus": "wrap", "toroidal": "wrap", "periodic": "wrap", "reflect": "mirror", "hexagonal": "hex",
	"synchronous": "simultaneous", "every": "each", "final": "last", "screen": "stdout",
}

// unknownKey reports a key that the map cannot have, with the likeliest reason.
func (w *walker) unknownKey(m *mapping, k *yaml.Node, at Place) {
	if len(w.list) > MaxErrors {
		return
	}
	word, names := Fold(k.Value), m.Form.names()
	head, _, tight := strings.Cut(word, ":")
	meant, near := message.Closest(head, names)
	if slices.Contains(names, synonyms[word]) {
		meant, near = synonyms[word], true
	}
	_, notStat := stat.Parse(strings.Join(strings.Fields(k.Value), " "))
	var hint string
	switch homes := w.root.homesOf(word); {
	case tight:
		hint = "put a space after the colon"
	case notStat == nil && slices.Contains(names, "stats"):
		hint = `a statistic belongs under "stats"`
	case near && homes != "":
		hint = fmt.Sprintf("did you mean %q? If not, it belongs %s", meant, homes)
	case near:
		hint = fmt.Sprintf("did you mean %q?", meant)
	case homes != "":
		hint = fmt.Sprintf("it belongs %s, so check its indentation", homes)
	default:
		hint = message.Hint(word, names)
	}
	if near {
		m.misspelt = append(m.misspelt, badField(m.Form.key(meant), k, at))
	}
	w.Fail(at, "unknown key %s; %s", message.Quote(k.Value), hint)
}

// homesOf says where a key of this name may stand, or "".
func (f *Form) homesOf(name string) string {
	var homes []string
	for _, path := range f.Paths("") {
		if parent, ok := strings.CutSuffix("."+path, "."+name); ok {
			homes = append(homes, cmp.Or(strings.Replace(parent, ".", "under ", 1), "at the top level"))
		}
	}
	return strings.Join(homes[:min(len(homes), 3)], " or ")
}
