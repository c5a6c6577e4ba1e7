// Package lazy puts off compiling regular expressions that most runs never need. Start-up
// is most of the time that a small check takes, and every sandboxed launch pays for it again.
package lazy

import (
	"regexp"
	"slices"
	"sync"
)

var (
	mutex    sync.Mutex
	declared []string
)

// Regexp returns an expression that is compiled on first use, and panics then if it
// is malformed. It is for package-level variables, which a test compiles: see Declared.
func Regexp(expression string) func() *regexp.Regexp {
	mutex.Lock()
	defer mutex.Unlock()
	declared = append(declared, expression)
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Declared returns every expression that Regexp has been given.
func Declared() []string {
	mutex.Lock()
	defer mutex.Unlock()
	return slices.Clone(declared)
}
