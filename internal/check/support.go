package check

import (
	"bytes"
	"os"
	"slices"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

// checkSupport refuses support files that give away a hidden case of any of the scenarios.
// The loader has looked for each scenario's own files, but knows neither golden files nor other scenarios.
func (s *Suite) checkSupport() error {
	hasSupport := func(e *Entry) bool {
		return slices.ContainsFunc(e.Cases, func(c *scenario.Case) bool {
			return c.Program != nil && len(c.Program.Support) > 0
		})
	}
	if !slices.ContainsFunc(s.Entries, hasSupport) {
		return nil
	}
	var secrets scenario.Secrets
	for _, e := range s.Entries {
		if slices.ContainsFunc(e.Cases, func(c *scenario.Case) bool { return c.Hidden }) {
			secrets.AddScenario(e.Scenario)
			e.addHiddenGoldens(&secrets)
		}
	}
	for _, e := range s.Entries {
		if err := secrets.CheckSupport(e.Scenario); err != nil {
			return InputError{err}
		}
	}
	return nil
}

func (e *Entry) addHiddenGoldens(secrets *scenario.Secrets) {
	// A golden file that cannot be read is still known by its path, and the check reports it.
	read := func(c *scenario.Case) []byte {
		text, _ := os.ReadFile(e.Golden.File(c.Name))
		return text
	}
	var samples [][]byte
	for _, c := range e.Cases {
		if !c.Hidden {
			samples = append(samples, read(c))
		}
	}
	for _, c := range e.Cases {
		if !c.Hidden {
			continue
		}
		text := read(c)
		if slices.ContainsFunc(samples, func(sample []byte) bool { return bytes.Equal(sample, text) }) {
			// Students have this text already.
			text = nil
		}
		secrets.Add(e.Golden.File(c.Name), "a hidden case's golden file", text)
	}
}
