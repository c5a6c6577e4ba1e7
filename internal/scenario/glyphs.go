package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

func readGlyph(text string) (string, error) {
	const longest = 64
	switch {
	case text == "":
		return "", errors.New(`a cell needs some text; for a blank write " "`)
	case len(text) > longest:
		return "", fmt.Errorf("the text is past the limit of %d bytes for a cell; shorten it", longest)
	case strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }):
		return "", fmt.Errorf("%s holds a line break or a control character; use printable text", message.Quote(text))
	}
	return text, nil
}

// spareGlyphs are the default glyphs of dying states, in order: these, then the
// letters from firstSpareLetter on.
const (
	spareGlyphs      = "+=~:;%&^abcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNPQRSTUVWYZ23456789"
	firstSpareLetter = 'Ā'
)

func (l *loader) glyphs(d *caseDraft, v *yamlform.Value) {
	if d.Automaton.Rule.Table != nil {
		l.refuseOtherGlyphs(d, v)
		return
	}
	states := max(d.Automaton.Rule.States, 2)
	dying := v.Get("dying")
	sources := append([]*yamlform.Value{v.Get("dead"), v.Get("alive")}, dying.List()...)
	hasDyingStates := d.hasRule && states > 2
	listsDying := dying != nil && dying.Valid()
	if hasDyingStates && listsDying && len(sources) != states {
		l.Fail(dying.At, "dying has %s, but the rule has %s; give one for each",
			message.Count(len(sources)-2, "glyph", "glyphs"), message.Count(states-2, "dying state", "dying states"))
	}
	// A rule of two states leaves an inherited "dying" unused.
	sources = sources[:min(len(sources), states)]
	glyphs := make([]string, len(sources), states)
	for i, source := range sources {
		glyphs[i] = yamlform.As(source, readGlyph, []string{".", "*"}[min(i, 1)])
		if j := slices.Index(glyphs[:i], glyphs[i]); j >= 0 && source.Valid() && sources[j].Valid() {
			names := []string{"dead", "alive", "dying"}
			l.Fail(cmp.Or(source, sources[j]).At, "%q and %q are both printed as %s; give each its own text",
				names[min(j, 2)], names[min(i, 2)], message.Quote(glyphs[i]))
		}
	}
	for i := 0; len(glyphs) < states; i++ {
		spare := string(firstSpareLetter + rune(i-len(spareGlyphs)))
		if i < len(spareGlyphs) {
			spare = spareGlyphs[i : i+1]
		}
		if !slices.ContainsFunc(glyphs, func(g string) bool { return strings.TrimSpace(g) == spare }) {
			// Cells keep one width where "alive" is padded, as in "* ".
			glyphs = append(glyphs, strings.Replace(glyphs[1], strings.TrimSpace(glyphs[1]), spare, 1))
		}
	}
	d.Output.Glyphs = glyphs
	if age := v.Get("age"); d.Output.Age && states > 2 {
		l.Fail(age.At, `"age" needs a rule of two states, and this one has %d; remove it, and use "dying"`, states)
	} else if d.Output.Age && strings.ContainsAny(glyphs[0], "123456789") {
		l.Fail(age.At, `ages are printed as 1 to 9, so "dead" cannot be %s; use "." or "0"`, message.Quote(glyphs[0]))
	}
}
