package edit

import (
	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// Rekey returns a scenario file's text with a fresh key for each random seed that
// only hidden cases use. Other values and comments stay. Keys that were one, through an
// alias or the top level, are still one. It reads no other file, so it leaves
// inherited cases to a Rekey of the file that holds them.
func Rekey(data []byte, newKey func() string) ([]byte, error) {
	file := scenario.ParseDocument("scenario", data)
	if len(file.Errors) > 0 {
		return nil, file.Errors
	}
	common := file.Root.Without("cases")
	var hidden []*yamlform.Value
	done := map[*yaml.Node]bool{}
	for _, own := range file.Root.Get("cases").List() {
		if c := yamlform.Merge(common, own); own.Get("hidden").Flag() {
			hidden = append(hidden, c)
		} else {
			for _, key := range randomKeys(c) {
				done[key.Node] = true
			}
		}
	}
	var problems yamlform.Problems
	changed := false
	for _, c := range hidden {
		for _, key := range randomKeys(c) {
			if done[key.Node] {
				continue
			}
			if expect := c.Field("expect"); expect.Value.IsMap() {
				problems.Fail(expect.At, "a fresh random key would make this expect false; "+
					"remove it, and let the golden file check the case")
			}
			key.Node.SetString(newKey())
			done[key.Node], changed = true, true
		}
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	if !changed {
		return data, nil
	}
	return file.Rewrite()
}

func randomKeys(c *yamlform.Value) []*yamlform.Value {
	var keys []*yamlform.Value
	for _, part := range c.Get("seed").List() {
		if key := part.Get("random").Get("key"); key != nil {
			keys = append(keys, key)
		}
	}
	return keys
}
