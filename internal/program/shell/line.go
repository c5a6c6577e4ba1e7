// Package shell reads a scenario's build and run lines, to learn what they start and where
// arguments can follow. It runs nothing.
package shell

import (
	"path"
	"runtime"
	"slices"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"
)

// Line is what a scenario's build or run line does. A line that cannot be parsed
// seems to do nothing, and the shell says what is wrong with it.
type Line struct {
	// Calls holds the words of each command, without quotes. A word that is known only at run time is "".
	Calls [][]string
	// execAt is where "exec" can go if the line is one plain command, and otherwise -1.
	execAt int
	// argumentsAt is where arguments can follow, or -1 if none can or the line places them itself.
	argumentsAt int
}

// Parse reads a line in the POSIX shell's language.
func Parse(text string) Line {
	line := Line{execAt: -1, argumentsAt: -1}
	file, err := sh.NewParser().Parse(strings.NewReader(text), "")
	if err != nil || len(file.Stmts) == 0 {
		return line
	}
	placesArguments := false
	for node := range sh.Preorder(file) {
		switch n := node.(type) {
		case *sh.CallExpr:
			if len(n.Args) > 0 {
				line.Calls = append(line.Calls, literals(n.Args))
			}
		case *sh.ParamExp:
			placesArguments = placesArguments || n.Param != nil && strings.ContainsAny(n.Param.Value[:1], "@*123456789")
		}
	}
	last := file.Stmts[len(file.Stmts)-1]
	single := len(file.Stmts) == 1 && !last.Negated
	for {
		joined, ok := last.Cmd.(*sh.BinaryCmd)
		if !ok {
			break
		}
		last, single = joined.Y, false
	}
	call, ok := last.Cmd.(*sh.CallExpr)
	if !ok || len(call.Args) == 0 || last.Background {
		return line
	}
	if single && !slices.Contains(shellBuiltins, call.Args[0].Lit()) {
		line.execAt = int(call.Args[0].Pos().Offset())
	}
	if !placesArguments {
		line.argumentsAt = int(call.End().Offset())
	}
	return line
}

func literals(words []*sh.Word) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = literal(w.Parts)
	}
	return texts
}

func literal(parts []sh.WordPart) (text string) {
	for _, part := range parts {
		switch p := part.(type) {
		case *sh.Lit:
			text += p.Value
		case *sh.SglQuoted:
			text += p.Value
		case *sh.DblQuoted:
			text += literal(p.Parts)
		default:
			return ""
		}
	}
	return text
}

var (
	// shellBuiltins are the shell's own, and never missing.
	shellBuiltins = strings.Fields(". : [ cd command eval exec exit export read set shift trap ulimit umask unset wait")
	// commandPrefixes run the command that follows their own options, as in "timeout 5 ./life".
	commandPrefixes = strings.Fields("command env exec nice nohup stdbuf time timeout")
)

// Programs lists what the line starts, by name or by path.
func (l Line) Programs() (names []string) {
	for _, words := range l.Calls {
		for _, w := range words {
			isOption := w == "" || strings.Contains(w, "=") || strings.ContainsAny(w[:1], "-0123456789")
			if isOption {
				continue
			}
			if !slices.Contains(shellBuiltins, w) {
				names = append(names, w)
			}
			if !slices.Contains(commandPrefixes, w) {
				break
			}
		}
	}
	return names
}

// Commands lists the programs that the line seeks on PATH.
func (l Line) Commands() []string {
	return slices.DeleteFunc(l.Programs(), func(name string) bool { return strings.Contains(name, "/") })
}

// OwnPrograms lists those that it starts from the submission's folder, as in "MODE=text ./life".
func (l Line) OwnPrograms() []string {
	return slices.DeleteFunc(l.Programs(), func(name string) bool {
		return !strings.Contains(name, "/") || path.IsAbs(name)
	})
}

// ForRun returns a run line that takes the case's arguments.
func ForRun(text string) string {
	line := Parse(text)
	if at := line.argumentsAt; at >= 0 {
		text = text[:at] + ` "$@"` + text[at:]
	}
	if at := line.execAt; at >= 0 {
		// With no shell left above it, a crash is told as the signal that it was.
		text = text[:at] + "exec " + text[at:]
	}
	return text
}

// Argv returns the command that has the system's shell run a line.
func Argv(line string) []string {
	if runtime.GOOS == "windows" {
		return []string{"cmd", "/C", line}
	}
	return []string{"/bin/sh", "-c", line}
}
