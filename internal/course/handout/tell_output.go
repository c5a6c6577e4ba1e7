package handout

import (
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func tellOutput(c *scenario.Case) []string {
	o := c.Output
	where := "Print to standard output."
	switch {
	case c.Program.OutputFile != "":
		where = fmt.Sprintf("Write to the file %s, in the current folder.", code(c.Program.OutputFile))
	case c.Program.WritesFile:
		where = "Write to a file in the current folder, under a name that you choose."
	}
	told := []string{where}
	if !c.Automaton.Grid.Infinite || o.Window != nil {
		told = append(told, tellBoards(c)...)
	}
	for _, s := range o.Stats {
		when := "At the end"
		if s.Each {
			when = "For each generation shown"
		}
		told = append(told, fmt.Sprintf("%s, give %s, labelled like %s.",
			when, s.Of.Describe(), code(strings.TrimSpace(s.Label))))
	}
	return told
}

func tellBoards(c *scenario.Case) []string {
	o := c.Output
	told := []string{map[scenario.Show]string{
		scenario.ShowLast: "Show the board of the last generation.",
		scenario.ShowEach: "Show the board after each generation, from 1 to the last.",
		scenario.ShowAll:  "Show the starting board, and the board after each generation.",
		scenario.ShowList: fmt.Sprintf("Show the boards of these generations: %s.", numbers(o.List, "and")),
	}[o.Show]}
	told = append(told, "Print no further board after that.")
	if c.IsElementary() {
		told = append(told, "A board is one line. Print each directly under the one before.")
	}
	if w := o.Window; w != nil && c.IsElementary() {
		told = append(told, fmt.Sprintf("Show only columns %d to %d.", w.Min.Column+1, w.Max.Column+1))
	} else if w != nil {
		told = append(told, fmt.Sprintf("Show only rows %d to %d and columns %d to %d.",
			w.Min.Row+1, w.Max.Row+1, w.Min.Column+1, w.Max.Column+1))
	}
	if c.Automaton.Grid.Layers > 0 {
		told = append(told, "Show a board layer by layer, from layer 1.")
	}
	glyphs := make([]string, len(o.Glyphs))
	for i, glyph := range o.Glyphs {
		glyphs[i] = code(glyph)
		if strings.TrimSpace(glyph) == "" {
			glyphs[i] = "a space"
		}
	}
	if o.Age {
		glyphs[engine.Alive] = fmt.Sprintf("its age, from 1 when it is born up to %d,", scenario.MaxAge)
	}
	hasNamedStates := c.Automaton.Rule.Table != nil
	if hasNamedStates {
		told = append(told, "Use "+stateGlyphWords(c)+".")
	} else {
		told = append(told, fmt.Sprintf("Use %s for a live cell and %s for a dead one.",
			glyphs[engine.Alive], glyphs[engine.Dead]))
	}
	if len(glyphs) > 2 && !hasNamedStates {
		told = append(told, fmt.Sprintf("Use %s for a dying cell.", series(glyphs[2:], "then")))
	}
	if o.Ruler && c.IsElementary() {
		told = append(told, "Put the column numbers above the first line, and each generation's number before it.")
	} else if o.Ruler {
		told = append(told, "Put the column numbers above a board, and each row's number before it.")
	}
	return told
}

func tellFreedom(w scenario.Weights) []string {
	if w.Layout > 0 {
		return []string{"For the layout's share of the marks, " +
			"your output must match the sample character for character."}
	}
	return []string{"You may choose other characters, labels and wording, so long as you keep to one layout. " +
		"A space, `.`, `-` and `_` never stand for a live cell."}
}

func tellExtras(g scenario.Grading, key *answer.Key) []string {
	var told []string
	for _, mention := range g.Mentions {
		if example := key.Mention(mention); example != "" {
			told = append(told, fmt.Sprintf("Your output must hold a text such as %s.", code(example)))
		} else {
			told = append(told, "Your output must hold a further text, which your instructor will give you.")
		}
	}
	if g.Signed {
		told = append(told, "Your output must hold your whole name, as the course platform has it.")
	}
	return told
}
