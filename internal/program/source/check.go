package source

// Check asks for a build that shows where a program misuses memory, in a language that has Unset.
type Check uint8

// The checks.
const (
	Unchecked Check = iota
	// CheckAccess ends a run with a trace at its first bad access. Memory that is never set holds zeros.
	CheckAccess
	// CheckUnset fills memory that is never set with other bytes than zeros.
	CheckUnset
)

// Unset is a variable or an allocation that starts with no value.
type Unset struct {
	// Name is empty for an allocation.
	Name string
	// With Zeroed in the place of the unit's Text[Start:End], it starts as zeros.
	Start, End int
	Zeroed     string
}
