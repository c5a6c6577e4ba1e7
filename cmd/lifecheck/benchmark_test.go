//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// memory is in MiB: the peak of lifecheck's own process, and that of it and all its descendants.
type memory struct{ own, total float64 }

// sample reads /proc, since the usage that wait reports is the largest process's.
func (m *memory) sample(root int) {
	children, statuses := map[int][]int{}, map[int]string{}
	files, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, file := range files {
		data, _ := os.ReadFile(file)
		pid, parent := figure(string(data), "Pid"), figure(string(data), "PPid")
		children[parent], statuses[pid] = append(children[parent], pid), string(data)
	}
	kB := 0
	for family := []int{root}; len(family) > 0; family = family[1:] {
		// A page that processes share is counted for each, so this errs on the high side.
		kB += figure(statuses[family[0]], "VmRSS")
		family = append(family, children[family[0]]...)
	}
	m.own = max(m.own, float64(figure(statuses[root], "VmHWM"))/1024)
	m.total = max(m.total, float64(kB)/1024)
}

// figure returns a number from a process's status, or 0 if the process has ended.
func figure(status, name string) (n int) {
	_, rest, _ := strings.Cut(status, "\n"+name+":")
	_, _ = fmt.Sscan(rest, &n)
	return n
}

// grade returns the seconds that a run takes. If peak is not nil, it is kept up to date, which takes time.
func (b bench) grade(class, cache string, peak *memory) (seconds float64) {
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
			return seconds
		case <-time.After(50 * time.Millisecond):
			if peak != nil {
				peak.sample(cmd.Process.Pid)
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

// usualClass is the number of students in the class that is timed.
const usualClass = 20

// BenchmarkClass reports, as ratios within one run, a class against a bare loop and against its own regrade.
func BenchmarkClass(tb *testing.B) {
	b := newBench(tb)
	for b.Loop() {
		class, cache := b.class(usualClass), b.TempDir()
		bare := b.bare(usualClass)
		first := b.grade(class, cache, nil)
		again := b.grade(class, cache, nil)
		b.ReportMetric(first, "s/class")
		b.ReportMetric(first/bare, "x-bare-loop")
		b.ReportMetric(first/again, "regrade-speedup")
	}
}

// BenchmarkLargeClass reports how time and memory grow with ten times the students.
func BenchmarkLargeClass(tb *testing.B) {
	b := newBench(tb)
	for b.Loop() {
		var usual, large memory
		seconds := b.grade(b.class(usualClass), b.TempDir(), &usual)
		b.ReportMetric(b.grade(b.class(10*usualClass), b.TempDir(), &large)/seconds, "x-time-for-10x")
		b.ReportMetric(usual.own, "MiB-own/class")
		b.ReportMetric(usual.total, "MiB-total/class")
		b.ReportMetric(large.own, "MiB-own/10x")
		b.ReportMetric(large.total, "MiB-total/10x")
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
			var peak memory
			b.grade(class, b.TempDir(), &peak)
			b.ReportMetric(peak.own, fmt.Sprintf("MiB/%d", students))
		}
	}
}
