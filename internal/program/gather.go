package program

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Limits on what is copied for a command.
const (
	maxCommandBytes = 512 << 20
	maxCommandWalk  = 20_000
	// maxCompanion is the largest file that is copied without being named.
	maxCompanion = 32 << 20
)

// gatherer copies a command's files. A copy can be run under every layer, also
// from a folder that only its owner may enter.
type gatherer struct {
	// inPlace is set where nothing is confined, so that nothing needs copying.
	inPlace bool
	// current is the current folder, while the copies are to lie as they do from there.
	current string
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
func (g *gatherer) take(arg string) string { return g.takeAs(arg, path.Ext(arg) == ".sh") }

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, name)
}

var shellLine = lazy.Regexp(`\A#!.*\b(?:ba|da|k|z)?sh\b`)

// takeAs is take for a file that may be known to be a shell script.
func (g *gatherer) takeAs(arg string, script bool) string {
	info, err := os.Stat(arg)
	at, absErr := filepath.Abs(arg)
	if err != nil || absErr != nil || !info.IsDir() && !info.Mode().IsRegular() || strings.HasPrefix(at, "/dev/") || strings.HasPrefix(at, "/proc/") {
		return arg
	}
	if text, err := textfile.Read(at, maxSourceBytes); err == nil && g.current == "" && (script || shellLine().Match(text)) {
		g.takeMentioned(string(text))
	}
	switch {
	case g.inPlace:
		return at
	case info.IsDir():
		g.takeCode(at, func(name string, _ fs.FileMode) bool { return isCode(name) })
		return boxMark + "/" + g.folder(at)
	}
	dir := filepath.Dir(at)
	data := g.copy(dir, at, info.Mode())
	if bytes.HasPrefix(data, []byte("#!")) || IsSource(at) || script {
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

// takeMentioned copies the code that a shell script names from the current folder,
// to the same paths in the run's folder. Data is left: it may be an earlier run's output.
func (g *gatherer) takeMentioned(script string) {
	current, err := os.Getwd()
	if err != nil {
		return
	}
	inPlace := g.inPlace
	g.current, g.inPlace = current, false
	defer func() { g.current, g.inPlace = "", inPlace }()
	for _, m := range shellWord().FindAllStringSubmatch(script, maxCommandWalk) {
		name := m[1] + m[2] + m[3]
		if !filepath.IsLocal(name) {
			continue
		}
		if _, err := os.Stat(name + ".class"); err == nil {
			g.takeCode(current, func(name string, _ fs.FileMode) bool { return filepath.Ext(name) == ".class" })
		}
		if info, err := os.Stat(name); err == nil && (isCode(name) || info.Mode()&0o100 != 0) {
			g.take(name)
		}
	}
}

// shellWord matches a comment too, so that its words are passed over.
var shellWord = lazy.Regexp(`#.*|"([^"\n]*)"|'([^'\n]*)'|([^\s"';&|()<>:=]+)`)

func isCode(name string) bool {
	return IsSource(name) || slices.Contains([]string{".class", ".jar", ".so", ".sh"}, filepath.Ext(name)) ||
		slices.Contains([]string{"package.json", "go.mod"}, filepath.Base(name))
}

// folder returns where the copies from a folder go.
func (g *gatherer) folder(dir string) string {
	if relative, err := filepath.Rel(g.current, dir); g.current != "" && err == nil {
		return filepath.ToSlash(relative)
	}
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
