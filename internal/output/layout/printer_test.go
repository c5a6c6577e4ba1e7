package layout_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode/utf8"
)

// grid is a picture as the tests know it.
type grid [][]bool

func newGrid(rows, columns int, alive func(row, column int) bool) grid {
	g := make(grid, rows)
	for r := range g {
		g[r] = make([]bool, columns)
		for c := range g[r] {
			g[r][c] = alive(r, c)
		}
	}
	return g
}

func (g grid) at(r, c int) bool { return r >= 0 && r < len(g) && c >= 0 && c < len(g[r]) && g[r][c] }

// style is a set of habits that a student might print with. It knows nothing of how
// the reader works.
type style struct {
	Dead, Alive, Separator string
	Trailing               bool // the separator follows the last cell too
	Indent                 string
	Label                  string // a format for the row's number
	Base, Modulo           int
	Letters, RightLabel    bool
	Left, Right, Edge      string // a frame
	Ruler                  string // "", "above", "below" or "tens"
	RulerSkew              int
	Between                string // a line between rows, if Spaced
	Spaced, Ring, Trim     bool
	Title, Gap, Clear      string
	Prompt, Chatter        string
	LineEnd                string
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func sometimes[T any](r *rand.Rand, oneIn int, choices ...T) (none T) {
	if r.IntN(oneIn) > 0 {
		return none
	}
	return pick(r, choices...)
}

var glyphPairs = [][2]string{
	{" ", "*"}, {" ", "*"}, {" ", "X"}, {" ", "#"}, {" ", "O"}, {".", "*"}, {".", "O"}, {".", "0"}, {"-", "X"},
	{"_", "A"}, {"-", "+"},
	{"0", "1"}, {"0", "1"}, {" ", "1"}, {"O", "X"}, {"o", "@"}, {"D", "A"}, {"  ", "██"}, {"░░", "██"}, {"·", "●"},
	{"□", "■"},
	{"⬜", "⬛"}, {"⬛\ufe0f", "🟩"}, {"  ", "🦠"}, {"🖤", "❤\ufe0f"}, {"false", "true"}, {"False", " True"},
	{"dead ", "alive"},
	{"[ ]", "[*]"}, {"  ", "[]"}, {" . ", "(o)"}, {" ", "* "}, {"  ", " *"}, {"   ", " X "}, {"' '", "'*'"},
	{"0.0", "1.0"},
	{"\x00", "*"}, {"\xb0", "\xdb"}, {" ", "\x02"}, {".", "\x1b[32m#\x1b[0m"},
	{"\x1b[40m  \x1b[0m", "\x1b[47m  \x1b[0m"}, {"  ", "\x1b[7m  \x1b[m"},
	{"\x1b[90m■\x1b[0m", "\x1b[38;5;46m■\x1b[0m"},
}

func randomStyle(r *rand.Rand, rows int) style {
	glyphs := pick(r, glyphPairs...)
	s := style{
		Dead: glyphs[0], Alive: glyphs[1],
		Separator: sometimes(r, 2, " ", " ", " ", "  ", "\t", ",", ", ", "|", " | "), Trailing: r.IntN(2) == 0,
		Indent: sometimes(r, 6, " ", "    ", "\t"),
		Label: sometimes(r, 2, "%d ", "%d\t", "%2d ", "%3d  ", "%-4d", "%02d ", "%d", "%3d", "Row %d: ", "%2d| ",
			"[%2d] ", "%d) "),
		Base: r.IntN(2), Modulo: sometimes(r, 6, 10), Letters: rows <= 26 && r.IntN(10) == 0,
		Ruler: sometimes(r, 2, "above", "above", "below", "tens"), RulerSkew: sometimes(r, 2, 1, 2),
		Spaced: r.IntN(8) == 0, Between: pick(r, "", "", "---+---+---+---", "=========="),
		Ring: r.IntN(12) == 0, Trim: r.IntN(4) == 0,
		Title: sometimes(r, 2, "Generation %d\n", "=== Step %d ===\n", "After %d generations:\n\n",
			"*** Board %d ***\n", "%d\n"),
		Gap:     sometimes(r, 2, "\n", "\n\n", "Press Enter to go on\n"),
		Clear:   sometimes(r, 8, "\x1b[2J\x1b[H", "\x1b[H\x1b[J", "\x1bc", "\f"),
		Prompt:  sometimes(r, 6, "Enter the file name: ", "How many generations? "),
		Chatter: sometimes(r, 4, "Welcome to the Game of Life!\n", "read 3 4\nread 5 6\n", "debug: n=3\n\n"),
		LineEnd: pick(r, "\n", "\n", "\n", "\r\n", "\r"),
	}
	s.RightLabel = s.Label != "" && r.IntN(8) == 0
	switch r.IntN(10) {
	case 0:
		s.Left, s.Right, s.Edge = "|", "|", "-"
	case 1:
		s.Left, s.Right, s.Edge = "║ ", " ║", "═"
	case 2:
		s.Left, s.Right, s.Separator, s.Trailing = "[", "]", ", ", false
	}
	if s.Letters && s.Label != "" {
		s.Label = "%c "
	}
	if s.Title == "%d\n" && rows < 4 {
		s.Title = ""
	}
	if rows < 4 {
		// On a board of one row, a line of stars or of one glyph could be anything.
		s.Title = strings.ReplaceAll(s.Title, "***", "")
	}
	// A rule that is made of cells could as well be a board.
	if rows < 4 && strings.Contains(s.Between, "-") {
		s.Between = ""
	}
	return s
}

func (s style) label(row int) string {
	switch n := row + s.Base; {
	case s.Label == "":
		return ""
	case s.Letters:
		return fmt.Sprintf(s.Label, 'A'+row)
	case s.Modulo > 0:
		return fmt.Sprintf(s.Label, n%s.Modulo)
	default:
		return fmt.Sprintf(s.Label, n)
	}
}

func (s style) board(g grid) []string {
	if s.Ring {
		inner := g
		g = newGrid(len(g)+2, len(g[0])+2, func(r, c int) bool { return inner.at(r-1, c-1) })
	}
	var lines []string
	margin := s.Indent + strings.Repeat(" ", len(s.label(len(g)-1))+s.RulerSkew)
	ruler := func(digit func(int) int) {
		line := margin
		for c := range g[0] {
			line += fmt.Sprint(digit(c+s.Base)) + s.Separator
		}
		if len(g[0]) > 2 {
			lines = append(lines, line)
		}
	}
	edge := func() {
		if s.Edge != "" {
			width := len(g[0]) * utf8.RuneCountInString(s.Dead+s.Separator)
			lines = append(lines, margin+"+"+strings.Repeat(s.Edge, width)+"+")
		}
	}
	if s.Ruler == "tens" && len(g[0]) > 10 {
		ruler(func(c int) int { return c / 10 % 10 })
	}
	if s.Ruler == "tens" || s.Ruler == "above" {
		ruler(func(c int) int { return c % 10 })
	}
	edge()
	for r, row := range g {
		cells := make([]string, len(row))
		for c, alive := range row {
			if cells[c] = s.Dead; alive {
				cells[c] = s.Alive
			}
		}
		line := s.Indent + s.label(r) + s.Left + strings.Join(cells, s.Separator)
		if s.Trailing {
			line += s.Separator
		}
		if line += s.Right; s.RightLabel {
			line += " " + strings.Trim(s.label(r), "Row: \t")
		}
		if s.Trim {
			line = strings.TrimRight(line, " \t")
		}
		if lines = append(lines, line); s.Spaced && r < len(g)-1 {
			lines = append(lines, s.Between)
		}
	}
	edge()
	if s.Ruler == "below" {
		ruler(func(c int) int { return c % 10 })
	}
	return lines
}

func (s style) print(boards []grid) []byte {
	text := s.Chatter + s.Prompt
	for i, g := range boards {
		text += s.Clear
		if s.Title != "" {
			text += fmt.Sprintf(s.Title, i+1)
		}
		text += strings.Join(s.board(g), "\n") + "\n" + s.Gap
	}
	return []byte(strings.ReplaceAll(text+"Goodbye.\n", "\n", s.LineEnd))
}
