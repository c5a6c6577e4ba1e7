package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	// maxAge is how long an unused entry is kept.
	maxAge = 30 * 24 * time.Hour
	// maxSize is what a trim brings the cache down to.
	maxSize = 2 << 30
	// trimInterval is the least time between trims.
	trimInterval = 24 * time.Hour
	// usedPrecision saves a write on most hits: an entry's time of last use, which
	// is its file's time, may be this far behind.
	usedPrecision = time.Hour
)

func (c *Cache) trimIfDue(now time.Time) {
	stamp := filepath.Join(c.dir, "trimmed")
	if info, err := os.Stat(stamp); err == nil && now.Sub(info.ModTime()).Abs() < trimInterval {
		return
	}
	if os.WriteFile(stamp, []byte(now.Format(time.RFC3339)+"\n"), 0o600) == nil {
		c.trim(now, maxSize)
	}
}

// trim keeps the most recently used files that fit in room. It is best effort,
// and touches only the entries' own folders.
func (c *Cache) trim(now time.Time, room int64) {
	type file struct {
		fs.FileInfo
		path string
	}
	var files []file
	names, _ := fs.Glob(os.DirFS(c.dir), "[0-9a-f][0-9a-f]/*")
	for _, name := range names {
		path := filepath.Join(c.dir, name)
		if info, err := os.Lstat(path); err == nil {
			files = append(files, file{info, path})
		}
	}
	slices.SortFunc(files, func(a, b file) int { return b.ModTime().Compare(a.ModTime()) })
	for _, f := range files {
		room -= f.Size()
		// A file just made may be another process's entry, half written.
		if age := now.Sub(f.ModTime()); age > maxAge || room < 0 && age > usedPrecision {
			_ = os.Remove(f.path)
		}
	}
}
