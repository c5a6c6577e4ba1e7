package spreadsheet

import (
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// A spreadsheet computes a cell that starts with one of these signs. Where the
// list separator is a semicolon, one starts a cell too.
var formula = lazy.Regexp(`(^|;)([\pZ"]*[-+=@－＋＝＠])`)

// TextCell keeps a line of users' text as text in a spreadsheet.
func TextCell(line string) string {
	const maxCell = 1000
	if runes := []rune(line); len(runes) > maxCell {
		line = string(runes[:maxCell])
	}
	return AsText(line)
}

// AsText is TextCell for text that must be kept whole.
func AsText(text string) string { return formula().ReplaceAllString(text, "$1'$2") }

var keptAsText = lazy.Regexp(`(^|;)'([\pZ"]*[-+=@－＋＝＠])`)

// FromText undoes AsText.
func FromText(cell string) string { return keptAsText().ReplaceAllString(cell, "$1$2") }

// decimal is a number, whose thousands are grouped only if it has decimals too: "1,000.50".
var decimal = lazy.Regexp(`^(-?\d+|\d{1,3}(?:,\d{3})+\.|\d{1,3}(?:\.\d{3})+,)[.,]?(\d*)$`)

// Number reads a number with either decimal mark.
func Number(cell string) (x float64, ok bool) {
	m := decimal().FindStringSubmatch(cell)
	if m == nil {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.NewReplacer(",", "", ".", "").Replace(m[1])+"."+m[2], 64)
	return x, err == nil
}
