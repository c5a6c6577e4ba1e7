package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

const (
	// theOutput opens each sentence about what is graded of a run.
	theOutput         = "The output "
	screenIsNotGraded = "What it prints on the screen is not graded."
	printAlike        = "Print every board in the same way."
)

// aboutGradedOutput keeps sentences about the output from being taken for the screen, which may
// well show what they miss, where a file is graded. Of a file that is not there they say nothing.
func (r *caseRun) aboutGradedOutput(sentences []string) []string {
	if !r.writesFile() {
		return sentences
	}
	var kept []string
	for _, sentence := range sentences {
		rest, isAboutOutput := strings.CutPrefix(sentence, theOutput)
		switch {
		case !isAboutOutput:
			kept = append(kept, sentence)
		case r.output.found:
			kept = append(kept, "The output file "+rest)
		}
	}
	return kept
}

func (r *caseRun) writesFile() bool {
	program := r.Key.Case.Program
	return program != nil && program.WritesFile
}

// boardFaults says, for boards that are not right, what is wrong with them.
func (r *caseRun) boardFaults() []string {
	frames, shown := r.boards.frames(r.reading), r.Key.Shown
	if len(frames) == 0 {
		return []string{r.noBoard()}
	}
	// The boards that were read may not be all, and then nothing says which generations they are.
	if r.reading.Unread {
		if flaw := frames[len(frames)-1].flaw; flaw != "" {
			return []string{"The last board that could be read " + flaw + ". " + printAlike}
		}
		return []string{"The output holds something like a board that could not be read. " + printAlike}
	}
	var faults []string
	if len(frames) < len(shown) {
		boards := message.Count(len(frames), "board", "boards")
		faults = append(faults, fmt.Sprintf("The output has %s, and the assignment asks for %d.", boards, len(shown)))
	}
	last := lastShown(r.Key)
	if short := r.stopsShort(frames); short != nil {
		reached := short[len(short)-1].generation
		missing := message.Count(int(last.Generation-reached), "generation", "generations")
		return append(faults, fmt.Sprintf("The last board is that of generation %d, which is %s too few.",
			reached, missing))
	}
	for _, p := range r.numberFrames(frames) {
		i, required := slices.BinarySearchFunc(shown, p.generation, func(f answer.Frame, generation int64) int {
			return cmp.Compare(f.Generation, generation)
		})
		if required && !p.is(shown[i]) {
			return append(faults, r.frameFault(p.frame, shown[i]))
		}
	}
	switch {
	case faults != nil:
		return faults
	case r.reading.Unproven && r.boards.needsProof:
		return []string{"Every board that the program prints is empty, so an empty board shows nothing here."}
	case !frames[len(frames)-1].is(last) && slices.ContainsFunc(frames, func(f frame) bool { return f.is(last) }):
		const fault = "The output goes on after generation %d, which must be the last board printed."
		return []string{fmt.Sprintf(fault, last.Generation)}
	}
	return []string{"Among the required boards, one is missing, out of order, or no generation of this run."}
}

func (r *caseRun) frameFault(f frame, right answer.Frame) string {
	board := fmt.Sprintf("The board for generation %d", right.Generation)
	if f.flaw != "" {
		return fmt.Sprintf("%s %s.", board, f.flaw)
	}
	if occurs := r.boards.occurrences(f); len(occurs) == 1 && holdsLife(f.pictures) {
		return fmt.Sprintf("%s is that of generation %d.", board, occurs[0])
	}
	d := differences(f.pictures, right.Pictures)
	if window := r.Key.Case.Output.Window; window != nil {
		d.first.Row, d.first.Column = d.first.Row+window.Min.Row, d.first.Column+window.Min.Column
	}
	where := fmt.Sprintf("row %d, column %d", d.first.Row+1, d.first.Column+1)
	if len(right.Pictures) > 1 {
		where = fmt.Sprintf("layer %d, %s", d.first.Layer+1, where)
	}
	return fmt.Sprintf("%s has %s, the first at %s: it is %s and should be %s.",
		board, message.Count(d.count, "wrong cell", "wrong cells"), where, r.stateName(d.got), r.stateName(d.wanted)) +
		WhyCellChanges(r.Key.Case, right, d.first)
}

func (r *caseRun) stateName(s engine.State) string {
	switch table := r.Key.Case.Automaton.Rule.Table; {
	case table != nil && int(s) < len(table.Names):
		return table.Names[s]
	case s == engine.Dead:
		return "dead"
	case r.Key.Case.Output.Age:
		return fmt.Sprintf("of age %d", s)
	case s == engine.Alive:
		return "alive"
	}
	return fmt.Sprintf("in state %d", s)
}
