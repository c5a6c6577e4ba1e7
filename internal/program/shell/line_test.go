package shell

import (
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
		if got := strings.Join(Parse(c.line).Programs(), ","); got != c.programs {
			t.Errorf("%s starts %q, want %q", c.line, got, c.programs)
		}
		if got := ForRun(c.line); got != c.run {
			t.Errorf("%s is run as %s, want %s", c.line, got, c.run)
		}
	}
}
