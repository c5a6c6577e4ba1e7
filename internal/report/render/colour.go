package render

import (
	"strings"

	"github.com/fatih/color"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var (
	changedLine = lazy.Regexp(`^\s*([-+]) +\d+  `)
	markedRow   = lazy.Regexp(`^\s*(?:-?\d+ \| .*|difference *) \| ([-+? ]+)$`)
)

// Colour adds a terminal's colours to the text of Difference, Example or
// LineDiff. The caller decides whether the output is a terminal.
func Colour(detail string) string {
	paint := func(attribute color.Attribute, text string) string {
		c := color.New(attribute)
		c.EnableColor()
		return c.Sprint(text)
	}
	signs := map[string]color.Attribute{"-": color.FgRed, "+": color.FgGreen}
	marks := strings.NewReplacer(
		"-", paint(color.FgRed, "-"), "+", paint(color.FgGreen, "+"), "?", paint(color.FgYellow, "?"))
	lines := strings.Split(detail, "\n")
	for i, line := range lines {
		if m := changedLine().FindStringSubmatch(line); m != nil {
			lines[i] = paint(signs[m[1]], line)
		} else if m := markedRow().FindStringSubmatch(line); m != nil {
			lines[i] = strings.TrimSuffix(line, m[1]) + marks.Replace(m[1])
		}
	}
	return strings.Join(lines, "\n")
}
