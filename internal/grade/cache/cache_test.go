package cache

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

type record struct {
	Name string
	Data []byte
}

var key = NewKey([]byte("key"))

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Cache {
	t.Helper()
	c, err := Open(dir)
	must(t, err)
	return c
}

func TestAValueOutlivesItsCache(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	for _, want := range []record{{"first", []byte{0, 0xff}}, {}} {
		must(t, Put(open(t, dir), key, want))
		got, ok := Get[record](open(t, dir), key)
		if diff := cmp.Diff(want, got); !ok || diff != "" {
			t.Errorf("hit = %v\n%s", ok, diff)
		}
	}
}

func TestMisses(t *testing.T) {
	c := open(t, t.TempDir())
	must(t, Put(c, key, record{Name: "a"}))
	other := NewKey([]byte("other"))
	if _, ok := Get[record](c, other); ok {
		t.Error("a key that was never put hit")
	}
	if _, ok := Get[struct{ Name string }](c, key); ok {
		t.Error("another type hit")
	}
	must(t, Put(c, other, record{}))
	must(t, os.Rename(c.path(key), c.path(other)))
	if _, ok := Get[record](c, other); ok {
		t.Error("another key's entry hit")
	}
	must(t, Put(nil, key, 1))
	if _, ok := Get[int](nil, key); ok {
		t.Error("a nil cache hit")
	}
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	seen := map[Key]string{}
	for _, text := range []string{"ab", "a|b", "b|a", "ab|", "|ab", "a||b"} {
		k := NewKey(bytes.Split([]byte(text), []byte("|"))...)
		if earlier, ok := seen[k]; ok {
			t.Errorf("%q and %q have one key", earlier, text)
		}
		seen[k] = text
	}
}

func TestADamagedEntryIsAMissAndIsReplaced(t *testing.T) {
	c := open(t, t.TempDir())
	must(t, Put(c, key, record{"name", []byte("data")}))
	whole, err := os.ReadFile(c.path(key))
	must(t, err)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			must(t, os.WriteFile(c.path(key), damaged, 0o600))
			if got, ok := Get[record](c, key); ok {
				t.Fatalf("damage at byte %d gave %v", i, got)
			}
		}
	}
	must(t, os.Remove(c.path(key)))
	must(t, os.Mkdir(c.path(key), 0o700))
	must(t, Put(c, key, record{Name: "new"}))
	if got, _ := Get[record](c, key); got.Name != "new" {
		t.Errorf("got %v after a fresh Put", got)
	}
}

func TestReadersNeverSeeHalfAnEntry(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows refuses to replace a file that is being read")
	}
	dir := t.TempDir()
	var writers sync.WaitGroup
	for _, letter := range "abcd" {
		c := open(t, dir)
		writers.Go(func() {
			for range 30 {
				if err := Put(c, key, strings.Repeat(string(letter), 1<<16)); err != nil {
					t.Error(err)
				}
				if got, ok := Get[string](c, key); !ok || strings.Count(got, got[:1]) != 1<<16 {
					t.Error("a reader missed, or saw a mixed entry")
				}
			}
		})
	}
	writers.Wait()
}

func TestTheCacheIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	dir := t.TempDir()
	private := func(when string) {
		info, err := os.Stat(dir)
		must(t, err)
		if info.Mode().Perm() != 0o700 {
			t.Errorf("%s the mode is %v", when, info.Mode())
		}
	}
	must(t, os.Chmod(dir, 0o777))
	c := open(t, dir)
	private("after Open")
	must(t, os.RemoveAll(dir))
	must(t, Put(c, key, 1))
	private("after it was deleted")

	if os.Chown(dir, os.Geteuid()+1, -1) == nil {
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "another user") {
			t.Errorf("opening another user's cache: %v", err)
		}
	}
}

func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	then := time.Now().Add(-by)
	must(t, os.Chtimes(path, then, then))
}

// aged puts an entry that was last used the given number of days ago.
func aged(t *testing.T, c *Cache, name string, days time.Duration) string {
	t.Helper()
	k := NewKey([]byte(name))
	must(t, Put(c, k, make([]byte, 1000)))
	age(t, c.path(k), days*24*time.Hour)
	return c.path(k)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestUnusedEntriesGoOnceADay(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd [name]")
	c := open(t, dir)
	old, recent, used := aged(t, c, "old", 31), aged(t, c, "recent", 29), aged(t, c, "used", 31)
	Get[[]byte](c, NewKey([]byte("used")))
	foreign := filepath.Join(dir, "notes.txt")
	must(t, os.WriteFile(foreign, nil, 0o600))
	age(t, foreign, 2*maxAge)

	if open(t, dir); !exists(old) {
		t.Error("trimmed twice in a day")
	}
	age(t, filepath.Join(dir, "trimmed"), 25*time.Hour)
	open(t, dir)
	for path, want := range map[string]bool{old: false, recent: true, used: true, foreign: true} {
		if exists(path) != want {
			t.Errorf("%s kept = %v", path, !want)
		}
	}
}

func TestTheLeastRecentlyUsedMakeRoom(t *testing.T) {
	c := open(t, t.TempDir())
	a, b, d := aged(t, c, "a", 2), aged(t, c, "b", 3), aged(t, c, "d", 1)
	c.trim(time.Now(), 2500)
	if !exists(a) || exists(b) || !exists(d) {
		t.Errorf("kept: %v %v %v; want true false true", exists(a), exists(b), exists(d))
	}
}

func TestSelfIsTheBuildID(t *testing.T) {
	path, err := os.Executable()
	must(t, err)
	want, err := exec.Command(testenv.Tool(t, "go"), "tool", "buildid", path).Output()
	must(t, err)
	got, err := Self()
	must(t, err)
	if !bytes.Equal(got, bytes.TrimSpace(want)) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWithoutABuildIDEveryByteCounts(t *testing.T) {
	id := func(first, last string) string {
		path := filepath.Join(t.TempDir(), "program")
		must(t, os.WriteFile(path, []byte(first+strings.Repeat(".", 1<<17)+last), 0o600))
		got, err := identify(path)
		must(t, err)
		return string(got)
	}
	base := id("a", "z")
	if base != id("a", "z") || base == id("b", "z") || base == id("a", "y") {
		t.Error("the identity does not follow the contents")
	}
}
