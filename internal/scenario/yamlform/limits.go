package yamlform

// The limits on one file. docs/limits.md lists them.
const (
	MaxFileSize = 2 << 20
	MaxNesting  = 32
	MaxValues   = 500_000 // with aliases expanded
	MaxErrors   = 100
)

// bytesPerValue is the length of text that counts as one value, so that an alias
// of a long text costs what it stands for.
const bytesPerValue = 16
