// Package lazy puts off work that most runs never need. Start-up is most of the
// time that a small check takes, and every sandboxed launch pays for it again.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns an expression that is compiled on first use. It is for
// constants: one that does not compile panics then.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
