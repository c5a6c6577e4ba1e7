package roster

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// decodeName returns a name as composed UTF-8: macOS stores "é" as two characters.
// A zip does not record its code page. Read as Western, different names at least stay different.
func decodeName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage850.NewDecoder().String(name) // Every byte is a character.
	}
	return norm.NFC.String(name)
}

// recordedName returns the UTF-8 name that some zip programs store beside the legacy one.
func recordedName(f *zip.File) string {
	const unicodePath, header = 0x7075, 5
	for extra := f.Extra; len(extra) >= 4; {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		if size > len(extra)-4 {
			break
		}
		field := extra[4 : 4+size]
		if tag == unicodePath && size > header && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(field[header:])
		}
		extra = extra[4+size:]
	}
	return f.Name
}
