package roster

import (
	"cmp"
	"errors"
	"slices"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// attempts groups the uploads that were handed in together, the newest first.
func attempts(uploads []upload) [][]upload {
	uploads = slices.Clone(uploads)
	timed := !slices.ContainsFunc(uploads, func(u upload) bool { return u.order == "" })
	newestFirst := func(a, b upload) int {
		if timed {
			return cmp.Or(cmp.Compare(b.order, a.order), b.download-a.download)
		}
		return b.download - a.download
	}
	slices.SortStableFunc(uploads, func(a, b upload) int {
		return cmp.Or(newestFirst(a, b), cmp.Compare(sortable(a.fileID), sortable(b.fileID)))
	})
	var all [][]upload
	for i, u := range uploads {
		if i == 0 || newestFirst(uploads[i-1], u) != 0 {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], u)
	}
	// Two downloads may hold the same attempt.
	return slices.CompactFunc(all, func(a, b []upload) bool {
		return timed && slices.EqualFunc(a, b, func(a, b upload) bool { return a.name == b.name })
	})
}

// uploads lays each attempt over those before it.
func (r *reader) uploads(uploads []upload) (files fileset.Set, err error) {
	all := attempts(uploads)
	if len(all) > 1 && slices.ContainsFunc(uploads, func(u upload) bool { return u.undated }) {
		r.note("could not read the dates of the uploads, so the newest is not known")
		r.unopened = append(r.unopened, "the dates of the uploads")
	}
	for age, attempt := range all {
		older, err := r.attempt(attempt)
		if refusal, refused := errors.AsType[*Refusal](err); refused && age > 0 {
			r.note("left out an earlier upload: %s", refusal.Reason)
			r.unopened = append(r.unopened, "an earlier upload")
			continue
		} else if err != nil {
			return nil, err
		}
		onlyTyped := len(files) == 1 && files[0].Path == typedName
		if onlyTyped {
			r.unopened = append(r.unopened, typedName+", which is newer than the files")
		}
		for i := range older {
			older[i].Age = age
		}
		files = append(older, files...)
	}
	return r.distinct(files), nil
}

// attempt reads what was handed in at one time.
func (r *reader) attempt(uploads []upload) (fileset.Set, error) {
	var files, suffixed fileset.Set
	for _, u := range uploads {
		more, err := r.upload(u)
		if err != nil {
			return nil, err
		}
		switch {
		case u.form != ownFiles:
			files = append(files, r.typed(u.form, more)...)
		case u.fileID != "" && !u.folder:
			suffixed = append(suffixed, more...)
		default:
			files = append(files, more...)
		}
	}
	r.restoreNames(suffixed)
	files, err := r.unpackAll(append(files, suffixed...), 1)
	if err != nil {
		return nil, err
	}
	files, wrapper := unwrap(r.distinct(files))
	if wrapper != "" {
		r.note("unwrapped the folder %s", wrapper)
	}
	return files, nil
}
