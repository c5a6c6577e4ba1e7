package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/engine"
)

// neverAlive are the glyphs that never stand for a live cell.
const neverAlive = " .-_·"

// life says how much a token looks like a live cell.
type life int8

const (
	surelyDead life = iota - 2
	likelyDead
	unknown
	likelyAlive
)

func (t *tokens) life(i int) life {
	word := strings.ToLower(strings.Trim(t.cores[i], blanks+"'\""))
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case strings.Trim(word, neverAlive) == "", strings.Trim(word, "0.") == "" && t.hasOtherDigit(i):
		return surelyDead
	case first >= colouredFaint && slices.ContainsFunc(t.cores, func(core string) bool { return strings.ContainsFunc(core, isBold) }):
		return surelyDead
	// A word's last letters may have gone into the joint, as those of true and false do.
	case slices.ContainsFunc([]string{"fals", "dead", "empty", "null", "none"}, func(w string) bool { return strings.HasPrefix(word, w) }):
		return surelyDead
	case len(word) == 1 && strings.ContainsAny(word, "0~df"), strings.ContainsRune("□▢☐▫○◯◦░💀", first):
		return likelyDead
	case strings.ContainsRune("*#@█■●", first):
		return likelyAlive
	}
	return unknown
}

// isBold reports whether a rune of a coloured view is more than a faint mark.
func isBold(r rune) bool { return r < colouredFaint && !strings.ContainsRune(neverAlive, r) }

func (t *tokens) hasOtherDigit(except int) bool {
	for i, core := range t.cores {
		if i != except && strings.ContainsAny(core, "123456789") {
			return true
		}
	}
	return false
}

// allows reports whether the tokens can have a meaning.
func (t *tokens) allows(meaning []engine.State) bool {
	for i, state := range meaning {
		if state != engine.Dead && t.life(i) == surelyDead {
			return false
		}
	}
	return true
}

// strain is how much a meaning goes against the look of the tokens.
func (t *tokens) strain(meaning []engine.State) int {
	strain := 0
	for i, state := range meaning {
		if look := t.life(i); look == likelyDead && state != engine.Dead || look == likelyAlive && state == engine.Dead {
			strain++
		}
	}
	return strain
}

// firstMeaning returns the likeliest meaning of the tokens, and whether it is the
// only one: digits mean their value, and the assignment's glyphs what it says.
func (t *tokens) firstMeaning(f Form) (meaning []engine.State, fixed bool) {
	dead := 0
	for i := range t.texts {
		if t.life(i) < t.life(dead) {
			dead = i
		}
	}
	meaning = make([]engine.State, len(t.texts))
	next := engine.Alive
	for i := range meaning {
		if i != dead {
			meaning[i], next = next, next+engine.State(rank(int(next)+1 < f.States))
		}
	}
	if f.States <= 2 {
		return meaning, len(meaning) > 2
	}
	for _, stateOf := range []func(core string) int{
		func(core string) int {
			return slices.IndexFunc(f.Glyphs, func(glyph string) bool { return strings.TrimSpace(glyph) == core })
		},
		func(core string) int {
			if core == "" {
				return -1
			}
			return strings.Index("0123456789"[:min(f.States, 10)], core[:1])
		},
	} {
		known := slices.Clone(meaning)
		fixed = true
		for i, core := range t.cores {
			if state := stateOf(strings.TrimSpace(core)); i != dead {
				known[i], fixed = engine.State(state), fixed && state > 0
			}
		}
		if fixed {
			return known, true
		}
	}
	return meaning, false
}

// exchange returns a meaning with two states swapped.
func exchange(meaning []engine.State, a, b engine.State) []engine.State {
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
