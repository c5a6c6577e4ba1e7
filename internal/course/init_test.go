package course

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

func TestFindAssignment(t *testing.T) {
	for _, name := range []string{"life-20x20", "life-20x20.yaml", "scenarios/life-20x20.yaml"} {
		if a, err := findAssignment(name); err != nil || a.Name != "life-20x20" {
			t.Errorf("%s: got %q, %v", name, a.Name, err)
		}
	}
	if _, err := findAssignment("life-20x2"); err == nil || !strings.Contains(err.Error(), `mean "life-20x20"`) {
		t.Errorf("got %v, want a hint", err)
	}
}

func TestNothingIsWrittenPastAFileInTheWay(t *testing.T) {
	files := fileset.Set{{Path: "new.txt"}}
	for _, name := range []string{schemaFile, "lab.yaml", "start.txt"} {
		files = append(files, fileset.File{Path: name, Data: []byte("ours")})
	}
	for _, c := range []struct {
		there, text string
		refused     bool
	}{
		{schemaFile, "older", false},
		{"start.txt", "ours", false},
		{"start.txt", "theirs", true},
		{"lab.yaml", "ours", true},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, c.there), []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := writeNew(dir, files)
		_, notWritten := os.Stat(filepath.Join(dir, "new.txt"))
		if (err != nil) != c.refused || (notWritten != nil) != c.refused {
			t.Errorf("%+v: got %v, and the new file has %v", c, err, notWritten)
		}
		if kept, err := os.ReadFile(filepath.Join(dir, c.there)); string(kept) != c.text {
			t.Errorf("%+v: the file now has %q, %v", c, kept, err)
		}
	}
}

func TestGitignoreIsAddedToOnce(t *testing.T) {
	for before, want := range map[string]string{"": ignored, "*.o": "*.o\n" + ignored, ignored: ignored} {
		dir := t.TempDir()
		file := filepath.Join(dir, ".gitignore")
		if err := os.WriteFile(file, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := keepOutOfGit(dir); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(file); string(got) != want {
			t.Errorf("from %q: got %q, %v", before, got, err)
		}
	}
}
