package scenario

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Rekey returns a scenario file's text with a fresh key for each random seed that
// only hidden cases use. All else stays as it is. Keys that were one, through an
// alias or the top level, are still one. It reads no other file, so it leaves
// inherited cases to a Rekey of the file that holds them.
func Rekey(data []byte, newKey func() string) ([]byte, error) {
	file := parseDocument("scenario", data)
	p := problems{list: slices.Clone(file.errors)}
	if err := p.err(); err != nil {
		return nil, err
	}
	common := file.root.without("cases")
	var hidden []*value
	done := map[*yaml.Node]bool{}
	for _, own := range file.root.get("cases").list() {
		if c := merge(common, own); own.get("hidden").flag() {
			hidden = append(hidden, c)
		} else {
			for _, key := range randomKeys(c) {
				done[key.node] = true
			}
		}
	}
	var splices []splice
	for _, c := range hidden {
		for _, key := range randomKeys(c) {
			if done[key.node] {
				continue
			}
			done[key.node] = true
			if expect := c.field("expect"); expect.value.isMap() {
				p.fail(expect.at, "a fresh random key would make this expect false; remove it, and let the golden file check the case")
			}
			edit, ok := replaceKey(key, newKey())
			if !ok {
				p.fail(key.at, "this key cannot be replaced in place; write it as one word")
			}
			splices = append(splices, edit)
		}
	}
	if err := p.err(); err != nil {
		return nil, err
	}
	if splices == nil {
		return data, nil
	}
	rekeyed := file.source.spliced(splices)
	if list := parseDocument("scenario", rekeyed).errors; list != nil {
		return nil, list
	}
	return rekeyed, nil
}

func randomKeys(c *value) []*value {
	var keys []*value
	for _, part := range c.get("seed").list() {
		if key := part.get("random").get("key"); key != nil {
			keys = append(keys, key)
		}
	}
	return keys
}

var (
	properties = lazy.Regexp(`^(?:[&!]\S*\s+)*`)
	plainKey   = lazy.Regexp(`^[A-Za-z0-9][\w-]*$`)
)

func replaceKey(v *value, key string) (splice, bool) {
	rest := v.at.rest()
	skipped := properties().FindString(rest)
	edit := splice{at: v.at, length: utf8.RuneCountInString(v.text()), text: key}
	edit.at.column += utf8.RuneCountInString(skipped)
	if !plainKey().MatchString(key) || isNull(&yaml.Node{Kind: yaml.ScalarNode, Value: key}) {
		edit.text = "'" + strings.ReplaceAll(key, "'", "''") + "'"
	}
	rest = rest[len(skipped):]
	if v.node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		_, size := utf8.DecodeRuneInString(rest)
		rest, edit.length = rest[size:], edit.length+2
	}
	return edit, strings.HasPrefix(rest, v.text())
}
