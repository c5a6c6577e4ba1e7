package program

import (
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Tokens returns a source file's text, which for a notebook is its cells' code, and that text's tokens.
// There are no tokens for a file that lifecheck does not read as source.
func Tokens(f fileset.File) (text string, tokens source.Tokens) {
	units := source.NewProject(source.Submission{Files: fileset.Set{f}}, readers).Units
	if len(units) == 0 {
		return "", nil
	}
	return units[0].Text, units[0].Tokens
}
