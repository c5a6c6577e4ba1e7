package build

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Installed is a program that the sandbox can run.
type Installed struct {
	Path string
	// Needs lists what the sandbox must show for it to work.
	Needs []string
	// Identity changes when it is upgraded.
	Identity string
}

// Find seeks a tool on PATH. Its error names the package to install.
func (t *Toolbox) Find(name string) (Installed, error) {
	return Once(t, name, func() (Installed, error) { return t.search(t.tool(name)) })
}

func (t *Toolbox) search(tool Tool) (Installed, error) {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	if tool.Beside != "" {
		if partner, err := t.Find(tool.Beside); err == nil {
			dirs = slices.Insert(dirs, 0, filepath.Dir(Resolved(partner.Path)))
		}
	}
	var unusable string
	for _, name := range append([]string{tool.Name}, tool.Aliases...) {
		for _, dir := range dirs {
			at, err := exec.LookPath(filepath.Join(dir, name))
			if err != nil || !filepath.IsAbs(at) {
				continue
			}
			if !IsWrapper(at) && !tool.isProxy(at) && t.Sandbox.CanRun(at) {
				found := Describe(at)
				found.Identity = tool.identify(at)
				return found, nil
			}
			unusable = at
		}
	}
	hint := t.InstallHint(tool.Name)
	if unusable != "" {
		return Installed{}, fmt.Errorf("the sandbox cannot run %s; install %s for all users (%s)",
			unusable, tool.Name, hint)
	}
	return Installed{}, fmt.Errorf("%s is not installed, or not on PATH; install it (%s)", tool.Name, hint)
}

// tool returns what a language says of a program. Of any other, only the name is known.
func (t *Toolbox) tool(name string) Tool {
	for _, l := range t.Languages {
		for _, tool := range l.Tools {
			if tool.Name == name {
				return tool
			}
		}
	}
	return Tool{Name: name}
}

// InstallHint says how to install a tool.
func (t *Toolbox) InstallHint(name string) string {
	const hint = "on Debian and Ubuntu: apt install "
	for _, l := range t.Languages {
		if slices.ContainsFunc(l.Tools, func(tool Tool) bool { return tool.Name == name }) {
			return hint + l.Debian
		}
	}
	return hint + name
}

func (tool Tool) isProxy(at string) bool {
	if tool.Manager == "" {
		return false
	}
	_, err := exec.LookPath(filepath.Join(filepath.Dir(at), tool.Manager))
	return err == nil
}

// IsWrapper recognises version managers and compiler caches, which need their owner's home.
func IsWrapper(at string) bool {
	folder := filepath.Base(filepath.Dir(at))
	inWrapperFolder := slices.Contains([]string{"shims", "ccache", "WindowsApps"}, folder)
	return inWrapperFolder || filepath.Base(Resolved(at)) == "ccache"
}

// Resolved follows the links in a path, as far as they lead anywhere.
func Resolved(at string) string {
	if target, err := filepath.EvalSymlinks(at); err == nil {
		return target
	}
	return at
}

// Describe says what the program at a path needs.
func Describe(at string) Installed {
	found := Installed{Path: at}
	target := Resolved(at)
	for _, file := range slices.Compact([]string{at, target}) {
		found.Needs = append(found.Needs, installation(file)...)
	}
	return found
}

// installation lists the parts of the tree that a program was installed in, and
// nothing else that may lie there: the tree can be somebody's home.
func installation(file string) []string {
	bin := filepath.Dir(file)
	if bin == "/bin" || strings.HasPrefix(bin, "/usr/") {
		return nil
	}
	if filepath.Base(bin) != "bin" {
		return []string{file}
	}
	parts := []string{bin}
	for _, pattern := range strings.Fields("lib lib64 libexec include conf release pyvenv.cfg pkg go.env *-linux-gnu") {
		matches, _ := filepath.Glob(filepath.Join(filepath.Dir(bin), pattern))
		parts = append(parts, matches...)
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(bin), "go.env")); err == nil {
		parts = append(parts, filepath.Join(filepath.Dir(bin), "src"))
	}
	return parts
}

// SearchPath is a PATH with the given folders before the system's.
func SearchPath(first ...string) string {
	system := []string{"/usr/local/bin", "/usr/bin", "/bin"}
	if runtime.GOOS != "linux" {
		system = filepath.SplitList(os.Getenv("PATH"))
	}
	return "PATH=" + PathList(append(first, system...))
}

// PathList joins paths as PATH does.
func PathList(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }

// LineBuffering returns the settings by which stdbuf, where it is installed, makes
// a C or C++ program that lifecheck did not link print as it would on a terminal.
func LineBuffering() []string {
	for _, at := range []string{"/usr/libexec/coreutils/libstdbuf.so", "/usr/lib/coreutils/libstdbuf.so"} {
		if _, err := os.Stat(at); err == nil {
			// AddressSanitizer would refuse to start behind another library.
			return []string{"LD_PRELOAD=" + at, "_STDBUF_O=L", "ASAN_OPTIONS=verify_asan_link_order=0"}
		}
	}
	return nil
}
