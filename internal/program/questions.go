package program

import (
	"bytes"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/preload"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// answerPrompts gives a run the names, unless the scenario has a protocol of its own.
func answerPrompts(a build.Prompts, in Input) (_ Input, notes []string) {
	if len(in.Args) > 0 || in.Stdin != "" {
		return in, nil
	}
	if a.Argument != "" {
		in.Args = []string{a.Argument}
		notes = source.AddNote(notes, "the program names no input file; gave it %s as its argument", a.Argument)
	}
	for _, name := range a.Answers {
		in.Stdin += name + "\n"
		notes = source.AddNote(notes, "the program asks for a file's name; answered %s", name)
	}
	return in, notes
}

// unansweredArguments is for a program that may want arguments, as in "usage: life FILE GENERATIONS",
// where the scenario gives none.
func unansweredArguments(a build.Prompts, scenarioArgs []string) []execution.Obstacle {
	if !a.ReadsArguments || len(scenarioArgs) > 0 {
		return nil
	}
	return []execution.Obstacle{{Kind: execution.Question, Detail: "it reads arguments from its command line"}}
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
