package program

import (
	"path"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Starters returns a file with empty functions for each language whose functions can be called, in a folder
// named by its keyword. Where there are keywords, it has only those languages.
func Starters(plan call.Plan, keywords []string) (files fileset.Set) {
	for _, l := range languages {
		isAllowed := keywords == nil || slices.Contains(keywords, Keyword(l.Name))
		if !isAllowed || l.Driver == nil {
			continue
		}
		if f := l.Driver.Starter(plan.Outline()); f.Path != "" {
			f.Path = path.Join(Keyword(l.Name), f.Path)
			files = append(files, f)
		}
	}
	return files
}
