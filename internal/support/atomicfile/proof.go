package atomicfile

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Proof is where an output's checksum is kept, by which a change to it is noticed.
type Proof int

const (
	// Receipt is a hidden file beside an output whose format has no room for a comment.
	Receipt Proof = iota
	// MarkupComment is the last line of a page or of XML.
	MarkupComment
	// ShellComment is the last line of a script.
	ShellComment
	// NoProof is for what only programs read and write. Its form must tell.
	NoProof
)

const sealLabel = "lifecheck replaces this file only while it has the checksum "

// Checksum differs for the same data in another kind of output.
func (k Kind) Checksum(data []byte) string {
	sum := sha256.New()
	sum.Write([]byte(k.Name + "\n"))
	// Git changes line ends on Windows, which is nobody's edit.
	sum.Write(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// comment returns what stands before and after the checksum, if that is kept in the file.
func (p Proof) comment() (opening, closing string) {
	switch p {
	case MarkupComment:
		return "<!-- " + sealLabel, " -->"
	case ShellComment:
		return "# " + sealLabel, ""
	default:
		return "", ""
	}
}

// Seal adds the line with the checksum, if the kind has one.
func (k Kind) Seal(data []byte) []byte {
	opening, closing := k.Proof.comment()
	if opening == "" {
		return data
	}
	return slices.Concat(data, []byte(opening+k.Checksum(data)+closing+"\n"))
}

// checksums returns the checksum that was recorded for a file, or "", and the one that it has now.
func (k Kind) checksums(path string, data []byte) (recorded, actual string) {
	opening, closing := k.Proof.comment()
	at := bytes.LastIndex(data, []byte(opening))
	switch {
	case k.Proof == Receipt:
		// A receipt that cannot be read proves nothing, as a missing one does.
		receipt, _ := os.ReadFile(receiptOf(path))
		recorded = strings.TrimSpace(string(receipt))
	case opening != "" && at >= 0:
		recorded = strings.TrimSuffix(strings.TrimSpace(string(data[at+len(opening):])), closing)
		data = data[:at]
	}
	return recorded, k.Checksum(data)
}

func receiptOf(path string) string {
	dir, name := filepath.Split(resolve(path))
	return filepath.Join(dir, "."+name+".lifecheck")
}
