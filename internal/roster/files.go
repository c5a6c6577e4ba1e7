package roster

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// The limits on one submission. Junk does not count; an archive counts both packed and unpacked.
const (
	maxBytes        = 128 << 20
	maxFiles        = 5000
	maxArchiveDepth = 4
	maxFolderDepth  = 32
	maxNameBytes    = 255
	maxPathBytes    = 1024
)

// maxClassBytes limits a class in a tar, 7z or RAR, which has to be held in memory.
const maxClassBytes = 1 << 30

const sourceOnlyHint = "hand in the source files alone"

var (
	errTooLarge = refuse("the submission holds more than the limit of %s; %s", message.Size(maxBytes), sourceOnlyHint)
	errTooMany  = refuse("the submission holds more than the limit of %d files; %s", maxFiles, sourceOnlyHint)
	errTooDeep  = refuse("the submission's folders are nested deeper than the limit of %d; %s",
		maxFolderDepth, sourceOnlyHint)
)

// upload is an item that belongs to a student.
type upload struct {
	item
	claim
	// download numbers the download that it came in, from the oldest.
	download int
}

func plainUpload(it item) upload {
	if it.folder {
		return upload{item: it}
	}
	return upload{item: it, claim: claim{file: it.name}}
}

// Submission is what one student handed in.
type Submission struct {
	Files fileset.Set
	// Notes say what was done to the files.
	Notes []string
	// Unopened names what could not be read, such as a link. The program may need them.
	Unopened []string
}

// Read reads what the student handed in: archives unpacked, junk dropped, names
// restored. The notes come with an error too. It may be called from several goroutines.
func (s Student) Read() (Submission, error) {
	r := &reader{room: maxBytes, notes: slices.Clone(s.notes)}
	files, err := r.uploads(s.uploads)
	if err == nil {
		err = r.checkLeftOut(files)
	}
	if err != nil {
		return Submission{Notes: r.notes}, err
	}
	return Submission{Files: files, Notes: r.notes, Unopened: slices.Concat(r.links, r.unopened)}, nil
}

// checkLeftOut refuses files that hold no program, where what was left out may.
func (r *reader) checkLeftOut(files fileset.Set) error {
	switch {
	case slices.ContainsFunc(files, func(f fileset.File) bool { return isProgram(f.Path) }):
		return nil
	case len(r.links) > 0:
		return refuse("%q is a link; hand in the file itself", strings.TrimSuffix(r.links[0], ", a link"))
	case r.toolOutput != "":
		return refuse("%.200q was made by a tool, and was not opened; hand in the source files", r.toolOutput)
	}
	return nil
}

// reader keeps one submission within the limits.
type reader struct {
	// room is the bytes that may yet be read, and count the files so far.
	room  int64
	count int
	notes []string
	links []string
	// unopened names what else could not be read, each with its cause.
	unopened []string
	// toolOutput names a piece of junk that may hold a program, such as life.pyc.
	toolOutput string
}

func (r *reader) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *reader) upload(u upload) (fileset.Set, error) {
	if !u.folder {
		u.self.path = cmp.Or(u.file, u.name)
		return r.read([]entry{u.self}, "")
	}
	entries := u.entries
	if u.disk != "" {
		var err error
		if entries, err = walk(nil, u.disk, ""); err != nil {
			return nil, err
		}
	}
	return r.read(entries, u.file)
}

// read checks entries and reads them into a folder.
func (r *reader) read(entries []entry, folder string) (fileset.Set, error) {
	folder, err := cleanPath(folder)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(entries, entry.isToolOutput); at >= 0 {
		r.toolOutput = entries[at].path
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.mode.IsDir() })
	for i := range entries {
		if entries[i].path, err = cleanPath(entries[i].path); err != nil {
			return nil, err
		}
	}
	entries = withoutJunk(entries)
	r.count += len(entries)
	if r.count > maxFiles {
		return nil, errTooMany
	}
	var files fileset.Set
	for _, e := range entries {
		name := path.Join(folder, e.path)
		if e.mode&fs.ModeSymlink != 0 {
			r.leaveLink(name)
			continue
		}
		if err := checkFile(name, e.mode); err != nil {
			return nil, err
		}
		data, err := r.contents(e)
		if err != nil {
			return nil, err
		}
		files = append(files, fileset.File{Path: name, Data: data, Executable: e.mode&0o100 != 0})
	}
	return files, nil
}

// leaveLink records a link. None is followed: it could lead to any file of the grader's.
func (r *reader) leaveLink(name string) {
	const maxNamed = 10 // Enough to show a person where to look.
	if len(r.links) < maxNamed {
		r.links = append(r.links, fmt.Sprintf("%.200s, a link", name))
		r.note("left out %.200q, which is a link", name)
	}
}

// cleanPath refuses a path that leads out of the submission.
func cleanPath(name string) (string, error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	climbsOut := clean == ".." || strings.HasPrefix(clean, "../")
	if path.IsAbs(clean) || hasDrive(clean) || climbsOut {
		const hint = "pack the files again from inside their folder"
		return "", refuse("%.200q points outside the submission's folder; %s", name, hint)
	}
	return clean, nil
}

// checkFile refuses what cannot be written into a sandbox.
func checkFile(name string, mode fs.FileMode) error {
	parts := strings.Split(name, "/")
	switch {
	case !mode.IsRegular():
		return refuse("%.200q is not an ordinary file; %s", name, sourceOnlyHint)
	case len(parts)-1 > maxFolderDepth:
		return errTooDeep
	case name == "." || strings.ContainsRune(name, 0):
		return refuse("%.200q cannot be a file's name; rename it", name)
	case len(name) > maxPathBytes || slices.ContainsFunc(parts, func(p string) bool { return len(p) > maxNameBytes }):
		const format = "%.200q is longer than the limit of %d bytes for a name or %d for a path; shorten it"
		return refuse(format, name, maxNameBytes, maxPathBytes)
	}
	return nil
}

// contents counts the bytes as they come, since an archive can lie about sizes.
func (r *reader) contents(e entry) ([]byte, error) {
	f, err := e.open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.path, err)
	}
	defer func() { _ = f.Close() }() // It was only read.
	data, err := io.ReadAll(io.LimitReader(f, r.room+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.path, err)
	}
	r.room -= int64(len(data))
	if r.room < 0 {
		return nil, errTooLarge
	}
	return data, nil
}

// distinct makes a Set of files: of two with one path it keeps the later, and
// it drops a file whose name is also a folder's.
func (r *reader) distinct(files fileset.Set) fileset.Set {
	last := map[string]int{}
	folders := map[string]bool{}
	for i, f := range files {
		last[f.Path] = i
		for dir := path.Dir(f.Path); dir != "."; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	var set fileset.Set
	for i, f := range files {
		switch {
		case folders[f.Path]:
			if len(f.Data) > 0 {
				r.note("left out the file %s, which has a folder's name", f.Path)
			}
		case last[f.Path] == i:
			set = append(set, f)
		case !bytes.Equal(f.Data, files[last[f.Path]].Data):
			r.note("%s was handed in twice; used the later one", f.Path)
		}
	}
	slices.SortFunc(set, func(a, b fileset.File) int { return cmp.Compare(a.Path, b.Path) })
	return set
}

// unwrap takes off the folders that hold everything else, as far as one that
// is part of the program: "src", or a Python package.
func unwrap(files fileset.Set) (_ fileset.Set, wrapper string) {
	for len(files) > 0 {
		top, _, _ := strings.Cut(files[0].Path, "/")
		isOutside := func(f fileset.File) bool { return !strings.HasPrefix(f.Path, top+"/") }
		isPackage := slices.ContainsFunc(files, func(f fileset.File) bool { return f.Path == top+"/__init__.py" })
		if slices.ContainsFunc(files, isOutside) || isPackage || top == "src" {
			break
		}
		for i := range files {
			files[i].Path = files[i].Path[len(top)+1:]
		}
		wrapper = path.Join(wrapper, top)
	}
	return files, wrapper
}
