package pattern

import (
	"bytes"
	"compress/gzip"
	"io"

	"github.com/lifecheck/lifecheck/internal/support/netpbm"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Unpack returns the text of a seed file, decompressed and as UTF-8 with LF line
// ends, or the bytes of a binary image. Read gives the same pattern for that text as for the file.
func Unpack(data []byte) ([]byte, error) {
	if len(data) > MaxBytes {
		return nil, errorAt(0, 0, "the seed is larger than the limit of %d MiB", MaxBytes>>20)
	}
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		var err error
		if data, err = gunzip(data); err != nil {
			return nil, err
		}
	}
	if netpbm.StartsBinary(data) {
		return data, nil
	}
	text, err := textfile.Normalise(data)
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	if len(text) > MaxBytes {
		return nil, errorAt(0, 0, "as UTF-8, the seed is larger than the limit of %d MiB", MaxBytes>>20)
	}
	return text, nil
}

// gunzip measures before it keeps anything, so that a small file that expands
// without end costs no memory.
func gunzip(data []byte) ([]byte, error) {
	expand := func(to io.Writer) (int64, error) {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return 0, err
		}
		return io.Copy(to, io.LimitReader(r, MaxBytes+1))
	}
	size, err := expand(io.Discard)
	if size > MaxBytes {
		return nil, errorAt(0, 0, "the gzipped seed expands past the limit of %d MiB", MaxBytes>>20)
	}
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if err == nil {
		_, err = expand(text)
	}
	if err != nil {
		return nil, errorAt(0, 0, "the gzipped seed is damaged (%v); fetch or compress it again", err)
	}
	return text.Bytes(), nil
}
