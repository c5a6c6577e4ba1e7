package main

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/report"
)

// writers has a command line for each way in which a command writes to OUT.
// Every kind of report is added to those that end in --report.
var writers = map[string][]string{
	"lifecheck": {"lab.yaml --report", "lab.yaml --submissions class.zip --report",
		"lab.yaml --update --golden OUT"},
	"merge":             {"merge result.json --report"},
	"show":              {"show lab.yaml --format rle -o OUT", "show seed.txt --grid 5 -o OUT"},
	"handout":           {"handout lab.yaml -o OUT"},
	"export gradescope": {"export gradescope lab.yaml -o OUT"},
	"export slurm":      {"export slurm lab.yaml -o OUT"},
	"export sources":    {"export sources lab.yaml -o OUT"},
	"review":            {"review lab.yaml --marks OUT"},
	"init":              {"init OUT"},
	// --fix takes no output path: TestAuditFixOnlyAdds covers it.
	"audit": {},
}

var writeNoFile = []string{"changes", "completion", "doctor", "export", "help", "schema", "version"}

// courseToSpoil enters a folder with each kind of input, graded once.
func courseToSpoil(t *testing.T) {
	t.Helper()
	need(t, "sandbox")
	t.Chdir(t.TempDir())
	write(t, "lab.yaml", "grid: 5\ngenerations: 1\nsubmissions: class\n"+
		"program: {input: {file: in.txt, format: pairs}}\n"+
		"cases: [{name: one, seed: {file: seed.txt}}]\n")
	write(t, "seed.txt", "3 2\n3 3\n3 4\n")
	// Work that holds no program is marked without running anything.
	write(t, "class/ann/notes.md", "ann's\n")
	write(t, "class/bob/notes.md", "bob's\n")
	write(t, "export.csv", "Student,ID,SIS User ID,Section,Quiz (7)\nPoints Possible,,,,10\nSomeone,1,,A,9\n")
	write(t, "stranger.txt", "mine\n")
	var download bytes.Buffer
	packer := zip.NewWriter(&download)
	if err := packer.AddFS(os.DirFS("class")); err != nil || packer.Close() != nil {
		t.Fatal("cannot pack the class", err)
	}
	write(t, "class.zip", download.String())
	lifecheck(t, exitOK, "lab.yaml", "--update")
	lifecheck(t, exitOK, "lab.yaml", "--no-cache", "--report", "json=result.json")
}

func filesHere(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if files[path] = ""; err == nil && !entry.IsDir() {
			files[path] = read(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// refused runs a command that must end as bad usage and leave every file as it was.
func refused(t *testing.T, line string) {
	t.Helper()
	before := filesHere(t)
	quiet := stream{Writer: io.Discard}
	status := run(t.Context(), strings.Fields(line), console{out: quiet, err: quiet})
	if !maps.Equal(before, filesHere(t)) {
		t.Fatalf("lifecheck %s changed the files", line)
	}
	if status != exitBadInput {
		t.Errorf("lifecheck %s: exit status %d", line, status)
	}
}

func writingLines(t *testing.T, cmd *cobra.Command) (lines []string) {
	t.Helper()
	name := strings.TrimPrefix(cmd.CommandPath(), "lifecheck ")
	own, writes := writers[name]
	if !writes && !slices.Contains(writeNoFile, strings.Fields(name)[0]) {
		t.Errorf("add %q to writers or to writeNoFile", name)
	}
	for _, line := range own {
		if !strings.HasSuffix(line, "--report") {
			lines = append(lines, line)
			continue
		}
		for _, kind := range report.Kinds() {
			lines = append(lines, line+" "+string(kind)+"=OUT")
		}
	}
	for _, sub := range cmd.Commands() {
		if _, listed := writers[name+" "+sub.Name()]; name == "export" && !listed {
			t.Errorf("add export %s to writers", sub.Name())
		}
		lines = append(lines, writingLines(t, sub)...)
	}
	return lines
}

func TestNoOutputDestroysAnything(t *testing.T) {
	courseToSpoil(t)
	victims := []string{"class.zip", "lab.yaml", "seed.txt", "golden/lab/one.txt", "class/ann/notes.md", "stranger.txt"}
	victims = append(victims, "result.json", "export.csv")
	if runtime.GOOS != "windows" {
		if err := os.Symlink("seed.txt", "link.txt"); err != nil {
			t.Fatal(err)
		}
		victims = append(victims, "link.txt")
	}
	for _, line := range writingLines(t, newRoot(console{})) {
		for _, victim := range victims {
			writesJSON := strings.HasPrefix(line, "lab.yaml") && strings.HasSuffix(line, " json=OUT")
			ownResult := victim == "result.json" && writesJSON
			ownExport := victim == "export.csv" && strings.HasSuffix(line, " canvas=OUT")
			if !ownResult && !ownExport {
				refused(t, strings.Replace(line, "OUT", victim, 1))
			}
		}
		if strings.Contains(line, "lab.yaml") {
			refused(t, strings.Replace(line, "OUT", "class/new/out.rle", 1))
		}
	}
}

func TestUpdateReplacesOnlyGoldenFiles(t *testing.T) {
	courseToSpoil(t)
	// Not even this case's missing file is written.
	const withNewCase = "cases: [{name: new, seed: {pattern: block}}, "
	write(t, "lab.yaml", strings.Replace(read(t, "lab.yaml"), "cases: [", withNewCase, 1))
	for _, stranger := range []string{"stranger.txt", "seed.txt", "export.csv", "class.zip", "result.json"} {
		write(t, "golden/lab/one.txt", read(t, stranger))
		refused(t, "lab.yaml --update")
	}
	write(t, "golden/lab/one.txt", "*....\n")
	lifecheck(t, exitOK, "lab.yaml", "--update")
}

func TestAuditFixOnlyAdds(t *testing.T) {
	courseToSpoil(t)
	write(t, "golden/lab/audit-1.txt", "mine\n")
	write(t, "golden/lab/audit-2.txt", ".*\n*.\n")
	before := filesHere(t)
	lifecheck(t, exitOK, "audit", "--fix", "lab.yaml")
	after := filesHere(t)
	for path, text := range before {
		if changed := after[path] != text; changed != (path == "lab.yaml") {
			t.Errorf("%s was:\n%s\nand is:\n%s", path, text, after[path])
		}
	}
	lifecheck(t, exitOK, "lab.yaml", "--check-only")
}

func TestOwnOutputIsReplacedUntilItIsEdited(t *testing.T) {
	courseToSpoil(t)
	for line, file := range map[string]string{
		"merge result.json --report csv=marks.csv":  "marks.csv",
		"merge result.json --report html=page.html": "page.html",
		"merge result.json --report feedback=pages": "pages/ann.html",
		"merge result.json --report json=copy.json": "copy.json",
		"merge result.json --report github=ci.txt":  "ci.txt",
		"show glider -o glider.rle":                 "glider.rle",
		"handout lab.yaml":                          "handout/README.md",
		"export slurm lab.yaml":                     "slurm/grade.sbatch",
	} {
		lifecheck(t, exitOK, strings.Fields(line)...)
		lifecheck(t, exitOK, strings.Fields(line)...)
		write(t, file, strings.Replace(read(t, file), "\n", "\n\n7", 1))
		refused(t, line)
	}
}

func TestLessDoesNotReplaceMore(t *testing.T) {
	courseToSpoil(t)
	reports := strings.Fields("--report html=page.html --report junit=junit.xml --report feedback=pages")
	lifecheck(t, exitOK, append([]string{"merge", "result.json"}, reports...)...)
	for _, part := range []string{"--run one", "--shard 1/2", "--program class/ann"} {
		refused(t, "lab.yaml --report json=result.json "+part)
		refused(t, "lab.yaml --report html=page.html "+part)
	}
	before := filesHere(t)
	lifecheck(t, exitOK, append([]string{"lab.yaml", "--update", "--report", "json=result.json"}, reports...)...)
	if !maps.Equal(before, filesHere(t)) {
		t.Error("a run that graded nobody replaced a report")
	}

	write(t, "smaller/ann/notes.md", "ann's\n")
	said := lifecheck(t, exitOK, "lab.yaml", "--no-cache", "--submissions", "smaller", "--report", "feedback=pages")
	if !strings.Contains(said, "who have left: bob.html\n") || isMissing("pages/bob.html") {
		t.Errorf("bob's page is not named and kept:\n%s", said)
	}

	for _, score := range []string{"-1", "1000", "NaN"} {
		write(t, "bad.json", strings.Replace(before["result.json"], `"score": 0`, `"score": `+score, 1))
		refused(t, "merge bad.json")
	}
}
