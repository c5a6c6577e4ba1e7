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
// the code beside those files and in the current folder, and the code in and below each folder that
// the command names. Scenarios and goldens are not code, and a class lies in folders of its own.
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
	c.copyCode(current, ".", false)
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
		c.copyCode(at, to, true)
	case info.Mode().IsRegular():
		folder := c.folderFor(filepath.Dir(at))
		to = path.Join(folder, filepath.Base(at))
		c.copyFile(at, to, info)
		c.copyCode(filepath.Dir(at), folder, false)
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
	return slices.ContainsFunc([]string{"/usr", "/bin", "/dev", "/proc"}, func(system string) bool {
		_, isSystems := within(system, at)
		return isSystems
	}) || filepath.Dir(at) == at || strings.HasPrefix(c.current, at+string(filepath.Separator))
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

// copyCode copies the code in a folder and in the modules that are folders of it, or in all below it.
// That is only what the program may need, so what cannot be read is left for the program to miss.
func (c *commandFiles) copyCode(dir, to string, below bool) {
	entries, _ := os.ReadDir(dir)
	c.entries += len(entries)
	if below && c.entries > maxCommandEntries {
		c.err = fmt.Errorf("the command's folders hold more than %d files; name a smaller folder", maxCommandEntries)
		return
	}
	for _, e := range entries {
		at, name := filepath.Join(dir, e.Name()), path.Join(to, e.Name())
		info, err := os.Stat(at)
		switch {
		case err != nil, strings.HasPrefix(e.Name(), "."), e.Name() == "submissions":
		case e.IsDir() && (below || isModule(at)):
			c.copyCode(at, name, true)
		case info.Mode().IsRegular() && info.Size() <= maxUnnamedBytes && isCode(at, info):
			c.copyFile(at, name, info)
		}
	}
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
	name, extension := info.Name(), filepath.Ext(at)
	compiles := func(l *build.Language) bool { return slices.Contains(l.CompiledFiles, extension) }
	isCompiled := slices.ContainsFunc(languages, compiles) || slices.Contains(systemCode, extension)
	byName := IsSource(name) || readers.IsFolderFile(name) || isCompiled
	if !byName && info.Mode()&0o100 == 0 {
		return false
	}
	// On some disks every file is executable, a golden too, so the contents decide.
	data, err := textfile.Read(at, maxUnnamedBytes)
	isProgram := bytes.HasPrefix(data, []byte("#!")) || build.IsNative(fileset.File{Data: data})
	return err == nil && (byName || isProgram)
}

var systemCode = []string{".sh", ".so", ".dylib", ".dll", ".exe"}
