// Package answer runs a case through the engine and keeps what checking and
// grading need: the boards that are shown or expected, and their statistics.
// It compares nothing and touches no file.
package answer

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Key is the right answer to one case.
type Key struct {
	Case *scenario.Case
	// Final is the generation at which the run ended, shown or not, with every
	// statistic that the case names.
	Final Frame
	// Shown are the generations that are printed, in order: those that a program
	// is required to print.
	Shown []Frame
	// History has every generation from 0 to the final one, so that History[g] is
	// generation g. It is nil unless it was asked for and fits in memory.
	History []Frame
	// Expected has the frame for each of Case.Expect. One that the run ended before
	// has no Board.
	Expected []Frame
}

// Frame is one generation.
type Frame struct {
	Generation int64
	Board      *engine.Board
	// Before is the board one generation earlier. It is kept only under a rule of named states.
	Before *engine.Board
	// Pictures are the board as it is printed: flat, bounded boards, one for each
	// layer, cut to the window, and holding ages as states where ages are
	// printed. An infinite grid with no window has none.
	Pictures []*engine.Board
	// Stats always holds the population. For a shown frame it also holds the
	// statistics printed under it: those marked "each", and under the last one
	// shown, all.
	Stats stat.Values
}
