// Package engine runs cellular automata of the Game of Life family: any birth
// and survival counts, with or without dying states, over any neighbourhood, on
// a bounded or an infinite grid of two or three dimensions. It runs Wolfram's
// elementary rules too, on a row or an infinite line.
//
// An [Automaton] says how cells change and a [Board] holds them. [Start] joins
// the two in a [Simulation], and [Classify] says what a pattern turns into. The
// engine picks the method of stepping; the boards are the same whichever it
// picks, on every machine.
//
// The package reads no files and prints nothing. Rows, columns and layers count
// from 0. What would take too much memory or time is refused with an error that
// wraps [ErrLimit].
package engine
