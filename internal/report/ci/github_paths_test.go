package ci

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

func TestAnnotationsNameFilesFromTheRepositoryRoot(t *testing.T) {
	for _, marker := range []string{".git/HEAD", "README"} {
		root := t.TempDir()
		if err := (fileset.Set{{Path: marker}, {Path: "labs/life/lab.yaml"}}).Save(root); err != nil {
			t.Fatal(err)
		}
		if marker == "README" {
			t.Setenv("GITHUB_WORKSPACE", root)
		}
		t.Chdir(filepath.Join(root, "labs"))
		here, _ := os.Getwd()
		for _, file := range []string{"life/lab.yaml", "../labs/life/lab.yaml", filepath.Join(here, "life/lab.yaml")} {
			const want = "::error file=labs/life/lab.yaml,line=3,title=t::m\n"
			if got := (annotation{severityError, file, 3, "t", "m"}).String(); got != want {
				t.Errorf("%s, with %s: got %q, want %q", file, marker, got, want)
			}
		}
	}
}
