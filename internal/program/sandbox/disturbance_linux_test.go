package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

func TestOnlyAProgramsOwnWaitingIsCounted(t *testing.T) {
	const ms = time.Millisecond
	type poll struct {
		at   time.Duration
		seen activity
	}
	idle := func(busy ...time.Duration) activity {
		a := activity{idle: true, busy: map[int]time.Duration{}}
		for thread, spent := range busy {
			a.busy[thread] = spent
		}
		return a
	}
	for name, c := range map[string]struct {
		looks []poll
		want  time.Duration
	}{
		"asleep":                  {[]poll{{20 * ms, idle(0)}, {40 * ms, idle(0)}}, 40 * ms},
		"ready to run":            {[]poll{{20 * ms, activity{}}, {40 * ms, activity{}}}, 0},
		"queued between looks":    {[]poll{{20 * ms, idle(15 * ms)}, {40 * ms, idle(30 * ms)}}, 10 * ms},
		"threads queued together": {[]poll{{20 * ms, idle(0, 0)}, {40 * ms, idle(18*ms, 18*ms)}}, 20 * ms},
		"a starved child exits":   {[]poll{{time.Second, activity{}}, {time.Second + 20*ms, idle(0)}}, 20 * ms},
		"frozen for an hour":      {[]poll{{time.Hour, idle(0)}}, longestPoll},
	} {
		var start time.Time
		clock := newWaitClock(start)
		for _, l := range c.looks {
			clock.poll(start.Add(l.at), l.seen)
		}
		if clock.waited != c.want {
			t.Errorf("%s: waited %v, want %v", name, clock.waited, c.want)
		}
	}
}

func TestAProgramThatWantsACoreNeverPassesTheWallLimit(t *testing.T) {
	// The shell sleeps while its child's threads work.
	c := shell(`"$1" act spin; exit`, actor)
	c.ReadOnly, c.Limits = []string{actor}, Limits{CPU: 500 * time.Millisecond, Wall: 200 * time.Millisecond}
	ends(t, run(t, newBox(t, openLayer(t, None)), c), execution.CPULimit, "the 500ms limit on CPU time")
}

func TestAProgramIsNotBlamedWhileLifecheckIsStopped(t *testing.T) {
	need(t, None)
	dir := t.TempDir()
	started, resume := filepath.Join(dir, "started"), filepath.Join(dir, "resume")
	must(t, unix.Mkfifo(resume, 0o600))
	grader := exec.Command(actor, "act", "grade-flood", started, resume)
	var stderr strings.Builder
	grader.Stderr = &stderr
	must(t, grader.Start())
	defer grader.Process.Kill() //nolint:errcheck // It is dead unless the test failed.
	gate, err := os.OpenFile(resume, os.O_RDWR, 0)
	must(t, err)
	defer closeQuietly(gate)
	eventually(t, "the program starts", func() bool { return exists(started) })
	must(t, grader.Process.Signal(unix.SIGSTOP))
	_, err = gate.WriteString("go\n")
	must(t, err)
	time.Sleep(2 * floodWall)
	must(t, grader.Process.Signal(unix.SIGCONT))
	if err := grader.Wait(); err != nil {
		t.Errorf("%v: %s", err, &stderr)
	}
}

// descendantsOfTest lists the processes under this one. The tests do not run in parallel.
func descendantsOfTest() []process {
	return (&processTable{root: os.Getpid()}).descendants()
}

func TestARunThatIsEndedFromOutsideIsDisturbed(t *testing.T) {
	each(t, everyLayer, func(t *testing.T, s *Sandbox) {
		for _, c := range []struct {
			script string
			signal unix.Signal
			// above counts from the sleeping process up to the one that gets the signal.
			above int
		}{
			{"exec sleep 60", unix.SIGKILL, 0},
			{"exec sleep 60", unix.SIGTERM, 0},
			{"exec sleep 60", unix.SIGHUP, 0},
			{"sleep 60; exit", unix.SIGKILL, 0},
			{"exec sleep 5", unix.SIGKILL, 1},
		} {
			b := newBox(t, s)
			ended := make(chan error)
			go func() {
				_, err := b.Run(t.Context(), shell(c.script))
				ended <- err
			}()
			var chain []process
			eventually(t, "the program sleeps", func() bool {
				chain = descendantsOfTest()
				slices.Reverse(chain)
				return len(chain) > 0 && chain[0].isNamed("sleep")
			})
			must(t, unix.Kill(chain[c.above].id, c.signal))
			if err := <-ended; !errors.Is(err, execution.ErrDisturbed) {
				t.Errorf("%+v gave %v", c, err)
			}
			chain[0].kill(0)
		}
	})
}

func TestASuspendedProgramIsDisturbed(t *testing.T) {
	c := shell(`kill -STOP $$`)
	c.Limits.Wall = 100 * time.Millisecond
	if _, err := newBox(t, openLayer(t, None)).Run(t.Context(), c); !errors.Is(err, ErrSignalled) {
		t.Errorf("got %v", err)
	}
}

func TestTheWallLimitIsInDoubtWhereLoadIsUnknown(t *testing.T) {
	for _, known := range []bool{true, false} {
		if obstacles := (report{Breach: overWall, LoadKnown: known}).obstacles(); (len(obstacles) == 0) != known {
			t.Errorf("with LoadKnown %v: %v", known, obstacles)
		}
	}
}

func TestWaitingAmongWorkersIsInDoubt(t *testing.T) {
	s := openLayer(t, None)
	for script, want := range map[string]int{"sleep 60; exit": 0, "sleep 60 & sleep 60 & wait": 1} {
		c := shell(script)
		c.Limits.Wall = 100 * time.Millisecond
		if o := run(t, newBox(t, s), c); o.Ending != execution.WallLimit || len(o.Obstacles) != want {
			t.Errorf("%s ended with %q and %v", script, o.Status, o.Obstacles)
		}
	}
}

func TestAFailureUnderAnInheritedLimitIsInDoubt(t *testing.T) {
	need(t, None)
	for limit, want := range map[string]string{":": "[]", "ulimit -n 100": "ulimit -n"} {
		out, err := exec.Command("sh", "-c", limit+`; exec "$0" act grade-failure`, actor).CombinedOutput()
		if err != nil || !strings.Contains(string(out), want) {
			t.Errorf("after %q: %v, %s", limit, err, out)
		}
	}
}

func TestWhatTheSandboxWithholdsIsAnObstacle(t *testing.T) {
	dir := publicDir(t)
	settings, secret := filepath.Join(dir, "liferc"), filepath.Join(dir, "answers")
	for _, path := range []string{settings, secret} {
		must(t, errors.Join(os.WriteFile(path, nil, 0o644), os.Chmod(path, 0o644)))
	}
	for _, layer := range []Layer{Bubblewrap, Landlock} {
		t.Run(string(layer), func(t *testing.T) {
			s := openLayer(t, layer, secret)
			for script, want := range map[string]string{
				"cat " + settings:             "hides " + settings,
				"mkdir /made-by-a-test":       "refused a call",
				"cat " + secret:               "",
				"cat " + dir + "/absent":      "",
				"echo /bin/sh $PWD >&2; exit": "",
			} {
				got := run(t, newBox(t, s), shell(script)).Obstacles
				named := len(got) == 1 && strings.Contains(got[0].Detail, want)
				if named != (want != "") {
					t.Errorf("%s: got %v, want %q", script, got, want)
				}
			}
		})
	}
}

func (p process) isNamed(name string) bool {
	comm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", p.id))
	return string(comm) == name+"\n"
}

const floodWall = time.Second

// runUnconfined does what lifecheck does with a command, for a role that stands for it.
func runUnconfined(c Command) (_ Outcome, err error) {
	s, err := Open(context.Background(), None, nil)
	if err != nil {
		return Outcome{}, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	b, err := s.NewBox()
	if err != nil {
		return Outcome{}, err
	}
	return b.Run(context.Background(), c)
}

func init() {
	// This one's program makes the file args[0], waits for a line in the named pipe
	// args[1], and prints more than a pipe holds.
	roles["grade-flood"] = func(args []string) error {
		c := shell(`cat; : >"$1"; read line <"$2"; head -c 1000000 /dev/zero`, args...)
		c.Limits.Wall = floodWall
		o, err := runUnconfined(c)
		if o.Ending != execution.Finished {
			return errors.New(o.Status)
		}
		return err
	}
	roles["grade-failure"] = func([]string) error {
		o, err := runUnconfined(shell("exit 1"))
		fmt.Print(o.Obstacles)
		return err
	}
}
