package program

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/preload"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// asked holds the names of files that a program does not know until its user gives them.
type asked struct {
	// Answers are for its prompts, and Argument for its command line.
	Answers  []string
	Argument string
	// ReadsArguments says that it looks at its command line.
	ReadsArguments bool
}

var (
	filePrompt = lazy.Regexp(`(?i)\b(?:enter|type|give|which|what)\b.*\b(?:file|path)|\b(?:file|path).*[:?>](?:\s|\\n)*$`)
	noPrompt   = lazy.Regexp(`(?i)usage|error|not\b|n't|unable|fail|invalid|no such|written|saved|press`)
	// fileEnding tells the path of a file from that of a folder.
	fileEnding = lazy.Regexp(`[^/]\.[A-Za-z][A-Za-z0-9]{0,4}$`)
	// firstArgument is how each language reads a command line.
	firstArgument = lazy.Regexp(`\b(?:argv|[aA]rgs)\s*(?:\[\s*\d|\.slice\()|\bparse_args\(|\bflag\.Arg\(`)
)

// namesAsked finds which names a program must be told. One that has a name
// of its own for a file is told nothing, since it may work as it is.
func namesAsked(s Source, units []*unit) (a asked) {
	var prompts, namesInput, namesFile bool
	ending := strings.ToLower(cmp.Or(path.Ext(s.InputFile), path.Base(s.InputFile)))
	for _, u := range units {
		for _, t := range u.tokens {
			if t.kind != quoted {
				continue
			}
			prompts = prompts || filePrompt().MatchString(t.text) && !noPrompt().MatchString(t.text)
			if value, ok := asPath(t); ok {
				input := s.InputFile != "" && strings.HasSuffix(strings.ToLower(value), ending)
				namesInput = namesInput || input
				namesFile = namesFile || fileEnding().MatchString(value) && !strings.EqualFold(path.Base(value), path.Base(s.InputFile))
			}
		}
	}
	a.ReadsArguments = slices.ContainsFunc(units, func(u *unit) bool { return firstArgument().MatchString(u.text) })
	switch {
	case s.InputFile == "" || namesInput:
	case prompts:
		a.Answers = []string{s.InputFile}
	case a.ReadsArguments:
		a.Argument = s.InputFile
	}
	if prompts && s.WritesFile && !namesFile {
		a.Answers = append(a.Answers, cmp.Or(s.OutputFile, "output.txt"))
	}
	return a
}

// tell gives a run the names, unless the scenario has a protocol of its own.
func (a asked) tell(in Input) (_ Input, notes []string) {
	if len(in.Args) > 0 || in.Stdin != "" {
		return in, nil
	}
	if a.Argument != "" {
		in.Args = []string{a.Argument}
		notes = addNote(notes, "the program names no input file; gave it %s as its argument", a.Argument)
	}
	for _, name := range a.Answers {
		in.Stdin += name + "\n"
		notes = addNote(notes, "the program asks for a file's name; answered %s", name)
	}
	return in, notes
}

// obstacles is for a program that may want arguments, as in "usage: life FILE GENERATIONS",
// where the scenario gives none.
func (a asked) obstacles(scenarioArgs []string) []execution.Obstacle {
	if !a.ReadsArguments || len(scenarioArgs) > 0 {
		return nil
	}
	return []execution.Obstacle{{Kind: execution.Question, Detail: "it reads arguments from its command line"}}
}

// asPath reads a string constant as a path with forward slashes. It returns
// false for what reads more like a sentence: "Cannot open the file life.txt".
func asPath(t token) (string, bool) {
	value := strings.NewReplacer(`\\`, "/", `\`, "/").Replace(t.text)
	first, _, _ := strings.Cut(value, "/")
	const mostSpaces = 2 // As in "My Java Labs".
	isSentence := strings.Count(first, " ") > mostSpaces || strings.Contains(value, ": ")
	return value, !isSentence && !strings.ContainsAny(value, "\n\"<>|*?")
}

// isQuestion reports whether a run wanted an answer that the scenario does not give.
// printed is its output up to the read.
func isQuestion(report preload.Report, printed []byte, run execution.Run, in Input) bool {
	// A program that is given its data there may read on to find where that ends: sys.stdin.read().
	wasSilent := len(bytes.TrimSpace(printed)) == 0
	foundEnd := report.ReadToEnd || run.Ending == execution.Finished
	soughtEnd := in.Stdin != "" && wasSilent && foundEnd
	return report.Asked && !soughtEnd
}

func lastLine(printed []byte) string {
	printed = bytes.TrimSpace(printed)
	return string(bytes.TrimSpace(printed[bytes.LastIndexByte(printed, '\n')+1:]))
}
