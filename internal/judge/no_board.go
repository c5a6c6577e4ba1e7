package judge

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// noBoard says why no board was read from a run.
func (r *caseRun) noBoard() string {
	rows, columns := r.form.Rows, r.form.Columns
	if !r.output.found {
		file := "a file"
		if name := r.Key.Case.Program.OutputFile; name != "" {
			file = "the file " + name
		}
		return "The program must write its boards to " + file + ", and did not. " + screenIsNotGraded
	}
	if file := r.misplacedFile(); file != "" {
		return "The program must print its boards on the screen. It writes them to " + file + ", which is not graded."
	}
	if len(bytes.TrimSpace(r.output.data)) == 0 {
		return r.emptyOutput()
	}
	if len(r.reading.Boards) > 0 {
		printed := message.Count(len(r.reading.Boards), "layer", "layers")
		return fmt.Sprintf("The output has %s, and a board has %d.", printed, len(r.Key.Final.Pictures))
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
		return "The file that the program writes is empty. " + screenIsNotGraded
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
	const maxSecondLook = 16 << 10
	// At a smaller size, almost any text holds a board.
	const smallest = 3
	if len(r.output.data) > maxSecondLook {
		return ""
	}
	sizes := [][2]int{
		{rows, columns}, {columns, rows},
		{rows - 1, columns - 1}, {rows - 1, columns}, {rows, columns - 1},
	}
	for _, size := range slices.Compact(sizes) {
		if min(size[0], size[1]) < smallest {
			continue
		}
		form := layout.Form{Rows: size[0], Columns: size[1], States: r.form.States, Glyphs: r.form.Glyphs}
		seen := layout.Survey(r.output.text, form)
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
