package judge

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

const (
	// theOutput opens each sentence about what is graded of a run.
	theOutput  = "The output "
	printAlike = "Print every board in the same way."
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

// numberedFrame is a printed frame, with the generation that it stands for.
type numberedFrame struct {
	frame
	generation int64
}

// numberFrames numbers the frames by their order alone, as the program meant them.
func (r *caseRun) numberFrames(frames []frame) []numberedFrame {
	k := r.Key
	last := k.Shown[len(k.Shown)-1].Generation
	var all []numberedFrame
	if len(frames) == 0 {
		return nil
	}
	if short := r.stopsShort(frames); short != nil {
		return short
	}
	start := r.wholeBoard(frames[0])
	fromSeed := start != nil && start.Equal(k.Case.Seed.Board) || slices.Contains(r.boards.occurrences(frames[0]), 0)
	switch n := int64(len(frames)); {
	case len(frames) == len(k.Shown):
		for i, f := range frames {
			all = append(all, numberedFrame{f, k.Shown[i].Generation})
		}
	case len(k.Shown) > 1 && !r.isConsecutive() && n < last:
		if fromSeed && k.Shown[0].Generation > 0 {
			all, frames = append(all, numberedFrame{frames[0], 0}), frames[1:]
		}
		for i, f := range frames[:min(len(frames), len(k.Shown))] {
			all = append(all, numberedFrame{f, k.Shown[i].Generation})
		}
	default:
		first := int64(1)
		if fromSeed || n == last+1 && !slices.Contains(r.boards.occurrences(frames[0]), 1) {
			first = 0
		}
		for i, f := range frames {
			all = append(all, numberedFrame{f, first + int64(i)})
		}
		// Where one board is asked for, the last one printed is the answer.
		if len(k.Shown) == 1 {
			all = append(all[:max(min(n-1, last-first), 0)], numberedFrame{frames[n-1], last})
		}
	}
	return all
}

// stopsShort numbers frames that are true generations, in order, and end before the last one
// required. Otherwise it returns nil, as it does for the only board of a run that ended by
// itself, which is that run's answer.
func (r *caseRun) stopsShort(frames []frame) []numberedFrame {
	isAnswer := len(frames) == 1 && r.Run.Ending == execution.Finished
	if isAnswer || frames[len(frames)-1].is(lastShown(r.Key)) {
		return nil
	}
	var all []numberedFrame
	next := int64(0)
	for _, f := range frames {
		occurs := r.boards.occurrences(f)
		i, _ := slices.BinarySearch(occurs, next)
		if i == len(occurs) || occurs[i] >= lastShown(r.Key).Generation {
			return nil
		}
		all, next = append(all, numberedFrame{f, occurs[i]}), occurs[i]+1
	}
	return all
}

func (r *caseRun) isConsecutive() bool {
	shown := r.Key.Shown
	return shown[len(shown)-1].Generation-shown[0].Generation == int64(len(shown)-1)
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
	all := r.numberFrames(frames)
	for _, p := range all {
		i, required := slices.BinarySearchFunc(shown, p.generation, func(f answer.Frame, g int64) int { return int(f.Generation - g) })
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
		return []string{fmt.Sprintf("The output goes on after generation %d, which must be the last board printed.", last.Generation)}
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
		board, message.Count(d.count, "wrong cell", "wrong cells"), where, r.stateName(d.got), r.stateName(d.wanted))
}

func (r *caseRun) stateName(s engine.State) string {
	switch {
	case s == engine.Dead:
		return "dead"
	case r.Key.Case.Output.Age:
		return fmt.Sprintf("of age %d", s)
	case s == engine.Alive:
		return "alive"
	}
	return fmt.Sprintf("in state %d", s)
}

func (r *caseRun) noBoard() string {
	rows, columns := r.form.Rows, r.form.Columns
	if !r.output.found {
		file := "a file"
		if name := r.Key.Case.Program.OutputFile; name != "" {
			file = "the file " + name
		}
		return fmt.Sprintf("The program must write its boards to %s, and did not. What it prints on the screen is not graded.", file)
	}
	if file := r.misplacedFile(); file != "" {
		return fmt.Sprintf("The program must print its boards on the screen. It writes them to %s, which is not graded.", file)
	}
	if len(bytes.TrimSpace(r.output.data)) == 0 {
		return r.emptyOutput()
	}
	if layers := len(r.Key.Final.Pictures); len(r.reading.Boards) > 0 {
		return fmt.Sprintf("The output has %s, and a board has %d.", message.Count(len(r.reading.Boards), "layer", "layers"), layers)
	}
	// Looking for other shapes is slow, so one vain search stands for all cases of a size.
	size := [2]int{rows, columns}
	if !r.sizesSearched[size] {
		if fault := r.wrongSizeFault(); fault != "" {
			return fault
		}
		r.sizesSearched[size] = true
	}
	return "No board of " + r.wantedSize() + " was found in the output. Print each row on a line of its own, " +
		"with one mark for a live cell and another, or a space, for a dead one."
}

func (r *caseRun) emptyOutput() string {
	switch {
	case r.writesFile():
		return "The file that the program writes is empty. What it prints on the screen is not graded."
	case len(bytes.TrimSpace(r.Run.Stderr)) > 0:
		return "The program prints only to standard error, which is not graded. Print the boards to standard output."
	}
	return "The output is empty."
}

func (r *caseRun) wantedSize() string {
	return message.Count(r.form.Rows, "row", "rows") + " of " + message.Count(r.form.Columns, "cell", "cells")
}

// wrongSizeFault looks for a board of nearly the right size, and returns "" if there is none.
func (r *caseRun) wrongSizeFault() string {
	rows, columns := r.form.Rows, r.form.Columns
	// Looking again costs as much as the first look, so only short output gets it.
	const maxSecondLook, smallest = 16 << 10, 3
	for _, size := range slices.Compact([][2]int{{rows, columns}, {columns, rows}, {rows - 1, columns - 1}, {rows - 1, columns}, {rows, columns - 1}}) {
		if min(size[0], size[1]) < smallest || len(r.output.data) > maxSecondLook {
			continue
		}
		seen := layout.Survey(r.output.text, layout.Form{Rows: size[0], Columns: size[1], States: r.form.States, Glyphs: r.form.Glyphs})
		if !holdsLife(seen.Boards) || len(seen.Flaws) > 0 {
			continue
		}
		if size == [2]int{rows, columns} {
			return "The board is not laid out as the program's other boards are. " + printAlike
		}
		return fmt.Sprintf("The board must have %s, and seems to have %d of %d. "+
			"Check the bounds of the loops that print it.", r.wantedSize(), size[0], size[1])
	}
	return ""
}
