package roster

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/unicode/norm"
)

// decodeName returns one name as composed UTF-8: macOS stores "é" as two characters.
func decodeName(name string) string { return decodeWith(guessEncoding(name), name) }

func decodeWith(e encoding.Encoding, name string) string {
	if !utf8.ValidString(name) {
		// These decoders replace what they cannot read, and never fail.
		name, _ = e.NewDecoder().String(name)
	}
	return norm.NFC.String(name)
}

// guessEncoding picks the code page of names that are not UTF-8. A zip does not
// record it, and Windows uses the one of its own language.
func guessEncoding(names string) encoding.Encoding {
	high, paired := 0, 0
	for i := range len(names) {
		if names[i] >= utf8.RuneSelf {
			high++
			if i > 0 && names[i-1] >= utf8.RuneSelf {
				paired++
			}
		}
	}
	// Accents stand alone among plain letters; other scripts come in runs.
	if paired*3 < high || high < 3 {
		return charmap.CodePage850
	}
	for _, guess := range []struct {
		encoding encoding.Encoding
		fits     func(rune) bool
	}{
		{korean.EUCKR, func(r rune) bool { return unicode.Is(unicode.Hangul, r) && isCommon(korean.EUCKR, r) }},
		{charmap.CodePage866, func(r rune) bool { return r >= 'А' && r <= 'я' || r == 'ё' || r == 'Ё' }},
		{simplifiedchinese.GBK, func(r rune) bool { return isCommon(simplifiedchinese.GBK, r) }},
		{japanese.ShiftJIS, func(r rune) bool { return r >= 0x3000 && r <= 0x9fff }},
	} {
		text, _ := guess.encoding.NewDecoder().String(names)
		if guess.encoding == charmap.CodePage866 && !isCasedLikeWords(text) {
			continue
		}
		if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && !guess.fits(r) }) {
			return guess.encoding
		}
	}
	return charmap.CodePage850
}

// isCommon reports whether r is in the everyday part of a two-byte encoding.
func isCommon(e encoding.Encoding, r rune) bool {
	b, err := e.NewEncoder().String(string(r))
	return err == nil && len(b) == 2 && b[0] > 0xa0 && b[1] > 0xa0
}

// isCasedLikeWords is false for text with capitals in the middle of its words,
// which is how Japanese looks when it is read as Russian.
func isCasedLikeWords(text string) bool {
	odd, previous := 0, ' '
	for _, r := range text {
		if r >= utf8.RuneSelf && unicode.IsUpper(r) && unicode.IsLetter(previous) {
			odd++
		}
		previous = r
	}
	return odd*8 < utf8.RuneCountInString(strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return -1
		}
		return r
	}, text))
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
