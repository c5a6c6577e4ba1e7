// Package layout finds the boards in whatever a program prints.
// It knows no right answer and no statistic, gives no verdict and touches no file.
//
// There is no list of formats. Every layout is an instance of one grammar:
//
//	row   = lead, one token for each cell, tail
//	board = rows, in a chain of lines that may also hold rules and blank lines
//
// In the row "12 | . * . |", the lead is "12 | ", the tokens are ". " and "* ", and the tail
// is "|". Lead and tail are the margins. A picture is one board as it was printed.
//
// Learn goes through the stages of search_stages.go, from usual layouts to rare ones. Each stage
//
//  1. takes a view of the text, such as one without blanks (view.go);
//  2. picks lines that may be rows (sample_lines.go);
//  3. finds tokens by their repeating (discover.go), and margins by the lines' vote (margins.go);
//  4. reads the rows (row.go), joins them in chains (chain.go) and scores the result (candidate.go).
//
// Where two candidates read the same lines, the text alone decides between them. Only what the
// text leaves open is put to the caller (learn.go): where in a chain the boards are (placement.go),
// and which token is which state (states.go). What may still be misread is reported as such
// (doubt.go, unread.go), so that the mark can be held.
package layout

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Form says what to look for in a text.
type Form struct {
	// Rows and Columns are the size of one picture, or 0 where none is printed.
	Rows, Columns int
	// Pictures is the number that are asked for. What comes before that many is of no account.
	Pictures int
	// States is the number of states or ages that a cell can show, dead included.
	// Less than 2 means 2.
	States int
	// Glyphs are the assignment's own, by state. They matter only with more than
	// two states.
	Glyphs []string
	// NamedStates says that the states have no numbers that a program must keep to.
	NamedStates bool
	Stats       []scenario.Stat
}

// Reading is what a text holds.
type Reading struct {
	// Boards are the pictures, in the order printed.
	Boards []*engine.Board
	// Flaws says, by index into Boards, why a picture is wrong whatever its cells
	// are: "has 21 rows, not 20".
	Flaws map[int]string
	// Unproven says that no picture with a live cell has shown the layout.
	Unproven bool
	// Unread says that the text also holds something like a board that could not be
	// read, so that Boards may not be all that the program printed.
	Unread bool
	// Doubtful says that the text alone suggests another answer than Boards: they may lie
	// elsewhere in their margin or be inverted, or a later board could not be read.
	Doubtful bool
	// MarginLooksDead says that dead cells are blanks, or stand around the board too.
	MarginLooksDead bool
	// Lines is the rest of the text, where the form asks for statistics.
	Lines []numbers.Line
}

// Layout is how one program prints its boards. A nil Layout finds no board.
// It is safe for concurrent use.
type Layout struct {
	main *reader
	// laterReaders read the boards that the program prints after its own in other layouts.
	laterReaders []*reader
	// bySize holds the readers of the sizes at which the program's margin is
	// another, as it is when labels are padded to fit the number of rows.
	bySize map[size]*reader
	proven bool
	// doubtful says that only the right answer settled where the boards lie.
	doubtful bool
}

type size struct{ rows, columns int }

func (f Form) size() size { return size{f.Rows, f.Columns} }

// Read returns what the text holds under the layout.
func (l *Layout) Read(t *Text, f Form) Reading {
	var reading Reading
	var pictures []picture
	if l != nil && f.Rows > 0 {
		r := l.main
		if other := l.bySize[f.size()]; other != nil {
			r = other
		}
		pictures = r.pictures(r.chains(t, f.size()), f.size())
		reading = r.reading(pictures, f.size())
		if len(reading.Boards) > 0 {
			pictures = l.readLater(t, f.size(), r, pictures, &reading)
		}
		reading.MarginLooksDead = r.blank >= 0 || r.padding != (padding{})
		reading.Unproven, reading.Doubtful = !l.proven, l.doubtful || endsUnread(t, pictures, f)
	}
	reading.Unread = f.Rows > 0 && holdsUnread(t, pictures, f)
	if len(f.Stats) > 0 {
		reading.Lines = otherLines(t.lines.Plain, pictures)
	}
	return reading
}

// Knows reports whether the layout has seen both a live and a dead cell.
func (l *Layout) Knows() bool { return l != nil && l.proven && l.main.texts[1] != unseen }

// Survey reads a text by itself, under the layout that it alone suggests. It
// reads no statistics.
func Survey(t *Text, f Form) Reading {
	f.Stats = nil
	return Learn([]Sample{{Text: t, Form: f}}).Read(t, f)
}

// HoldsBoards reports whether a file holds a picture of this size with live
// cells in it.
func HoldsBoards(data []byte, rows, columns int) bool {
	reading := Survey(NewText(data), Form{Rows: rows, Columns: columns})
	for i, board := range reading.Boards {
		// The stars down the side of a comment are no picture.
		box, _ := board.Bounds()
		isOneColumn := box.Max.Column == box.Min.Column && len(reading.Boards) == 1
		if reading.Flaws[i] == "" && board.Population() > 1 && !isOneColumn {
			return true
		}
	}
	return false
}
