package program

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Limits on what is copied for a command. They are far beyond an assignment, and keep each run's start quick.
const (
	maxCommandBytes   = 512 << 20
	maxCommandEntries = 20_000
	// maxUnnamedBytes is the largest file that is copied without being named.
	maxUnnamedBytes = 32 << 20
)

// commandFiles copies what a command needs, by one rule: a run gets each file that the command names,
// and the code in each folder that it names, that holds such a file, or that is the current one. Below a named
// folder it gets compiled code too, as a class path needs. Scenarios and goldens are not code, and a class's
// source lies in folders of its own.
// A copy can be run under every layer, also from a folder that only its owner may enter.
type commandFiles struct {
	current string
	// outside lists the folders outside the current one from which files were copied.
	outside []string
	copies  fileset.Set
	copied  map[string]bool
	room    int64
	entries int
	err     error
}

func newCommandFiles() (*commandFiles, error) {
	current, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	c := &commandFiles{current: current, copied: map[string]bool{}, room: maxCommandBytes}
	c.copyCode(current, ".")
	return c, nil
}

// commandWord matches each path in an argument such as "--seed=a.txt", "build:lib/*" or "cd bin && ./life".
var commandWord = lazy.Regexp(`(?:\b[A-Za-z]:\\)?[^\s"'=:;&|<>*]+`)

// takeWords copies what an argument names, and returns the argument as a run must have it.
func (c *commandFiles) takeWords(arg string) string {
	if _, err := os.Stat(arg); err == nil {
		return c.take(arg)
	}
	return commandWord().ReplaceAllStringFunc(arg, c.take)
}

// take copies a file or a folder, and returns the path by which a run finds it. Any other word is left as it is.
func (c *commandFiles) take(word string) string {
	at := filepath.Clean(word)
	if !filepath.IsAbs(at) {
		at = filepath.Join(c.current, at)
	}
	info, err := os.Stat(at)
	if err != nil || c.isBeyondProject(at) {
		return word
	}
	var to string
	switch {
	case info.IsDir():
		to = c.folderFor(at) + "/"
		c.copyCode(at, to)
		c.copyTree(at, to, isCompiled)
	case info.Mode().IsRegular():
		folder := c.folderFor(filepath.Dir(at))
		to = path.Join(folder, filepath.Base(at))
		c.copyFile(at, to, info)
		c.copyCode(filepath.Dir(at), folder)
	default:
		return word
	}
	if filepath.IsLocal(word) {
		return word
	}
	return build.BoxMark + "/" + to
}

// isBeyondProject recognises the system's files, which a run sees as they are, and the folders above the current one.
func (c *commandFiles) isBeyondProject(at string) bool {
	if _, isInside := within(c.current, at); isInside {
		return false
	}
	_, isAbove := within(at, c.current)
	holdsIt := func(system string) bool {
		_, isInside := within(system, at)
		return isInside
	}
	return isAbove || slices.ContainsFunc([]string{"/usr", "/bin", "/dev", "/proc"}, holdsIt)
}

// within returns the path from a folder to at, and whether at lies in that folder.
func within(folder, at string) (string, bool) {
	relative, err := filepath.Rel(folder, at)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// folderFor returns where the copies from a folder go. Those from within the current folder keep their paths.
func (c *commandFiles) folderFor(dir string) string {
	if relative, isInside := within(c.current, dir); isInside {
		return relative
	}
	if !slices.Contains(c.outside, dir) {
		c.outside = append(c.outside, dir)
	}
	return fmt.Sprintf("%s/command/%d", source.OwnFolder, slices.Index(c.outside, dir))
}

// copyCode copies the code in a folder, with its modules.
func (c *commandFiles) copyCode(dir, to string) {
	for _, name := range c.copyWanted(dir, to, isCode) {
		if at := filepath.Join(dir, name); isModule(at) {
			c.copyTree(at, path.Join(to, name), isCode)
		}
	}
}

// copyTree copies the wanted files in a folder and below it.
func (c *commandFiles) copyTree(dir, to string, wanted func(string, fs.FileInfo) bool) {
	if c.entries > maxCommandEntries {
		c.err = fmt.Errorf("the command's folders hold more than %d files; name a smaller folder", maxCommandEntries)
		return
	}
	for _, name := range c.copyWanted(dir, to, wanted) {
		c.copyTree(filepath.Join(dir, name), path.Join(to, name), wanted)
	}
}

// copyWanted copies the wanted files in one folder, and returns the names of the folders in it.
// They are only what the program may need, so what cannot be read is left for the program to miss.
func (c *commandFiles) copyWanted(dir, to string, wanted func(string, fs.FileInfo) bool) (folders []string) {
	entries, _ := os.ReadDir(dir)
	c.entries += len(entries)
	for _, e := range entries {
		at := filepath.Join(dir, e.Name())
		info, err := os.Stat(at)
		switch {
		case err != nil, strings.HasPrefix(e.Name(), "."), e.Name() == "submissions":
		case e.IsDir():
			folders = append(folders, e.Name())
		case info.Mode().IsRegular() && info.Size() <= maxUnnamedBytes && wanted(at, info):
			c.copyFile(at, path.Join(to, e.Name()), info)
		}
	}
	return folders
}

func (c *commandFiles) copyFile(at, to string, info fs.FileInfo) {
	if c.copied[to] || c.err != nil {
		return
	}
	data, err := textfile.Read(at, c.room)
	if err != nil {
		c.err = fmt.Errorf("cannot copy the command's files: %w", err)
		return
	}
	c.copied[to], c.room = true, c.room-int64(len(data))
	c.copies = append(c.copies, fileset.File{Path: to, Data: data, Executable: info.Mode()&0o111 != 0})
}

// isModule reports whether a folder has a source file such as __init__.py.
func isModule(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return readers.IsFolderFile(e.Name()) && IsSource(e.Name())
	})
}

// isCode recognises source, compiled code, scripts and programs that can be read.
func isCode(at string, info fs.FileInfo) bool {
	name := info.Name()
	isSystemCode := slices.Contains([]string{".sh", ".so", ".dylib", ".dll", ".exe"}, filepath.Ext(name))
	isProjectFile := IsSource(name) || readers.IsFolderFile(name)
	byName := isProjectFile || isSystemCode || isCompiled(at, info)
	if !byName && info.Mode()&0o100 == 0 {
		return false
	}
	// On some disks every file is executable, a golden too, so the contents decide.
	data, err := textfile.Read(at, maxUnnamedBytes)
	isProgram := bytes.HasPrefix(data, []byte("#!")) || build.IsNative(fileset.File{Data: data})
	return err == nil && (byName || isProgram)
}

func isCompiled(at string, _ fs.FileInfo) bool {
	makesIt := func(l *build.Language) bool { return slices.Contains(l.CompiledFiles, filepath.Ext(at)) }
	return slices.ContainsFunc(languages, makesIt)
}
