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
func (h *hearing) aboutGradedOutput(sentences []string) []string {
	if !h.writesFile() {
		return sentences
	}
	var kept []string
	for _, sentence := range sentences {
		rest, isAboutOutput := strings.CutPrefix(sentence, theOutput)
		switch {
		case !isAboutOutput:
			kept = append(kept, sentence)
		case h.output.found:
			kept = append(kept, "The output file "+rest)
		}
	}
	return kept
}

func (h *hearing) writesFile() bool {
	program := h.Key.Case.Program
	return program != nil && program.WritesFile
}

// placed is a printed frame, with the generation that it stands for.
type placed struct {
	frame
	generation int64
}

// standFor numbers the frames by their order alone, as the program meant them.
func (h *hearing) standFor(frames []frame) []placed {
	k := h.Key
	last := k.Shown[len(k.Shown)-1].Generation
	var all []placed
	if len(frames) == 0 {
		return nil
	}
	if short := h.stopsShort(frames); short != nil {
		return short
	}
	start := h.wholeBoard(frames[0])
	fromSeed := start != nil && start.Equal(k.Case.Seed.Board) || slices.Contains(h.boards.occurrences(frames[0]), 0)
	switch n := int64(len(frames)); {
	case len(frames) == len(k.Shown):
		for i, f := range frames {
			all = append(all, placed{f, k.Shown[i].Generation})
		}
	case len(k.Shown) > 1 && !h.isConsecutive() && n < last:
		if fromSeed && k.Shown[0].Generation > 0 {
			all, frames = append(all, placed{frames[0], 0}), frames[1:]
		}
		for i, f := range frames[:min(len(frames), len(k.Shown))] {
			all = append(all, placed{f, k.Shown[i].Generation})
		}
	default:
		first := int64(1)
		if fromSeed || n == last+1 && !slices.Contains(h.boards.occurrences(frames[0]), 1) {
			first = 0
		}
		for i, f := range frames {
			all = append(all, placed{f, first + int64(i)})
		}
		// Where one board is asked for, the last one printed is the answer.
		if len(k.Shown) == 1 {
			all = append(all[:max(min(n-1, last-first), 0)], placed{frames[n-1], last})
		}
	}
	return all
}

// stopsShort numbers frames that are true generations, in order, and end before the last one
// required. Otherwise it returns nil, as it does for the only board of a run that ended by
// itself, which is that run's answer.
func (h *hearing) stopsShort(frames []frame) []placed {
	isAnswer := len(frames) == 1 && h.Run.Ending == execution.Finished
	if isAnswer || frames[len(frames)-1].is(lastShown(h.Key)) {
		return nil
	}
	var all []placed
	next := int64(0)
	for _, f := range frames {
		occurs := h.boards.occurrences(f)
		i, _ := slices.BinarySearch(occurs, next)
		if i == len(occurs) || occurs[i] >= lastShown(h.Key).Generation {
			return nil
		}
		all, next = append(all, placed{f, occurs[i]}), occurs[i]+1
	}
	return all
}

func (h *hearing) isConsecutive() bool {
	shown := h.Key.Shown
	return shown[len(shown)-1].Generation-shown[0].Generation == int64(len(shown)-1)
}

// boardFaults says, for boards that are not right, what is wrong with them.
func (h *hearing) boardFaults() []string {
	frames, shown := h.boards.frames(h.reading), h.Key.Shown
	if len(frames) == 0 {
		return []string{h.noBoard()}
	}
	// The boards that were read may not be all, and then nothing says which generations they are.
	if h.reading.Unread {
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
	last := lastShown(h.Key)
	if short := h.stopsShort(frames); short != nil {
		reached := short[len(short)-1].generation
		missing := message.Count(int(last.Generation-reached), "generation", "generations")
		return append(faults, fmt.Sprintf("The last board is that of generation %d, which is %s too few.",
			reached, missing))
	}
	all := h.standFor(frames)
	for _, p := range all {
		i, required := slices.BinarySearchFunc(shown, p.generation, func(f answer.Frame, g int64) int { return int(f.Generation - g) })
		if required && !p.is(shown[i]) {
			return append(faults, h.frameFault(p.frame, shown[i]))
		}
	}
	switch {
	case faults != nil:
		return faults
	case h.reading.Unproven && h.boards.needsProof:
		return []string{"Every board that the program prints is empty, so an empty board shows nothing here."}
	case !frames[len(frames)-1].is(last) && slices.ContainsFunc(frames, func(f frame) bool { return f.is(last) }):
		return []string{fmt.Sprintf("The output goes on after generation %d, which must be the last board printed.", last.Generation)}
	}
	return []string{"Among the required boards, one is missing, out of order, or no generation of this run."}
}

func (h *hearing) frameFault(f frame, right answer.Frame) string {
	board := fmt.Sprintf("The board for generation %d", right.Generation)
	if f.flaw != "" {
		return fmt.Sprintf("%s %s.", board, f.flaw)
	}
	if occurs := h.boards.occurrences(f); len(occurs) == 1 && holdsLife(f.pictures) {
		return fmt.Sprintf("%s is that of generation %d.", board, occurs[0])
	}
	d := differences(f.pictures, right.Pictures)
	if window := h.Key.Case.Output.Window; window != nil {
		d.first.Row, d.first.Column = d.first.Row+window.Min.Row, d.first.Column+window.Min.Column
	}
	where := fmt.Sprintf("row %d, column %d", d.first.Row+1, d.first.Column+1)
	if len(right.Pictures) > 1 {
		where = fmt.Sprintf("layer %d, %s", d.first.Layer+1, where)
	}
	return fmt.Sprintf("%s has %s, the first at %s: it is %s and should be %s.",
		board, message.Count(d.count, "wrong cell", "wrong cells"), where, h.stateName(d.got), h.stateName(d.wanted))
}

func (h *hearing) stateName(s engine.State) string {
	switch {
	case s == engine.Dead:
		return "dead"
	case h.Key.Case.Output.Age:
		return fmt.Sprintf("of age %d", s)
	case s == engine.Alive:
		return "alive"
	}
	return fmt.Sprintf("in state %d", s)
}

func (h *hearing) noBoard() string {
	rows, columns := h.form.Rows, h.form.Columns
	if !h.output.found {
		file := "a file"
		if name := h.Key.Case.Program.OutputFile; name != "" {
			file = "the file " + name
		}
		return fmt.Sprintf("The program must write its boards to %s, and did not. What it prints on the screen is not graded.", file)
	}
	if file := h.misplacedFile(); file != "" {
		return fmt.Sprintf("The program must print its boards on the screen. It writes them to %s, which is not graded.", file)
	}
	if len(bytes.TrimSpace(h.output.data)) == 0 {
		return h.emptyOutput()
	}
	if layers := len(h.Key.Final.Pictures); len(h.reading.Boards) > 0 {
		return fmt.Sprintf("The output has %s, and a board has %d.", message.Count(len(h.reading.Boards), "layer", "layers"), layers)
	}
	// Looking for other shapes is slow, so one vain search stands for all cases of a size.
	size := [2]int{rows, columns}
	if !h.misfits[size] {
		if misfit := h.misfit(); misfit != "" {
			return misfit
		}
		h.misfits[size] = true
	}
	return "No board of " + h.wantedSize() + " was found in the output. Print each row on a line of its own, " +
		"with one mark for a live cell and another, or a space, for a dead one."
}

func (h *hearing) emptyOutput() string {
	switch {
	case h.writesFile():
		return "The file that the program writes is empty. What it prints on the screen is not graded."
	case len(bytes.TrimSpace(h.Run.Stderr)) > 0:
		return "The program prints only to standard error, which is not graded. Print the boards to standard output."
	}
	return "The output is empty."
}

func (h *hearing) wantedSize() string {
	return message.Count(h.form.Rows, "row", "rows") + " of " + message.Count(h.form.Columns, "cell", "cells")
}

// misfit looks for a board of nearly the right size, and returns "" if there is none.
func (h *hearing) misfit() string {
	rows, columns := h.form.Rows, h.form.Columns
	// Looking again costs as much as the first look, so only short output gets it.
	const maxSecondLook, smallest = 16 << 10, 3
	for _, size := range slices.Compact([][2]int{{rows, columns}, {columns, rows}, {rows - 1, columns - 1}, {rows - 1, columns}, {rows, columns - 1}}) {
		if min(size[0], size[1]) < smallest || len(h.output.data) > maxSecondLook {
			continue
		}
		r := layout.Survey(h.output.text, layout.Form{Rows: size[0], Columns: size[1], States: h.form.States, Glyphs: h.form.Glyphs})
		if !holdsLife(r.Boards) || len(r.Flaws) > 0 {
			continue
		}
		if size == [2]int{rows, columns} {
			return "The board is not laid out as the program's other boards are. " + printAlike
		}
		return fmt.Sprintf("The board must have %s, and seems to have %d of %d. "+
			"Check the bounds of the loops that print it.", h.wantedSize(), size[0], size[1])
	}
	return ""
}
