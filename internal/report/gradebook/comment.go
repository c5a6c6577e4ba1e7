package gradebook

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// A comment ends in a checksum of its words. By that a later run tells its own
// comment, which it may replace, from one that a person wrote or added to.

// maxComment is in characters: a few sentences.
const maxComment = 400

var (
	// Platforms show a comment as HTML or as text, so it has no sign that the two read differently.
	markup = strings.NewReplacer("<", "＜", ">", "＞", "&", "＆")
	// wrapping is what a platform's editor puts around a comment.
	wrapping   = lazy.Regexp(`</?(p|div|span|br)\b[^>]*>|&\w+;|&#\d+;`)
	ownComment = lazy.Regexp(`(?s)^\s*(lifecheck: .*) \[([0-9a-f]{6})\]\s*$`)
	// Saving in another encoding changes all but these.
	notPlain = lazy.Regexp(`[^A-Za-z0-9]`)
)

func commentCell(comment string) string {
	comment = strings.Join(strings.Fields(cmp.Or(comment, "No mistake was found.")), " ")
	if runes := []rune(comment); len(runes) > maxComment {
		comment = string(runes[:maxComment]) + "..."
	}
	text := spreadsheet.TextCell("lifecheck: " + markup.Replace(comment))
	return text + " [" + checksum(text) + "]"
}

func isOurs(cell string) bool {
	m := ownComment().FindStringSubmatch(wrapping().ReplaceAllString(cell, ""))
	return m != nil && checksum(m[1]) == m[2]
}

func checksum(text string) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(notPlain().ReplaceAllString(text, ""))))[:6]
}
