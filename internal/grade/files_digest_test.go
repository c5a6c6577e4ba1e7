package grade

import (
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Another digest would hold every student of every marks file in use.
func TestTheDigestOfFilesStays(t *testing.T) {
	// This is the start of the SHA-256 of "\"life.py\" 5\npass\n[\"a.rar\"]".
	const want = "f915c9c482518"
	if got := digestOf(fileset.Set{{Path: "life.py", Data: []byte("pass\n")}}, []string{"a.rar"}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
