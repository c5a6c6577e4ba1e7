package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/result"
)

// BenchmarkFunctions grades each folder of testdata/function-costs, which has one language's five functions
// and a main program. It reports, as ratios within one run, what five calls on four cases cost beside the whole
// program on those cases, and what a call for each of 400 cells costs beside a call that is made once.
func BenchmarkFunctions(b *testing.B) {
	const folder = "testdata/function-costs"
	programs, _ := filepath.Glob(folder + "/*/*")
	for _, program := range programs {
		b.Run(filepath.Base(filepath.Dir(program)), func(b *testing.B) {
			need(b, toolsFor[filepath.Ext(program)], "sandbox")
			// A class shares what is made once, such as the run-time library.
			const students = 4
			class := b.TempDir()
			for i := range students {
				write(b, filepath.Join(class, string(rune('a'+i)), filepath.Base(program)), read(b, program))
			}
			seconds := map[string]float64{}
			for b.Loop() {
				for _, name := range []string{"whole", "calls", "once", "each-cell"} {
					start := time.Now()
					graded := resultOf(b, folder+"/"+name+".yaml", "--submissions", class, "--no-cache")
					seconds[name] += time.Since(start).Seconds()
					if s := graded.Submissions[0]; s.Verdict != result.Pass {
						b.Fatalf("%s: %+v", name, s)
					}
				}
			}
			b.ReportMetric(seconds["calls"]/seconds["whole"], "calls/whole")
			b.ReportMetric(seconds["each-cell"]/seconds["once"], "each-cell/once")
		})
	}
}

// The function fails if it finds itself in a new process after its first cell.
func TestACallForEveryCellTakesOneProcess(t *testing.T) {
	t.Parallel()
	need(t, "python3", "sandbox")
	source, err := os.ReadFile("testdata/function-costs/python/life.py")
	if err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(t.TempDir(), "life.py")
	write(t, program, string(source)+`
real, seen = countNeighbours, []
def countNeighbours(board, row, column):
    assert len(seen) == row * 20 + column
    seen.append(row)
    return real(board, row, column)
`)
	if got := gradeFunctions(t, "testdata/function-costs/each-cell.yaml", program); got.Verdict != result.Pass {
		t.Errorf("%+v", got)
	}
}
