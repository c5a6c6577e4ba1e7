package java

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

func TestClassPathStartsAboveThePackage(t *testing.T) {
	// The header, then: 1, a long, which takes two places; 3, the text "a/B"; 4, the class named by 3.
	const class = "cafebabe 0000 003d 0005 05 0000000000000001 01 0003 612f42 07 0003 0021 0004"
	data, err := hex.DecodeString(strings.ReplaceAll(class, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	files := fileset.Set{{Path: "lib/a/B.class", Data: data}}
	for end := range data {
		files = append(files, fileset.File{Path: "cut/a/B.class", Data: data[:end]})
	}
	if got := libraries(files); !slices.Equal(got, []string{"./lib"}) {
		t.Errorf("the class path is %q", got)
	}
}
