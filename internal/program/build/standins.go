package build

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// A stand-in is a file of lifecheck's that takes the place of something on the student's own
// computer. Each language embeds its own in a folder called standins.

//go:embed standins
var consoleStandIns embed.FS

// StandInCommands is the folder of the stand-ins for commands, as a Recipe's PATH has it.
const StandInCommands = BoxMark + "/" + source.OwnFolder + "/bin"

// StandInHeaders is the folder of the stand-ins for headers, which a build line's compilers search too.
const StandInHeaders = source.OwnFolder + "/include"

// Adapt makes up for the student's computer, in units of languages that link with each other.
func (b *Builder) Adapt(units []*source.Unit) {
	for _, u := range units {
		b.keepConstants(u)
	}
	if l := b.Tools.Language(units[0].Language.Name); l.Adapt != nil {
		l.Adapt(b, units)
	}
	b.addConsoleCommands(units)
}

// StandIn returns a file of a language's folder standins. If there is none, the build ends in an error.
func (b *Builder) StandIn(standIns fs.FS, name string) []byte {
	data, err := fs.ReadFile(standIns, "standins/"+name)
	if err != nil {
		b.missingStandIn = fmt.Errorf("lifecheck lacks one of its own files; please report this: %w", err)
	}
	return data
}

// Supply adds a stand-in under a name within the OwnFolder, and returns its path.
func (b *Builder) Supply(name string, standIns fs.FS, from string) string {
	return b.AddData(name, b.StandIn(standIns, from))
}

// AddData is Supply for a file that the language has put together.
func (b *Builder) AddData(name string, data []byte) string {
	at := path.Join(source.OwnFolder, name)
	b.Added = fileset.Merge(b.Added, fileset.Set{{Path: at, Data: data, Executable: strings.HasPrefix(name, "bin/")}})
	return at
}

// AllowBuffering lets the stand-ins buffer more than a line once a program has
// printed for a while, unless it has one of the words that bypass the buffer.
func (b *Builder) AllowBuffering(units []*source.Unit, bypasses ...string) {
	if !source.AnyHas(units, bypasses...) {
		b.Recipe.Env = append(b.Recipe.Env, "LIFECHECK_MAY_BUFFER=1")
	}
}

// consoleCommands are what beginners ask Windows to run, by the stand-in for each.
var consoleCommands = map[string]string{
	"cls": "clear", "clear": "clear", "cmd": "cmd", "cmd.exe": "cmd",
	"pause": "nothing", "color": "nothing", "title": "nothing", "mode": "nothing", "chcp": "nothing",
}

func (b *Builder) addConsoleCommands(units []*source.Unit) {
	for _, u := range units {
		if !u.HasAny("system", "subprocess", "ProcessBuilder", "exec", "execSync", "Command") {
			continue
		}
		for _, t := range u.Tokens {
			name, _, _ := strings.Cut(strings.ReplaceAll(t.Text, ">", " "), " ")
			if script, ok := consoleCommands[strings.ToLower(name)]; ok && t.Kind == source.Quoted {
				b.Supply("bin/"+name, consoleStandIns, script)
				u.Note("supplied a stand-in for the command %s", name)
			}
		}
	}
}
