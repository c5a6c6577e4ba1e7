package build

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Prompts holds the names of files that a program does not know until its user gives them.
type Prompts struct {
	// Answers are for its prompts, and Argument for its command line.
	Answers  []string
	Argument string
	// ReadsArguments says that it looks at its command line.
	ReadsArguments bool
}

var (
	// Enter the name of the input file:
	filePrompt = lazy.Regexp(`(?i)\b(?:enter|type|give|which|what)\b.*\b(?:file|path)|` +
		`\b(?:file|path).*[:?>](?:\s|\\n)*$`)
	// Error: cannot open the file:
	noPrompt = lazy.Regexp(`(?i)usage|error|not\b|n't|unable|fail|invalid|no such|written|saved|press`)
	// fileEnding tells the path of a file from that of a folder.
	fileEnding = lazy.Regexp(`[^/]\.[A-Za-z][A-Za-z0-9]{0,4}$`)
	// firstArgument is how each language reads a command line.
	firstArgument = lazy.Regexp(`\b(?:argv|[aA]rgs)\s*(?:\[\s*\d|\.slice\()|\bparse_args\(|\bflag\.Arg\(`)
)

// findPrompts finds which names a program must be told. One that has a name
// of its own for a file is told nothing, since it may work as it is.
func findPrompts(s source.Submission, units []*source.Unit) (a Prompts) {
	var prompts, namesInput, namesFile bool
	ending := strings.ToLower(cmp.Or(path.Ext(s.InputFile), path.Base(s.InputFile)))
	for _, u := range units {
		for _, t := range u.Tokens {
			if t.Kind != source.Quoted {
				continue
			}
			prompts = prompts || filePrompt().MatchString(t.Text) && !noPrompt().MatchString(t.Text)
			if value, ok := asPath(t); ok {
				input := s.InputFile != "" && strings.HasSuffix(strings.ToLower(value), ending)
				namesInput = namesInput || input
				isOtherFile := !strings.EqualFold(path.Base(value), path.Base(s.InputFile))
				namesFile = namesFile || isOtherFile && fileEnding().MatchString(value)
			}
		}
	}
	readsArguments := func(u *source.Unit) bool { return firstArgument().MatchString(u.Text) }
	a.ReadsArguments = slices.ContainsFunc(units, readsArguments)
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

// asPath reads a string constant as a path with forward slashes. It returns
// false for what reads more like a sentence: "Cannot open the file life.txt".
func asPath(t source.Token) (string, bool) {
	value := strings.NewReplacer(`\\`, "/", `\`, "/").Replace(t.Text)
	first, _, _ := strings.Cut(value, "/")
	const mostSpaces = 2 // As in "My Java Labs".
	isSentence := strings.Count(first, " ") > mostSpaces || strings.Contains(value, ": ")
	return value, !isSentence && !strings.ContainsAny(value, "\n\"<>|*?")
}
