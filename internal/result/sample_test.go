package result

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fixture is a result of version 1. Never edit it: it stands for users' files.
const fixture = "testdata/version-1.json"

func asJSON(r *Result) string { return string(must(json.MarshalIndent(r, "", "  "))) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sample() *Result { return must(Read(fixture)) }

// graded is the sample's class alone, with every check passed.
func graded() *Result {
	r := sample()
	r.Shard, r.Scenarios, r.Orphans = nil, r.Scenarios[:1], nil
	return r
}

func saved(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func has(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%.2000s", want, text)
		}
	}
}

func refuses(t testing.TB, err error, wants ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error, want %q", wants)
		return
	}
	has(t, err.Error(), wants...)
}
