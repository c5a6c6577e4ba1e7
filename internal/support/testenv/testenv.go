// Package testenv lets a test ask for what Go alone does not supply: a
// compiler, a sandbox, Golly, a browser, or data that the project may not hold.
// It is for tests only.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Strict reports whether a missing tool fails a test instead of skipping it.
// CI sets LIFECHECK_REQUIRE_TOOLS so that no test is skipped unnoticed.
func Strict() bool { return os.Getenv("LIFECHECK_REQUIRE_TOOLS") != "" }

// Missing ends a test that cannot run here, and says why.
func Missing(t testing.TB, why string) {
	t.Helper()
	if Strict() {
		t.Fatalf("%s, and LIFECHECK_REQUIRE_TOOLS is set", why)
	}
	t.Skip(why)
}

// Tool returns the path of a program, or ends the test if it is not installed.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" is not installed")
	}
	return path
}

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			t.Fatal("no go.mod above the working directory")
		}
		dir = parent
	}
}

// Outside returns the path of course material that the project may not hold,
// such as "data/life100", or skips the test where it is absent. The material is
// sought in $LIFECHECK_SHARED, else in a folder "shared" beside the checkout.
// When the variable is set, absence is a failure.
func Outside(t testing.TB, name string) string {
	t.Helper()
	dir, named := os.LookupEnv("LIFECHECK_SHARED")
	if !named {
		dir = filepath.Join(filepath.Dir(Root(t)), "shared")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if named {
			t.Fatalf("LIFECHECK_SHARED: %v", err)
		}
		t.Skipf("%s is not part of the project; set LIFECHECK_SHARED to the folder that holds it", name)
	}
	return path
}

// Golly returns a folder of the installed Golly's data.
func Golly(t testing.TB, name string) string {
	t.Helper()
	prefix := filepath.Dir(filepath.Dir(Tool(t, "bgolly")))
	for _, share := range []string{filepath.Join(prefix, "share"), "/usr/share"} {
		dir := filepath.Join(share, "golly", filepath.FromSlash(name))
		if _, err := os.Stat(dir); err == nil {
			return dir
		}
	}
	Missing(t, "Golly's "+name+" folder is not installed")
	return ""
}
