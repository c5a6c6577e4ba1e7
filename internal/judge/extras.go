package judge

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/fileset"
)

// missingDeliverables returns the globs that no file matches, in any letter case and
// in any folder.
func missingDeliverables(w Work) []string {
	return slices.DeleteFunc(slices.Clone(w.Grading.Deliverables), func(glob string) bool {
		glob = "**/" + strings.TrimPrefix(strings.ToLower(norm.NFC.String(glob)), "./")
		return slices.ContainsFunc(w.HandedIn, func(f fileset.File) bool {
			matched, err := doublestar.Match(glob, strings.ToLower(norm.NFC.String(f.Path)))
			return err == nil && matched
		})
	})
}

// checkExtras returns the share of the extras that are there, and a sentence for
// each of the others.
func (h *hearing) checkExtras(w Work, missingFiles []string) (float64, []string) {
	g := w.Grading
	signed := g.Signed && w.Student != ""
	asked := len(g.Mentions) + len(g.Deliverables)
	var text string
	if signed || len(g.Mentions) > 0 {
		text = h.output.text.String()
	}
	var lacks []string
	for _, mention := range g.Mentions {
		if !mention.MatchString(text) {
			lacks = append(lacks, fmt.Sprintf("The output lacks a text that the assignment asks for, which matches `%s`.", mention))
		}
	}
	if signed {
		if asked++; !isSigned(text, w.Student) {
			lacks = append(lacks, "The output does not hold your name. Print it as the course platform has it.")
		}
	}
	for _, glob := range missingFiles {
		lacks = append(lacks, fmt.Sprintf("No file that matches %s was handed in.", glob))
	}
	if asked == 0 {
		return 1, nil
	}
	return float64(asked-len(lacks)) / float64(asked), lacks
}

// isSigned reports whether a word of the text is part of the name. Canvas runs a
// name's words together, as in "doejane", so there the word may be either end of it,
// or, if it is too long to be chance, any part.
func isSigned(text, name string) bool {
	const shortestEnd, shortestPart = 2, 4
	names := wordsOf(name)
	for _, word := range wordsOf(text) {
		letters := len([]rune(word))
		for _, part := range names {
			atEnd := strings.HasPrefix(part, word) || strings.HasSuffix(part, word)
			switch {
			case word == part && letters > 1, letters > 1 && len(names) > 1 && word == strings.Join(names, ""):
				return true
			// Scripts without spaces run the name into the words around it.
			case strings.ContainsFunc(part, isUnspaced) && strings.Contains(word, part):
				return true
			case len(names) > 1, slices.Contains(commonWords, word):
			case atEnd && letters >= shortestEnd, letters >= shortestPart && strings.Contains(part, word):
				return true
			}
		}
	}
	return false
}

// commonWords stand in output that nobody has signed, and at the ends of names.
var commonWords = strings.Fields("an and are as at be by col for gen in is it no of on or row the to st nd rd th")

func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// wordsOf returns the words in lower case and without accents.
func wordsOf(text string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	return strings.FieldsFunc(norm.NFC.String(plain), func(r rune) bool { return !unicode.IsLetter(r) })
}
