package scenario

// The stated limits. docs/limits.md lists them.
const (
	maxExtends       = 32
	maxExtendedBytes = 4 << 20 // in all files that one scenario extends
	maxCases         = 10_000
	maxCaseValues    = 2_000_000 // in all cases, with what they inherit
	maxGenerations   = 1_000_000_000_000_000
	maxCoordinate    = 1_000_000_000
	maxSeedBytes     = 128 << 20 // of seed files that one scenario parses
	maxBoardCells    = 1 << 32   // in all seeds and expected boards of a scenario
	maxWindowCells   = 1 << 26
	maxShown         = 100_000
	maxSupportBytes  = 64 << 20
)
