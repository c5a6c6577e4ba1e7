package layout

import (
	"strings"

	"github.com/lifecheck/lifecheck/internal/output/screen"
)

// Text is a program's output, with the views of it that have been worked out so far. It is
// not safe for concurrent use.
type Text struct {
	lines screen.Lines
	views map[view]page
	// shapes says which reshapings have been found to be worth trying.
	shapes map[reshaping]bool
}

// NewText takes any bytes.
func NewText(data []byte) *Text {
	return &Text{lines: screen.Read(data), views: map[view]page{}, shapes: map[reshaping]bool{}}
}

// String returns the text without escape sequences, with LF for line ends.
func (t *Text) String() string { return strings.Join(t.lines.Plain, "\n") }
