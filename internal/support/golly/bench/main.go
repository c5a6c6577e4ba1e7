// Bench times lifecheck beside Golly's bgolly, and prints a table:
//
//	go run ./internal/support/golly/bench
//
// Both run as whole processes, by turns, on the same pattern file, so starting and
// loading count. bgolly is given each method that suits the pattern, and its best
// is shown. Before any timing, bgolly's final population becomes the scenario's
// expectation, which every timed run of lifecheck must then meet.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"syscall"
)

func main() {
	runs := flag.Int("runs", 3, "time each program at least this often, and keep its best")
	only := flag.String("run", "", "only the rows whose name matches this regular expression")
	patterns := flag.String("patterns", "/usr/share/golly/Patterns", "Golly's folder of patterns")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Stdout, *only, *patterns, max(*runs, 1))
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, only, patterns string, runs int) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-run: %w", err)
	}
	if _, err := exec.LookPath("bgolly"); err != nil {
		return fmt.Errorf("%w; install Golly", err)
	}
	dir, err := os.MkdirTemp("", "enginebench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // A temporary folder left behind does no harm.
	b := bench{dir: dir, lifecheck: filepath.Join(dir, "lifecheck.exe"), patterns: patterns, runs: runs}
	const command = "github.com/lifecheck/lifecheck/cmd/lifecheck"
	build := exec.CommandContext(ctx, "go", "build", "-o", b.lifecheck, command)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if text, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building lifecheck: %w\n%s", err, text)
	}

	// Without a pattern bgolly prints its version, then fails.
	usage, _ := exec.CommandContext(ctx, "bgolly").CombinedOutput()
	version := regexp.MustCompile(`bgolly \S+`).Find(usage)
	fmt.Fprintf(out, "%s, %s, %s/%s, %d cores. Elapsed time, with CPU time in brackets.\n\n",
		version, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Fprintln(out,
		"| Pattern | Generations | Population | lifecheck | bgolly | bgolly's method | bgolly / lifecheck |")
	fmt.Fprintln(out, "|---|--:|--:|--:|--:|---|--:|")
	for _, w := range workloads {
		if !wanted.MatchString(w.name) {
			continue
		}
		r, err := b.measure(ctx, w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		fmt.Fprintf(out, "| %s | %d | %s | %s | %s | `%s` | %.1f (%.1f) |\n",
			w.name, w.generations, r.population, r.ours, r.theirs,
			r.method, r.theirs.wall.Seconds()/r.ours.wall.Seconds(), r.theirs.cpu.Seconds()/r.ours.cpu.Seconds())
	}
	return nil
}
