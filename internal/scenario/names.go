package scenario

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var deviceName = lazy.Regexp(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)

// readName reads a name that is safe as a file's on every system.
func readName(text string) (string, error) {
	const longest = 100
	name := strings.TrimSpace(text)
	var problem string
	isUnsafe := func(r rune) bool { return strings.ContainsRune(`/\:*?"<>|`, r) || !unicode.IsPrint(r) }
	switch i := strings.IndexFunc(name, isUnsafe); {
	case name == "":
		problem = "is empty"
	case len(name) > longest:
		problem = fmt.Sprintf("is past the limit of %d bytes", longest)
	case i >= 0:
		problem = fmt.Sprintf("holds %q", []rune(name[i:])[0])
	case name[0] == '.' || name[len(name)-1] == '.':
		problem = "starts or ends with a dot"
	case deviceName().MatchString(name):
		problem = "is a device on Windows"
	default:
		return name, nil
	}
	return "", fmt.Errorf("%s %s, so it is not safe as a file name; use letters, digits and hyphens",
		message.Quote(text), problem)
}

// readLocalName reads the name of a file within the folder that a program runs in.
func readLocalName(text string) (string, error) {
	name := strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(text), `\`, "/"), "./")
	for part := range strings.SplitSeq(name, "/") {
		if safe, err := readName(part); err != nil || safe != part {
			return "", fmt.Errorf("%s is not a safe name within the program's folder; "+
				"use a plain one, such as life.txt", message.Quote(text))
		}
	}
	return name, nil
}
