package program

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestSupportJar(t *testing.T) {
	t.Parallel()
	tools := toolsFor(t, "javac", "java")
	library := mustBuild(t, tools, Source{Files: set("Out.java",
		`package course; public class Out {
			public static void main(String[] a) { System.out.print("from the jar"); } }`)})
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for _, f := range library.Recipe.Files {
		entry, err := w.Create(strings.TrimPrefix(f.Path, ".lifecheck/classes/"))
		if err == nil {
			_, err = entry.Write(f.Data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	built := mustBuild(t, tools, Source{
		Support: set("lib/course tools.jar", jar.String()),
		Files: set("Life.java",
			"import course.*; class Life { public static void main(String[] a) { Out.main(a); } }",
			"course tools.jar", "PK, damaged"),
	})
	if r := run(t, tools, built, Input{Limits: patient}); string(r.Stdout) != "from the jar" {
		t.Errorf("printed %q and %q", r.Stdout, r.Stderr)
	}
}

func TestJavaHasATemporaryFolderUnderLandlock(t *testing.T) {
	t.Parallel()
	toolsFor(t, "javac", "java")
	sb, err := sandbox.Open(t.Context(), sandbox.Landlock, nil)
	if err != nil {
		t.Skip(err)
	}
	defer func() { _ = sb.Close() }()
	tools := New(sb)
	for _, line := range []string{"", "java Life"} {
		built := mustBuild(t, tools, Source{Run: line, Files: set("Life.java",
			`class Life { public static void main(String[] a) throws Exception {
				System.out.print(java.io.File.createTempFile("life", "").exists()); } }`)})
		r := run(t, tools, built, Input{Limits: patient})
		if string(r.Stdout) != "true" || len(r.Stderr)+len(r.Written) > 0 {
			t.Errorf("with the run line %q, printed %q and %q, and wrote %d files", line, r.Stdout, r.Stderr,
				len(r.Written))
		}
	}
}

func TestMakefileFromWindowsAndACrash(t *testing.T) {
	t.Parallel()
	tools := toolsFor(t, "make", "gcc")
	if build.LineBuffering() == nil {
		t.Skip("stdbuf's library is not installed")
	}
	built := mustBuild(t, tools, Source{Build: "make", Run: "./life", Files: set(
		"Makefile", "life: life.c\r\n\tgcc life.c \\\r\n -o life\r\n",
		"life.c", "#include <stdio.h>\n#include <stdlib.h>\nint main() { puts(\"board\"); abort(); }")})
	r := run(t, tools, built, Input{Limits: patient})
	if string(r.Stdout) != "board\n" || r.Ending != execution.Failed {
		t.Errorf("printed %q and %q, and ended with %s", r.Stdout, r.Stderr, r.Status)
	}
}

func TestOnlyAWellKnownLibraryIsTheMachinesToSupply(t *testing.T) {
	// This Python has no library, and blames the one that is named in a script's last line.
	const python = `case "$1 $2" in "-I -B") exit ;; "-I -c") exit $ABSENT ;; esac
		while read -r _ name; do last=$name; done <"$1"
		echo "ModuleNotFoundError: No module named '$last'" >&2; exit 1`
	for _, c := range []struct{ why, source, absent, want string }{
		{"NumPy is missing", "print(1)\nimport numpy\n", "1", "apt install python3-numpy"},
		{"it is there after all", "print(1)\nimport numpy\n", "0", ""},
		{"the program does not import it", "print(1)\n# numpy\n", "1", ""},
		{"there is no such module", "print(1)\nimport lifemagic\n", "1", ""},
	} {
		tools := fakeTools(t, "python3", strings.Replace(python, "$ABSENT", c.absent, 1))
		prog := mustBuild(t, tools, Source{Files: set("life.py", c.source)})
		r, err := tools.Run(t.Context(), prog, Input{Limits: patient})
		isStudents := err == nil && bytes.Contains(r.Stderr, []byte("No module"))
		isMachines := err != nil && strings.Contains(err.Error(), c.want)
		if c.want == "" && !isStudents || c.want != "" && !isMachines {
			t.Errorf("%s: got %v, and %q", c.why, err, r.Stderr)
		}
	}
}

func TestFingerprintOfANotebookHasPython(t *testing.T) {
	id, err := fakeTools(t, "python3", "").Fingerprint(t.Context(), Source{Files: set("life.ipynb", "{}")})
	if err != nil || !bytes.Contains(id, []byte("python3")) {
		t.Errorf("got %q, %v", id, err)
	}
}

// TestAFullDiskFailsNoBuild starts itself again, with a temporary folder too small for what the compiler writes.
func TestAFullDiskFailsNoBuild(t *testing.T) {
	t.Parallel()
	const mark = "LIFECHECK_TEST_SMALL_DISK"
	if os.Getenv(mark) != "" {
		sb, err := sandbox.Open(t.Context(), sandbox.None, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = sb.Close() }()
		// The compiler's copy of the array fits, and the linker's does not.
		built, err := New(sb).Build(t.Context(),
			Source{Files: set("life.c", "char cells[12 << 20] = {1}; int main() {}"),
				Build: "gcc -c life.c && gcc life.o"})
		if err == nil || !strings.Contains(err.Error(), "is full") {
			t.Fatalf("got %q, %q, %v", built.Failure, built.Message, err)
		}
		return
	}
	if toolsFor(t, "gcc").toolbox.Sandbox.Layer() != sandbox.Bubblewrap {
		testenv.Missing(t, "bubblewrap does not work here")
	}
	self, err := filepath.Abs(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	small, err := os.MkdirTemp("", "small") //nolint:usetesting // The sandbox passes over a private folder.
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.Remove(small) }()
	cmd := exec.Command("bwrap", "--dev-bind", "/", "/", "--size", "20971520", "--tmpfs", small,
		"--setenv", "TMPDIR", small, "--setenv", mark, "1", self, "-test.run", "^"+t.Name()+"$")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
