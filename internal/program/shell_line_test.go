package program

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestShellLines(t *testing.T) {
	for _, c := range []struct{ line, programs, run string }{
		{`MODE="a b" ./life`, "./life", `MODE="a b" exec ./life "$@"`},
		{`java Life < in.txt # text`, "java", `exec java Life "$@" < in.txt # text`},
		{`cd src && "./my life" 'a;b'`, "./my life", `cd src && "./my life" 'a;b' "$@"`},
		{`env A=1 timeout 5 ruby life.rb`, "env,timeout,ruby", `exec env A=1 timeout 5 ruby life.rb "$@"`},
		{`./life "$1" | tail`, "./life,tail", `./life "$1" | tail`},
		{`for f in *.py; do python3 $f; done`, "python3", `for f in *.py; do python3 $f; done`},
		{`exec ./life`, "./life", `exec ./life "$@"`},
		{`echo "unclosed`, "", `echo "unclosed`},
	} {
		if got := strings.Join(parseLine(c.line).programs(), ","); got != c.programs {
			t.Errorf("%s starts %q, want %q", c.line, got, c.programs)
		}
		if got := forRun(c.line); got != c.run {
			t.Errorf("%s is run as %s, want %s", c.line, got, c.run)
		}
	}
}

func TestInstallingChangesTheFingerprint(t *testing.T) {
	tree := t.TempDir()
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
	python := put("bin/python3", "")
	before := identify("python3", python)
	put("lib/python3.11/site-packages/numpy.py", "")
	if identify("python3", python) == before {
		t.Error("a new Python library changed nothing")
	}

	s := Source{Run: "MODE=text timeout 5 '" + put("bin/ruby", "old") + "' life.rb"}
	old, _ := toolsFor(t).Fingerprint(t.Context(), s)
	put("bin/ruby", "newer")
	if now, err := toolsFor(t).Fingerprint(t.Context(), s); err != nil || bytes.Equal(now, old) {
		t.Errorf("an upgrade of the run line's tool changed nothing (%v)", err)
	}
}
