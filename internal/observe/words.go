package observe

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/stat"
)

// word is a word or a number of a line.
type word struct {
	// text is in lower case.
	text   string
	number bool
	// ordinal is the place that "10th" or "tenth" names, or 0.
	ordinal int
	// before is the punctuation between it and the word before, without spaces.
	before string
	// percent says that a percent sign follows.
	percent bool
}

func splitWords(line string) []word {
	var words []word
	var before []byte
	for i := 0; i < len(line); {
		r, n := utf8.DecodeRuneInString(line[i:])
		end := i + n
		w := word{}
		switch {
		case isDigit(r), r == '-' && end < len(line) && isDigit(rune(line[end])) && (i == 0 || strings.ContainsRune(" ([,=:", rune(line[i-1]))):
			end, w.number = numberEnd(line, end), true
		case unicode.IsLetter(r):
			// A capital starts a word of its own in aliveInRow.
			for end < len(line) {
				next, n := utf8.DecodeRuneInString(line[end:])
				if !unicode.IsLetter(next) && !unicode.IsMark(next) || unicode.IsLower(r) && unicode.IsUpper(next) {
					break
				}
				r, end = next, end+n
			}
		default:
			if r == '%' && len(words) > 0 && len(before) == 0 && words[len(words)-1].number {
				words[len(words)-1].percent = true
			} else if r != ' ' {
				before = append(before, line[i:end]...)
			}
			i = end
			continue
		}
		w.text, w.before = strings.ToLower(line[i:end]), string(before)
		i, before = end, before[:0]
		if last := len(words) - 1; last >= 0 && words[last].number && w.before == "" && slices.Contains([]string{"st", "nd", "rd", "th"}, w.text) {
			words[last].ordinal, _ = strconv.Atoi(words[last].text)
			words[last].number = false
			continue
		}
		w.ordinal = slices.Index(ordinals, w.text) + 1
		words = append(words, w)
	}
	return words
}

// numberEnd returns where the number ends whose first character ends at i. It takes
// in decimals, and commas that group thousands.
func numberEnd(line string, i int) int {
	digits := func(from int) int {
		for from < len(line) && isDigit(rune(line[from])) {
			from++
		}
		return from
	}
	for i = digits(i); i < len(line) && line[i] == ',' && digits(i+1) == i+4; {
		i += 4
	}
	if i < len(line) && line[i] == '.' && digits(i+1) > i+1 {
		i = digits(i + 1)
	}
	return i
}

var (
	ordinals  = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth")
	cardinals = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
)

// index returns the number of the row or generation that a word can name.
func (w word) index() (int, bool) {
	if n, err := strconv.Atoi(w.text); err == nil && w.number && !w.percent {
		return n, true
	}
	n := slices.Index(cardinals, w.text)
	return n, n >= 0
}

// force says how surely a word names a statistic. In a label, the surest word wins.
type force uint8

const (
	// faint words, such as "board", say where and not what. They yield even to vague ones.
	faint force = iota + 1
	// vague words, such as "cells", count only where nothing surer names the statistic.
	vague
	// loose words, such as "generations", are as often part of another label.
	loose
	general
	living
	// other words make a label one of something else, such as "dead".
	other
	specific
	// own is the force of the scenario's label.
	own
)

type sense struct {
	kind  stat.Kind
	force force
}

var vocabulary = func() map[string]sense {
	senses := map[string]sense{}
	for meaning, words := range map[sense]string{
		{stat.Row, specific}:       "row rows",
		{stat.Column, specific}:    "column columns col cols colum collum collumn coloum coloumn colomn colunm colmun coulmn coulumn columb",
		{stat.Layer, specific}:     "layer layers plane",
		{stat.Percent, specific}:   "percent percentage pct density",
		{stat.Births, specific}:    "births birth born newborn newborns",
		{stat.Deaths, specific}:    "deaths death died killed",
		{stat.Groups, specific}:    "groups group clusters cluster components islands regions blobs communities",
		{stat.Width, specific}:     "width wide",
		{stat.Height, specific}:    "height tall high",
		{stat.Period, specific}:    "period cycle",
		{stat.Shift, specific}:     "shift displacement moves moved offset",
		{stat.Settles, specific}:   "settles settled stabilises stabilizes stabilised stabilized",
		{stat.Generation, loose}:   "generation generations gen gens step steps iteration iterations tick ticks turn turns round rounds scan scans day days",
		{stat.Population, living}:  "population pop alive living live lives organisms organism bacteria bacterias bacterium survivors surviving survived creatures occupied populated active",
		{stat.Population, general}: "total overall altogether entire whole sum everything everywhere",
		{stat.Population, vague}:   "cells cell count stars all remaining left",
		{stat.Population, faint}:   "board grid world field matrix",
		{"", other}:                strings.Join(lifeless, " ") + " time ms milliseconds seconds secs elapsed size enter",
	} {
		for w := range strings.FieldsSeq(words) {
			senses[w] = meaning
		}
	}
	return senses
}()

// lifeless are the words for what else there is to count in a row.
var lifeless = strings.Fields("dead empty unoccupied neighbours neighbors neighbour neighbor")

var initials = map[string]string{"r": "row", "c": "column"}

// elsewhen are the words that make any label one of another moment, or of no one board.
var elsewhen = strings.Fields("initial initially start starting started original originally loaded loading read reading previous max maximum min minimum average avg mean peak")
