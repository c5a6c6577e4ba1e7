package pattern

// MaxBytes limits a seed file, both before and after it is unpacked, and what
// Write returns.
const MaxBytes = 64 << 20

// The other stated limits. docs/limits.md lists them.
const (
	maxLines      = 1 << 22
	maxTitles     = 10_000
	maxRows       = 1 << 20 // drawn in a picture
	maxRowBytes   = 4 << 20
	maxSpans      = 1 << 21
	maxSquares    = 1 << 21 // of a macrocell file
	maxCoordinate = 1_000_000_000
	maxLayers     = 1 << 16
	maxRandomBox  = 1 << 30 // cells, live and dead
)
