// Package cache keeps values on disk under a hash of everything that went into
// them. It is only ever a short cut: whatever is missing or damaged is a miss.
// Any number of goroutines and processes may share one cache.
//
// An entry is a file that holds a checksum and then the value as a gob.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// Cache is a folder of entries. A nil *Cache always misses and keeps nothing.
type Cache struct{ dir string }

// Key names an entry.
type Key [sha256.Size]byte

// NewKey hashes the parts. Where one ends and the next begins counts too.
func NewKey(parts ...[]byte) Key {
	h := sha256.New()
	for _, part := range parts {
		h.Write(binary.BigEndian.AppendUint64(nil, uint64(len(part))))
		h.Write(part)
	}
	return Key(h.Sum(nil))
}

// Open makes dir if need be, closes it to other users, and now and then trims it.
func Open(dir string) (*Cache, error) {
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		err = makePrivate(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the cache: %w", err)
	}
	c := &Cache{dir}
	c.trimIfDue(time.Now())
	return c, nil
}

func (c *Cache) path(k Key) string {
	name := hex.EncodeToString(k[:])
	return filepath.Join(c.dir, name[:2], name)
}

// checksum ties an entry to its key and its type, since gob would read one
// struct as another.
func checksum[T any](k Key, payload []byte) Key {
	return NewKey(k[:], []byte(reflect.TypeFor[T]().String()), payload)
}

// Get returns the value that Put kept under k, if it is whole and of type T.
func Get[T any](c *Cache, k Key) (T, bool) {
	var value, zero T
	if c == nil {
		return zero, false
	}
	path := c.path(k)
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxSize {
		return zero, false
	}
	data, err := os.ReadFile(path)
	if err != nil || len(data) < sha256.Size {
		return zero, false
	}
	sum, payload := Key(data), data[sha256.Size:]
	if sum != checksum[T](k, payload) || gob.NewDecoder(bytes.NewReader(payload)).Decode(&value) != nil {
		return zero, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > usedPrecision {
		// At worst the entry is trimmed early.
		_ = os.Chtimes(path, now, now)
	}
	return value, true
}

// Put keeps v under k, in place of any earlier value. As with any gob, only
// exported fields are kept, and an empty slice comes back nil.
func Put[T any](c *Cache, k Key, v T) error {
	if c == nil {
		return nil
	}
	entry := bytes.NewBuffer(make([]byte, sha256.Size))
	if err := gob.NewEncoder(entry).Encode(&v); err != nil {
		return fmt.Errorf("cannot cache a %T: %w", v, err)
	}
	data := entry.Bytes()
	sum := checksum[T](k, data[sha256.Size:])
	copy(data, sum[:])

	path := c.path(k)
	// The cache may have been deleted since Open, and must come back private.
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("cannot use the cache: %w", err)
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		if err := os.RemoveAll(path); err != nil {
			return fmt.Errorf("cannot use the cache: %w", err)
		}
	}
	return atomicfile.Write(path, data)
}
