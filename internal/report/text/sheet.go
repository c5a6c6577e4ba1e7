package text

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

// sheet builds text for a fixed-width font. Whatever is put on it is made inert.
type sheet struct {
	out    *strings.Builder
	colour bool
	margin string
}

func newSheet(colour bool) sheet { return sheet{out: new(strings.Builder), colour: colour} }

func (s sheet) String() string { return s.out.String() }

// indent returns the same sheet, further in.
func (s sheet) indent() sheet {
	s.margin += "  "
	return s
}

// say writes a sentence. Any further lines of it are indented.
func (s sheet) say(format string, args ...any) {
	first, rest, _ := strings.Cut(inert.Text(fmt.Sprintf(format, args...)), "\n")
	s.put(first)
	s.indent().put(rest)
}

// quote writes a program's or a compiler's words behind a bar, so that they
// cannot pass for lifecheck's.
func (s sheet) quote(text string) {
	s.margin += s.paint(color.Faint, "|") + " "
	s.put(inert.Text(text))
}

// picture writes boards or a line diff from package render.
func (s sheet) picture(text string) {
	text = inert.Text(text)
	if s.colour {
		text = render.Colour(text)
	}
	s.put(text)
}

func (s sheet) put(inertText string) {
	for line := range strings.Lines(inertText) {
		s.out.WriteString(strings.TrimRight(s.margin+strings.TrimSuffix(line, "\n"), " ") + "\n")
	}
}

// gap leaves one empty line, except at the top.
func (s sheet) gap() {
	if text := s.out.String(); text != "" && !strings.HasSuffix(text, "\n\n") {
		s.out.WriteByte('\n')
	}
}

func (s sheet) paint(ink color.Attribute, text string) string {
	if !s.colour || ink == color.Reset {
		return text
	}
	c := color.New(ink)
	c.EnableColor()
	return c.Sprint(text)
}

// cell is one entry of a table.
type cell struct {
	text  string
	ink   color.Attribute
	right bool
}

// maxColumn keeps one long name from pushing every other row aside.
const maxColumn = 40

// table writes rows in columns that align, whatever the width of their characters.
func (s sheet) table(rows ...[]cell) {
	var widths []int
	for _, row := range rows {
		for i, c := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if width := ansi.StringWidth(inert.Line(c.text)); width <= maxColumn {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		texts := make([]string, len(row))
		for i, c := range row {
			text := inert.Line(c.text)
			padding := strings.Repeat(" ", max(widths[i]-ansi.StringWidth(text), 0))
			texts[i] = s.paint(c.ink, text) + padding
			if c.right {
				texts[i] = padding + s.paint(c.ink, text)
			}
		}
		s.put(strings.Join(texts, "  "))
	}
}

var inks = map[wording.Tone]color.Attribute{
	wording.Good: color.FgGreen, wording.NearlyGood: color.FgYellow,
	wording.Bad: color.FgRed, wording.NoGrade: color.FgMagenta,
}

func inkOf(v result.Verdict) color.Attribute { return inks[wording.ToneOf(v)] }

func heading(text string) cell { return cell{text: text, ink: color.Bold} }

func verdictCell(v result.Verdict) cell { return cell{text: string(v), ink: inkOf(v)} }
