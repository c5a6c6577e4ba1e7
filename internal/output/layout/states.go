package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/output/screen"
)

// What the look of a glyph says of its state. All are in lower case.
const (
	neverAlive   = screen.FaintGlyphs
	deadLetters  = "0~df"
	deadSymbols  = "□▢☐▫○◯◦░💀"
	aliveSymbols = "*#@█■●"
)

// deadWords lacks the "e" of "false", which goes into the separator because "true" has it too.
var deadWords = []string{"fals", "dead", "empty", "null", "none"}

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
	startsWord := func(start string) bool { return strings.HasPrefix(word, start) }
	switch {
	case strings.Trim(word, neverAlive) == "", slices.ContainsFunc(deadWords, startsWord):
		return surelyDead
	// A zero is dead in "0.0 1.0", but may be alive in "..0.".
	case strings.Trim(word, "0.") == "" && t.hasOtherDigit(i):
		return surelyDead
	// A grey dot is dead beside a green "#", but may be alive beside a dot of another colour.
	case screen.IsColouredFaint(first) && strings.ContainsFunc(strings.Join(t.glyphs, ""), isVivid):
		return surelyDead
	case len(word) == 1 && strings.ContainsAny(word, deadLetters), strings.ContainsRune(deadSymbols, first):
		return likelyDead
	case strings.ContainsRune(aliveSymbols, first):
		return likelyAlive
	}
	return unknown
}

// isVivid reports whether a rune of a coloured view is more than a faint glyph.
func isVivid(r rune) bool { return !screen.IsColouredFaint(r) && !strings.ContainsRune(neverAlive, r) }

func (t *tokens) hasOtherDigit(except int) bool {
	for i, glyph := range t.glyphs {
		if i != except && strings.ContainsAny(glyph, "123456789") {
			return true
		}
	}
	return false
}

// allows reports whether the tokens can have a meaning, which is the state of each.
func (t *tokens) allows(meaning []engine.State) bool {
	for i, state := range meaning {
		if state != engine.Dead && t.look(i) == surelyDead {
			return false
		}
	}
	return true
}

// glyphMismatches counts the tokens that look like the opposite of what a meaning takes them for.
func (t *tokens) glyphMismatches(meaning []engine.State) int {
	mismatches := 0
	for i, state := range meaning {
		opposite := likelyDead
		if state == engine.Dead {
			opposite = likelyAlive
		}
		mismatches += oneIf(t.look(i) == opposite)
	}
	return mismatches
}

// firstMeaning returns the likeliest meaning of the tokens, and whether it is the
// only one: digits mean their value, and the assignment's glyphs what it says.
func (t *tokens) firstMeaning(f Form) (meaning []engine.State, certain bool) {
	dead := 0
	for i := range t.texts {
		if t.look(i) < t.look(dead) {
			dead = i
		}
	}
	// The other tokens take the live states in turn, and any that are left over share the last.
	meaning = make([]engine.State, len(t.texts))
	next := engine.Alive
	for i := range meaning {
		if i != dead {
			meaning[i] = next
			next += engine.State(oneIf(int(next)+1 < f.States))
		}
	}
	if f.States <= 2 {
		return meaning, len(meaning) > 2
	}
	for by, stateOf := range []func(glyph string) int{f.stateOfGlyph, f.stateOfDigit} {
		stated := slices.Clone(meaning)
		certain = true
		for i, glyph := range t.glyphs {
			if state := stateOf(strings.TrimSpace(glyph)); i != dead {
				stated[i], certain = engine.State(state), certain && state > 0
			}
		}
		if certain {
			// A program may number named states as it likes, so there digits are only a first guess.
			isByDigit := by > 0
			return stated, !isByDigit || !f.NamedStates
		}
	}
	return meaning, false
}

// stateOfGlyph returns the state for which the assignment has the glyph, or -1.
func (f Form) stateOfGlyph(glyph string) int {
	return slices.IndexFunc(f.Glyphs, func(own string) bool { return strings.TrimSpace(own) == glyph })
}

// stateOfDigit returns the state whose number the glyph starts with, or -1.
func (f Form) stateOfDigit(glyph string) int {
	const digits = "0123456789"
	if glyph == "" {
		return -1
	}
	return strings.IndexByte(digits[:min(f.States, len(digits))], glyph[0])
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
