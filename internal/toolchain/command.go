package toolchain

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/sandbox"
	"github.com/lifecheck/lifecheck/internal/textfile"
)

// Limits on what is copied for a command.
const (
	maxCommandBytes = 512 << 20
	maxCommandWalk  = 20_000
	// maxCompanion is the largest file that is copied without being named.
	maxCompanion = 32 << 20
)

// Command prepares a program that is already built. Paths in argv are from the
// current folder. Each run gets a copy of the files that they name, and of the
// code that lies beside a script; it sees nothing else of their folders.
func (t *Tools) Command(argv []string) (Build, error) {
	if len(argv) == 0 || argv[0] == "" {
		return Build{}, errors.New("there is no command after --")
	}
	g := &gatherer{inPlace: t.sandbox.Layer() == sandbox.None, room: maxCommandBytes, seen: map[string]bool{}}
	r := recipe{Argv: slices.Clone(argv), Typed: slices.Clone(argv), Env: []string{"PYTHONUNBUFFERED=1", "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONHASHSEED=0"}}
	search, needs := t.shellTools("")
	r.Env, r.ReadOnly = slices.Concat(r.Env, []string{search}, lineBuffering()), needs

	at, err := exec.LookPath(argv[0])
	if err != nil {
		if _, exists := os.Stat(argv[0]); exists == nil && filepath.Base(argv[0]) == argv[0] {
			return Build{}, fmt.Errorf("%s is not on PATH; write ./%[1]s for a program in this folder, or use --program for source code", argv[0])
		}
		return Build{}, fmt.Errorf("cannot run %s: %w", argv[0], errors.Unwrap(err))
	}
	installed := filepath.IsAbs(at) && filepath.Base(filepath.Dir(at)) == "bin" && t.sandbox.CanRun(at)
	if found, err := t.find(argv[0]); err == nil && filepath.Base(argv[0]) == argv[0] && (installed || isWrapper(at) || len(found.needs) == 0) {
		r.Argv[0], r.ReadOnly = found.path, append(r.ReadOnly, found.needs...)
	} else if installed {
		r.Argv[0], r.ReadOnly = at, append(r.ReadOnly, describe(at).needs...)
	} else {
		r.Argv[0] = g.take(at)
	}

	name := stemOf(filepath.ToSlash(argv[0]))
	for i := 1; i < len(argv); i++ {
		option, value, joined := strings.Cut(argv[i], "=")
		switch {
		case slices.Contains([]string{"-cp", "-classpath", "--class-path"}, argv[i-1]):
			r.Argv[i] = g.takeList(argv[i])
		case joined && strings.HasPrefix(option, "-"):
			r.Argv[i] = option + "=" + g.take(value)
		case argv[i-1] == "-m" || name == "java" && path.Ext(argv[i]) == "":
			// The name of a module or a class, even if a folder has it too.
		case strings.Trim(argv[i], "./") != "" || argv[i-1] == "run" || name == "node":
			// A lone "." or "/" is more likely a cell's glyph than a folder.
			r.Argv[i] = g.take(argv[i])
		}
	}
	if name == "java" && !shareWord(argv, []string{"-cp", "-classpath", "--class-path", "-jar"}) {
		r.Env = append(r.Env, "CLASSPATH="+g.take("."))
	}
	if strings.HasPrefix(name, "python") && slices.Contains(argv, "-m") {
		r.Env = append(r.Env, "PYTHONPATH="+g.take("."))
	}
	r.Files = merge(g.files)
	return Build{Recipe: r}, g.err
}

// gatherer copies a command's files. A copy can be run under every layer, also
// from a folder that only its owner may enter.
type gatherer struct {
	// inPlace is set where nothing is confined, so that nothing needs copying.
	inPlace bool
	folders []string
	seen    map[string]bool
	files   fileset.Set
	room    int64
	err     error
}

func (g *gatherer) takeList(list string) string {
	var parts []string
	for _, part := range filepath.SplitList(list) {
		if dir, all := strings.CutSuffix(part, "*"); all {
			parts = append(parts, g.take(filepath.Clean(dir))+"/*")
		} else {
			parts = append(parts, g.take(part))
		}
	}
	return pathList(parts)
}

// take returns the path by which a run finds a file or folder, or arg itself if it names none.
func (g *gatherer) take(arg string) string {
	info, err := os.Stat(arg)
	at, absErr := filepath.Abs(arg)
	switch {
	case err != nil || absErr != nil || !info.IsDir() && !info.Mode().IsRegular() || strings.HasPrefix(at, "/dev/") || strings.HasPrefix(at, "/proc/"):
		return arg
	case g.inPlace:
		return at
	case info.IsDir():
		g.takeCode(at, func(name string, _ fs.FileMode) bool { return isCode(name) })
		return boxMark + "/" + g.folder(at)
	}
	dir := filepath.Dir(at)
	data := g.copy(dir, at, info.Mode())
	if bytes.HasPrefix(data, []byte("#!")) || IsSource(at) || path.Ext(at) == ".sh" {
		l := languageOf(at)
		g.takeCode(dir, func(name string, mode fs.FileMode) bool {
			if l != nil {
				return languageOf(name) == l || filepath.Base(name) == "package.json"
			}
			return isCode(name) || mode&0o100 != 0 && filepath.Dir(name) == dir
		})
	}
	return boxMark + "/" + path.Join(g.folder(dir), filepath.Base(at))
}

func isCode(name string) bool {
	return IsSource(name) || slices.Contains([]string{".class", ".jar", ".so", ".sh"}, filepath.Ext(name)) ||
		slices.Contains([]string{"package.json", "go.mod"}, filepath.Base(name))
}

// folder returns where the copies from a folder go.
func (g *gatherer) folder(dir string) string {
	if !slices.Contains(g.folders, dir) {
		g.folders = append(g.folders, dir)
	}
	return fmt.Sprintf("%s/command/%d", ownFolder, slices.Index(g.folders, dir))
}

// takeCode copies the wanted files in and under dir, nearest first. They are
// only what the program may need, so what cannot be read is passed over.
func (g *gatherer) takeCode(dir string, wanted func(string, fs.FileMode) bool) {
	const maxFiles, maxBytes = 2000, 64 << 20
	visited, start, room := 0, len(g.files), g.room
	for queue := []string{dir}; len(queue) > 0 && visited < maxCommandWalk; queue = queue[1:] {
		entries, _ := os.ReadDir(queue[0])
		for _, e := range entries {
			visited++
			at := filepath.Join(queue[0], e.Name())
			info, err := e.Info()
			switch {
			case err != nil || strings.HasPrefix(e.Name(), "."):
			case len(g.files)-start >= maxFiles || room-g.room > maxBytes:
				return
			case e.IsDir() && e.Name() != "submissions":
				queue = append(queue, at)
			case info.Mode().IsRegular() && info.Size() <= maxCompanion && wanted(at, info.Mode()):
				failed := g.err
				g.copy(dir, at, info.Mode())
				g.err = failed
			}
		}
	}
}

func (g *gatherer) copy(dir, at string, mode fs.FileMode) []byte {
	relative, _ := filepath.Rel(dir, at)
	name := path.Join(g.folder(dir), filepath.ToSlash(relative))
	if g.seen[name] {
		return nil
	}
	data, err := textfile.Read(at, g.room)
	if err != nil {
		g.err = errors.Join(g.err, err)
		return nil
	}
	g.seen[name], g.room = true, g.room-int64(len(data))
	g.files = append(g.files, fileset.File{Path: name, Data: data, Executable: mode&0o111 != 0})
	return data
}
