package roster

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// decodeName returns a name as composed UTF-8: macOS stores "é" as two characters.
func decodeName(name string) string { return norm.NFC.String(textfile.DecodeName(name)) }

// recordedName returns the UTF-8 name that some zip programs store beside the legacy one.
func recordedName(f *zip.File) string {
	// Each extra field begins with its tag and its size, in two bytes each. Info-ZIP's Unicode Path
	// then has a version in one byte, the checksum of the legacy name in four, and the name.
	const fieldAt, unicodePath, checksumAt, nameAt = 4, 0x7075, 1, 5
	for extra := f.Extra; len(extra) >= fieldAt; {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		if size > len(extra)-fieldAt {
			break
		}
		field := extra[fieldAt : fieldAt+size]
		hasName := tag == unicodePath && size > nameAt
		if hasName && binary.LittleEndian.Uint32(field[checksumAt:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(field[nameAt:])
		}
		extra = extra[fieldAt+size:]
	}
	return f.Name
}
