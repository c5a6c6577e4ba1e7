package roster

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/bodgit/sevenzip"
	"github.com/nwaples/rardecode/v2"
)

var archiveExtensions = strings.Fields(".zip .zipx .rar .7z .tar .tgz .tbz2 .txz .tar.gz .tar.bz2 .tar.xz .tar.zst")

func isArchive(name string) bool { return slices.Contains(archiveExtensions, extension(name)) }

var (
	errUnknownArchive = errors.New("it is not a zip, tar, 7z or RAR archive")
	errPassword       = errors.New("it needs a password")
)

// archiveEntries lists an archive by what it is, whatever it is called. Only a zip's
// files can be read later. Those of the other kinds are read now, and may fill room bytes.
func archiveEntries(r io.ReaderAt, size, room int64) (entries []entry, err error) {
	defer func() {
		// One student's damaged archive must not end the run of a class.
		if cause := recover(); cause != nil {
			entries, err = nil, fmt.Errorf("it is damaged: %v", cause)
		}
	}()
	const tarMagicAt = 257
	whole := io.NewSectionReader(r, 0, size)
	hasMagic := func(magic string, at int64) bool {
		found := make([]byte, len(magic))
		n, _ := whole.ReadAt(found, at) // A short file has no magic.
		return string(found[:n]) == magic
	}
	switch {
	case hasMagic("ustar", tarMagicAt) && !hasMagic("PK\x03\x04", 0):
		return tarEntries(whole, room)
	case hasMagic("PK", 0):
		return zipEntries(r, size)
	case hasMagic("7z\xbc\xaf", 0):
		return sevenZipEntries(r, size, room)
	case hasMagic("Rar!", 0):
		return rarEntries(whole, room)
	}
	for _, c := range compressions {
		if hasMagic(c.magic, 0) {
			stream := opened(c.open(whole))
			defer func() { _ = stream.Close() }() // It was only read.
			return tarEntries(stream, room)
		}
	}
	return nil, errUnknownArchive
}

func zipEntries(r io.ReaderAt, size int64) ([]entry, error) {
	z, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	for method, open := range zipMethods {
		z.RegisterDecompressor(method, func(r io.Reader) io.ReadCloser { return opened(open(r)) })
	}
	entries := make([]entry, len(z.File))
	for i, f := range z.File {
		entries[i] = newEntry(recordedName(f), f.FileInfo())
		entries[i].open = f.Open
		const encrypted = 1 // The first of zip's flags.
		if f.Flags&encrypted != 0 {
			entries[i].open = func() (io.ReadCloser, error) { return nil, errPassword }
		}
	}
	return entries, nil
}

func newEntry(name string, info fs.FileInfo) entry {
	e := entry{path: strings.ReplaceAll(decodeName(name), `\`, "/"), mode: info.Mode(), modified: info.ModTime()}
	if strings.HasSuffix(e.path, "/") {
		e.mode = fs.ModeDir
	}
	return e
}

// spool keeps the files of an archive that can only be read in order.
type spool struct {
	entries []entry
	// room is the bytes that may yet be kept, and readRoom those that may yet be read.
	room, readRoom int64
}

// newSpool reads more than it keeps, since junk is thrown away and can outweigh the source several times.
func newSpool(room int64) *spool { return &spool{room: room, readRoom: 4 * room} }

func (s *spool) add(e entry, contents io.Reader) error {
	const headerBytes = 512 // What an entry costs in a tar, so that empty ones are limited too.
	var data bytes.Buffer
	to, limit := io.Writer(&data), min(s.room, s.readRoom)
	if clean, err := cleanPath(e.path); err == nil && isJunk(clean, false) {
		to, limit = io.Discard, s.readRoom
	}
	n, err := io.Copy(to, io.LimitReader(contents, limit+1))
	if err != nil {
		return err
	}
	s.room -= int64(data.Len() + headerBytes)
	s.readRoom -= n
	if s.room < 0 || s.readRoom < 0 {
		return errTooLarge
	}
	e.open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data.Bytes())), nil }
	s.entries = append(s.entries, e)
	return nil
}

func tarEntries(r io.Reader, room int64) ([]entry, error) {
	s := newSpool(room)
	stream := &io.LimitedReader{R: r, N: s.readRoom}
	for t := tar.NewReader(stream); ; {
		h, err := t.Next()
		switch {
		case stream.N <= 0:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			return s.entries, nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, err
		case h.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		e := newEntry(h.Name, h.FileInfo())
		if h.Typeflag == tar.TypeLink {
			e.mode = fs.ModeSymlink
		}
		if err := s.add(e, t); err != nil {
			return nil, err
		}
	}
}

func sevenZipEntries(r io.ReaderAt, size, room int64) ([]entry, error) {
	limitSevenZip()
	z, err := sevenzip.NewReader(r, size)
	if err != nil {
		return nil, err
	}
	s := newSpool(room)
	for _, f := range z.File {
		contents, err := f.Open()
		if err != nil {
			return nil, err
		}
		// The library leaves the checksum to its caller.
		sum := crc32.NewIEEE()
		err = s.add(newEntry(f.Name, f.FileInfo()), io.TeeReader(contents, sum))
		if err := errors.Join(err, contents.Close()); err != nil {
			return nil, err
		}
		if f.CRC32 != 0 && f.CRC32 != sum.Sum32() {
			return nil, fmt.Errorf("%s is damaged", f.Name)
		}
	}
	return s.entries, nil
}

func rarEntries(r io.Reader, room int64) ([]entry, error) {
	z, err := rardecode.NewReader(r, rardecode.MaxDictionarySize(maxDictionary))
	if err != nil {
		return nil, err
	}
	for s := newSpool(room); ; {
		h, err := z.Next()
		switch {
		case errors.Is(err, io.EOF) && len(s.entries) > 0:
			return s.entries, nil
		case err != nil:
			return nil, err
		case h.Encrypted:
			return nil, errPassword
		}
		if err := s.add(entry{path: decodeName(h.Name), mode: h.Mode(), modified: h.ModificationTime}, z); err != nil {
			return nil, err
		}
	}
}
