package handout

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var action = lazy.Regexp(`\{\{-?\s*(.*?)\s*-?\}\}`)

// actionWords names the template actions that a handout can put into words.
var actionWords = map[string]string{
	".Rows": "<number of rows>", ".Columns": "<number of columns>", ".Generations": "<number of generations>",
	".Edges": "<edges>", ".Rule": "<rule>", ".Input": "<name of the input file>",
	".Output":    "<name of the output file>",
	"len .Cells": "<number of live cells>", "range .Cells": "<for each live cell:> ", "end": "<end of that>",
	".Row": "<row, from 1>", ".Column": "<column, from 1>", ".Row0": "<row, from 0>", ".Column0": "<column, from 0>",
	".Layers": "<number of layers>", ".Layer": "<layer, from 1>", ".Layer0": "<layer, from 0>",
	".Picture": "<the board, a line for each row>", ".Glyph": "<its character>",
	".State": "<its state, counted from 0 in the order above>",
}

// meanings returns templates with words in the place of their actions. What has
// no words is left to the sample.
func meanings(templates ...*scenario.Template) []string {
	texts := make([]string, len(templates))
	for i, t := range templates {
		texts[i] = action().ReplaceAllStringFunc(t.String(), func(text string) string {
			inner := strings.Join(strings.Fields(action().FindStringSubmatch(text)[1]), " ")
			if m := linePerGeneration().FindStringSubmatch(action().FindStringSubmatch(text)[1]); m != nil {
				return m[1] + " (a line for each generation)\n"
			}
			switch {
			case actionWords[inner] != "":
				return actionWords[inner]
			case strings.HasPrefix(inner, "picture "):
				return "<the board, a line for each row>"
			}
			return "<as in the sample>"
		})
		// A loop over one line reads better as a remark on that line.
		texts[i] = oneLineLoop().ReplaceAllString(texts[i], "$1 (a line for each live cell)\n")
	}
	return texts
}

var (
	oneLineLoop       = lazy.Regexp(`<for each live cell:> (.*)\n<end of that>`)
	linePerGeneration = lazy.Regexp(`^repeat\s+\.Generations\s+"([^"\\]*)\\n"$`)
	remark            = lazy.Regexp(`^(.*?)( \(a line for each [a-z ]+\))?$`)
)

// lineMeanings returns the meaning of each line of a template, in Markdown.
func lineMeanings(t *scenario.Template) []string {
	text := strings.TrimSuffix(meanings(t)[0], "\n")
	// A closing empty line is worth telling only where it may be what ends the cells.
	if strings.Contains(text, actionWords["len .Cells"]) {
		text = strings.TrimRight(text, "\n")
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		m := remark().FindStringSubmatch(line)
		lines[i] = code(m[1]) + m[2]
		if strings.TrimSpace(m[1]) == "" {
			lines[i] = "an empty line" + m[2]
		}
	}
	return lines
}

// given reports whether a field of the templates, such as "Rows", reaches the program.
func given(c *scenario.Case, field string) bool {
	p := c.Program
	namesField := func(text string) bool { return strings.Contains(text, "."+field) }
	templates := append([]*scenario.Template{p.InputTemplate, p.Stdin}, p.Args...)
	return slices.ContainsFunc(templates, func(t *scenario.Template) bool {
		return t != nil && slices.ContainsFunc(action().FindAllString(t.String(), -1), namesField)
	})
}
