package judge

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
)

// maxRepeats is how often a program that had to be stopped may have printed its last
// board again. More than that, and it was printing until it was stopped.
const maxRepeats = 2

// ending returns the verdict that the way a run ended deserves: Pass where it does
// not matter. complete says that the output is all there and right.
func (r *caseRun) ending(complete, statsPrinted bool) (result.Verdict, string) {
	run := r.Run
	stopped := "The program was stopped by " + cmp.Or(run.Status, "a limit") + ". "
	timedOut := run.Ending == execution.CPULimit || run.Ending == execution.WallLimit
	switch {
	case run.Ending == execution.OutputLimit:
		return result.OutputLimit, stopped + "Look for a loop that prints and never ends."
	case run.Ending == execution.Finished, complete && (!timedOut || !r.keptPrinting()):
		return result.Pass, ""
	case run.Ending == execution.CPULimit:
		return result.Timeout, stopped + "Look for a loop that never ends."
	case run.Ending == execution.WallLimit:
		return result.Timeout, stopped + "Look for a long sleep, a loop that never ends, " +
			"or a wait for input that the assignment does not give."
	case run.Ending == execution.MemoryLimit:
		return result.MemoryLimit, "The program ran out of memory. " +
			"Look for a loop that keeps making new arrays or objects."
	case run.Ending == execution.NeedsDisplay:
		return result.NeedsDisplay, "The program tried to open a window, and there is no screen here. " +
			"Print the board as text."
	}
	// "return 1" at the end of main is no crash.
	quiet := run.Exit.Code != 0 && len(bytes.TrimSpace(run.Stderr)) == 0
	enough := r.form.Rows == 0 || len(r.boards.frames(r.reading)) >= len(r.Key.Shown)
	if quiet && enough && statsPrinted {
		return result.Pass, ""
	}
	status := cmp.Or(run.Status, "an error")
	return result.Crashed, "The program ended with " + status + " before its output was complete and right."
}

// keptPrinting reports whether the last board comes far more often than the run has it.
func (r *caseRun) keptPrinting() bool {
	frames := r.boards.frames(r.reading)
	if len(frames) == 0 {
		// With no board, its first statistic is counted: once for the start, and once for each generation.
		printed := int64(len(r.stats.Mentions[r.form.Stats[0].Of]))
		return printed-1-maxRepeats > r.Key.Final.Generation
	}
	last := lastShown(r.Key)
	printed := 0
	for _, f := range frames {
		if f.is(last) {
			printed++
		}
	}
	return printed > len(r.boards.occurrences(frame{pictures: last.Pictures}))+maxRepeats
}

// noteEndings says where a bad ending was overlooked. A status may tell something of
// the input, so only a visible case's is given.
func (j *Judgement) noteEndings() {
	var notes []string
	cases := map[string][]string{}
	for i, r := range j.runs {
		if r.Run.Ending == execution.Finished || endedBadly(j.marks[i].failure) {
			continue
		}
		note := "was stopped by a limit"
		switch r.Run.Ending {
		case execution.CPULimit, execution.WallLimit:
			note = "did not end, and was stopped"
		case execution.NeedsDisplay:
			note = "tried to open a window"
		case execution.Failed:
			note = "ended with an error"
			showsIt := func(other *caseRun) bool { return !other.Key.Case.Hidden && other.Run.Status == r.Run.Status }
			if r.Run.Status != "" && slices.ContainsFunc(j.runs, showsIt) {
				note = "ended with " + r.Run.Status
			}
		}
		if cases[note] == nil {
			notes = append(notes, note)
		}
		cases[note] = append(cases[note], r.Key.Case.Name)
	}
	for _, note := range notes {
		where := ""
		if len(cases[note]) < len(j.runs) {
			where = " (" + strings.Join(cases[note], ", ") + ")"
		}
		j.note(fmt.Sprintf("after printing its output the program %s%s; this cost nothing", note, where))
	}
}

// endedBadly reports whether a verdict is a crash, a limit or worse.
func endedBadly(v result.Verdict) bool { return result.Worse(v, result.Crashed) == v }
