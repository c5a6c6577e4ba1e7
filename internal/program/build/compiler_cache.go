package build

import (
	"sync/atomic"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// compilerCache is a folder of files that make a compiler quicker and change nothing else, such as a
// precompiled header. They are made in a box that no submission has touched, and builds only read them.
type compilerCache struct {
	wanted atomic.Int64
	folder atomic.Pointer[string]
}

// CacheAfter is how many builds want a compiler's cache before it is made, unless a class is
// expected. Making one costs about what it saves in three, so a single program does without.
const CacheAfter = 4

// CompilerCache returns the folder of the cache called name, or "" if it is not to be had.
// prepare makes its files. No build waits for another to do so.
func (t *Toolbox) CompilerCache(name string, prepare func() (fileset.Set, error)) string {
	cache, _ := Once(t, name, func() (*compilerCache, error) { return &compilerCache{}, nil })
	due := int64(CacheAfter)
	if t.ExpectsClass {
		due = 1
	}
	if cache.wanted.Add(1) == due {
		cache.folder.Store(new(t.makeCache(prepare)))
	}
	if folder := cache.folder.Load(); folder != nil {
		return *folder
	}
	return ""
}

// makeCache returns "" where it fails, since builds then only take longer.
func (t *Toolbox) makeCache(prepare func() (fileset.Set, error)) string {
	files, err := prepare()
	if err != nil {
		return ""
	}
	folder, _ := t.Sandbox.Share(files)
	return folder
}
