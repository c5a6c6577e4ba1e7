package numbers

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// token is a word in lower case, or a number, with what stands before it.
type token struct {
	gap, text string
	numeric   bool
}

// tokenPattern takes in a list ("8,5,188") before thousands ("1,234") and a decimal comma
// ("22,5 %"). A capital starts a word of its own in "aliveInRow".
var tokenPattern = lazy.Regexp(
	`(\d+,\d\d?(?:,\d+)+)|\d{1,3}(?:,\d{3})+\b|\d+,\d+ ?%|\d+(?:\.\d+)?(?: ?%)?|\p{Lu}?[\p{Ll}\pM]+|[\pL\pM]+`)

// tokens cuts a line into its words and numbers.
func tokens(text string) []token {
	text = strings.Map(westernDigit, text)
	var all []token
	end := 0
	for _, m := range tokenPattern().FindAllStringSubmatchIndex(text, -1) {
		gap, parts := text[end:m[0]], []string{text[m[0]:m[1]]}
		if m[2] >= 0 {
			parts = strings.Split(parts[0], ",")
		}
		for _, part := range parts {
			all = append(all, token{gap, strings.ToLower(part), unicode.IsDigit(rune(part[0]))})
			gap = ","
		}
		end = m[1]
	}
	return all
}

// westernDigit relies on Unicode keeping each script's digits in order, from 0.
func westernDigit(r rune) rune {
	if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// patternWords are the words that are values, of the statistics that describe a whole run.
var patternWords = map[string]stat.Value{
	"extinct": "extinct", "extinction": "extinct", "still": "still life", "oscillator": "oscillator",
	"oscillates": "oscillator", "oscillating": "oscillator", "spaceship": "spaceship", "none": stat.None,
}

// valueAt returns the value that a token spells, or "".
func valueAt(all []token, i int, stats []scenario.Stat) stat.Value {
	t := all[i]
	if t.numeric {
		return canonical(t)
	}
	if t.text == "no" && !slices.ContainsFunc(all, func(t token) bool { return t.numeric }) {
		// "No living cells".
		if i+1 < len(all) && words[all[i+1].text] == stat.Population {
			return "0"
		}
	}
	ofRun := slices.ContainsFunc(stats, func(s scenario.Stat) bool { return s.Of.Kind.OfRun() })
	denied := slices.ContainsFunc(all[max(i-2, 0):i], func(t token) bool { return t.text == "not" })
	// "Still alive: 8" names no still life.
	stillAlive := t.text == "still" && (i+1 == len(all) || all[i+1].text != "life")
	if !ofRun || denied || stillAlive {
		return ""
	}
	return patternWords[t.text]
}

// canonical gives a number as JSON would, with the decimals that were printed.
func canonical(t token) stat.Value {
	comma := ""
	if strings.HasSuffix(t.text, "%") {
		comma = "."
	}
	text := strings.TrimLeft(strings.ReplaceAll(strings.TrimRight(t.text, " %"), ",", comma), "0")
	if text == "" || text[0] == '.' {
		text = "0" + text
	}
	if strings.HasSuffix(t.gap, " -") {
		text = "-" + text
	}
	return stat.Value(text)
}
