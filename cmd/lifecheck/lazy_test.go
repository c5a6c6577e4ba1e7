package main

import (
	"regexp"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// The command links every package, so all their patterns are declared by now.
// A malformed one would otherwise wait for the submission that first needs it.
func TestEveryLazyPatternCompiles(t *testing.T) {
	t.Parallel()
	expressions := lazy.Declared()
	if len(expressions) == 0 {
		t.Fatal("no pattern was declared")
	}
	for _, expression := range expressions {
		if _, err := regexp.Compile(expression); err != nil {
			t.Error(err)
		}
	}
	t.Logf("compiled %d patterns", len(expressions))
}
