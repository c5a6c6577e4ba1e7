package yamlform

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Error is one mistake in a scenario or in a seed file.
type Error struct {
	Position Position
	// Message says what is wrong and, after a semicolon, what to do.
	Message string
	// LineText is the text at Position, or "".
	LineText string
}

// Error gives the place and the message, then the line with a caret under it.
func (e Error) Error() string {
	head := message.Printable(fmt.Sprintf("%s: %s", e.Position, e.Message))
	if strings.TrimSpace(e.LineText) == "" {
		return head
	}
	const reach = 70
	caret := offsetOf(e.LineText, e.Position.Column-1)
	from := offsetOf(e.LineText, utf8.RuneCountInString(e.LineText[:caret])-reach)
	to := caret + offsetOf(e.LineText[caret:], reach)
	before, after := strings.ReplaceAll(e.LineText[from:caret], "\t", " "), strings.ReplaceAll(e.LineText[caret:to],
		"\t", " ")
	// Dots would pass for dead cells.
	if from > 0 {
		before = "[cut] " + before
	}
	if to < len(e.LineText) {
		after += " [cut]"
	}
	before = message.Printable(before)
	return fmt.Sprintf("%s\n    %s%s\n    %*s^", head, before, message.Printable(after), uniseg.StringWidth(before), "")
}

// Errors is all that is wrong with a scenario, in the order of its lines.
type Errors []Error

func (list Errors) Error() string {
	texts := make([]string, len(list))
	for i, e := range list {
		texts[i] = e.Error()
	}
	return strings.Join(texts, "\n")
}

// ErrorAt returns an Errors value for a mistake that was found after loading. It
// quotes the line if the file can still be read.
func ErrorAt(p Position, message string) error {
	e := Error{Position: p, Message: message}
	if data, err := textfile.Read(p.File, MaxFileSize); err == nil {
		text, _ := textfile.Normalise(data)
		e.LineText = LineIn(text, p.Line)
	}
	return Errors{e}
}

// LineIn returns a line of a text, or "" if there is no such line.
func LineIn(text []byte, number int) string {
	for line := range bytes.Lines(text) {
		number--
		if number == 0 {
			return string(bytes.TrimSuffix(line, []byte("\n")))
		}
	}
	return ""
}

// Problems gathers errors. What several cases inherit is reported once.
type Problems struct {
	list Errors
	// Count includes the repeats, so it tells whether a step went wrong.
	Count int
}

// Add records an error, unless it is a repeat or there are too many.
func (p *Problems) Add(e Error) {
	p.Count++
	if len(p.list) <= MaxErrors && !slices.Contains(p.list, e) {
		p.list = append(p.list, e)
	}
}

// Fail records an error at a place.
func (p *Problems) Fail(at Place, format string, args ...any) {
	p.Add(Error{Position: at.Position(), Message: fmt.Sprintf(format, args...), LineText: at.Source.Line(at.Line)})
}

// Err returns the Errors in the order of their lines, or nil.
func (p *Problems) Err() error {
	if len(p.list) == 0 {
		return nil
	}
	list := slices.Clone(p.list[:min(len(p.list), MaxErrors)])
	slices.SortStableFunc(list, func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.Position.File, b.Position.File),
			cmp.Compare(a.Position.Line, b.Position.Line), cmp.Compare(a.Position.Column, b.Position.Column))
	})
	if len(p.list) > MaxErrors {
		list = append(list, Error{
			Position: Position{File: list[MaxErrors-1].Position.File},
			Message:  fmt.Sprintf("stopped at the limit of %d errors; fix these to see the rest", MaxErrors),
		})
	}
	return list
}

// Position is a place in a file, from 1.
type Position struct {
	File         string
	Line, Column int
}
