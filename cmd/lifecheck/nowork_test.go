package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
)

// lazyBoards are Python expressions for a set of live cells. They see the start, and
// never a cell's neighbours.
var lazyBoards = []func(*rand.Rand) string{
	func(*rand.Rand) string { return "start" },
	func(*rand.Rand) string { return "set()" },
	func(*rand.Rand) string { return "set(grid) - start" },
	func(*rand.Rand) string { return "{(c, r) for r, c in start}" },
	func(*rand.Rand) string { return "set(random.sample(grid, 30))" },
	func(r *rand.Rand) string { return fmt.Sprintf("set(random.Random(%d).sample(grid, 30))", r.IntN(99)) },
	func(r *rand.Rand) string {
		return fmt.Sprintf("set(random.Random(str(sorted(start))).sample(grid, %d))", 10+r.IntN(40))
	},
	func(r *rand.Rand) string {
		return fmt.Sprintf("{(r, c %% 10 + 1) for r, c in start if r > %d}", r.IntN(3))
	},
	func(r *rand.Rand) string {
		return fmt.Sprintf("{(r, c) for r, c in start if (r + c) %% %d}", 2+r.IntN(4))
	},
	func(r *rand.Rand) string { return fmt.Sprintf("start | {(%d, c) for c in range(1, 11)}", 1+r.IntN(10)) },
	func(*rand.Rand) string { return "{(r, (c + 2) % 10 + 1) for r, c in start}" },
	func(*rand.Rand) string { return "set(sorted(start)[:len(start) // 2])" },
}

// lazyDisguises make the output look as if it came from the input.
var lazyDisguises = []string{"", "print(time.time())", "print('Read', len(start), 'cells')", "show(start)"}

const lazyProgram = `import random, time
numbers = [int(word) for word in open("start.txt").read().split()]
start = set(zip(numbers[1::2], numbers[2::2]))
grid = [(r, c) for r in range(1, 11) for c in range(1, 11)]
def show(live):
    for r in range(1, 11):
        print("".join(".*"[(r, c) in live] for c in range(1, 11)))
    print()
print("Lab 1")
%s
live = %s
show(live)
print("Row 3:", sum(r == 3 for r, c in live))
print("Population:", len(live))
`

// The still life and the lone cell are cases that a lazy program can get right by chance.
const lazyScenario = `grid: 10
generations: 3
output: {stats: [row 3, population]}
program: {input: {file: start.txt, format: counted-pairs}}
grading:
  weights: {board: 6, stats: 3, extras: 1}
  mentions: [Lab 1]
%s
cases:
  - {name: soup, seed: {random: {cells: 40, key: 1}}}
  - {name: still, seed: {pattern: block}}
  - {name: lone, hidden: true, seed: {cells: [[3, 3]]}}
  - {name: hidden, hidden: true, seed: {random: {cells: 35, key: 2}}}
`

func TestProgramsThatDoNoWorkGetNoFinalMarkAboveZero(t *testing.T) {
	if testing.Short() {
		t.Skip("searches in vain for a dozen diagnoses")
	}
	need(t, "python3")
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	t.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache"))
	programs := map[string]string{}
	for i := range lazyBoards {
		disguise, board := lazyDisguises[random.IntN(len(lazyDisguises))], lazyBoards[i](random)
		programs[fmt.Sprint(i)] = disguise + "; " + board
		write(t, filepath.Join(dir, "class", fmt.Sprint(i), "life.py"), fmt.Sprintf(lazyProgram, disguise, board))
	}
	const prices = "  deductions: {neighbours: 0, rule: 0.1, edges: 0, update: 0.1, " +
		"generations: 0, input: 0.1, stats: 0}"
	for _, deductions := range []string{"", prices} {
		file := filepath.Join(dir, "lab.yaml")
		write(t, file, fmt.Sprintf(lazyScenario, deductions))
		class := filepath.Join(dir, "class")
		graded := resultOf(t, file, "--submissions", class, "--sandbox", "none").Submissions
		if len(graded) != len(programs) {
			t.Fatalf("%d of %d programs were graded", len(graded), len(programs))
		}
		for _, s := range graded {
			if s.Final() && *s.Score > 0 {
				t.Errorf("%s (priced: %t) has a final %v: %+v", programs[s.ID], deductions != "", *s.Score, s.Diagnosis)
			}
		}
	}
}
