package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

func TestArgumentsAndInputArriveWhole(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := act("echo", "a b", "", "--bind", "$HOME é")
		c.Stdin = bytes.Repeat([]byte("\x00\xff\r\n"), 1<<17)
		prints(t, run(t, newBox(t, s), c), `["a b" "" "--bind" "$HOME é"]`+string(c.Stdin))
	})
}

func TestInputNeedNotBeRead(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := act("print", "1")
		c.Stdin = make([]byte, 1<<20)
		prints(t, run(t, newBox(t, s), c), "*")
	})
}

func TestTheEnvironmentIsClean(t *testing.T) {
	t.Setenv("GRADER_TOKEN", "private")
	t.Setenv("LANG", "C")
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := act("env", "[$GRADER_TOKEN$GOMAXPROCS] $LANG $TZ $EXTRA")
		c.Env = append(c.Env, "TZ=Europe/Oslo", "EXTRA=a=b")
		prints(t, run(t, newBox(t, s), c), "[] C.UTF-8 Europe/Oslo a=b")
	})
}

func TestExitStatusIsTheProgramsOwn(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		// bwrap fails with 1; a shell gives 127 for no program and 139 for SIGSEGV.
		for _, code := range []int{1, 127, 139} {
			o := run(t, newBox(t, s), act("exit", fmt.Sprint(code)))
			ends(t, o, execution.Failed, fmt.Sprint("exit status ", code))
			if o.Exit != (execution.Exit{Code: code}) {
				t.Errorf("exit code %d, want %d", o.Exit.Code, code)
			}
		}
	})
}

func TestWhatCannotStartIsAnError(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		for want, c := range map[string]Command{
			"no such program":     {Argv: []string{"no-such-compiler"}},
			"cannot run ./absent": {Argv: []string{"./absent"}},
			"no program":          {},
			"negative":            {Argv: []string{"x"}, Limits: Limits{CPU: -1}},
		} {
			_, err := newBox(t, s).Run(t.Context(), c)
			fails(t, err, want)
		}
	})
}

func TestCPUTimeIsLimitedAndOutputKept(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := act("spin")
		c.Limits.CPU = 250 * time.Millisecond
		o := run(t, newBox(t, s), c)
		ends(t, o, execution.CPULimit, "the 250ms limit on CPU time")
		if string(o.Stdout) != "so far" || o.used.CPU <= c.Limits.CPU || o.used.CPU > 10*time.Second {
			t.Errorf("printed %q in %v", o.Stdout, o.used.CPU)
		}
	})
}

// A busy machine must not be taken for a slow program: waiting costs no CPU time.
func TestWaitingIsOnlyTheWallLimit(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := act("sleep")
		c.Limits.Wall = 100 * time.Millisecond
		ends(t, run(t, newBox(t, s), c), execution.WallLimit, "the 100ms limit on wall time")
	})
}

func TestCPUIsToldBeforeTheClock(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := act("spin")
		// The clock runs out before the first look at the CPU time.
		c.Limits.CPU, c.Limits.Wall = time.Microsecond, 10*time.Millisecond
		ends(t, run(t, newBox(t, s), c), execution.CPULimit, "the 1µs limit on CPU time")
	})
}

func TestOutputIsCappedWhileItIsRead(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		for _, size := range []int{1024, 1025, 8 << 20} {
			c := act("print", fmt.Sprint(size))
			c.Limits.Output = 1024
			o := run(t, newBox(t, s), c)
			if size == 1024 {
				ends(t, o, execution.Finished, "")
			} else {
				ends(t, o, execution.OutputLimit, "the 1 KiB limit on output")
			}
			if string(o.Stdout) != strings.Repeat("*", 1024) {
				t.Errorf("kept %d of %d bytes", len(o.Stdout), size)
			}
		}
	})
}

func TestAChattyProgramStillFinishes(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		c := act("chatter")
		c.Limits.Output = 1024
		o := run(t, newBox(t, s), c)
		prints(t, o, "done")
		text := string(o.Stderr)
		hasEnds := strings.HasPrefix(text, "first") && strings.HasSuffix(text, "last")
		if len(text) != maxStderr || !hasEnds || !strings.Contains(text, gap) {
			t.Errorf("kept %d bytes of stderr: %.20q", len(text), text)
		}
	})
}

func TestFilesAreLimited(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		b := newBox(t, s)
		// What was there before is not the program's doing.
		must(t, b.Write(fileset.Set{{Path: "given", Data: make([]byte, 4096)}}))
		c := act("files", "2", "1000")
		c.Limits.Output = 1000
		ends(t, run(t, b, c), execution.Finished, "")

		c = act("files", "1", "1001")
		c.Limits.Output = 1000
		ends(t, run(t, b, c), execution.OutputLimit, "the 1000-byte limit on a file")
		c = act("files", "5", fmt.Sprint(60<<20))
		ends(t, run(t, newBox(t, s), c), execution.OutputLimit, "the 256 MiB limit on all files")
	})
}

func TestTheNumberOfFilesIsLimited(t *testing.T) {
	o := run(t, newBox(t, openLayer(t, None)), act("files", "10001", "0"))
	ends(t, o, execution.OutputLimit, "the limit of 10000 files")
}

func TestCancellingIsAnError(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if _, err := newBox(t, s).Run(ctx, act("sleep")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestBoxesRunSideBySide(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		var runs sync.WaitGroup
		for i := range 6 {
			b := newBox(t, s)
			runs.Go(func() {
				o, err := b.Run(t.Context(), act("print", fmt.Sprint(i)))
				if err != nil {
					t.Error(err)
				}
				prints(t, o, strings.Repeat("*", i))
			})
		}
		runs.Wait()
	})
}

func TestFilesGoInAndComeOut(t *testing.T) {
	b := newBox(t, openLayer(t, None))
	want := fileset.Set{
		{Path: "a.txt", Data: []byte("12")},
		{Path: "a/b/é", Data: []byte{}},
		{Path: "run", Data: []byte("345"), Executable: runtime.GOOS != "windows"},
	}
	must(t, b.Write(fileset.Set{{Path: "run", Data: []byte("replaced")}}))
	must(t, b.Write(want))
	got, err := b.Read(5)
	must(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got, err := b.Read(4); !errors.Is(err, ErrTooLarge) || len(got) != 2 {
		t.Errorf("over the limit: %d files and error %v", len(got), err)
	}
	for _, path := range []string{"../out", "/out", ".", ""} {
		fails(t, b.Write(fileset.Set{{Path: path}}), "inside the folder")
	}
}

func TestCloseLeavesNothing(t *testing.T) {
	s, err := Open(t.Context(), None, []string{filepath.Join(t.TempDir(), "absent")})
	must(t, err)
	_, err = s.NewBox()
	must(t, err)
	must(t, s.Close())
	if _, err := os.Stat(s.home.dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("after Close: %v", err)
	}
}

func TestAnUnknownLayerListsTheChoices(t *testing.T) {
	_, err := Open(t.Context(), "docker", nil)
	fails(t, err, `"docker"`, "auto bubblewrap landlock user none")
}

func TestAutoIsTheFirstLayerThatWorks(t *testing.T) {
	s, err := Open(t.Context(), Auto, nil)
	for _, check := range Survey(t.Context()) {
		if check.Err == nil {
			must(t, err)
			if s.Layer() != check.Layer {
				t.Errorf("got %s, want %s", s.Layer(), check.Layer)
			}
			must(t, s.Close())
			return
		}
	}
	fails(t, err, "--sandbox none grades unconfined")
}
