package roster

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// entry is a file or folder on disk or in an archive, not yet read.
type entry struct {
	// path has forward slashes. It is as the archive gave it, and may lead anywhere.
	path string
	mode fs.FileMode
	// modified is known for the entries of archives, and for items.
	modified time.Time
	open     func() (io.ReadCloser, error)
}

// item is something at the top of a class: a file, or a folder with all that is in it.
type item struct {
	name                  string
	folder, link, regular bool
	// within is the name of the folder or archive that holds it, once that is searched.
	within string
	// disk is where it lies, or "" for an item in a zip.
	disk string
	// self is a file's own entry; entries are those in a zip's folder.
	self    entry
	entries []entry
}

func (it item) stem() string {
	if it.folder {
		return it.name
	}
	return stem(it.name)
}

// isStudent tells a submission from a loose file in a plain class.
func (it item) isStudent() bool {
	mayLinkToFolder := it.link && extension(it.name) == ""
	holdsProgram := isProgram(it.name) || isArchive(it.name)
	return it.folder || mayLinkToFolder || holdsProgram
}

func diskItem(at string, info fs.FileInfo) item {
	name, mode := decodeName(filepath.Base(at)), info.Mode()
	self := diskEntry(at, name, mode)
	self.modified = info.ModTime()
	return item{
		name: name, disk: at, folder: mode.IsDir(), link: mode&fs.ModeSymlink != 0, regular: mode.IsRegular(),
		self: self,
	}
}

func diskEntry(at, name string, mode fs.FileMode) entry {
	return entry{path: name, mode: mode, open: func() (io.ReadCloser, error) { return os.Open(at) }}
}

// head reads a file, as far as a limit.
func (it item) head(limit int64) ([]byte, error) {
	if !it.regular {
		return nil, fs.ErrInvalid
	}
	f, err := it.self.open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // It was only read.
	return io.ReadAll(io.LimitReader(f, limit))
}

func diskItems(dir string) ([]item, error) {
	list, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var items []item
	for _, e := range list {
		if isHidden(e.Name()) {
			continue
		}
		info, err := e.Info()
		if err != nil {
			return nil, err
		}
		items = append(items, diskItem(filepath.Join(dir, e.Name()), info))
	}
	return items, nil
}

// walk appends the entries under a folder on disk. It follows no link, enters
// no junk, and gives up once there are too many.
func walk(entries []entry, dir, prefix string) ([]entry, error) {
	list, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	isEnvironment := slices.ContainsFunc(list, func(e fs.DirEntry) bool { return e.Name() == environmentMark })
	hasProgram := slices.ContainsFunc(list, func(e fs.DirEntry) bool { return isProgram(e.Name()) })
	if prefix != "" && isEnvironment && !hasProgram {
		return entries, nil
	}
	for _, e := range list {
		at, name := filepath.Join(dir, e.Name()), prefix+decodeName(e.Name())
		switch {
		case len(entries) > maxFiles:
			return nil, errTooMany
		case isJunk(name, e.IsDir()):
			entries = withToolOutput(entries, entry{path: name, mode: e.Type()})
		case strings.Count(name, "/") > maxFolderDepth:
			return nil, errTooDeep
		case e.IsDir():
			if entries, err = walk(entries, at, name+"/"); err != nil {
				return nil, err
			}
		default:
			info, err := e.Info()
			if err != nil {
				return nil, err
			}
			entries = append(entries, diskEntry(at, name, info.Mode()))
		}
	}
	return entries, nil
}

// groupEntries sorts a class zip's entries by their first name. Strays are
// those that lead out of the class before they name anybody.
func groupEntries(entries []entry) (items []item, strays []string) {
	folders := map[string]int{}
	for _, e := range entries {
		for strings.HasPrefix(e.path, "./") {
			e.path = e.path[2:]
		}
		first, rest, nested := strings.Cut(e.path, "/")
		switch {
		case e.mode.IsDir() && strings.Trim(e.path, "./") == "":
		case first == "" || first == ".." || hasDrive(e.path):
			strays = append(strays, e.path)
		case isHidden(first):
		case nested || e.mode.IsDir():
			at, seen := folders[first]
			if !seen {
				at, folders[first] = len(items), len(items)
				items = append(items, item{name: first, folder: true})
			}
			if e.modified.After(items[at].self.modified) {
				items[at].self.modified = e.modified
			}
			e.path = rest
			if rest != "" {
				items[at].entries = append(items[at].entries, e)
			}
		default:
			isLink := e.mode&fs.ModeSymlink != 0
			items = append(items, item{name: first, self: e, link: isLink, regular: e.mode.IsRegular()})
		}
	}
	return items, strays
}

func hasDrive(name string) bool { return len(name) > 2 && name[1] == ':' && name[2] == '/' }

// extension is in lower case, and counts ".tar.gz" as one.
func extension(name string) string { return strings.ToLower(name[len(stem(name)):]) }

func stem(name string) string {
	s := strings.TrimSuffix(name, path.Ext(name))
	if s != name && strings.EqualFold(path.Ext(s), ".tar") {
		s = s[:len(s)-len(".tar")]
	}
	return s
}
