package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// diagonalsPopulations are those of generations 1 to 45, from the assignment.
var diagonalsPopulations = []int{
	172, 168, 328, 160, 312, 312, 592, 144, 280, 296, 512, 312, 512, 536, 864, 208, 288, 304, 384, 384, 392, 512, 524,
	456, 540, 552, 628, 588, 708, 596, 764, 488, 588, 496, 524, 680, 572, 596, 700, 668, 612, 752, 588, 604, 724,
}

func checkDiagonals(t *testing.T, golden string) {
	t.Helper()
	var populations []int
	for _, image := range regexp.MustCompile(`(?m)(^[* ]{45}\n)+`).FindAllString(golden, -1) {
		if rows := strings.Count(image, "\n"); rows != 45 {
			t.Errorf("an image has %d rows", rows)
		}
		populations = append(populations, strings.Count(image, "*"))
	}
	if diff := cmp.Diff(diagonalsPopulations, populations); diff != "" {
		t.Errorf("populations of the images (-want +got):\n%s", diff)
	}
}

func TestShippedScenariosPass(t *testing.T) {
	t.Parallel()
	root := testenv.Root(t)
	lifecheck(t, exitOK, filepath.Join(root, "scenarios"), "--strict")
	lifecheck(t, exitOK, "audit", filepath.Join(root, "scenarios"))
	checkDiagonals(t, read(t, root, "golden/diagonals-45/default.txt"))
}

// foundingCourse copies the two founding scenarios, with the lab's real data.
func foundingCourse(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	copyTree(t, filepath.Join(dir, "data"), testenv.Outside(t, "data"))
	copyTree(t, filepath.Join(dir, "scenarios"), testenv.Outside(t, "scenarios"))
	return dir
}

func TestFoundingAssignmentsOnTheirRealData(t *testing.T) {
	t.Parallel()
	dir := foundingCourse(t)
	lifecheck(t, exitOK, filepath.Join(dir, "scenarios"), "--update")
	lifecheck(t, exitOK, filepath.Join(dir, "scenarios"), "--strict")
	sampleRun := read(t, dir, "data/life100/sample-run.txt")
	for _, course := range []string{dir, testenv.Root(t)} {
		if diff := cmp.Diff(sampleRun, read(t, course, "golden/life-20x20/handout.txt")); diff != "" {
			t.Errorf("%s: the golden is not the handout's sample run (-want +got):\n%s", course, diff)
		}
	}
	checkDiagonals(t, read(t, dir, "golden/diagonals-45/default.txt"))
}

func TestAuditOfTheRealDataFileAlone(t *testing.T) {
	t.Parallel()
	file := filepath.Join(foundingCourse(t), "scenarios/life-20x20.yaml")
	handoutOnly, _, _ := strings.Cut(read(t, file), "  - name: crowded")
	write(t, file, handoutOnly)
	if out := lifecheck(t, exitFailed, "audit", file); !strings.Contains(strings.ToLower(out), "column 20") {
		t.Errorf("the audit does not mention column 20:\n%s", out)
	}
	lifecheck(t, exitOK, "audit", file, "--fix")
	lifecheck(t, exitOK, "audit", file)
}

// TestClassroom holds every sample submission to its model-labelled verdict and
// kinds of mistake, on the shipped scenarios and on the real data.
func TestClassroom(t *testing.T) {
	if testing.Short() {
		t.Skip("builds 55 programs")
	}
	need(t, "sandbox", "javac", "gcc", "g++", "python3")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	root := testenv.Root(t)
	for class, file := range map[string]string{"lab": "life-20x20.yaml", "diagonals": "diagonals-45.yaml"} {
		t.Run("shipped/"+class, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), class)
			copyTree(t, dir, filepath.Join("testdata/classroom", class))
			if class == "lab" {
				copyTree(t, dir, filepath.Join(root, "examples"))
			} else {
				handInOutput(t, dir)
			}
			checkPinned(t, "classroom-"+class, checkClass(t, withoutSearch(t, file), dir))
		})
		t.Run("real/"+class, func(t *testing.T) {
			checkClass(t, filepath.Join(foundingCourse(t), "scenarios", file), testenv.Outside(t, "classroom/"+class))
		})
	}
}

// handInOutput gives each student the file of images that the shipped diagonals ask for. They are
// the right ones, and must not be taken for what a wrong program writes under the same name.
func handInOutput(t *testing.T, class string) {
	t.Helper()
	images := read(t, testenv.Root(t), "golden/diagonals-45/default.txt")
	descriptions, _ := filepath.Glob(filepath.Join(class, "*", "description.html"))
	for _, description := range descriptions {
		write(t, filepath.Join(filepath.Dir(description), "result.txt"), images)
	}
}

// programsMarks grades a class, and leaves out the rubric, which holds everybody until a person fills it in.
func programsMarks(t *testing.T, scenario, class string) []result.Submission {
	t.Helper()
	graded := resultOf(t, scenario, "--submissions", class).Submissions
	for i, s := range graded {
		graded[i].Marks = nil
		graded[i].Held = slices.DeleteFunc(s.Held, func(h result.Hold) bool { return h.Reason == result.HeldRubric })
	}
	return graded
}

func checkClass(t *testing.T, scenario, class string) []result.Submission {
	t.Helper()
	type grade struct{ Verdict, Kinds string }
	want, got := map[string]grade{}, map[string]grade{}
	explained := func(verdict string) bool { return verdict == "wrong-board" || verdict == "wrong-stats" }
	for _, line := range strings.Split(strings.TrimSpace(read(t, class, "expected.tsv")), "\n")[1:] {
		fields := strings.Split(line, "\t")
		g := grade{Verdict: fields[1]}
		if explained(g.Verdict) {
			g.Kinds = strings.Join(slices.Sorted(strings.SplitSeq(fields[2], ",")), ",")
		}
		want[fields[0]] = g
	}
	graded := programsMarks(t, scenario, class)
	for _, s := range graded {
		g := grade{Verdict: string(s.Verdict)}
		if explained(g.Verdict) && s.Diagnosis != nil && s.Diagnosis.Verified {
			var kinds []string
			for _, m := range s.Diagnosis.Mistakes {
				kinds = append(kinds, string(m.Kind))
			}
			slices.Sort(kinds)
			g.Kinds = strings.Join(slices.Compact(kinds), ",")
		}
		got[s.ID] = g
		if s.Verdict == result.Crashed {
			checkFault(t, s, faultLines[s.ID])
		}
		if proven := s.Verdict == result.Pass || g.Kinds != ""; proven && !s.Final() {
			t.Errorf("%s is held: %v", s.ID, s.Held)
		}
		if full := *s.Score == s.MaxScore; full != (s.Verdict == result.Pass) {
			t.Errorf("%s: %s with %v of %v", s.ID, s.Verdict, *s.Score, s.MaxScore)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("grades (-want +got):\n%s", diff)
	}
	return graded
}
