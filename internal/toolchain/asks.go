package toolchain

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/execution"
	"github.com/lifecheck/lifecheck/internal/lazy"
)

// asked holds the names of files that a program does not know until its user gives them.
type asked struct {
	// Answers are for its prompts, and Argument for its command line.
	Answers  []string
	Argument string
	// Keyboard says that it reads standard input.
	Keyboard bool
}

var (
	filePrompt = lazy.Regexp(`(?i)\b(?:enter|type|give|which|what)\b.*\b(?:file|path)|\b(?:file|path).*[:?>](?:\s|\\n)*$`)
	noPrompt   = lazy.Regexp(`(?i)usage|error|not\b|n't|unable|fail|invalid|no such|written|saved|press`)
	keyboard   = lazy.Regexp(`\bcin\b|\bscanf|System\.in\b|\b(?:input|prompt|question)\(|\b[sS]tdin\b|fmt\.Scan`)
	// openQuestion is the end of what a program prints before it waits.
	openQuestion = lazy.Regexp(`\?\s*\z|[:>] *\z`)
	// firstArgument is how each language reads a command line.
	firstArgument = lazy.Regexp(`\b(?:argv|[aA]rgs)\s*(?:\[\s*\d|\.slice\()|\bparse_args\(|\bflag\.Arg\(`)
)

// namesAsked finds which names a program must be told. One that has a name
// of its own for a file is told nothing, since it may work as it is.
func namesAsked(s Source, units []*unit) (a asked) {
	var prompts, namesInput, namesFile bool
	ending := strings.ToLower(cmp.Or(path.Ext(s.InputFile), path.Base(s.InputFile)))
	for _, u := range units {
		a.Keyboard = a.Keyboard || keyboard().MatchString(u.text)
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
	switch {
	case s.InputFile == "" || namesInput:
	case prompts:
		a.Answers = []string{s.InputFile}
	case slices.ContainsFunc(units, func(u *unit) bool { return firstArgument().MatchString(u.text) }):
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

// unanswered reports whether a run seems to have failed at a prompt.
func (a asked) unanswered(run execution.Run) bool {
	return a.Keyboard && run.Ending != execution.Finished && openQuestion().Match(run.Stdout[max(len(run.Stdout)-100, 0):])
}
