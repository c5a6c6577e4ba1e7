package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	testscript.Main(m, map[string]func(){"lifecheck": main})
}

// TestScripts runs the files in testdata/script. Besides testscript's own words they have:
//
//	exits N COMMAND...    run a command, which must end with exactly that status
//	replace FILE OLD NEW  change the first OLD, which must be there; Go escapes work
//	[has:TOOL]            the program is installed; "sandbox" is any working layer
//	$ROOT                 the checkout
func TestScripts(t *testing.T) {
	t.Parallel()
	root := testenv.Root(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("LocalAppData", filepath.Join(env.WorkDir, ".home"))
			return nil
		},
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace},
		Condition: condition,
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits N COMMAND...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	// A panic also ends with status 2.
	if strconv.Itoa(status) != args[0] || strings.Contains(ts.ReadFile("stderr"), "\ngoroutine ") {
		ts.Fatalf("exit status %d, want %s and no panic", status, args[0])
	}
}

func replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	unescape := func(text string) string {
		plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return plain
	}
	before, after, found := strings.Cut(ts.ReadFile(args[0]), unescape(args[1]))
	if !found {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+unescape(args[2])+after), 0o666))
}

func condition(text string) (bool, error) {
	tool, ok := strings.CutPrefix(text, "has:")
	if !ok {
		return false, fmt.Errorf("unknown condition %q", text)
	}
	err := findTool(tool)
	if testenv.Strict() {
		return true, err
	}
	return err == nil, nil
}

var trySandbox = sync.OnceValue(func() error {
	box, err := sandbox.Open(context.Background(), sandbox.Auto, nil)
	if err != nil {
		return err
	}
	return box.Close()
})

func findTool(name string) error {
	if name == "sandbox" {
		return trySandbox()
	}
	_, err := exec.LookPath(name)
	return err
}

func need(t testing.TB, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if err := findTool(tool); err != nil {
			testenv.Missing(t, err.Error())
		}
	}
}

// lifecheck runs the command in this process, and fails unless it ends with the status.
func lifecheck(t testing.TB, status int, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	if got := run(t.Context(), args, console{out: stream{Writer: &out}, err: stream{Writer: &out}}); got != status {
		t.Fatalf("lifecheck %s: exit status %d, want %d\n%s", strings.Join(args, " "), got, status, &out)
	}
	return out.String()
}

// resultOf runs the command, which must succeed, and returns its JSON result.
func resultOf(t testing.TB, args ...string) *result.Result {
	t.Helper()
	file := filepath.Join(t.TempDir(), "result.json")
	lifecheck(t, exitOK, append([]string{"--report", "json=" + file}, args...)...)
	r, err := result.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func copyTree(t testing.TB, to, from string) {
	t.Helper()
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		t.Fatal(err)
	}
}
