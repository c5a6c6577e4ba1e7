package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"

	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// maxNamed is how many names a message lists before it counts the rest.
const maxNamed = 20

var (
	// A CI runner obeys a line that starts with "::", and "##[" anywhere. GitLab
	// and Jenkins attach any file that a test's output names.
	commandStart  = lazy.Regexp(`(?m)^([\t\v\f\pZ\x{85}]*):(:)`)
	commandInside = strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`, "[[ATTACHMENT|", `[\x5bATTACHMENT|`)
	lineBreaks    = strings.NewReplacer("\n", `\n`, "\t", `\t`)
	jsonEscapes   = newJSONEscapes()
)

// newJSONEscapes respells, with no change of meaning, what encoding/json leaves
// for a terminal or a CI runner to obey.
func newJSONEscapes() *strings.Replacer {
	pairs := []string{"##[", `##\u005b`, "##vso[", `##vso\u005b`}
	for r := rune(0x7f); r <= 0x2069; r++ {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			pairs = append(pairs, string(r), fmt.Sprintf(`\u%04x`, r))
		}
	}
	return strings.NewReplacer(pairs...)
}

// inert returns text that neither a terminal nor a CI runner will obey.
func inert(text string) string {
	text = commandInside.Replace(message.Printable(text))
	if strings.Contains(text, "::") {
		text = commandStart().ReplaceAllString(text, `$1\x3a$2`)
	}
	return text
}

// oneLine is inert, for text that must not break its line or its column.
func oneLine(text string) string { return inert(lineBreaks.Replace(text)) }

// clip shortens text to at most limit bytes, keeping both ends. It says so in
// words, since dots would read as dead cells.
func clip(text string, limit int) string {
	const gap = "\n(part of this text was left out here)\n"
	if len(text) <= limit {
		return text
	}
	room := max(limit-len(gap), 0)
	head, tail := text[:room*2/3], text[len(text)-room/3:]
	if i := strings.LastIndexByte(head, '\n'); i > len(head)/2 {
		head = head[:i]
	}
	if i := strings.IndexByte(tail, '\n'); i >= 0 && i < len(tail)/2 {
		tail = tail[i+1:]
	}
	for head != "" && !utf8.RuneStart(text[len(head)]) {
		head = head[:len(head)-1]
	}
	for tail != "" && !utf8.RuneStart(tail[0]) {
		tail = tail[1:]
	}
	return head + gap + tail
}

// firstLines keeps the start of a text, and counts the rest.
func firstLines(text string, n int) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) <= n+1 {
		return text
	}
	return fmt.Sprintf("%s\n(%d more lines left out)", strings.Join(lines[:n], "\n"), len(lines)-n)
}

// someOf lists the first of total names.
func someOf(names []string, total int) string {
	names = names[:min(len(names), maxNamed)]
	if total > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), total-len(names))
	}
	return strings.Join(names, ", ")
}

// number spells a score: two decimals at most, and no groups of thousands.
func number(x float64) string { return strconv.FormatFloat(result.Round(x)+0, 'f', -1, 64) }

// marks spells "3/10", with a dash where there is no grade.
func marks(score *float64, maximum float64) string {
	if score == nil {
		return "-/" + number(maximum)
	}
	return number(*score) + "/" + number(maximum)
}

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
	first, rest, _ := strings.Cut(inert(fmt.Sprintf(format, args...)), "\n")
	s.put(first)
	s.indent().put(rest)
}

// quote writes a program's or a compiler's words behind a bar, so that they
// cannot pass for lifecheck's.
func (s sheet) quote(text string) {
	s.margin += s.paint(color.Faint, "|") + " "
	s.put(inert(text))
}

// picture writes boards or a line diff from package render.
func (s sheet) picture(text string) {
	if text = inert(text); s.colour {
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
			if width := ansi.StringWidth(oneLine(c.text)); width <= maxColumn {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		texts := make([]string, len(row))
		for i, c := range row {
			text := oneLine(c.text)
			padding := strings.Repeat(" ", max(widths[i]-ansi.StringWidth(text), 0))
			if texts[i] = s.paint(c.ink, text) + padding; c.right {
				texts[i] = padding + s.paint(c.ink, text)
			}
		}
		s.put(strings.Join(texts, "  "))
	}
}
