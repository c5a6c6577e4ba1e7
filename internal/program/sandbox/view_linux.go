package sandbox

import (
	"os"
	"path/filepath"
	"slices"
)

// systemPaths lists what compilers and runtimes need of the host. Of /etc it
// has only their own settings.
func systemPaths() []string {
	var paths []string
	for _, pattern := range []string{
		"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
		"/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/.java", "/etc/crypto-policies",
		"/etc/fonts", "/etc/python3*", "/etc/matplotlibrc", "/etc/mime.types", "/etc/ssl/openssl.cnf",
	} {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	return paths
}

// view is a list of host paths that a program may read.
type view []visiblePath

// visiblePath is one readable file or folder.
type visiblePath struct {
	// Path is the name that it was asked for by, and Target the same without links.
	Path, Target string
	// Hidden lists the secrets under Target, none of them under another.
	Hidden []string
}

// newView leaves out paths that do not exist or are secrets. A path inside a
// secret folder is shown, since it was asked for more narrowly.
func (s *Sandbox) newView(paths []string) view {
	var v view
	for _, path := range paths {
		path, err := filepath.Abs(path)
		if err != nil {
			continue
		}
		target, err := resolve(path)
		if err != nil || slices.Contains(s.secrets, target) {
			continue
		}
		v = append(v, visiblePath{path, target, s.secretsUnder(target)})
	}
	return v
}

func (s *Sandbox) secretsUnder(dir string) []string {
	candidates := slices.Clone(s.secrets)
	// The homes of other lifechecks lie beside this one's.
	if parent := filepath.Dir(s.home.dir); within(parent, dir) {
		homes, _ := filepath.Glob(filepath.Join(parent, homePrefix+"*"))
		candidates = append(append(candidates, homes...), s.home.dir)
	}
	slices.Sort(candidates)
	var hidden []string
	for _, secret := range candidates {
		if within(secret, dir) && !withinAny(secret, hidden) {
			hidden = append(hidden, secret)
		}
	}
	return hidden
}

// pathsAround lists files and folders that together cover path, but for the hidden.
func pathsAround(path string, hidden []string) []string {
	if slices.Contains(hidden, path) {
		return nil
	}
	if !slices.ContainsFunc(hidden, func(secret string) bool { return within(secret, path) }) {
		return []string{path}
	}
	var parts []string
	entries, _ := os.ReadDir(path)
	for _, e := range entries {
		// A link needs no right of its own, and may lead to a secret.
		if e.IsDir() || e.Type().IsRegular() {
			parts = append(parts, pathsAround(filepath.Join(path, e.Name()), hidden)...)
		}
	}
	return parts
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(path, dir) })
}
