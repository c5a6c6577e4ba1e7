// Package inert respells users' text so that neither a terminal nor a CI runner will obey it.
// Escaping for HTML, XML and spreadsheets is left to the packages that write those.
package inert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var (
	// A CI runner obeys a line that starts with "::", and "##[" anywhere. GitLab
	// and Jenkins attach any file that a test's output names.
	commandStart  = lazy.Regexp(`(?m)^([\t\v\f\pZ\x{85}]*):(:)`)
	commandInside = strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`, "[[ATTACHMENT|", `[\x5bATTACHMENT|`)
	lineBreaks    = strings.NewReplacer("\n", `\n`, "\t", `\t`)
	jsonEscapes   = sync.OnceValue(newJSONEscapes)
)

// newJSONEscapes respells, with no change of meaning, what encoding/json leaves
// for a terminal or a CI runner to obey.
func newJSONEscapes() *strings.Replacer {
	pairs := []string{"##[", `##\u005b`, "##vso[", `##vso\u005b`}
	// encoding/json escapes the controls below DEL itself.
	const del, lastBidiControl = 0x7f, 0x2069
	for r := rune(del); r <= lastBidiControl; r++ {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			pairs = append(pairs, string(r), fmt.Sprintf(`\u%04x`, r))
		}
	}
	return strings.NewReplacer(pairs...)
}

// Text returns text that neither a terminal nor a CI runner will obey.
func Text(text string) string {
	text = commandInside.Replace(message.Printable(text))
	if strings.Contains(text, "::") {
		text = commandStart().ReplaceAllString(text, `$1\x3a$2`)
	}
	return text
}

// Line is Text, for text that must not break its line or its column.
func Line(text string) string { return Text(lineBreaks.Replace(text)) }

// JSON returns indented JSON that is safe in a terminal and in a CI log.
func JSON[T any](v *T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	return []byte(jsonEscapes().Replace(out.String())), nil
}
