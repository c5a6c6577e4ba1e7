package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
)

// obstacleHolds has, for each kind of obstacle, what was seen and what to do.
var obstacleHolds = map[execution.ObstacleKind]struct {
	reason     result.HoldReason
	seen, todo string
}{
	execution.Unopened: {result.HeldUnopened, "Part of the submission was not opened",
		"Open it yourself, put any program that it holds in the student's folder, and grade again."},
	execution.OtherLanguage: {result.HeldOtherLanguage, "The program is in a language that cannot be built here",
		"Give the student a build and a run line in program.overrides, or set the mark."},
	execution.NoMain: {result.HeldNoMain, "It is not clear where the program starts",
		"Give the student a run line in program.overrides, or set the mark."},
	execution.MissingLibrary: {result.HeldMissingLibrary, "The program needs code that is not here",
		"Install it, or add it to program.support, and grade again; or set the mark."},
	execution.Window: {result.HeldWindow, "The program may draw its boards in a window",
		"Run it on a computer with a screen, and set the mark."},
	execution.Question: {result.HeldQuestion, "The program waits for an answer that the scenario does not give",
		"Give the student stdin or args in program.overrides, and grade again."},
	execution.MissingFile: {result.HeldMissingFile, "The program looks for a file that is not there",
		"If it means the input, give the student an input in program.overrides, and grade again; or set the mark."},
	execution.Environment: {result.HeldEnvironment, "The machine or the sandbox may have got in the program's way",
		"Run lifecheck doctor, mend what it reports, and grade again; or set the mark."},
	execution.OtherType: {result.HeldOtherType, "The code may expect another kind of board than it was given",
		"Read the code, and set the mark. If the whole class has other values for cells, set program.cells."},
}

// HoldsFor says why a mark that was lost behind these obstacles is held. It returns
// nil where there are none, so that the fault is the program's own.
func HoldsFor(obstacles []execution.Obstacle) []result.Hold {
	var kinds []execution.ObstacleKind
	details := map[execution.ObstacleKind][]string{}
	for _, o := range obstacles {
		if !slices.Contains(kinds, o.Kind) {
			kinds = append(kinds, o.Kind)
		}
		if o.Detail != "" && !slices.Contains(details[o.Kind], o.Detail) {
			details[o.Kind] = append(details[o.Kind], o.Detail)
		}
	}
	var holds []result.Hold
	for _, kind := range kinds {
		hold := obstacleHolds[kind]
		seen := hold.seen
		if named := details[kind]; len(named) > 0 {
			// A submission can hold thousands of files, and a few say enough.
			const maxNamed = 5
			seen += " (" + strings.Join(named[:min(len(named), maxNamed)], "; ") + ")"
		}
		holds = append(holds, result.Hold{Reason: hold.reason, Text: fmt.Sprintf("%s. %s", seen, hold.todo)})
	}
	return holds
}

// WithLanguageHold adds the hold for a language that the scenario does not allow.
func WithLanguageHold(holds []result.Hold, language string, allowed []string) []result.Hold {
	text := fmt.Sprintf("The program is in %s, and the scenario allows only %s. "+
		"Decide whether to accept it, and set the mark.", language, strings.Join(allowed, ", "))
	others := slices.DeleteFunc(slices.Clone(holds), func(h result.Hold) bool {
		return h.Reason == result.HeldOtherLanguage
	})
	return append([]result.Hold{{Reason: result.HeldOtherLanguage, Text: text}}, others...)
}
