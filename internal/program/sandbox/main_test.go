package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// actor is a copy of the test binary that every user can run. It plays the
// programs under test, so that they need no compiler.
var actor string

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "act" {
		if err := roles[os.Args[2]](os.Args[3:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	dir, err := os.MkdirTemp(homeParent(), "actor")
	if err == nil {
		actor = filepath.Join(dir, "actor.exe")
		err = errors.Join(os.Chmod(dir, 0o755), copySelf(actor, 0o755))
	}
	if err != nil {
		panic(err)
	}
	code := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func copySelf(to string, mode os.FileMode) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	data, err := os.ReadFile(self)
	return errors.Join(err, os.WriteFile(to, data, mode), os.Chmod(to, mode))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// roomy are limits that a busy machine does not reach.
var roomy = Limits{CPU: time.Minute, Wall: 5 * time.Minute}

func act(role string, args ...string) Command {
	return Command{
		Argv: append([]string{actor, "act", role}, args...), ReadOnly: []string{actor},
		Env: []string{"GORACE=atexit_sleep_ms=0"}, Limits: roomy,
	}
}

func shell(script string, args ...string) Command {
	return Command{Argv: append([]string{"sh", "-c", script, "sh"}, args...), Limits: roomy}
}

func need(t testing.TB, layer Layer) {
	t.Helper()
	if layer != None && runtime.GOOS != "linux" || layer == User && os.Geteuid() != 0 {
		t.Skip("the layer is not for this system or this user")
	}
	if runtime.GOOS == "linux" {
		// The tests' shell lines use these, and the rest of coreutils.
		for _, name := range []string{"sh", "sleep"} {
			testenv.Tool(t, name)
		}
	}
}

func openLayer(t testing.TB, layer Layer, secrets ...string) *Sandbox {
	t.Helper()
	need(t, layer)
	s, err := Open(t.Context(), layer, secrets)
	if err != nil && layer != None {
		testenv.Missing(t, err.Error())
	}
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func each(t *testing.T, layers []Layer, test func(*testing.T, *Sandbox)) {
	for _, layer := range layers {
		t.Run(string(layer), func(t *testing.T) { test(t, openLayer(t, layer)) })
	}
}

var everyLayer = Layers()[1:]

func newBox(t testing.TB, s *Sandbox) *Box {
	t.Helper()
	b, err := s.NewBox()
	must(t, err)
	t.Cleanup(func() { must(t, b.Close()) })
	return b
}

func run(t testing.TB, b *Box, c Command) Outcome {
	t.Helper()
	o, err := b.Run(t.Context(), c)
	must(t, err)
	return o
}

func ends(t testing.TB, o Outcome, ending execution.Ending, status string) {
	t.Helper()
	if o.Ending != ending || o.Status != status {
		t.Errorf("ended with %d %q, want %d %q\nstderr: %.500s", o.Ending, o.Status, ending, status, o.Stderr)
	}
}

func prints(t testing.TB, o Outcome, want string) {
	t.Helper()
	ends(t, o, execution.Finished, "")
	if string(o.Stdout) != want {
		t.Errorf("printed %.500q, want %.500q\nstderr: %.500s", o.Stdout, want, o.Stderr)
	}
}

func fails(t testing.TB, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got error %v, want one with %q", err, word)
		}
	}
}

// eventually waits long enough for any machine.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for !done() {
		if ctx.Err() != nil {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
