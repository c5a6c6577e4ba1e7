package roster

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"
)

var archiveExtensions = []string{".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".rar", ".7z"}

func isArchive(name string) bool { return slices.Contains(archiveExtensions, extension(name)) }

var errUnknownArchive = errors.New("it is not a zip or a tar archive")

// archiveEntries lists an archive by what it is, whatever it is called.
func archiveEntries(data []byte) ([]entry, error) {
	const tarMagicAt = 257
	switch {
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return tarEntries(r)
	case bytes.HasPrefix(data, []byte("BZh")):
		return tarEntries(bzip2.NewReader(bytes.NewReader(data)))
	case len(data) > tarMagicAt && bytes.HasPrefix(data[tarMagicAt:], []byte("ustar")):
		return tarEntries(bytes.NewReader(data))
	case !bytes.HasPrefix(data, []byte("PK")):
		return nil, errUnknownArchive
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	return zipEntries(r), nil
}

func zipEntries(r *zip.Reader) []entry {
	var legacy strings.Builder
	for _, f := range r.File {
		if name := recordedName(f); !utf8.ValidString(name) {
			legacy.WriteString(name + "\n")
		}
	}
	codePage := guessEncoding(legacy.String())
	entries := make([]entry, len(r.File))
	for i, f := range r.File {
		// Decoding comes first: in Japanese, the byte of a backslash can be half a letter.
		e := entry{path: strings.ReplaceAll(decodeWith(codePage, recordedName(f)), `\`, "/"), mode: f.Mode(), open: f.Open}
		if strings.HasSuffix(e.path, "/") {
			e.mode = fs.ModeDir
		}
		if encrypted := f.Flags&1 != 0; encrypted {
			e.open = func() (io.ReadCloser, error) { return nil, errors.New("it needs a password") }
		}
		entries[i] = e
	}
	return entries
}

// tarEntries has to read the files as it lists them, so it keeps to the limit on size itself.
func tarEntries(r io.Reader) ([]entry, error) {
	// Junk is read and thrown away, so more may pass through than is kept.
	stream := &io.LimitedReader{R: r, N: 4 * maxBytes}
	t := tar.NewReader(stream)
	var entries []entry
	for room := int64(maxBytes); ; {
		h, err := t.Next()
		switch {
		case stream.N <= 0:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			return entries, nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, err
		case h.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		e := entry{path: decodeName(h.Name), mode: h.FileInfo().Mode()}
		if h.Typeflag == tar.TypeLink {
			e.mode = fs.ModeSymlink
		}
		if clean, err := cleanPath(e.path); err == nil && isJunk(clean, false) {
			entries = withToolOutput(entries, e)
			continue
		}
		if room -= h.Size; room < 0 {
			return nil, errTooLarge
		}
		data, err := io.ReadAll(t)
		if err != nil {
			return nil, err
		}
		e.open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		entries = append(entries, e)
	}
}
