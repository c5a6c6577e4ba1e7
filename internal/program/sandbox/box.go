package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// ErrTooLarge is wrapped by Read's error when the box holds more than was
// allowed for. Unlike its other errors, this is the program's doing.
var ErrTooLarge = errors.New("the files are too large")

// Box is a private folder in which programs run, one at a time.
type Box struct {
	// Dir is the folder's path on the host.
	Dir string

	sandbox *Sandbox
	// outer holds Dir and the temporary folder. Under a confining layer a
	// program cannot change it, and so cannot put a link in place of either.
	outer string
	owner *owner
}

// NewBox makes an empty box.
func (s *Sandbox) NewBox() (*Box, error) {
	outer, err := os.MkdirTemp(s.home.dir, "")
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder to run in: %w", err)
	}
	b := &Box{Dir: filepath.Join(outer, "box"), sandbox: s, outer: outer}
	if b.owner, err = s.newOwner(outer); err == nil {
		err = b.makeFolder(b.Dir)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot make a folder to run in: %w", err), b.Close())
	}
	return b, nil
}

func (b *Box) makeFolder(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	return b.owner.take(func(uid, gid int) error { return os.Chown(dir, uid, gid) })
}

// Where a program under Bubblewrap sees its folders.
const (
	innerBox  = "/box"
	innerTemp = "/tmp"
)

// Path returns where a program sees the box.
func (b *Box) Path() string {
	if b.sandbox.layer == Bubblewrap {
		return innerBox
	}
	return b.Dir
}

// temp returns the host's path of the temporary folder, which lasts for one run.
func (b *Box) temp() string { return filepath.Join(b.outer, "tmp") }

// TempPath returns where a program sees its temporary folder.
func (b *Box) TempPath() string {
	if b.sandbox.layer == Bubblewrap {
		return innerTemp
	}
	return b.temp()
}

// Close removes the box, whatever modes a program left in it.
func (b *Box) Close() error {
	err := removeTree(b.outer)
	if err == nil {
		// A user id is not handed on while files of it remain.
		b.owner.release()
	}
	return err
}

// Write adds files to the box, in place of whatever has the same paths.
func (b *Box) Write(files fileset.Set) error {
	root, err := os.OpenRoot(b.Dir)
	if err != nil {
		return err
	}
	defer closeQuietly(root)
	for _, f := range files {
		if err := b.write(root, f); err != nil {
			return fmt.Errorf("cannot write %q into the sandbox: %w", f.Path, err)
		}
	}
	return nil
}

func (b *Box) write(root *os.Root, f fileset.File) error {
	if !filepath.IsLocal(f.Path) || path.Clean(f.Path) == "." {
		return errors.New("the path does not lie inside the folder")
	}
	if err := b.makeParents(root, path.Clean(f.Path)); err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if f.Executable {
		mode = 0o755
		// A process started meanwhile would hold the file open for a moment, and a
		// file that is open for writing cannot be run.
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	const fresh = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	file, err := root.OpenFile(f.Path, fresh, mode)
	if errors.Is(err, fs.ErrExist) {
		if err = root.RemoveAll(f.Path); err == nil {
			file, err = root.OpenFile(f.Path, fresh, mode)
		}
	}
	if err != nil {
		return err
	}
	_, err = file.Write(f.Data)
	return errors.Join(err, b.owner.take(file.Chown), file.Close())
}

func (b *Box) makeParents(root *os.Root, name string) error {
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		err := root.Mkdir(name[:i], 0o755)
		if err == nil {
			err = b.owner.take(func(uid, gid int) error { return root.Lchown(name[:i], uid, gid) })
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// Read returns the box's regular files. It follows no link and opens no pipe.
// If they hold more than limit bytes in all, it returns those that fit, and an
// error that wraps ErrTooLarge.
func (b *Box) Read(limit int64) (fileset.Set, error) {
	var files fileset.Set
	var tooLarge error
	left := limit
	err := walk(b.Dir, func(e entry) error {
		if !e.Mode().IsRegular() {
			return nil
		}
		if e.Size() > left {
			tooLarge = fmt.Errorf("%w: over the %s", ErrTooLarge, message.SizeLimit(limit))
			return nil
		}
		data, err := e.read()
		left -= int64(len(data))
		files = append(files, fileset.File{Path: e.path, Data: data, Executable: e.Mode()&0o100 != 0})
		return err
	})
	if errors.Is(err, errTooDeep) {
		err, tooLarge = nil, fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the sandbox's files: %w", err)
	}
	slices.SortFunc(files, func(a, b fileset.File) int { return cmp.Compare(a.Path, b.Path) })
	return files, tooLarge
}

// closeQuietly is for what was only read, or has failed already.
func closeQuietly(c io.Closer) { _ = c.Close() }
