package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A row may share its line with words, since a program's input is not echoed to its output.

// isPrompt reports whether text in front of a row can be a prompt: "File name: ".
func (rr rowReader) isPrompt(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool {
		isOtherScript := r > utf8.RuneSelf && !isBoxOrBlock(r)
		isWording := isLetter(r) || isOtherScript || strings.ContainsRune(":?>", r)
		return isWording && rr.foreign(r)
	})
}

// longestRow is the most bytes that a row can take, with its margins.
func (rr rowReader) longestRow(columns int) int {
	return (rr.width()*columns + 2*maxLead) * utf8.UTFMax
}

// readPrompted reads a row with a prompt in front of it: "How many steps? ..*..". The end
// of the line says where the row begins; for a trimmed one, its label does.
func (rr rowReader) readPrompted(line string, columns int, scratch []byte) (row, bool) {
	if len(line) < columns && !rr.trimmed || !rr.isPrompt(line) {
		return row{}, false
	}
	earliest := max(1, len(line)-rr.longestRow(columns))
	for cut := len(line) - 1; cut >= earliest; cut-- {
		tooShort := !rr.trimmed && len(line)-cut < columns-1
		splitsLabel := rr.counted && isDigit(rune(line[cut-1])) && isDigit(rune(line[cut]))
		if tooShort || splitsLabel {
			continue
		}
		if r, ok := rr.read(line[cut:], columns, scratch); ok && rr.isPrompt(line[:cut]) {
			r.prompted = true
			return r, true
		}
	}
	return row{}, false
}

// readRemarked reads a row that words follow, as they do when the program prints no
// line break after its board, or has a panel of text beside it: "..*..Done".
func (rr rowReader) readRemarked(line string, columns int, scratch []byte) (row, bool) {
	last := min(len(line), rr.longestRow(columns))
	if !rr.isPrompt(line) {
		return row{}, false
	}
	for end := columns; end < last; end++ {
		if r, ok := rr.read(line[:end], columns, scratch); ok {
			// A remark that opens with a cell's glyph is a column too many.
			r.remark = strings.TrimLeft(line[end:], blanks)
			first, _ := utf8.DecodeRuneInString(r.remark)
			return r, rr.foreign(first) && strings.ContainsFunc(r.remark, unicode.IsLetter)
		}
	}
	return row{}, false
}

// readAfterPrompt is readPrompted for a bare row, of which nothing shows where it
// begins: the caller says how many blanks the prompt ends with. In "File:    * *" it may be one.
func (rr rowReader) readAfterPrompt(line string, columns, promptBlanks int) (row, bool) {
	end := strings.LastIndexFunc(line, rr.foreign)
	if end < 0 || !rr.isPrompt(line) {
		return row{}, false
	}
	last, n := utf8.DecodeRuneInString(line[end:])
	rest := line[end+n:]
	if isBlank(rest) {
		// A title ends the line itself, and a prompt leaves the cursor waiting.
		if rest == "" && last != '?' && last != '>' {
			return row{}, false
		}
		return rr.read("", columns, nil)
	}
	rest, ok := strings.CutPrefix(rest, strings.Repeat(" ", promptBlanks))
	if !ok {
		return row{}, false
	}
	return rr.read(rest, columns, nil)
}
