package golang

import (
	"fmt"
	"hash/crc32"
	"path"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

func adapt(b *build.Builder, units []*source.Unit) {
	for _, u := range units {
		readByLine(u)
		if b.Driven && !u.Support {
			dropMain(u)
		}
		readEmbedded(b, u)
		watch(b, u, source.AnyHas(units, "go"))
	}
}

// dropMain makes the student's main give way to the course's.
func dropMain(u *source.Unit) {
	for i := range u.Tokens {
		if u.Tokens.Are(i-1, "func", "main", "(") {
			u.Replace(i, i, "_")
		}
	}
}

// lineReader declares a reader of standard input that stops at the end of each line.
const lineReader = `type %[1]s struct{}; func (%[1]s) Read(to []byte) (int, error) { for i := range to { ` +
	`if n, err := os.Stdin.Read(to[i : i+1]); n == 0 { return i, err }; if to[i] == 10 { return i + 1, nil } }; ` +
	`return len(to), nil }; `

// readByLine keeps a buffered reader that may be made again for each prompt from taking the answers to all.
func readByLine(u *source.Unit) {
	ts, name := u.Tokens, fmt.Sprintf("lifecheckKeyboard%d", crc32.ChecksumIEEE([]byte(u.Path)))
	firstFunction, function, found := -1, "", false
	several := strings.Count(u.Text, "os.Stdin") > 1
	for i, t := range ts {
		startsLine := t.Start > 0 && u.Text[t.Start-1] == '\n'
		wrapsStdin := ts.Are(i-4, "bufio", ".") && ts.Are(i-1, "(", "os", ".", "Stdin")
		mayRepeat := function != "main" || t.Depth > 1 || several
		switch {
		case ts.At(i) == "func" && t.Depth == 0 && startsLine:
			function = ts.At(i + 1)
			if firstFunction < 0 {
				firstFunction = t.Start
			}
		case firstFunction >= 0 && wrapsStdin && mayRepeat:
			u.Replace(i, i+2, name+"{}")
			found = true
		}
	}
	if found {
		u.Insert(firstFunction, fmt.Sprintf(lineReader, name))
		u.Note("passed standard input a line at a time, since the program may open it more than once")
	}
}

// The directive "go:embed life.txt", followed by "var seed string".
var embeddedFile = lazy.Regexp(`(?m)^[ \t]*//go:embed[ \t]+"?([^\s"*]+)"?(\s+(?:var\s+)?\w+)[ \t]+(string|\[\]byte)`)

// readEmbedded makes a program read at its start each file that it embeds, since
// one build serves every case and each case has its own input.
func readEmbedded(b *build.Builder, u *source.Unit) {
	matches := embeddedFile().FindAllStringSubmatchIndex(u.Text, -1)
	if len(matches) == 0 || u.Package == "" || !u.Tokens.Is(1, source.Word) {
		return
	}
	u.Insert(u.Tokens[1].End(), `; import lifecheckOS "os"`)
	for _, m := range matches {
		name, declaration, kind := u.Text[m[2]:m[3]], u.Text[m[4]:m[5]], u.Text[m[6]:m[7]]
		file := path.Join(u.Dir(), name)
		if strings.EqualFold(path.Base(name), path.Base(b.Submission.InputFile)) {
			file = b.Submission.InputFile
		}
		const reader = "%s = func() %s { data, err := lifecheckOS.ReadFile(%q); if err != nil { panic(err) }; " +
			"return %[2]s(data) }()"
		u.Splice(m[0], m[1], fmt.Sprintf(reader, declaration, kind, file))
		u.Note("%s embeds %s; read it when the program starts", u.Origin, name)
	}
}
