package pattern

import (
	"bytes"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Golly keeps its Wireworld circuits in MCell's format, whose lines "#L 3CBA$2.C" are RLE. Other
// MCell files are not read: their rules and their boards' edges are in MCell's own terms.

var (
	mcellWireworld = lazy.Regexp(`(?mi)^#GOLLY[ \t]+WireWorld[ \t]*$`)
	mcellWraps     = lazy.Regexp(`(?m)^#WRAP[ \t]+1`)
)

func isWireworldMCell(text []byte) bool {
	return hasPrefixFold(text, "#MCell") && mcellWireworld().Match(text) && !mcellWraps().Match(text)
}

// mcellAsRLE keeps each cell at its line and column, so that errors have their true places.
func mcellAsRLE(text []byte) []byte {
	rle := []byte("x = 0, y = 0, rule = WireWorld")
	for line := range bytes.Lines(text) {
		if runs, ok := bytes.CutPrefix(line, []byte("#L ")); ok {
			rle = append(append(rle, "   "...), bytes.TrimSuffix(runs, []byte("\n"))...)
		}
		rle = append(rle, '\n')
	}
	return rle
}
