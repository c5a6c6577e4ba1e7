package observe

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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
	// apart says that more than one space comes before it, as in the head of a table.
	apart bool
	// dashed says that a minus sign may be the end of a label, as in "total:-88".
	dashed bool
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
			w.dashed = r == '-' && (len(before) == 0 || line[i-1] == ':')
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
		w.text, w.before, w.apart = respell(strings.ToLower(line[i:end])), string(before), strings.HasSuffix(line[:i], "  ")
		i, before = end, before[:0]
		if last := len(words) - 1; last >= 0 && words[last].number && w.before == "" && slices.Contains([]string{"st", "nd", "rd", "th"}, w.text) {
			words[last].ordinal, _ = strconv.Atoi(words[last].text)
			words[last].number = false
			continue
		}
		// "In 10 row" is "in the 10th row".
		if last := len(words) - 1; last > 0 && words[last].number && w.before == "" && words[last].before == "" && vocabulary[w.text].kind.Indexed() &&
			!strings.HasSuffix(w.text, "s") && slices.Contains([]string{"in", "on", "at", "the"}, words[last-1].text) {
			words[last].ordinal, _ = strconv.Atoi(words[last].text)
			words[last].number = false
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

func (w word) slashed() bool { return w.number && w.before == "/" }

// index returns the number of the row or generation that a word can name.
func (w word) index() (int, bool) {
	if n, err := strconv.Atoi(w.text); err == nil && w.number && !w.percent {
		return n, true
	}
	n := slices.Index(cardinals, w.text)
	return n, n >= 0
}
