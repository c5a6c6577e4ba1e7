package grade

import (
	"crypto/sha256"
	"fmt"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// digestOf tells one upload from the next. Marks files keep it, so it must not change between releases.
// It is short enough to read, and starts with a letter so that no spreadsheet takes it for a number.
func digestOf(files fileset.Set, unopened []string) string {
	hash := sha256.New()
	for _, f := range files {
		fmt.Fprintf(hash, "%q %d\n", f.Path, len(f.Data))
		hash.Write(f.Data)
	}
	fmt.Fprintf(hash, "%q", unopened)
	return fmt.Sprintf("f%.6x", hash.Sum(nil))
}
