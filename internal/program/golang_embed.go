package program

import (
	"fmt"
	"path"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var embeddedFile = lazy.Regexp(`(?m)^[ \t]*//go:embed[ \t]+"?([^\s"*]+)"?(\s+(?:var\s+)?\w+)[ \t]+(string|\[\]byte)`)

// readEmbedded makes a program read at its start each file that it embeds, since
// one build serves every case and each case has its own input.
func (b *builder) readEmbedded(u *unit) {
	matches := embeddedFile().FindAllStringSubmatchIndex(u.text, -1)
	if len(matches) == 0 || u.pkg == "" || !u.tokens.is(1, word) {
		return
	}
	u.insert(u.tokens[1].end(), `; import lifecheckOS "os"`)
	for _, m := range matches {
		name, declaration, kind := u.text[m[2]:m[3]], u.text[m[4]:m[5]], u.text[m[6]:m[7]]
		file := path.Join(u.dir(), name)
		if strings.EqualFold(path.Base(name), path.Base(b.source.InputFile)) {
			file = b.source.InputFile
		}
		u.edits = append(u.edits, edit{m[0], m[1], fmt.Sprintf(
			"%s = func() %s { data, err := lifecheckOS.ReadFile(%q); if err != nil { panic(err) }; return %[2]s(data) }()", declaration, kind, file)})
		u.note("%s embeds %s; read it when the program starts", u.origin, name)
	}
}
