//go:build unix

package build

import (
	"errors"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// countingCompiler writes down how many compiles it has done, and dies in its third.
var countingCompiler = WarmCompiler{Tool: "sh", Args: []string{"-c", `
	read ready; echo
	for n in 1 2; do read args; printf $n >count; echo "0 "; done
	read args`,
}}

func TestAWarmCompilerThatFailsIsReplaced(t *testing.T) {
	testenv.Tool(t, "sh")
	var builds []string
	build := buildWith(t, func(b *Builder, _ *source.Unit) error {
		done, runErr := b.RunWarm(t.Context(), countingCompiler, []string{"life.toy"})
		made, err := b.Made(func(string) bool { return true })
		if !done {
			made = fileset.Set{{Data: []byte("cold")}}
		}
		for _, f := range made {
			builds = append(builds, string(f.Data))
		}
		return errors.Join(runErr, err)
	})
	for range 6 {
		if _, err := build(); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := strings.Join(builds, " "), "cold 1 2 cold 1 2"; got != want {
		t.Errorf("the builds were %s, want %s", got, want)
	}
}
