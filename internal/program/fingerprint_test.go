package program

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestInstallingChangesTheFingerprint(t *testing.T) {
	sb := fakeTools(t, "python3", "").toolbox.Sandbox
	tree := filepath.Dir(os.Getenv("PATH"))
	put := func(name, text string) string {
		at := filepath.Join(tree, name)
		if err := os.MkdirAll(filepath.Dir(at), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(at, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return at
	}
	fingerprint := func(s Source) []byte {
		id, err := New(sb).Fingerprint(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		return id
	}
	script := Source{Files: set("life.py", "")}
	before := fingerprint(script)
	put("lib/python3.11/site-packages/numpy.py", "")
	if bytes.Equal(fingerprint(script), before) {
		t.Error("a new Python library changed nothing")
	}

	s := Source{Run: "MODE=text timeout 5 '" + put("bin/ruby", "old") + "' life.rb"}
	old := fingerprint(s)
	put("bin/ruby", "newer")
	if bytes.Equal(fingerprint(s), old) {
		t.Errorf("an upgrade of the run line's tool changed nothing")
	}
}
