package program

import (
	"embed"
	"path"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

//go:embed standins
var standIns embed.FS

// standIn returns one of the files that lifecheck can add, and whether it exists.
func standIn(name string) ([]byte, bool) {
	data, err := standIns.ReadFile("standins/" + name)
	return data, err == nil
}

// adapt makes up for the student's computer, in units of akin languages.
func (b *builder) adapt(units []*unit) {
	for _, u := range units {
		b.keepConstants(u)
	}
	units[0].language.adapt(b, units)
	b.addConsoleCommands(units)
}

// consoleCommands are what beginners ask Windows to run, by the stand-in for each.
var consoleCommands = map[string]string{"cls": "clear", "clear": "clear", "cmd": "cmd", "cmd.exe": "cmd", "pause": "nothing", "color": "nothing", "title": "nothing", "mode": "nothing", "chcp": "nothing"}

func (b *builder) addConsoleCommands(units []*unit) {
	for _, u := range units {
		if !u.hasAny("system", "subprocess", "ProcessBuilder", "exec", "execSync", "Command") {
			continue
		}
		for _, t := range u.tokens {
			name, _, _ := strings.Cut(strings.ReplaceAll(t.text, ">", " "), " ")
			if script, ok := consoleCommands[strings.ToLower(name)]; ok && t.kind == quoted {
				b.add("bin/"+name, "commands/"+script)
				u.note("supplied a stand-in for the command %s", name)
			}
		}
	}
}

// add supplies a stand-in, under a name within ownFolder, and returns its path.
func (b *builder) add(name, from string) string {
	data, _ := standIn(from)
	return b.addData(name, data)
}

func (b *builder) addData(name string, data []byte) string {
	at := path.Join(ownFolder, name)
	b.added = merge(b.added, fileset.Set{{Path: at, Data: data, Executable: strings.HasPrefix(name, "bin/")}})
	return at
}

// allowBuffering lets the stand-ins buffer more than a line once a program has
// printed for a while, unless it has one of the words that bypass the buffer.
func (b *builder) allowBuffering(units []*unit, bypasses ...string) {
	if !anyHas(units, bypasses...) {
		b.recipe.Env = append(b.recipe.Env, "LIFECHECK_MAY_BUFFER=1")
	}
}
