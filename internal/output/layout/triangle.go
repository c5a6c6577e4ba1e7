package layout

import (
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// triangleLead is a prompt or a generation's number before a line of a triangle, with the blank
// after it: "Generations? ", "Gen 12: ", "12 | ", "Step 12 ".
var triangleLead = lazy.Regexp(`^(?:.*[:?]|\s*\d+ *\||\pL+ \d+) ?`)

// bareTriangle keeps only the live cells of each line, in their places. A triangle often has
// its dead cells drawn only between live ones, so that "  ##..#" stands for "..##..#..".
func bareTriangle(lines []string) page {
	var p page
	for i, line := range lines {
		line = line[len(triangleLead().FindString(line)):]
		if strings.Trim(line, "01"+blanks) == "" {
			line = bitsAsGlyphs.Replace(line)
		}
		p.add(strings.TrimRight(strings.Map(blankIfFaint, line), blanks), i)
	}
	return p
}

var bitsAsGlyphs = strings.NewReplacer("0", " ", "1", "#")

func blankIfFaint(r rune) rune {
	if strings.ContainsRune(neverAlive, r) {
		return ' '
	}
	return r
}

// suits reports whether the stage is for boards of the samples' sizes.
func (st stage) suits(samples []Sample) bool {
	for _, s := range samples {
		if st.view.shape == triangleBare && s.Form.Rows != 1 {
			return false
		}
	}
	return true
}
