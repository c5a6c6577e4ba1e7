package judge

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// signature is how much of a student's name an output holds.
type signature struct {
	whole bool
	// part is the longest piece of the name that is there and is unlikely to be chance.
	part string
}

// findSignature looks for the name in any order, spacing, letter case and accents.
//
// Canvas gives "doejane" for an output that has "Jane Q. Doe" or "JaneDoe", so it is not known
// where a name's words end, nor which is first. The name is therefore taken as a ring of
// letters, and it is there if words of the output go all the way round.
func findSignature(text, name string) signature {
	names := wordsOf(name)
	letters := strings.Join(names, "")
	pieces := piecesOf(letters, wordsOf(text))
	for start := range letters {
		if isSpeltBy(letters[start:]+letters[:start], pieces) {
			return signature{whole: true}
		}
	}
	var found signature
	for _, piece := range slices.Sorted(maps.Keys(pieces)) {
		if len(piece) > len(found.part) && isDistinctive(piece, names) {
			found.part = piece
		}
	}
	return found
}

// piecesOf returns each word, or run of words such as "O'Neil", that lies on the ring of the
// name's letters. A letter alone is no piece: it may be a live cell.
func piecesOf(letters string, words []string) map[string]bool {
	pieces, ring := map[string]bool{}, letters+letters
	for first := range words {
		piece := ""
		for _, word := range words[first:] {
			piece += word
			if len(piece) > len(letters) || !strings.Contains(ring, piece) {
				break
			}
			if utf8.RuneCountInString(piece) > 1 || piece == letters {
				pieces[piece] = true
			}
		}
	}
	return pieces
}

// isSpeltBy reports whether the letters can be cut up into the pieces.
func isSpeltBy(letters string, pieces map[string]bool) bool {
	cuts := []int{0}
	for end := 1; end <= len(letters); end++ {
		if slices.ContainsFunc(cuts, func(cut int) bool { return pieces[letters[cut:end]] }) {
			cuts = append(cuts, end)
		}
	}
	return cuts[len(cuts)-1] == len(letters)
}

// isDistinctive tells "Li" in "liwei" from "on" in "martinson". It only chooses between a hold
// and a missing signature, and never gives a mark.
func isDistinctive(piece string, names []string) bool {
	// Everyday words of two letters end many a name, and those of three ("the") lie within many.
	const shortestEnd, shortestMiddle = 3, 4
	letters, length := strings.Join(names, ""), utf8.RuneCountInString(piece)
	if strings.HasPrefix(letters, piece) || strings.HasSuffix(letters, piece) {
		aThirdOfIt := 3*len(piece) >= len(letters)
		if aThirdOfIt || length >= shortestEnd {
			return true
		}
	}
	return slices.Contains(names, piece) || length >= shortestMiddle
}

// strokes takes off the accents that Unicode does not hold apart from their letters.
var strokes = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ħ", "h", "ı", "i")

// wordsOf returns the words in lower case and without accents. In a script that is
// written without spaces, each letter is a word.
func wordsOf(text string) []string {
	var plain strings.Builder
	for _, r := range norm.NFKD.String(cases.Fold().String(text)) {
		if !unicode.Is(unicode.M, r) {
			plain.WriteRune(r)
		}
	}
	var spaced strings.Builder
	for _, r := range norm.NFC.String(strokes.Replace(plain.String())) {
		switch {
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}
