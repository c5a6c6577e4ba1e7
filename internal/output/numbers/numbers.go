// Package numbers finds a program's statistics among the numbers that it prints. It
// reads no boards and gives no marks.
//
// A slot is a place where the program prints a number, and a track is what one slot holds from
// run to run (track.go). A number is a statistic if its track follows that statistic (learn.go) and
// no other number may be the real answer (rivals.go). Words only veto (labels.go), and what neither
// settles is a doubt, for a person (doubts.go).
package numbers

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Line is a line of output that is no row of a picture.
type Line struct {
	Text string
	// After is the number of pictures that were printed before it.
	After int
}

// Slot is a place where each run of a program prints a number.
type Slot struct {
	// shape is the line with its numbers blanked. It is "" in a slot that goes by
	// place alone, for words that change with the value: "1 cell", "2 cells".
	shape string
	// back counts such lines from the end, and place the numbers from the line's start.
	back, place int
}

// Compare orders slots, the last printed first.
func (s Slot) Compare(other Slot) int {
	return cmp.Or(s.back-other.back, other.place-s.place, strings.Compare(s.shape, other.shape))
}

// number is one printed value. The words for a kind of pattern are values too.
type number struct {
	value stat.Value
	line  *line
	place int
	// index says that it seems to be part of a label: "row 10".
	index bool
	// dashed says that a dash touches it, which in "total:-88" is no sign.
	dashed  bool
	percent bool
}

// line is a Line with its numbers and labels found.
type line struct {
	Line
	// order counts the page's lines.
	order int
	shape string
	// repeats is how many lines have this shape.
	repeats int
	numbers []*number
	labels  []label
	// plain says that it has no word but those of its labels.
	plain bool
	// heading has the labels of the line above, if that gave no value: "Row 10:".
	heading []label
}

// Page is the numbers that one run printed.
type Page struct {
	text  []Line
	stats []scenario.Stat
	lines []*line
	// slots has those of the last maxSlots numbers, the last first.
	slots []Slot
	at    map[Slot]*number
}

const (
	// maxLine is the longest line, in bytes, in which numbers are sought.
	maxLine = 2048
	// maxSlots bounds the search in a flood of debugging lines.
	maxSlots = 8192
	// blank stands for a number in a line's shape.
	blank = "\x00"
)

// NewPage finds the numbers in the lines, for a case that asks for these statistics.
func NewPage(text []Line, stats []scenario.Stat) *Page {
	p := &Page{text: text, stats: stats, at: map[Slot]*number{}}
	var ownLabels [][]token
	for _, s := range stats {
		ownLabels = append(ownLabels, tokens(s.Label))
	}
	var heading []label
	for i, t := range text {
		if len(stats) == 0 || len(t.Text) > maxLine || strings.Trim(t.Text, " \t-=+|") == "" {
			continue
		}
		l := parse(t, stats, ownLabels)
		l.order = i
		if len(l.numbers) > 0 {
			p.lines = append(p.lines, l)
		}
		if l.values() == 0 {
			heading = l.labels
			continue
		}
		if !slices.ContainsFunc(l.labels, label.narrow) {
			l.heading = heading
		}
		heading = nil
	}
	p.addSlots()
	return p
}

// addSlots gives each number two slots: one among the lines of its shape, and one among all lines.
func (p *Page) addSlots() {
	seen := map[string]int{}
	for _, l := range slices.Backward(p.lines) {
		for _, shape := range []string{l.shape, ""} {
			for _, n := range slices.Backward(l.numbers) {
				slot := Slot{shape, seen[shape], n.place}
				p.slots, p.at[slot] = append(p.slots, slot), n
			}
			seen[shape]++
		}
		if len(p.slots) > maxSlots {
			break
		}
	}
	for _, l := range p.lines {
		l.repeats = seen[l.shape]
	}
}

// values counts the numbers that are no part of a label.
func (l *line) values() int {
	count := 0
	for _, n := range l.numbers {
		if !n.index {
			count++
		}
	}
	return count
}

// parse finds the numbers and labels of a line. ownLabels has the tokens of each statistic's label.
func parse(text Line, stats []scenario.Stat, ownLabels [][]token) *line {
	l := &line{Line: text, plain: true}
	all := tokens(text.Text)
	var inLabel []bool
	l.labels, inLabel = findLabels(all, stats, ownLabels)
	var shape strings.Builder
	for i, t := range all {
		value := valueAt(all, i, stats)
		if value == "" {
			shape.WriteString(t.text + " ")
			l.plain = l.plain && (inLabel[i] || words[t.text] != "")
			continue
		}
		shape.WriteString(blank)
		l.numbers = append(l.numbers, &number{
			value: value, line: l, place: len(l.numbers), index: inLabel[i] && t.numeric,
			dashed: strings.HasSuffix(t.gap, "-"), percent: strings.HasSuffix(t.text, "%"),
		})
	}
	// The 1 in "1) How many are alive?" is no answer.
	startsWithNumber := len(all) > 2 && (all[0].numeric || all[1].numeric)
	if startsWithNumber && l.values() == 1 && strings.HasSuffix(text.Text, "?") {
		l.numbers[0].index = true
	}
	// Emoji and other signs can be all the label that there is.
	l.shape = shape.String() + strings.Map(signOnly, text.Text)
	return l
}

func signOnly(r rune) rune {
	if unicode.Is(unicode.So, r) {
		return r
	}
	return -1
}

// as returns the number as a value of a statistic. A shift goes on for as many numbers as there are axes.
func (n *number) as(name stat.Name, axes int) stat.Value {
	if name.Kind != stat.Shift || n.value == stat.None {
		return name.AsPrinted(n.value)
	}
	var parts []string
	for _, part := range n.line.numbers[n.place:min(n.place+axes, len(n.line.numbers))] {
		text := strings.TrimPrefix(string(part.value), "-")
		if part.dashed && text != "0" {
			text = "-" + text
		}
		parts = append(parts, text)
	}
	return stat.Value(strings.Join(parts, ", "))
}
