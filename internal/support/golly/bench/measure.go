package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
)

// A workload is one row of the table, run under B3/S23.
type workload struct {
	// name is that of a built-in pattern on the plane, unless there is a side or a file.
	name string
	// file is a macrocell file in Golly's folder of patterns for HashLife.
	file string
	// side is that of a torus, half of whose cells start alive.
	side        int
	generations int64
	// methods are bgolly's options. On a bounded grid it can only take single
	// steps, for which HashLife is no use; QuickLife would take years over the gun.
	methods []string
}

var workloads = []workload{
	{"soup on a 1024x1024 torus", "", 1024, 6000, []string{"-a QuickLife"}},
	{"soup on a 4096x4096 torus", "", 4096, 1000, []string{"-a QuickLife"}},
	{"acorn", "", 0, 5206, []string{"-a QuickLife", "-a QuickLife -i 5206", "-a HashLife"}},
	{"gosper-gun", "", 0, 1_000_000_000, []string{"-a HashLife"}},
	{"metapixel-galaxy", "metapixel-galaxy.mc.gz", 0, 1 << 20, inLongSteps},
	{"catacryst", "catacryst.mc", 0, 1 << 20, inLongSteps},
}

// inLongSteps lets bgolly's HashLife choose its steps, take one step, or take 16.
var inLongSteps = []string{"-a HashLife", "-a HashLife -i 1048576", "-a HashLife -i 65536"}

func (w workload) seedName() string { return cmp.Or(w.file, "seed.rle") }

// seed returns the workload's pattern file, and the scenario's keys for its grid.
func (w workload) seed(patterns string) (data []byte, keys string, err error) {
	grid, rule, keys := engine.Grid{Infinite: true}, "B3/S23", "grid: infinite"
	if w.file != "" {
		data, err = os.ReadFile(filepath.Join(patterns, "HashLife", w.file))
		return data, keys, err
	}
	if w.side > 0 {
		grid = engine.Grid{Rows: w.side, Columns: w.side}
		rule, keys = fmt.Sprintf("%s:T%d,%[2]d", rule, w.side), fmt.Sprintf("grid: %d\nedges: wrap", w.side)
	}
	board, err := engine.NewBoard(grid)
	if err == nil {
		err = w.fill(board)
	}
	if err == nil {
		data, err = pattern.Write(pattern.RLE, board, pattern.WriteOptions{Rule: rule})
	}
	return data, keys, err
}

func (w workload) fill(board *engine.Board) error {
	if w.side > 0 {
		square := engine.Box{Max: engine.Point{Row: w.side - 1, Column: w.side - 1}}
		return pattern.Soup(board, square, 0.5, "enginebench")
	}
	named, err := pattern.Named(w.name)
	if err == nil {
		_, err = named.Place(board, nil)
	}
	return err
}

// A timing is the least that a program took, by each clock.
type timing struct{ wall, cpu time.Duration }

func (t timing) String() string {
	return fmt.Sprintf("%.1f ms (%.1f)", 1000*t.wall.Seconds(), 1000*t.cpu.Seconds())
}

func (t timing) least(u timing) timing { return timing{min(t.wall, u.wall), min(t.cpu, u.cpu)} }

type row struct {
	population   string
	ours, theirs timing
	method       string
}

type bench struct {
	dir, lifecheck string
	// patterns is Golly's folder of them.
	patterns string
	runs     int
}

// time runs a command, which must succeed, and returns what it printed.
func (b bench) time(ctx context.Context, argv ...string) (timing, string, error) {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = b.dir
	start := time.Now()
	out, err := cmd.CombinedOutput()
	if err != nil {
		return timing{}, "", fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), err, out)
	}
	return timing{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, string(out), nil
}

func (w workload) bgolly(method string) []string {
	command := []string{"bgolly", "-m", strconv.FormatInt(w.generations, 10)}
	return slices.Concat(command, strings.Fields(method), []string{w.seedName()})
}

// prepare writes the pattern and the scenario, and returns bgolly's population.
func (b bench) prepare(ctx context.Context, w workload) (string, error) {
	data, keys, err := w.seed(b.patterns)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(b.dir, w.seedName()), data, 0o600); err != nil {
		return "", err
	}
	_, out, err := b.time(ctx, w.bgolly(w.methods[0])...)
	if err != nil {
		return "", err
	}
	lastPopulation := regexp.MustCompile(fmt.Sprintf(`(?m)^%d: (\d+)\s*$`, w.generations))
	last := lastPopulation.FindStringSubmatch(strings.ReplaceAll(out, ",", ""))
	if last == nil {
		return "", fmt.Errorf("bgolly printed no population for generation %d:\n%.1000s", w.generations, out)
	}
	scenario := fmt.Sprintf("%s\ngenerations: %d\nseed: {file: %s}\nexpect: {stats: {population: %s}}\n",
		keys, w.generations, w.seedName(), last[1])
	return last[1], os.WriteFile(filepath.Join(b.dir, "bench.yaml"), []byte(scenario), 0o600)
}

func (b bench) measure(ctx context.Context, w workload) (row, error) {
	population, err := b.prepare(ctx, w)
	if err != nil {
		return row{}, err
	}
	commands := [][]string{{b.lifecheck, "bench.yaml", "--no-cache"}}
	for _, method := range w.methods {
		// Twice quiet, bgolly neither prints nor counts its cells.
		commands = append(commands, slices.Insert(w.bgolly(method), 1, "-q", "-q"))
	}
	best := slices.Repeat([]timing{{time.Hour, time.Hour}}, len(commands))
	// Short runs are repeated for a while, since one is mostly noise.
	for i, start := 0, time.Now(); i < b.runs || time.Since(start) < time.Duration(b.runs)*time.Second; i++ {
		for j, argv := range commands {
			t, _, err := b.time(ctx, argv...)
			if err != nil {
				return row{}, err
			}
			best[j] = best[j].least(t)
		}
	}
	r := row{population: population, ours: best[0]}
	for j, t := range best[1:] {
		if j == 0 || t.wall < r.theirs.wall {
			r.theirs, r.method = t, w.methods[j]
		}
	}
	return r, nil
}
