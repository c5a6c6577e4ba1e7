package sandbox

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// survives reports whether the child that "detach" left in dir is still there.
func survives(t *testing.T, dir string) bool {
	t.Helper()
	alive, err := os.Open(filepath.Join(dir, "alive"))
	if errors.Is(err, os.ErrNotExist) {
		return false
	}
	must(t, err)
	defer closeQuietly(alive)
	return unix.Flock(int(alive.Fd()), unix.LOCK_SH|unix.LOCK_NB) != nil
}

func awaitChild(t *testing.T, dir string) {
	t.Helper()
	eventually(t, "the child starts", func() bool { return exists(filepath.Join(dir, "ready")) })
	if !survives(t, dir) {
		t.Fatal("the child does not hold its lock")
	}
}

// background runs a command until the function that it returns is called.
func background(t *testing.T, b *Box, c Command) (cancel func() error) {
	ctx, stop := context.WithCancel(t.Context())
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, err = b.Run(ctx, c)
	}()
	cancel = func() error {
		stop()
		<-done
		return err
	}
	t.Cleanup(func() { _ = cancel() })
	return cancel
}

func TestADetachedChildNeitherDelaysNorSurvives(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		b := newBox(t, s)
		c := act("detach", "exit")
		// Waiting for the child would pass this limit.
		c.Limits.Wall = nap / 2
		prints(t, run(t, b, c), "detached")
		if survives(t, b.Dir) {
			t.Error("the child survived")
		}
	})
}

func TestNoChildSurvivesATimeout(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		b := newBox(t, s)
		c := act("detach", "sleep")
		ready := filepath.Join(b.Dir, "ready")
		for c.Limits.Wall = 50 * time.Millisecond; !exists(ready) && !t.Failed(); c.Limits.Wall *= 2 {
			ends(t, run(t, b, c), execution.WallLimit, fmt.Sprintf("the %v limit on wall time", c.Limits.Wall))
		}
		if survives(t, b.Dir) {
			t.Error("the child survived")
		}
	})
}

func TestNoChildSurvivesCancellingAtAnyMoment(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		for _, milliseconds := range []time.Duration{0, 1, 2, 4, 6, 9, 13, -1} {
			b := newBox(t, s)
			cancel := background(t, b, act("detach", "sleep"))
			if time.Sleep(milliseconds * time.Millisecond); milliseconds < 0 {
				awaitChild(t, b.Dir)
			}
			if err := cancel(); !errors.Is(err, context.Canceled) || survives(t, b.Dir) {
				t.Errorf("after %d ms: error %v, or the child survived", milliseconds, err)
			}
		}
	})
}

func TestNothingSurvivesKillingLifecheck(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		// A folder of its own keeps other lifechecks from sweeping up first.
		t.Setenv("TMPDIR", publicDir(t))
		grader := exec.Command(actor, "act", "grade", string(s.Layer()), actor, "sleep")
		out, err := grader.StdoutPipe()
		must(t, err)
		must(t, grader.Start())
		defer grader.Process.Kill() //nolint:errcheck // It is dead unless the test failed.
		line, err := bufio.NewReader(out).ReadString('\n')
		must(t, err)
		dir := strings.TrimSpace(line)
		awaitChild(t, dir)
		if openLayer(t, None); !exists(dir) {
			t.Fatal("the boxes of a living lifecheck were swept")
		}

		must(t, grader.Process.Kill())
		_ = grader.Wait()
		eventually(t, "the child is gone", func() bool { return !survives(t, dir) })
		if openLayer(t, None); exists(dir) {
			t.Error("the next lifecheck did not sweep the boxes")
		}
	})
}

func TestSignalsAreToldTruly(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		for signal, want := range map[string]string{
			"SEGV": "segmentation fault (SIGSEGV)", "ABRT": "aborted (SIGABRT)",
		} {
			b := newBox(t, s)
			o := run(t, b, shell(`echo before; kill -$1 $$`, signal))
			ends(t, o, execution.Failed, want)
			files, _ := b.Read(1 << 20)
			if string(o.Stdout) != "before\n" || o.Exit != (execution.Exit{Signal: "SIG" + signal}) || len(files) > 0 {
				t.Errorf("printed %q, exit %+v, %d files left", o.Stdout, o.Exit, len(files))
			}
		}
	})
}

func TestSignallingItsParentDoesNotBreakTheRun(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := shell(`for s in TERM INT HUP SEGV USR1; do kill -$s $PPID; done; echo on`)
		prints(t, run(t, newBox(t, s), c), "on\n")
	})
}

func TestTheSandboxsOwnFailureIsAnError(t *testing.T) {
	s := openLayer(t, Bubblewrap)
	b := newBox(t, s)
	must(t, os.Remove(b.Dir))
	_, err := b.Run(t.Context(), shell("exit 0"))
	fails(t, err, "the sandbox failed", "bwrap")
}

func TestAProgramHasOnlyItsThreeStreams(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := shell(`for fd in 3 4 5 6 7 8 9; do [ ! -e /proc/$$/fd/$fd ] || echo $fd; done; ` +
			`cat /dev/stdin >/dev/stdout`)
		c.Stdin = []byte("by name")
		prints(t, run(t, newBox(t, s), c), "by name")
	})
}

func TestAProgramCannotLieAboutItselfInItsName(t *testing.T) {
	got, _ := parseStat([]byte("7 (x) S 1 1 (y) R 5 7 7 0 -1 0 0 0 0 0 10 20 30 40 20 0 3 0 999 1000 2 0\n"))
	page := int64(os.Getpagesize())
	want := process{state: 'R', parent: 5, cpu: time.Second, threads: 3, startTime: 999, resident: 2 * page}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLifecheckMayLieWhereNoProgramCanReach(t *testing.T) {
	private := t.TempDir()
	must(t, os.Chmod(private, 0o700))
	grader := filepath.Join(private, "lifecheck")
	must(t, copySelf(grader, 0o700))
	each(t, confining, func(t *testing.T, s *Sandbox) {
		cmd := exec.Command(grader, "act", "grade", string(s.Layer()), actor, "exit")
		cmd.Env = append(os.Environ(), "TMPDIR="+private)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	})
}

func TestAgainAsAnOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 || ownerIDs().count == 0 {
		t.Skip("this is an ordinary user")
	}
	user, err := claimID(ownerIDs())
	must(t, err)
	defer user.release()
	// What is left out is slow, and takes the same path whoever the user is.
	const skipped = "Runtimes|NumberOfFiles|Threads|CPUTime|MemoryIsLimited/none|ProcessesAreLimited/none"
	cmd := exec.Command(actor, "-test.skip", skipped)
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: credential(user.id)}
	cmd.Env = append(os.Environ(), "TMPDIR="+homeParent(), "GOCOVERDIR=")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// BenchmarkLaunch gives each layer's cost, with a fresh box each time, as a
// multiple of a bare launch.
func BenchmarkLaunch(b *testing.B) {
	program := testenv.Tool(b, "true")
	for _, layer := range everyLayer {
		b.Run(string(layer), func(b *testing.B) {
			s := openLayer(b, layer)
			var bare, confined time.Duration
			for b.Loop() {
				start := time.Now()
				must(b, exec.Command(program).Run())
				middle := time.Now()
				box, err := s.NewBox()
				must(b, err)
				must(b, box.Write(fileset.Set{{Path: "input", Data: []byte("1 1\n")}}))
				prints(b, run(b, box, Command{Argv: []string{program}}), "")
				must(b, box.Close())
				bare, confined = bare+middle.Sub(start), confined+time.Since(middle)
			}
			b.ReportMetric(float64(confined)/float64(b.N), "ns/op")
			b.ReportMetric(float64(confined)/float64(bare), "x-bare")
		})
	}
}
