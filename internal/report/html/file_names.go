package html

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// maxNamePart is the limit, in bytes, on the name and on the id in a file's name.
const maxNamePart = 80

var (
	unsafeInName = lazy.Regexp(`[^\pL\pM\pN._@-]+`)
	// Windows takes these names for devices, whatever follows the dot.
	deviceName = lazy.Regexp(`(?i)^(con|prn|aux|nul|(com|lpt)\pN)(\.|$)`)
)

// FileNames returns a file name for each student that is safe on any system, and
// distinct even where letter case is not.
func FileNames(students []result.Student) []string {
	names, uses := make([]string, len(students)), map[string]int{}
	fold := func(name string) string { return strings.ToLower(strings.ToUpper(norm.NFKC.String(name))) }
	for i, t := range students {
		names[i] = slug(t.ID)
		if t.Name != t.ID {
			names[i] = slug(t.Name) + "_" + names[i]
		}
		uses[fold(names[i])]++
	}
	for i, t := range students {
		// An id that was changed could meet its double from another shard.
		if uses[fold(names[i])] > 1 || slug(t.ID) != t.ID {
			sum := sha256.Sum256([]byte(t.ID))
			names[i] += fmt.Sprintf("+%x", sum[:5])
		}
		names[i] += ".html"
	}
	return names
}

func slug(text string) string {
	text = unsafeInName().ReplaceAllString(text, "-")
	text = strings.Trim(strings.ToValidUTF8(text[:min(len(text), maxNamePart)], ""), ".-")
	if text == "" || deviceName().MatchString(text) {
		return "_" + text
	}
	return text
}
