package toolchain

import (
	"embed"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/lazy"
)

// shortPauses asks the stand-ins to cut short a pause of up to three seconds.
const shortPauses = "LIFECHECK_SHORT_PAUSES=1"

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
		b.mendPaths(u)
	}
	units[0].language.adapt(b, units)
	b.addConsoleCommands(units)
}

// inputBeside lists the input's path in and above each unit's folder, for a program that looks beside itself.
func (b *builder) inputBeside(units []*unit) (copies []string) {
	for _, u := range units {
		// The text is searched, since the word may be inside a template.
		if b.source.InputFile == "" || !looksBeside().MatchString(u.text) {
			continue
		}
		for dir := u.dir(); dir != "."; dir = path.Dir(dir) {
			copies = append(copies, path.Join(dir, b.source.InputFile))
		}
	}
	return copies
}

var looksBeside = lazy.Regexp(`\b(?:__file__|__dirname|meta|argv|path)\b`)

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

// shortenPauses reports whether a program's pauses may be cut short, and notes it.
// With threads they may not: a pause can be what waits for the result.
func (b *builder) shortenPauses(units []*unit, pauses, threads []string) bool {
	// A build line does not link the stand-in that does this for C.
	if !anyHas(units, pauses...) || anyHas(units, threads...) || b.source.Build != "" && units[0].language.syntax.preprocessor {
		return false
	}
	b.recipe.Env = append(b.recipe.Env, shortPauses)
	if slices.ContainsFunc(units, func(u *unit) bool { return !u.support && u.hasAny(pauses...) }) {
		b.note("shortened the program's pauses")
	}
	return true
}

// allowBuffering lets the stand-ins buffer more than a line once a program has
// printed for a while, unless it has one of the words that bypass the buffer.
func (b *builder) allowBuffering(units []*unit, bypasses ...string) {
	if !anyHas(units, bypasses...) {
		b.recipe.Env = append(b.recipe.Env, "LIFECHECK_MAY_BUFFER=1")
	}
}
