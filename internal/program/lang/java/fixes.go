package java

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// fixes are tried when a program does not compile.
var fixes = []build.Fix[*compilation]{{
	// If the imports were needed after all, the first message is the clearer one.
	Says: absentImport, Apply: (*compilation).dropAbsentImports, Alternative: true,
	Note: "ignored imports that the program does not use, of libraries that are not here",
}}

// Life.java:1: error: package javafx.scene does not exist
var absentImport = lazy.Regexp(`(?m)^(?:\./)?(.+\.java):(\d+): error: ` +
	`(?:package (\S+) (?:does not exist|is not visible)|cannot find symbol)`)

// dropAbsentImports removes the imports that javac could not find, and reports whether there were any.
func (c *compilation) dropAbsentImports(said string) (_ []string, dropped bool) {
	for _, m := range absentImport().FindAllStringSubmatch(said, -1) {
		at := slices.IndexFunc(c.units, func(u *source.Unit) bool { return u.Path == m[1] })
		if at < 0 {
			continue
		}
		u := c.units[at]
		want, _ := strconv.Atoi(m[2])
		line, counted := 1, 0
		for i, t := range u.Tokens {
			if u.Tokens.At(i) != "import" {
				continue
			}
			line, counted = line+strings.Count(u.Text[counted:t.Start], "\n"), t.Start
			name, end := dotted(u.Tokens, i+1)
			// Several imports may share the line.
			absent := strings.Contains(name, m[3]+".")
			if m[3] == "" {
				absent = strings.Contains(said, " "+u.Tokens.At(end-1)+"\n")
			}
			if line == want && u.Tokens.At(end) == ";" && absent {
				u.Replace(i, end, "")
				dropped = true
			}
		}
	}
	c.wantsJavaFX = dropped && strings.Contains(said, "error: package javafx.")
	return nil, dropped
}
