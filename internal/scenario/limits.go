package scenario

// The stated limits. docs/limits.md lists them.
const (
	maxFileSize      = 2 << 20
	maxNesting       = 32
	maxValues        = 500_000 // in one file, with aliases expanded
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
	maxErrors        = 100

	maxTemplateSize   = 64 << 10
	maxTemplateOutput = 32 << 20
	maxTemplateSteps  = 4_000_000
	maxTemplateCells  = 1 << 22
)

// bytesPerValue is the length of text that counts as one value, so that an alias
// of a long text costs what it stands for.
const bytesPerValue = 16
