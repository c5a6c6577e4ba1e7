package main

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lifecheck/lifecheck/internal/result"
)

// oneCore returns a function that starts commands, all of them pinned to the same core.
func oneCore(t *testing.T) func(*exec.Cmd) {
	var allowed, one unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		t.Fatal(err)
	}
	for core := 0; one.Count() == 0; core++ {
		if allowed.IsSet(core) {
			one.Set(core)
		}
	}
	return func(cmd *exec.Cmd) {
		// A process inherits the cores of the thread that starts it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := errors.Join(unix.SchedSetaffinity(0, &one), cmd.Start(), unix.SchedSetaffinity(0, &allowed))
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestABusyMachineGivesTheMarksOfAnIdleOne(t *testing.T) {
	need(t, "python3", "sh", "sandbox")
	// Beside three busy processes, this work takes twice the wall limit.
	const busyProcesses, limits = 3, "time: 500ms, wall: 300ms"
	const work = "import time\nwhile time.process_time() < 0.15:\n    pass\n"
	class := map[string]struct {
		before  string
		verdict result.Verdict
		score   float64
	}{
		"works": {work, result.Pass, 2},
		"waits-for-its-child": {
			"import os\nif os.fork() == 0:\n    exec('''" + work + "''')\n    os._exit(0)\nos.wait()\n", result.Pass, 2,
		},
		"hangs":   {"import os\nos.read(os.pipe()[0], 1)\n", result.Timeout, 0},
		"crashes": {work + "1 / 0\n", result.Crashed, 0},
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "lab.yaml"), strings.Replace(countedScenario, "time: 5s", limits, 1))
	for name, student := range class {
		write(t, filepath.Join(dir, "class", name, "life.py"), student.before+read(t, "testdata/programs/right.py"))
	}

	start := oneCore(t)
	load, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	for range busyProcesses {
		// The limit on CPU time ends it even if the test is killed.
		busy := exec.CommandContext(load, "sh", "-c", "ulimit -t 20; while :; do :; done")
		start(busy)
		t.Cleanup(func() { _ = busy.Wait() })
	}
	for _, jobs := range []string{"1", "12"} {
		grader := exec.CommandContext(t.Context(), "lifecheck", "lab.yaml", "--submissions", "class",
			"--jobs", jobs, "--no-cache", "--report", "json=result.json")
		var said strings.Builder
		grader.Dir, grader.Stdout, grader.Stderr = dir, &said, &said
		start(grader)
		if err := grader.Wait(); err != nil {
			t.Fatalf("--jobs %s: %v\n%s", jobs, err, &said)
		}
		r, err := result.Read(filepath.Join(dir, "result.json"))
		if err != nil || len(r.Submissions) != len(class) {
			t.Fatalf("--jobs %s: %v\n%s", jobs, err, &said)
		}
		for _, s := range r.Submissions {
			want := class[s.ID]
			final := s.Score != nil && len(s.Held) == 0
			if !final || s.Verdict != want.verdict || *s.Score != want.score {
				t.Errorf("--jobs %s: %s should get %s and a final %v\n%s", jobs, s.ID, want.verdict, want.score, &said)
			}
		}
	}
}
