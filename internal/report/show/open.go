// Package show lets a person look at a scenario or a pattern: as text, as a
// picture, as an animation, or in another seed format. It checks nothing.
package show

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Choice narrows what is shown. Empty fields take their defaults.
type Choice struct {
	// Case is one of a scenario's cases; the default is the first.
	Case string
	// Grid, Edges, Rule, and the Format and Base of a file, are written as in a
	// scenario. They apply to a pattern, which by default lies on the grid that it
	// declares, or else on the infinite plane.
	Grid, Edges, Rule, Format, Base string
}

// Open returns the case that a scenario file, a pattern file or a pattern's name
// stands for. A pattern's case has no generations.
func Open(target string, choice Choice) (*scenario.Case, error) {
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		if _, err := pattern.Named(target); err != nil {
			return nil, fmt.Errorf("%s is a folder; name one scenario or pattern file in it", target)
		}
	}
	if !IsScenario(target) {
		return openPattern(target, choice)
	}
	if choice != (Choice{Case: choice.Case}) {
		return nil, fmt.Errorf("%s sets its own grid, edges, rule and seed; those flags are for patterns", target)
	}
	s, err := scenario.Load(target)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, c := range s.Cases {
		if choice.Case == "" || strings.EqualFold(c.Name, choice.Case) {
			return c, nil
		}
		names = append(names, c.Name)
	}
	return nil, fmt.Errorf("%s has no case %q; %s", target, choice.Case, message.Hint(choice.Case, names))
}

// IsScenario reports whether Open takes the target for a scenario file.
func IsScenario(target string) bool {
	ext := strings.ToLower(filepath.Ext(target))
	return ext == ".yaml" || ext == ".yml"
}

// openPattern writes the choice as a scenario, so that it means what it would in one.
func openPattern(target string, choice Choice) (*scenario.Case, error) {
	if choice.Case != "" {
		return nil, fmt.Errorf("%s is a pattern, and has no cases; --case is for scenarios", target)
	}
	var text strings.Builder
	set := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%s: %s\n", key, strconv.Quote(value))
		}
	}
	text.WriteString("generations: 0\nseed:\n")
	if info, err := os.Stat(target); err == nil && !info.IsDir() || strings.ContainsAny(target, `./\`) {
		set("  file", target)
		set("  format", choice.Format)
		set("  base", choice.Base)
		if choice.Grid == "" {
			choice.Grid, choice.Edges = declaredGrid(target, choice)
		}
	} else if _, err := pattern.Named(target); err != nil {
		return nil, fmt.Errorf("there is no file %s, and %w", target, err)
	} else {
		set("  pattern", target)
	}
	if choice.Grid == "" {
		if choice.Edges != "" {
			return nil, errors.New("--edges needs a grid with a size; add one, as in --grid 20x30")
		}
		choice.Grid = "infinite"
	}
	set("grid", choice.Grid)
	set("edges", choice.Edges)
	set("rule", choice.Rule)
	// The window is chosen once the generations are known.
	text.WriteString("output: {window: none}\n")
	s, err := scenario.Parse(commandLine, []byte(text.String()))
	if err != nil {
		return nil, unplaced(err)
	}
	// The line above the board has the population.
	s.Cases[0].Output.Stats = nil
	return s.Cases[0], nil
}

// commandLine stands for the file of the scenario that openPattern writes.
const commandLine = "(command line)"

// unplaced drops the places in that scenario, which the user never saw. A fault
// in a pattern file keeps its own.
func unplaced(err error) error {
	list, ok := errors.AsType[scenario.Errors](err)
	if !ok || !slices.ContainsFunc(list, func(e scenario.Error) bool { return e.Position.File == commandLine }) {
		return err
	}
	var all []error
	for _, e := range list {
		if e.Position.File == commandLine {
			all = append(all, errors.New(e.Message))
		} else {
			all = append(all, e)
		}
	}
	return errors.Join(all...)
}

// declaredGrid returns the grid that a file states, or "", and its edges. A fault
// in the file is left for the scenario to report, with its place.
func declaredGrid(file string, choice Choice) (grid, edges string) {
	data, err := textfile.Read(file, pattern.MaxBytes)
	if err != nil {
		return "", choice.Edges
	}
	p, err := pattern.Read(data, pattern.Options{Format: pattern.Format(choice.Format), ZeroBased: choice.Base == "0"})
	if err != nil {
		return "", choice.Edges
	}
	overridden := choice.Rule != "" || choice.Edges != ""
	if notation, err := engine.ParseRule(p.Rule); err == nil && notation.Grid != nil && !overridden {
		return notation.Grid.String(), notation.Edges.String()
	}
	if p.Format == pattern.SizedPairs || p.Format == pattern.SizedPicture || p.IsImage() {
		return engine.Grid{Rows: p.Rows, Columns: p.Columns}.String(), choice.Edges
	}
	return "", choice.Edges
}
