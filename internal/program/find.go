package program

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// tool is an installed program that the sandbox can run.
type tool struct {
	path string
	// needs lists what the sandbox must show for it to work.
	needs []string
	// identity changes when it is upgraded.
	identity string
}

// aliases are other names that a tool goes by, tried when its own is not found.
var aliases = map[string][]string{
	"gcc": {"cc", "clang"}, "g++": {"c++", "clang++"}, "python3": {"python"}, "node": {"nodejs"},
}

// find seeks a tool on PATH. Its error names the package to install.
func (t *Tools) find(name string) (tool, error) {
	return t.found.get(name, func() (tool, error) {
		dirs := filepath.SplitList(os.Getenv("PATH"))
		if name == "java" {
			// An older java than the javac in use could not load what that compiles.
			if javac, err := t.find("javac"); err == nil {
				dirs = slices.Insert(dirs, 0, filepath.Dir(resolved(javac.path)))
			}
		}
		var unusable string
		for _, alias := range append([]string{name}, aliases[name]...) {
			for _, dir := range dirs {
				at, err := exec.LookPath(filepath.Join(dir, alias))
				if err != nil || !filepath.IsAbs(at) {
					continue
				}
				if !isWrapper(at) && t.sandbox.CanRun(at) {
					found := describe(at)
					found.identity = identify(name, at)
					return found, nil
				}
				unusable = at
			}
		}
		if unusable != "" {
			return tool{}, fmt.Errorf("the sandbox cannot run %s; install %s for all users (on Debian and Ubuntu: apt install %s)", unusable, name, packageOf(name))
		}
		return tool{}, fmt.Errorf("%s is not installed, or not on PATH; install it (on Debian and Ubuntu: apt install %s)", name, packageOf(name))
	})
}

func packageOf(name string) string {
	for _, l := range languages {
		if slices.Contains(l.tools, name) {
			return l.debian
		}
	}
	if name == "ar" {
		return "binutils"
	}
	return name
}

// isWrapper recognises version managers and compiler caches, which need their owner's home.
func isWrapper(at string) bool {
	dir := filepath.Base(filepath.Dir(at))
	return dir == "shims" || dir == "ccache" || dir == "WindowsApps" || filepath.Base(resolved(at)) == "ccache"
}

func resolved(at string) string {
	if target, err := filepath.EvalSymlinks(at); err == nil {
		return target
	}
	return at
}

func describe(at string) tool {
	found := tool{path: at}
	target := resolved(at)
	for _, file := range slices.Compact([]string{at, target}) {
		found.needs = append(found.needs, installation(file)...)
	}
	return found
}

// installation lists the parts of the tree that a program was installed in, and
// nothing else that may lie there: the tree can be somebody's home.
func installation(program string) []string {
	bin := filepath.Dir(program)
	if bin == "/bin" || strings.HasPrefix(bin, "/usr/") {
		return nil
	}
	if filepath.Base(bin) != "bin" {
		return []string{program}
	}
	parts := []string{bin}
	for _, pattern := range []string{"lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg", "pkg", "go.env", "*-linux-gnu"} {
		matches, _ := filepath.Glob(filepath.Join(filepath.Dir(bin), pattern))
		parts = append(parts, matches...)
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(bin), "go.env")); err == nil {
		parts = append(parts, filepath.Join(filepath.Dir(bin), "src"))
	}
	return parts
}

// searchPath is a PATH with the given folders before the system's.
func searchPath(first ...string) string {
	system := []string{"/usr/local/bin", "/usr/bin", "/bin"}
	if runtime.GOOS != "linux" {
		system = filepath.SplitList(os.Getenv("PATH"))
	}
	return "PATH=" + pathList(append(first, system...))
}

func pathList(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }

// lineBuffering returns the settings by which stdbuf, where it is installed, makes
// a C or C++ program that lifecheck did not link print as it would on a terminal.
func lineBuffering() []string {
	for _, at := range []string{"/usr/libexec/coreutils/libstdbuf.so", "/usr/lib/coreutils/libstdbuf.so"} {
		if _, err := os.Stat(at); err == nil {
			// AddressSanitizer would refuse to start behind another library.
			return []string{"LD_PRELOAD=" + at, "_STDBUF_O=L", "ASAN_OPTIONS=verify_asan_link_order=0"}
		}
	}
	return nil
}
