package grade

import (
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/lifecheck/lifecheck/internal/grade/cache"
)

// CacheDir returns the folder in which builds, runs and diagnoses are kept.
func CacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "lifecheck"), err
}

// store is the cache as grading uses it. The zero value keeps nothing.
type store struct {
	cache *cache.Cache
	// self identifies the lifecheck that makes the entries.
	self []byte
	// writeError is the first failure to keep an entry.
	writeError atomic.Pointer[error]
	// lineError is the first failure of a search for a line, of which nothing is kept.
	lineError atomic.Pointer[error]
}

// openStore opens the cache, unless that has been tried. A command is never cached, since
// lifecheck cannot know what it depends on.
func (g *grading) openStore() error {
	if g.store != nil {
		return nil
	}
	g.store = &store{}
	if g.NoCache || g.Command != nil {
		return nil
	}
	dir, err := CacheDir()
	if err == nil {
		g.store.cache, err = cache.Open(dir)
	}
	if err != nil {
		g.warn("grading without a cache: %v", err)
		return nil
	}
	g.store.self, err = cache.Self()
	return err
}

// keep caches a value. A failure costs time and no grade, so it is left for warnOfCache.
func keep[T any](s *store, key cache.Key, value T) {
	if err := cache.Put(s.cache, key, value); err != nil {
		s.writeError.CompareAndSwap(nil, &err)
	}
}

func (g *grading) warnOfCache() {
	if g.store == nil {
		return
	}
	if err := g.store.writeError.Load(); err != nil {
		g.warn("the cache could not be written, so the next run will repeat some work; no grade is affected: %v", *err)
	}
}
