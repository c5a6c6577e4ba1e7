package build

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

// buildWith builds one file, in a language whose whole build is work.
func buildWith(t *testing.T, work func(*Builder, *source.Unit) error) func() (Result, error) {
	sb, err := sandbox.Open(t.Context(), sandbox.None, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = sb.Close() })
	tools := &Toolbox{Sandbox: sb, Languages: []*Language{{
		Language: &source.Language{
			Name: "Toy", Extensions: []string{".toy"}, Scan: func(u *source.Unit) { u.Mains = []source.Main{{}} },
		},
		Build: func(_ context.Context, b *Builder, prog *source.Program) error { return work(b, prog.Entry) },
	}}}
	files := fileset.Set{{Path: "life.toy", Data: []byte("go on")}}
	return func() (Result, error) { return tools.Build(t.Context(), source.Submission{Files: files}) }
}

func TestAMissingStandInIsAnErrorAndNoFailure(t *testing.T) {
	built, err := buildWith(t, func(b *Builder, _ *source.Unit) error {
		b.Supply("absent.h", consoleStandIns, "absent.h")
		return &CompileError{Message: "life.toy:1: error"}
	})()
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %+v, %v", built, err)
	}
}

func TestEditsThatOverlapHoldTheMark(t *testing.T) {
	built, err := buildWith(t, func(_ *Builder, u *source.Unit) error {
		u.Replace(0, 1, "stop")
		u.Replace(1, 1, "off")
		return nil
	})()
	if err != nil || len(built.Obstacles) != 1 || !strings.Contains(built.Obstacles[0].Detail, "life.toy:1") {
		t.Errorf("got %+v, %v", built, err)
	}
}

func TestACompilerCacheIsMadeOnceItIsWorthIt(t *testing.T) {
	var had []bool
	made := 0
	build := buildWith(t, func(b *Builder, _ *source.Unit) error {
		folder := b.Tools.CompilerCache("cache", func() (fileset.Set, error) {
			made++
			return fileset.Set{{Path: "cache", Data: []byte("quick")}}, nil
		})
		data, _ := os.ReadFile(filepath.Join(folder, "cache"))
		had = append(had, string(data) == "quick")
		return nil
	})
	for range 5 {
		if _, err := build(); err != nil {
			t.Fatal(err)
		}
	}
	if made != 1 || !slices.Equal(had, []bool{false, false, false, true, true}) {
		t.Errorf("it was made %d times, and had in %v", made, had)
	}
}

func TestCompileWithFixes(t *testing.T) {
	// The state lists the errors that are left. The compiler tells the first, and a fix removes it.
	remove := func(left *[]string, said string) ([]string, bool) {
		*left = (*left)[1:]
		return []string{said}, true
	}
	fixes := []Fix[*[]string]{
		{Says: lazy.Regexp("^name"), Apply: remove, Note: "renamed %s"},
		{Says: lazy.Regexp("^header"), Apply: remove, Misleads: true},
		{Says: lazy.Regexp("^dialect"), Apply: remove, Alternative: true, Note: "changed the dialect"},
	}
	for errs, want := range map[string]string{
		"":                    "",
		"name1 name2 dialect": "changed the dialect; renamed name1, name2",
		"name slip":           "slip",
		"header slip":         "header",
		"dialect slip":        "dialect",
	} {
		b, left := &Builder{}, strings.Fields(errs)
		said, _ := CompilerSaid(CompileWithFixes(b, &left, fixes, func() error {
			if len(left) == 0 {
				return nil
			}
			return &CompileError{Message: left[0]}
		}))
		if got := said + strings.Join(b.Notes, "; "); got != want {
			t.Errorf("the errors %q gave %q, want %q", errs, got, want)
		}
	}
}
