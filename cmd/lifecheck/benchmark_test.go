//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// bench grades classes on the shipped lab with the real binary.
type bench struct {
	*testing.B
	binary, scenario string
}

// sample is a right program, with the shell lines that a bare loop would use for it.
type sample struct{ file, build, run string }

var samples = []sample{
	{"handout-exact/Life.java", "javac Life.java", "java Life"},
	{"boxed-borders/board.cpp", "g++ board.cpp", "./a.out"},
}

func newBench(b *testing.B) bench {
	need(b, "sandbox", "javac", "g++")
	return bench{b, buildBinary(b), filepath.Join(testenv.Root(b), "scenarios/life-20x20.yaml")}
}

// class writes n programs, Java and C++ in turn. No two are the same, so none is
// answered from another's cache entry.
func (b bench) class(n int) string {
	dir := b.TempDir()
	for i := range n {
		file := samples[i%len(samples)].file
		source := fmt.Sprintf("%s// %d\n", read(b, testenv.Root(b), "examples", file), i)
		write(b, filepath.Join(dir, strconv.Itoa(i), filepath.Base(file)), source)
	}
	return dir
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// grade returns the seconds that a run takes, and lifecheck's own peak memory in
// MiB. That is read from /proc, since the usage that wait reports includes javac's.
func (b bench) grade(class, cache string) (seconds, memory float64) {
	var out strings.Builder
	cmd := exec.Command(b.binary, b.scenario, "--submissions", class, "--report", "csv=-")
	cmd.Env, cmd.Stdout = append(os.Environ(), "XDG_CACHE_HOME="+cache), &out
	start := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			seconds = time.Since(start).Seconds()
			if students, _ := os.ReadDir(class); err != nil || strings.Count(out.String(), "pass") != len(students) {
				b.Fatalf("not everybody passed: %v\n%s", err, &out)
			}
			return seconds, memory
		case <-time.After(20 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			if m := peakMemory.FindSubmatch(status); m != nil {
				kB, _ := strconv.ParseFloat(string(m[1]), 64)
				memory = kB / 1024
			}
		}
	}
}

// bare compiles each program and runs it on each case's input: unconfined, with
// as many at once as lifecheck has, and without looking at the output.
func (b bench) bare(n int) float64 {
	class, inputs := b.class(n), b.TempDir()
	for _, name := range []string{"handout", "crowded", "sparse", "every-edge"} {
		lifecheck(b, exitOK, "show", b.scenario, "--case", name, "-g", "0", "--format", "counted-pairs",
			"-o", filepath.Join(inputs, name))
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	start := time.Now()
	for i := range n {
		group.Go(func() error {
			s := samples[i%len(samples)]
			script := s.build + `; for f in "$0"/*; do cp "$f" life100.txt; ` + s.run + " >out.txt; done"
			cmd := exec.Command("sh", "-ec", script, inputs)
			cmd.Dir = filepath.Join(class, strconv.Itoa(i))
			return cmd.Run()
		})
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
	return time.Since(start).Seconds()
}

// BenchmarkClass reports, as ratios within one run, a class of 20 against a bare
// loop, against its own regrade, and against a class of 200.
func BenchmarkClass(tb *testing.B) {
	const students = 20
	b := newBench(tb)
	for b.Loop() {
		class, cache := b.class(students), b.TempDir()
		bare := b.bare(students)
		first, memory := b.grade(class, cache)
		again, _ := b.grade(class, cache)
		tenfold, tenfoldMemory := b.grade(b.class(10*students), b.TempDir())
		b.ReportMetric(first, "s/class")
		b.ReportMetric(first/bare, "x-bare-loop")
		b.ReportMetric(first/again, "regrade-speedup")
		b.ReportMetric(tenfold/first, "x-time-for-10x")
		b.ReportMetric(memory, "MiB/class")
		b.ReportMetric(tenfoldMemory, "MiB/10x")
	}
}

// BenchmarkChattyClass shows that output does not pile up: each program prints
// 4 MB over its cases, so 200 of them print 800 MB.
func BenchmarkChattyClass(tb *testing.B) {
	need(tb, "python3")
	b := newBench(tb)
	for b.Loop() {
		for _, students := range []int{20, 200} {
			class := b.TempDir()
			for i := range students {
				chatter := fmt.Sprintf("print('looking at the next cell, as student %-8d\\n' * 20000)\n", i)
				write(b, filepath.Join(class, strconv.Itoa(i)+".py"), chatter+read(b, "testdata/programs/right.py"))
			}
			_, memory := b.grade(class, b.TempDir())
			b.ReportMetric(memory, fmt.Sprintf("MiB/%d", students))
		}
	}
}
