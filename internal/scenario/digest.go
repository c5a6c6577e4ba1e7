package scenario

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/lifecheck/lifecheck/internal/support/netpbm"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// content is one of a scenario's files. Support files are read only on demand.
type content struct {
	path    string
	data    []byte
	support bool
}

// Digest changes when the contents of Files change, and does not depend on where
// they are, on line ends or on encodings. It is worked out on first use, and is
// empty for a Scenario that was not loaded.
func (s *Scenario) Digest() string {
	if s.digest == nil {
		return ""
	}
	return s.digest()
}

func digest(contents []content) string {
	hash := sha256.New()
	add := func(name string, data []byte) {
		mayBeText := bytes.IndexByte(data, 0) < 0 || name == ""
		if mayBeText && !netpbm.StartsBinary(data) {
			if text, err := textfile.Normalise(data); err == nil {
				data = text
			}
		}
		fmt.Fprintf(hash, "%q %d\n", name, len(data))
		hash.Write(data)
	}
	for _, c := range contents {
		if !c.support {
			add("", c.data)
			continue
		}
		// Grading reports a support file that cannot be read.
		files, err := ReadSupport(c.path)
		fmt.Fprintf(hash, "%d %t\n", len(files), err == nil)
		for _, f := range files {
			add(f.Path, f.Data)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
