package edit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

func TestSetOverrideChangesOneStudent(t *testing.T) {
	t.Parallel()
	const top = "grid: 5\ngenerations: 1\nseed: {pattern: glider}\n"
	const program = top + "program:\n  overrides:\n"
	for why, test := range map[string]struct{ text, want string }{
		"the first": {top + "program: {run: ./life}\n", "program: {run: ./life, overrides: {007: {stdin: y}}}\n"},
		"a key by name, whose build stays": {
			program + "    Ann Lee: {build: make, run: ./old} # why\n", "    Ann Lee: {build: make, stdin: y} # why\n",
		},
		"an alias is written out": {
			program + "    bob: &b {stdin: n}\n    007: *b\n", "    bob: &b {stdin: n}\n    007: {stdin: y}\n",
		},
		"an anchor": {program + "    007: &a {stdin: n}\n    bob: *a\n", "through &a; change them in the file"},
	} {
		path := filepath.Join(t.TempDir(), "lab.yaml")
		if err := os.WriteFile(path, []byte(test.text), 0o666); err != nil {
			t.Fatal(err)
		}
		w, err := scenario.LoadWritten(path)
		if err != nil {
			t.Fatal(err)
		}
		got, _, err := SetOverride(w, "007", "ann lee", Override{Stdin: "y"})
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.HasSuffix(string(got), test.want) {
			t.Errorf("%s:\n%s\nwant it to end:\n%s", why, got, test.want)
		}
	}
}
