package layout_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// draw gives each board's rows, joined by slashes, with a digit for each state.
func draw(r layout.Reading) string {
	var boards []string
	for i, b := range r.Boards {
		var rows []string
		for row := range b.Grid().Rows {
			text := ""
			for column := range b.Grid().Columns {
				text += fmt.Sprint(int(b.Get(engine.Point{Row: row, Column: column})))
			}
			rows = append(rows, text)
		}
		boards = append(boards, strings.TrimSpace(strings.Join(rows, "/")+" "+r.Flaws[i]))
	}
	return strings.Join(boards, "; ")
}

func TestSurvey(t *testing.T) {
	const board, other = "10000/01100/00010/00001", "00000/11000/00010/00001"
	for _, c := range []struct {
		name, text, want string
		states           int
	}{
		{
			name: "nested lists", text: "[[1, 0, 0, 0, 0], [0, 1, 1, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 1]]\n",
			want: board,
		},
		{name: "a wrapped array", text: "[[ True False False\n  False False]\n [False  True  True\n  False False]\n" +
			" [False False False\n   True False]\n [False False False\n  False  True]]\n", want: board},
		{name: "half blocks", text: "▀▄▄  \n   ▀▄\n", want: board},
		{
			name: "the Windows console's half blocks and blank",
			text: "\xdf\xdc\xdc\xff\xff\n\xff\xff\xff\xdf\xdc\n", want: board,
		},
		{name: "cells in groups", text: "*. .. .\n.* *. .\n.. .* .\n.. .. *\n", want: board},
		{
			name: "a count beside each row", text: "1 0 0 0 0  1\n0 1 1 0 0  2\n0 0 0 1 0  1\n0 0 0 0 1  1\n",
			want: board,
		},
		{name: "a frame of live glyphs", text: "#######\n##    #\n# ##  #\n#   # #\n#    ##\n#######\n", want: board},
		{
			name: "a rule of dead glyphs",
			text: "-----\nX----\n-XX--\n---X-\n----X\n-----\n-----\nXX---\n---X-\n----X\n", want: board + "; " + other,
		},
		{name: "an unused row and column 0", text: "......\n.*....\n..**..\n....*.\n.....*\n", want: board},
		{name: "a debugging line inside", text: "*....\n.**..\nchecking 3\n...*.\n....*\n", want: board},
		{name: "staggered rows", text: "* . . . .\n . * * . .\n. . . * .\n . . . . *\n", want: board},
		{
			name: "redrawn from the top", text: "*....\n.**..\n...*.\n....*\n\x1b[H.....\n**...\n...*.\n....*\n",
			want: board + "; " + other,
		},
		{
			name: "redrawn after moving up",
			text: "Life\n*....\n.**..\n...*.\n....*\n\x1b[4A.....\n**...\n...*.\n....*\n", want: board + "; " + other,
		},
		{name: "only live cells placed", text: "\x1b[2J\x1b[4;5H*\x1b[1;1H*\x1b[2;2H**\x1b[3;4H*", want: board},
		{
			name: "only changes redrawn", text: "*....\n.**..\n...*.\n....*\x1b[1;1H.\x1b[2;1H*\x1b[2;3H.",
			want: board + "; " + other,
		},
		{name: "new cells in another glyph", text: "o....\n.Oo..\n...O.\n....o\n", want: board},
		{name: "a bar between groups of cells", text: "*. | ...\n.* | *..\n.. | .*.\n.. | ..*\n", want: board},
		{name: "a list of strings", text: "['*    ', ' **  ', '   * ', '    *']\n", want: board},
		{name: "a list of rows without quotes", text: "[*    ,  **  ,    * ,     *]\n", want: board},
		{
			name: "a list with a string on each line",
			text: "[\n  \"*....\",\n  \".**..\",\n  \"...*.\",\n  \"....*\"\n]\n", want: board,
		},
		{
			name: "side by side", text: "Old     New\n*....   .....\n.**..   **...\n...*.   ...*.\n....*   ....*\n",
			want: board + "; " + other,
		},
		{
			name: "side by side, with labels",
			text: "1 *.... | 1 .....\n2 .**.. | 2 **...\n3 ...*. | 3 ...*.\n4 ....* | 4 ....*\n",
			want: board + "; " + other,
		},
		{name: "no line break after the last row", text: "*....\n.**..\n...*.\n....*Done\n", want: board},
		{name: "a column too many before a remark", text: "*....\n.**..\n...*.\n....**Done\n"},
		{
			name: "rings whose rows add up to whole boards",
			text: strings.Repeat("Next\n       \n *     \n  **   \n    *  \n     * \n       \n", 2),
			want: board + "; " + board,
		},
		{name: "a log", text: strings.Repeat("ok\n", 8)},
		{name: "a row too many", text: "*....\n.**..\n...*.\n....*\n.*...\n", want: board + " has 5 rows, not 4"},
		{
			name: "a row too many, with a longer label", text: "6 *....\n7 .**..\n8 ...*.\n9 ....*\n10 .*...\n",
			want: board + " has 5 rows, not 4",
		},
		{
			name: "rows too many that add up to a board",
			text: strings.Repeat("*....\n.**..\n...*.\n....*\n.*...\n\n", 4),
			want: strings.Repeat("; "+board+" has 5 rows, not 4", 4)[2:],
		},
		{name: "a row too few", text: "*....\n.**..\n...*.\n"},
		{name: "a dot is never alive", text: ".****\n*..**\n***.*\n****.\n", want: "01111/10011/11101/11110"},
		{
			name: "ages under a ruler", text: "12345\n3....\n.12..\n...9.\n....1\n",
			want: "30000/01200/00090/00001", states: 10,
		},
		{
			name: "states as digits", text: "2 0 0 0 0\n0 1 2 0 0\n0 0 0 1 0\n0 0 0 0 1\n",
			want: "20000/01200/00010/00001", states: 3,
		},
	} {
		form := layout.Form{Rows: 4, Columns: 5, States: c.states}
		if got := draw(layout.Survey(layout.NewText([]byte(c.text)), form)); got != c.want {
			t.Errorf("%s: read %q, want %q", c.name, got, c.want)
		}
	}
}

func TestHoldsBoards(t *testing.T) {
	for text, want := range map[string]bool{
		"Scan 1\n*   *\n * * \n  *  \n * * \n*   *\n":                  true,
		"5\n1 1\n2 2\n3 3\n4 4\n5 5\n":                                 false,
		"int main() {\n  if (x) {\n    y();\n  }\n\n\n\n\n}\n":         false,
		"/*\n * Life\n *\n */\n\n\n\n\nint x;\n":                       false,
		".....\n.....\n.....\n.....\n.....\n":                          false,
		"<html>\n<body>\n<p>It makes a pattern.</p>\n</body>\n</html>": false,
	} {
		if got := layout.HoldsBoards([]byte(text), 5, 5); got != want {
			t.Errorf("HoldsBoards(%q) = %v", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for seed := range uint64(12) {
		e, _ := newExercise(seed + 1)
		boards := e.cases[0]
		f.Add(e.style.print(boards), uint8(len(boards[0])-1), uint8(len(boards[0][0])-1), uint8(0))
	}
	f.Add([]byte("Row 2: 8, total 5%\n\x1b[3;2H*\x1b[A\b[[1,0],[2,1]]\n▀▄\xff"), uint8(1), uint8(1), uint8(3))
	stats := []scenario.Stat{{}}
	f.Fuzz(func(t *testing.T, data []byte, rows, columns, states uint8) {
		form := layout.Form{
			Rows: 1 + int(rows%24), Columns: 1 + int(columns%32), States: int(states % 11), Stats: stats,
		}
		text := layout.NewText(data)
		for _, b := range layout.Learn([]layout.Sample{{Text: text, Form: form}}).Read(text, form).Boards {
			if g := b.Grid(); g.Rows != form.Rows || g.Columns != form.Columns {
				t.Fatalf("read a board of %v", g)
			}
			for p, state := range b.Cells() {
				if int(state) >= max(form.States, 2) {
					t.Fatalf("read state %d at %v, of %d states", state, p, form.States)
				}
			}
		}
	})
}

// BenchmarkRead shows that time is in proportion to the output: for each sort of
// output, the MB/s of more should be no less than that of less.
func BenchmarkRead(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	board := func(s style) func() []byte {
		return func() []byte { return s.print([]grid{newGrid(20, 20, func(int, int) bool { return r.IntN(3) == 0 })}) }
	}
	lab := layout.Form{Rows: 20, Columns: 20}
	for _, flood := range []struct {
		name string
		next func() []byte
		form layout.Form
	}{
		{"boards", board(style{Dead: " ", Alive: "*", Label: "%2d ", Title: "Generation %d\n", LineEnd: "\n"}), lab},
		{
			"colours",
			board(style{Dead: "\x1b[40m \x1b[0m", Alive: "\x1b[47m \x1b[0m", Clear: "\x1b[H", LineEnd: "\n"}), lab,
		},
		{
			"debugging",
			func() []byte { return fmt.Appendf(nil, "cell %d has %d neighbours\n", r.Int32(), r.IntN(9)) }, lab,
		},
		{"empty-lines", func() []byte { return []byte("*\n" + strings.Repeat("\n", 500)) }, lab},
		{"nothing-but-empty-lines", func() []byte { return []byte("\n") }, lab},
		{
			"one-column", func() []byte { return []byte{".abcdefg"[r.IntN(8)], '\n'} },
			layout.Form{Rows: 20, Columns: 1, States: 8},
		},
	} {
		for _, kilobytes := range []int{1, 100, 1000} {
			b.Run(fmt.Sprintf("%s/%dKB", flood.name, kilobytes), func(b *testing.B) {
				var data bytes.Buffer
				for data.Len() < kilobytes<<10 {
					data.Write(flood.next())
				}
				form := flood.form
				b.SetBytes(int64(data.Len()))
				for b.Loop() {
					text := layout.NewText(data.Bytes())
					layout.Learn([]layout.Sample{{Text: text, Form: form}}).Read(text, form)
				}
			})
		}
	}
}
