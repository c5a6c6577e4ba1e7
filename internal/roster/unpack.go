package roster

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// unpackAll replaces the archives among files by what they hold.
func (r *reader) unpackAll(files fileset.Set, depth int) (fileset.Set, error) {
	isSource := func(f fileset.File) bool { return isProgram(f.Path) && extension(f.Path) != ".jar" }
	hasSource := slices.ContainsFunc(files, isSource)
	var out, archives fileset.Set
	for _, f := range files {
		// A jar beside source is a library; alone, it may be a project that BlueJ exported.
		if isArchive(f.Path) || !hasSource && extension(f.Path) == ".jar" {
			archives = append(archives, f)
		} else {
			out = append(out, f)
		}
	}
	var damage error
	for _, a := range archives {
		if depth > maxArchiveDepth {
			const format = "%.200q lies in more archives than the limit of %d; hand in a single zip"
			return nil, refuse(format, a.Path, maxArchiveDepth)
		}
		inner, err := r.unpack(a)
		if _, refused := errors.AsType[*Refusal](err); refused {
			return nil, err
		} else if err != nil {
			damage = cmp.Or(damage, refuse("%s cannot be unpacked (%v); hand it in again as a zip", a.Path, err))
			r.note("could not unpack %s: %v", a.Path, err)
			out = append(out, a)
			continue
		}
		if !isArchive(a.Path) && !slices.ContainsFunc(inner, isSource) {
			out = append(out, a)
			continue
		}
		if inner, err = r.unpackAll(inner, depth+1); err != nil {
			return nil, err
		}
		inner, _ = unwrap(inner)
		folder := path.Dir(a.Path)
		if hasSource || len(archives) > 1 {
			folder = stem(a.Path)
		}
		r.note("unpacked %s", a.Path)
		for i := range inner {
			inner[i].Path = path.Join(folder, inner[i].Path)
		}
		// Where a name is used twice the later file is kept, and that should be the loose one.
		out = append(inner, out...)
	}
	if damage != nil && depth == 1 && !slices.ContainsFunc(out, isSource) {
		return nil, damage
	}
	return out, nil
}

func (r *reader) unpack(archive fileset.File) (fileset.Set, error) {
	entries, err := archiveEntries(bytes.NewReader(archive.Data), int64(len(archive.Data)), r.room)
	if err != nil {
		return nil, err
	}
	return r.read(entries, "")
}
