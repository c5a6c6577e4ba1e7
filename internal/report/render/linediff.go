package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	// maxCompared bounds go-diff's work, which is quadratic at worst.
	maxCompared  = 2000
	maxDiffLines = 40
	contextLines = 2
	maxLineWidth = 100
)

type diffLine struct {
	sign   byte
	number int
	text   string
}

// LineDiff shows how got differs from want, line by line: "-" before a line
// that only want has, "+" before one that only got has. In those lines every
// character is visible. It returns "" for equal texts.
func LineDiff(want, got string) string {
	if want == got {
		return ""
	}
	lines, partial := diffLines(want, got)
	from := firstChangedCharacter(want, got)
	var out strings.Builder
	shown, skipped, spaces := 0, false, false
	for i, line := range lines {
		if !nearChange(lines, i) {
			skipped = shown > 0
			continue
		}
		shown++
		if shown > maxDiffLines {
			partial = true
			break
		}
		if skipped {
			out.WriteString("  (equal lines left out)\n")
			skipped = false
		}
		text := visible(line, from)
		spaces = spaces || line.sign != ' ' && strings.ContainsAny(line.text, " \t")
		fmt.Fprintf(&out, "%c %4d  %s\n", line.sign, line.number, text)
	}
	if partial {
		out.WriteString("  (later lines left out)\n")
	}
	if spaces {
		out.WriteString("  (· is a space, → a tab)\n")
	}
	return out.String()
}

// diffLines compares at most maxCompared lines from just before the first
// difference, and says whether there were more.
func diffLines(want, got string) (lines []diffLine, partial bool) {
	a, b := strings.SplitAfter(want, "\n"), strings.SplitAfter(got, "\n")
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	start = max(start-contextLines, 0)
	join := func(all []string) string { return strings.Join(all[start:min(len(all), start+maxCompared)], "") }

	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // With a timeout, the answer would depend on the machine.
	left, right, table := differ.DiffLinesToRunes(join(a), join(b))
	inWant, inGot := start, start
	for _, piece := range differ.DiffCharsToLines(differ.DiffMainRunes(left, right, false), table) {
		for text := range strings.Lines(piece.Text) {
			switch piece.Type {
			case diffmatchpatch.DiffDelete:
				inWant++
				lines = append(lines, diffLine{'-', inWant, text})
			case diffmatchpatch.DiffInsert:
				inGot++
				lines = append(lines, diffLine{'+', inGot, text})
			case diffmatchpatch.DiffEqual:
				inWant, inGot = inWant+1, inGot+1
				lines = append(lines, diffLine{' ', inWant, text})
			}
		}
	}
	return lines, max(len(a), len(b)) > start+maxCompared
}

func nearChange(lines []diffLine, i int) bool {
	for _, line := range lines[max(i-contextLines, 0):min(i+contextLines+1, len(lines))] {
		if line.sign != ' ' {
			return true
		}
	}
	return false
}

// firstChangedCharacter is the place of the first difference within its line.
func firstChangedCharacter(want, got string) int {
	i := 0
	for i < min(len(want), len(got)) && want[i] == got[i] {
		i++
	}
	return utf8.RuneCountInString(want[strings.LastIndexByte(want[:i], '\n')+1 : i])
}

// visible escapes a line, and cuts a long one to the part around a character.
func visible(line diffLine, focus int) string {
	text, ended := strings.CutSuffix(line.text, "\n")
	first := 0
	if focus >= maxLineWidth {
		first = focus - maxLineWidth/2
	}
	var out strings.Builder
	if first > 0 {
		fmt.Fprintf(&out, "(from character %d) ", first+1)
	}
	for i := 0; text != ""; i++ {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case i < first:
		case i == first+maxLineWidth:
			return out.String() + " (the line goes on)"
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case r == ' ' && line.sign != ' ':
			out.WriteRune('·')
		case r == '\t':
			out.WriteRune('→')
		case needsEscape(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	switch {
	case line.sign == ' ':
	case line.text == "\n":
		out.WriteString("(empty line)")
	case !ended:
		out.WriteString(" (no line end)")
	}
	return strings.TrimRight(out.String(), " ")
}

// needsEscape reports whether a character cannot be seen by itself, or would pass for the sign of a space or a tab.
func needsEscape(r rune) bool {
	invisible := !unicode.IsPrint(r) || unicode.Is(unicode.Mn, r)
	return invisible || r == '·' || r == '→'
}
