package grade_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

var (
	plantings = flag.Int("plantings", 1, "how many pairs of slips to plant in each program, each alone and together")
	programs  = flag.String("programs", "[lL]ife.*", "a pattern for the programs in testdata/right to plant slips in")
	slipSeed  = flag.Uint64("seed", 1, "the seed of the slips")
)

// The search's weights were fitted to the programs in testdata/right, and never to those in its
// folder unseen. To measure it, run with -programs 'unseen/*' -plantings 3 -v.

var toolOf = map[string]string{
	".py": "python3", ".c": "gcc", ".js": "node", ".java": "javac", ".cpp": "g++", ".go": "go", ".rs": "rustc",
}

// quickToTry are the languages in which the quick run plants two slips together. One that fails takes 100 builds.
var quickToTry = []string{".py", ".c", ".js"}

// planting is a right program with slips, and its grade.
type planting struct {
	file, text string
	slips      []slip
	graded     result.Submission
}

// fails leaves out the slips that change nothing, and those that the compiler finds.
func (p *planting) fails() bool {
	return p.graded.Verdict != result.Pass && p.graded.Verdict != result.BuildFailed
}

// gradeAll grades programs as one class.
func gradeAll(t testing.TB, lab string, all []*planting, q grade.Request, options check.Options) {
	t.Helper()
	if len(all) == 0 {
		return
	}
	q.Submissions = t.TempDir()
	for i, p := range all {
		writeText(t, filepath.Join(q.Submissions, fmt.Sprintf("s%04d", i), filepath.Base(p.file)), p.text)
	}
	for i, s := range gradeOn(t, lab, q, options) {
		if all[i].graded = s; s.Verdict == result.GraderError {
			t.Fatal(s.Message)
		}
	}
}

// plantSingles draws different slips until n of each file's make it fail.
func plantSingles(t testing.TB, files []string, n int, q grade.Request) map[string][]*planting {
	t.Helper()
	const maxRounds = 20
	planted, rngs, isDrawn := map[string][]*planting{}, map[string]*rand.Rand{}, map[string]bool{}
	for _, file := range files {
		rngs[file] = rand.New(rand.NewPCG(*slipSeed, uint64(crc32.ChecksumIEEE([]byte(file)))))
	}
	for range maxRounds {
		var drawn []*planting
		for _, file := range files {
			right := rightProgram(t, file)
			for range n - len(planted[file]) {
				s := drawSlip(right, rngs[file])
				for isDrawn[withSlips(right, s)] {
					s = drawSlip(right, rngs[file])
				}
				isDrawn[withSlips(right, s)] = true
				drawn = append(drawn, &planting{file: file, text: withSlips(right, s), slips: []slip{s}})
			}
		}
		if drawn == nil {
			return planted
		}
		gradeAll(t, smallLab, drawn, q, check.Options{})
		for _, p := range drawn {
			if p.fails() {
				planted[p.file] = append(planted[p.file], p)
			}
		}
	}
	t.Fatal("too few slips make a program fail")
	return nil
}

// plant gives each file's slips alone, and then two by two.
func plant(t *testing.T, files []string) (all []*planting) {
	t.Helper()
	q := grade.Request{FindLines: true}
	var rights []*planting
	for _, file := range files {
		rights = append(rights, &planting{file: file, text: rightProgram(t, file)})
	}
	gradeAll(t, smallLab, rights, q, check.Options{})
	for _, p := range rights {
		if p.graded.Verdict != result.Pass {
			t.Fatalf("%s is not right: %s", p.file, p.graded.Verdict)
		}
	}
	singles := plantSingles(t, files, 2**plantings, q)
	var pairs []*planting
	for _, file := range files {
		all = append(all, singles[file]...)
		if *plantings == 1 && !slices.Contains(quickToTry, filepath.Ext(file)) {
			continue
		}
		for two := range slices.Chunk(singles[file], 2) {
			if slips := slices.Concat(two[0].slips, two[1].slips); slips[0].start != slips[1].start {
				text := withSlips(rightProgram(t, file), slips...)
				pairs = append(pairs, &planting{file: file, text: text, slips: slips})
			}
		}
	}
	gradeAll(t, smallLab, pairs, q, check.Options{})
	return append(all, slices.DeleteFunc(pairs, func(p *planting) bool { return !p.fails() })...)
}

// proofsOf lists the lines that a diagnosis gives by an edit.
func proofsOf(d *result.Diagnosis) (proofs []result.Slip) {
	if d == nil {
		return nil
	}
	for _, m := range d.Mistakes {
		if m.At != nil {
			proofs = append(proofs, result.Slip{At: m.At, Edit: m.Edit})
		}
	}
	return append(proofs, d.Slips...)
}

// tally counts slips: all, those whose line an edit proves, and the others that are on the line of a crash.
type tally struct{ planted, placed, crashed int }

func (c *tally) add(p *planting) {
	d := p.graded.Diagnosis
	proofs := proofsOf(d)
	for _, s := range p.slips {
		c.planted++
		if i := slices.IndexFunc(proofs, func(proof result.Slip) bool { return proof.At.Line == s.line }); i >= 0 {
			c.placed++
			proofs = slices.Delete(proofs, i, i+1)
		} else if faults := d.Faults(); faults != nil && faults[0].Edit == nil && faults[0].At.Line == s.line {
			c.crashed++
		}
	}
}

// Every slip that makes its program fail counts, whatever the verdict. The line of a crash does not place it.
func TestPlantedSlipsGetTheirLines(t *testing.T) {
	if testing.Short() {
		t.Skip("builds many programs")
	}
	enterCache(t)
	paths, _ := filepath.Glob(filepath.Join("testdata/right", *programs))
	if paths == nil {
		t.Fatalf("no program matches %q", *programs)
	}
	var files []string
	for _, path := range paths {
		file, _ := filepath.Rel("testdata/right", path)
		t.Run(file, func(t *testing.T) {
			testenv.Tool(t, toolOf[filepath.Ext(file)])
			files = append(files, file)
		})
	}
	all := plant(t, files)
	tallies := map[string]tally{}
	for _, p := range all {
		for _, group := range []string{"all", filepath.Ext(p.file), fmt.Sprint(len(p.slips), " at a time")} {
			c := tallies[group]
			c.add(p)
			tallies[group] = c
		}
		told := fmt.Sprintf("%s, %s, slips %v:", p.file, p.graded.Verdict, p.slips)
		for _, proof := range proofsOf(p.graded.Diagnosis) {
			told += fmt.Sprintf(" line %d by %q", proof.At.Line, *proof.Edit)
		}
		t.Log(told)
	}
	for _, group := range slices.Sorted(maps.Keys(tallies)) {
		c := tallies[group]
		t.Logf("%s: %d of %d placed, and %d more on the line of a crash", group, c.placed, c.planted, c.crashed)
	}
	if c := tallies["all"]; 100*c.placed < 85*c.planted {
		t.Errorf("%d of %d slips got their line, which is fewer than 85%%", c.placed, c.planted)
	}
	checkProofs(t, all)
}

// checkProofs makes the edits by hand, and grades the programs on starts that no search has seen.
func checkProofs(t *testing.T, all []*planting) {
	t.Helper()
	var mended []*planting
	isProven := map[*planting]func(result.Submission) bool{}
	claim := func(p *planting, holds func(result.Submission) bool, proofs ...result.Slip) {
		// The right program needs no second grading.
		if text := withEdits(t, p.text, proofs); text != rightProgram(t, p.file) {
			m := &planting{file: p.file, text: text}
			mended, isProven[m] = append(mended, m), holds
		}
	}
	for _, p := range all {
		d := p.graded.Diagnosis
		if d != nil && d.Slips != nil {
			claim(p, func(s result.Submission) bool { return s.Verdict == result.Pass }, proofsOf(d)...)
			continue
		}
		for i, m := range d.Proved() {
			others := slices.Delete(slices.Clone(d.Mistakes), i, i+1)
			if m.At != nil {
				hasOthers := func(s result.Submission) bool { return hasJust(s, others, len(d.Facts) > 0) }
				claim(p, hasOthers, result.Slip{At: m.At, Edit: m.Edit})
			}
		}
	}
	gradeAll(t, strings.ReplaceAll(smallLab, "key: ", "key: 7"), mended, grade.Request{}, check.Options{})
	for _, m := range mended {
		if !isProven[m](m.graded) {
			t.Errorf("a line has no proof: with its edit, this is %s, %+v:\n%s",
				m.graded.Verdict, m.graded.Diagnosis.Proved(), m.text)
		}
	}
}

// hasJust reports whether a program has these mistakes. One with a fault that no model sees may have that too.
func hasJust(s result.Submission, mistakes []result.Mistake, hasUnseenFault bool) bool {
	areThese := func(set []result.Mistake) bool {
		return slices.EqualFunc(set, mistakes, func(a, b result.Mistake) bool { return a.ID == b.ID })
	}
	if s.Diagnosis.Proved() != nil {
		return areThese(s.Diagnosis.Mistakes) || slices.ContainsFunc(s.Diagnosis.Alternatives, areThese)
	}
	isUnseen := hasUnseenFault && (s.Verdict == result.WrongStats || s.Verdict == result.Crashed)
	return len(mistakes) == 0 && (s.Verdict == result.Pass || isUnseen)
}

// withEdits makes edits as a person would, from what is shown of them.
func withEdits(t *testing.T, text string, proofs []result.Slip) string {
	t.Helper()
	var changes []slip
	for _, proof := range proofs {
		from, to := proof.Edit.From, proof.Edit.To
		lines := strings.SplitAfter(text, "\n")
		column := strings.Index(lines[proof.At.Line-1], from)
		if column < 0 {
			t.Fatalf("line %d has no %q in:\n%s", proof.At.Line, from, text)
		}
		start := len(strings.Join(lines[:proof.At.Line-1], "")) + column
		// Two edits may show the same text around them.
		for from != "" && to != "" && from[0] == to[0] {
			from, to, start = from[1:], to[1:], start+1
		}
		for from != "" && to != "" && from[len(from)-1] == to[len(to)-1] {
			from, to = from[:len(from)-1], to[:len(to)-1]
		}
		changes = append(changes, slip{start: start, end: start + len(from), to: to})
	}
	return withSlips(text, changes...)
}

// BenchmarkPlace gives the median time of the search for one slip, found or not, in a class that is
// graded by one worker. The marks are in the cache.
func BenchmarkPlace(b *testing.B) {
	const slipsEach = 5
	for _, file := range []string{"life.py", "life.c", "life.js", "Life.java", "life.cpp", "life.go", "life.rs"} {
		b.Run(file, func(b *testing.B) {
			testenv.Tool(b, toolOf[filepath.Ext(file)])
			var seconds []float64
			var last time.Time
			timeEach := func(done, _ int) {
				if done > 0 {
					seconds = append(seconds, time.Since(last).Seconds())
				}
				last = time.Now()
			}
			for b.Loop() {
				enterCache(b)
				class := plantSingles(b, []string{file}, slipsEach**plantings, grade.Request{})[file]
				gradeAll(b, smallLab, class, grade.Request{FindLines: true, Progress: timeEach}, check.Options{Jobs: 1})
			}
			slices.Sort(seconds)
			b.ReportMetric(seconds[len(seconds)/2], "median-s")
			b.ReportMetric(0, "ns/op")
		})
	}
}
