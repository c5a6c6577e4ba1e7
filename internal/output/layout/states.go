package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/engine"
)

// neverAlive are the glyphs that never stand for a live cell.
const neverAlive = " .-_·"

// look says how much a token looks like a live cell.
type look int8

const (
	surelyDead look = iota - 2
	likelyDead
	unknown
	likelyAlive
)

func (t *tokens) look(i int) look {
	word := strings.ToLower(strings.Trim(t.glyphs[i], blanks+"'\""))
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case strings.Trim(word, neverAlive) == "", strings.Trim(word, "0.") == "" && t.hasOtherDigit(i):
		return surelyDead
	case first >= colouredFaint && slices.ContainsFunc(t.glyphs, func(glyph string) bool { return strings.ContainsFunc(glyph, isVivid) }):
		return surelyDead
	// A word's last letters may have gone into the separator, as those of true and false do.
	case slices.ContainsFunc([]string{"fals", "dead", "empty", "null", "none"}, func(w string) bool { return strings.HasPrefix(word, w) }):
		return surelyDead
	case len(word) == 1 && strings.ContainsAny(word, "0~df"), strings.ContainsRune("□▢☐▫○◯◦░💀", first):
		return likelyDead
	case strings.ContainsRune("*#@█■●", first):
		return likelyAlive
	}
	return unknown
}

// isVivid reports whether a rune of a coloured view is more than a faint mark.
func isVivid(r rune) bool { return r < colouredFaint && !strings.ContainsRune(neverAlive, r) }

func (t *tokens) hasOtherDigit(except int) bool {
	for i, glyph := range t.glyphs {
		if i != except && strings.ContainsAny(glyph, "123456789") {
			return true
		}
	}
	return false
}

// allows reports whether the tokens can have a meaning.
func (t *tokens) allows(meaning []engine.State) bool {
	for i, state := range meaning {
		if state != engine.Dead && t.look(i) == surelyDead {
			return false
		}
	}
	return true
}

// glyphMismatches is how much a meaning goes against the look of the tokens.
func (t *tokens) glyphMismatches(meaning []engine.State) int {
	glyphMismatches := 0
	for i, state := range meaning {
		if look := t.look(i); look == likelyDead && state != engine.Dead || look == likelyAlive && state == engine.Dead {
			glyphMismatches++
		}
	}
	return glyphMismatches
}

// firstMeaning returns the likeliest meaning of the tokens, and whether it is the
// only one: digits mean their value, and the assignment's glyphs what it says.
func (t *tokens) firstMeaning(f Form) (meaning []engine.State, fixed bool) {
	dead := 0
	for i := range t.texts {
		if t.look(i) < t.look(dead) {
			dead = i
		}
	}
	meaning = make([]engine.State, len(t.texts))
	next := engine.Alive
	for i := range meaning {
		if i != dead {
			meaning[i], next = next, next+engine.State(oneIf(int(next)+1 < f.States))
		}
	}
	if f.States <= 2 {
		return meaning, len(meaning) > 2
	}
	for _, stateOf := range []func(glyph string) int{
		func(glyph string) int {
			return slices.IndexFunc(f.Glyphs, func(own string) bool { return strings.TrimSpace(own) == glyph })
		},
		func(glyph string) int {
			if glyph == "" {
				return -1
			}
			return strings.Index("0123456789"[:min(f.States, 10)], glyph[:1])
		},
	} {
		known := slices.Clone(meaning)
		fixed = true
		for i, glyph := range t.glyphs {
			if state := stateOf(strings.TrimSpace(glyph)); i != dead {
				known[i], fixed = engine.State(state), fixed && state > 0
			}
		}
		if fixed {
			return known, true
		}
	}
	return meaning, false
}

// swapStates returns a meaning with two states swapped.
func swapStates(meaning []engine.State, a, b engine.State) []engine.State {
	meaning = slices.Clone(meaning)
	for i, state := range meaning {
		switch state {
		case a:
			meaning[i] = b
		case b:
			meaning[i] = a
		}
	}
	return meaning
}
