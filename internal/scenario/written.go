package scenario

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// Written is a scenario with the YAML that it was made from, for package edit.
type Written struct {
	Scenario *Scenario
	// File is the scenario's own file, and Root its keys with all that they inherit.
	File *yamlform.Document
	Root *yamlform.Value
	// Grid is that of the top level, or nil if only the cases or the rule give one.
	Grid  *engine.Grid
	Cases []WrittenCase
	// SeedFiles has the bytes of each seed file, by its path.
	SeedFiles map[string][]byte
}

// WrittenCase is a case with the YAML that it was made from.
type WrittenCase struct {
	*Case
	// Own is the item of "cases", or nil for the default case. Keys has all that the case says or inherits.
	Own, Keys *yamlform.Value
	// SeedRule is the rule that the seed gave, where the scenario gives none.
	SeedRule string
}

// LoadWritten is Load for a caller that will write a changed copy of the file.
func LoadWritten(path string) (*Written, error) {
	l, err := open(path)
	if err != nil {
		return nil, err
	}
	w := &Written{Scenario: l.scenario, File: l.documents[0], Root: l.root, SeedFiles: map[string][]byte{}}
	if v := l.root.Get("grid"); v != nil {
		grid, _ := l.grid(v) // If it is refused, so is a new case that relies on it.
		w.Grid = &grid
	}
	for _, d := range l.drafts {
		w.Cases = append(w.Cases, WrittenCase{Case: d.Case, Own: d.own, Keys: d.keys, SeedRule: d.seedRule})
	}
	for name, file := range l.seedFiles {
		w.SeedFiles[name] = file.data
	}
	return w, nil
}

// ParseDocument checks one file's keys and values by themselves. It reads no other file.
func ParseDocument(path string, data []byte) *yamlform.Document {
	return yamlform.Parse(path, data, fileForm)
}

// IsRunKey reports whether a key of the top level is one that a case may override.
func IsRunKey(name string) bool {
	return slices.ContainsFunc(runKeys, func(k key) bool { return k.Name == name })
}
