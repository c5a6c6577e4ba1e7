package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/output/layout"
)

func TestUnread(t *testing.T) {
	const board = "*.......\n.**.....\n...*..*.\n....*...\n..*.....\n*..*...*\n.....**.\n.*......\n"
	in := func(dead, alive, lineEnd string) string {
		return strings.NewReplacer(".", dead, "*", alive, "\n", lineEnd).Replace(board)
	}
	log := func(format string) string {
		var text strings.Builder
		for i := range 64 {
			fmt.Fprintf(&text, format, i/8, i%8)
		}
		return text.String()
	}
	sample := layout.Sample{Text: layout.NewText([]byte(board)), Form: layout.Form{Rows: 8, Columns: 8}}
	learned := layout.Learn([]layout.Sample{sample})
	for _, c := range []struct {
		name, text string
		pictures   int
		want       bool
	}{
		{"a ring of other numbers", board + "100\t0\t1\t0\t0\t0\t0\t0\t0\t100\n" + in("0\t", "1\t", "0\t1\n"), 1, true},
		{"words for cells", board + in("nein, ", "ja, ", "\n"), 1, true},
		{"letters that touch", board + in("O", "X", "\n"), 1, true},
		{"blanks for dead cells", board + in("   ", "[#]", "|\n") + in("   ", "[#]", "|\n"), 1, true},
		{"one long line", board + in("0", "1", "") + "\n", 1, true},
		{"between two boards", board + "Next\n" + in("0 ", "1 ", "\n") + "Next\n" + board, 1, true},
		{"nothing else is read", in("0", "1", ""), 1, true},
		{"before too few boards", in("0", "1", "\n") + "Next\n" + board, 2, true},
		{"an echo before the required board", in("0", "1", "\n") + "Next\n" + board, 1, false},
		{"only boards", board + "\n" + board, 2, false},
		{"pairs echoed", board + log("%d %d\n"), 1, false},
		{"pairs echoed on a line", board + log("(%d, %d), "), 1, false},
		{"debugging lines", board + log("Cell (%d,%d) has 2 live neighbours\n"), 1, false},
		{"padded debugging lines", board + log("r = %4d   c = %4d\n"), 1, false},
		{
			"counts of neighbours",
			board + strings.Repeat("0 0 0 0 0 0 0 0\n0 0 1 2 1 0 0 0\n0 0 0 3 0 0 0 0\n", 3), 1, false,
		},
		{
			"rulers and rules",
			board + "0 1 2 3 4 5 6 7\n" + strings.Repeat("+---", 20) + "+\n" + strings.Repeat("=", 80), 1, false,
		},
		{"a wide title", board + strings.Repeat("=", 40) + " Results " + strings.Repeat("=", 40), 1, false},
	} {
		r := learned.Read(layout.NewText([]byte(c.text)), layout.Form{Rows: 8, Columns: 8, Pictures: c.pictures})
		if r.Unread != c.want {
			t.Errorf("%s: Unread is %t, with %d boards read", c.name, r.Unread, len(r.Boards))
		}
	}
}
