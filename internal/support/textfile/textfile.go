// Package textfile turns files as people save them into UTF-8 with LF line
// ends. It knows nothing of what the text says.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Read returns the bytes of a regular file of at most limit bytes. Every error
// names the path.
func Read(path string, limit int64) ([]byte, error) {
	// Opening a named pipe would wait for a writer, so the kind is checked first.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return nil, tooLarge(path, limit)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()

	// The size is only a hint: the file may be growing.
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, max(limit, limit+1))); err != nil {
		return nil, err
	}
	if int64(data.Len()) > limit {
		return nil, tooLarge(path, limit)
	}
	return data.Bytes(), nil
}

func tooLarge(path string, limit int64) error {
	return fmt.Errorf("%s is larger than the limit of %s", path, message.Size(limit))
}
