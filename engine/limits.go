package engine

import (
	"errors"
	"fmt"
	"strconv"
)

// ErrLimit is wrapped by every error that reports one of the engine's limits.
// The error's text names the limit and its value.
var ErrLimit = errors.New("beyond the engine's limits")

const (
	// maxCells bounds a grid, with its rows rounded up to whole words.
	maxCells = 1 << 28
	maxSide  = 1 << 20
	// maxGeneralCells bounds a grid that the general stepper runs, which takes
	// four bytes a cell.
	maxGeneralCells = 1 << 25
	maxGenerations  = 1_000_000_000_000_000
	maxCoordinate   = 1_000_000_000_000_000_000
	maxRange        = 500
	// maxRangeInLayers keeps a cube of neighbours near the size of the widest square.
	maxRangeInLayers = 50
	maxStates        = 256
	// maxPlaneBytes bounds the tiles of one infinite board.
	maxPlaneBytes = 128 << 20
	// maxHashLifeBytes bounds the squares that one simulation remembers.
	maxHashLifeBytes = 128 << 20
	// maxGroupWork bounds the live cells times the neighbours of each.
	maxGroupWork = 1 << 28
)

type limitError string

func (e limitError) Error() string { return string(e) }
func (e limitError) Unwrap() error { return ErrLimit }

func limitf(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }

// commas writes a count with its thousands set apart.
func commas(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", commas(n/1000), n%1000)
}

var errPlaneFull = limitf("the pattern needs more than the limit of %d MiB for an infinite board; "+
	"use fewer generations or a bounded grid", maxPlaneBytes>>20)
