package build

import (
	"context"
	"sync/atomic"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// compilerCache is a file that makes a compiler quicker and changes nothing else, such as a precompiled
// header. It is made in a box that no submission has touched, and each build gets a copy.
type compilerCache struct {
	wanted atomic.Int64
	data   atomic.Pointer[[]byte]
}

// CacheAfter is how many builds want a compiler's cache before it is made. Making
// one costs about what it saves in five, so a single program does without.
const CacheAfter = 4

// TakeCache puts the cache called name into the box, and reports whether it was to be had.
// No build waits for another to make it.
func (b *Builder) TakeCache(ctx context.Context, name string, prepare func(clean *Builder) error) (bool, error) {
	cache, err := Once(b.Tools, name, func() (*compilerCache, error) { return &compilerCache{}, nil })
	if err != nil {
		return false, err
	}
	if cache.wanted.Add(1) == CacheAfter {
		// Where it cannot be made, builds only take longer.
		if data, err := b.Tools.MakeClean(name, prepare); err == nil {
			cache.data.Store(&data)
		}
	}
	data := cache.data.Load()
	if data == nil {
		return false, ctx.Err()
	}
	return true, b.Box.Write(fileset.Set{{Path: name, Data: *data}})
}

// DropCache empties the box's copy, so that it is not read back with the program.
func (b *Builder) DropCache(name string) error { return b.Box.Write(fileset.Set{{Path: name}}) }
