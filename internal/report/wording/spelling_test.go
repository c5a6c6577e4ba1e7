package wording

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestClip(t *testing.T) {
	for limit := 50; limit < 70; limit++ {
		got := Clip(strings.Repeat("█", 100), limit)
		if len(got) > limit || !utf8.ValidString(got) || strings.ContainsAny(got, ".…") {
			t.Errorf("limit %d: %q", limit, got)
		}
	}
}
