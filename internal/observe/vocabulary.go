package observe

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lifecheck/lifecheck/internal/stat"
)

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
		{stat.Row, specific}:       "row rows rw rwo roww",
		{stat.Column, specific}:    "column columns col cols clmn clm collum coloum colunm colmun coulmn cloumn collumns",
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
		{stat.Population, living}:  "population pop alive living live lives organisms organism orgs org bacteria bacterias bacterium survivors surviving survived creatures occupied populated active",
		{stat.Population, general}: "total tot totl totle totall overall altogether entire whole sum everything everywhere",
		{stat.Population, vague}:   "cells cell count stars asterisks all remaining left beings critters microbes germs",
		{stat.Population, faint}:   "board grid world field matrix dish colony universe map",
		{"", other}:                strings.Join(lifeless, " ") + " time runtime ms milliseconds seconds secs sec elapsed size enter difference increase decrease lost gained visited",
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

// senseAt returns what words[i] means among its neighbours.
func senseAt(words []word, i int) sense {
	w, rest := words[i], words[i+1:]
	var before word
	if i > 0 {
		before = words[i-1]
	}
	meaning := vocabulary[w.text]
	numbered := len(rest) > 0 && rest[0].number
	switch {
	// An initial is a label only in the full form, "r10: 8".
	case initials[w.text] != "" && numbered && len(rest) > 1 && rest[1].number && !strings.ContainsAny(rest[0].before, ":=") && strings.ContainsAny(rest[1].before, ":=>"):
		return vocabulary[initials[w.text]]
	// "Line" means too much else to be a label without its number.
	case w.text == "line" && (before.ordinal > 0 || numbered && rest[0].before == ""):
		if before.text == "vertical" {
			return vocabulary["column"]
		}
		return vocabulary["row"]
	case w.text == "size" && (before.text == "population" || before.text == "colony"):
		return vocabulary["population"]
	case w.text == "change" && (before.text == "population" || len(rest) > 0 && rest[0].text == "in"):
		return vocabulary["difference"]
	// Students have names of their own for what lives.
	case (w.text == "number" || w.text == "amount") && len(rest) > 0 && rest[0].text == "of":
		return sense{stat.Population, faint}
	// "In all rows and columns".
	case meaning.kind.Indexed() && strings.HasSuffix(w.text, "s") && slices.ContainsFunc(words[max(i-3, 0):i], func(w word) bool { return w.text == "all" }):
		return vocabulary["everywhere"]
	}
	return meaning
}

// numbering are the words that may stand between "row" and its number.
var numbering = strings.Fields("number no num numb nr nbr nb n index idx")

// oftenMisspelt are long enough for a word that is near one to be meant as it.
var oftenMisspelt = strings.Fields("column organisms population generation bacteria neighbours creatures percentage")

// respell returns the word of the vocabulary that a misspelt one stands for, or else
// the word itself.
func respell(text string) string {
	for _, right := range oftenMisspelt {
		slips := 1 + rank(len(right) >= 8)
		if text[0] == right[0] && max(len(text)-len(right), len(right)-len(text)) <= slips &&
			vocabulary[text] == (sense{}) && levenshtein.ComputeDistance(text, right) <= slips {
			return right
		}
	}
	return text
}
