// Package numbers finds a program's statistics among the numbers that it prints. It
// reads no boards and gives no marks.
//
// A number is a statistic if it follows that statistic from run to run (learn.go).
// Words only veto (labels.go), and what neither settles is a doubt, for a person.
package numbers

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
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
	blank    = "\x00"
)

// NewPage finds the numbers in the lines, for a case that asks for these statistics.
func NewPage(text []Line, stats []scenario.Stat) *Page {
	p := &Page{text: text, stats: stats, at: map[Slot]*number{}}
	var heading []label
	for i, t := range text {
		if len(stats) == 0 || len(t.Text) > maxLine || strings.Trim(t.Text, " \t-=+|") == "" {
			continue
		}
		l := parse(t, stats)
		if l.order = i; len(l.numbers) > 0 {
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
	return p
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

// token is a word in lower case, or a number, with what stands before it.
type token struct {
	gap, text string
	numeric   bool
}

// tokenPattern takes in a list ("8,5,188") before thousands ("1,234") and a decimal comma
// ("22,5 %"). A capital starts a word of its own in "aliveInRow".
var tokenPattern = lazy.Regexp(
	`(\d+,\d\d?(?:,\d+)+)|\d{1,3}(?:,\d{3})+\b|\d+,\d+ ?%|\d+(?:\.\d+)?(?: ?%)?|\p{Lu}?[\p{Ll}\pM]+|[\pL\pM]+`)

func tokens(text string) []token {
	text = strings.Map(westernDigit, text)
	var all []token
	end := 0
	for _, m := range tokenPattern().FindAllStringSubmatchIndex(text, -1) {
		gap, parts := text[end:m[0]], []string{text[m[0]:m[1]]}
		if m[2] >= 0 {
			parts = strings.Split(parts[0], ",")
		}
		for _, part := range parts {
			all = append(all, token{gap, strings.ToLower(part), unicode.IsDigit(rune(part[0]))})
			gap = ","
		}
		end = m[1]
	}
	return all
}

// westernDigit relies on Unicode keeping each script's digits in order, from 0.
func westernDigit(r rune) rune {
	if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

func parse(text Line, stats []scenario.Stat) *line {
	l := &line{Line: text, plain: true}
	all := tokens(text.Text)
	var inLabel []bool
	l.labels, inLabel = findLabels(all, stats)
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
	if l.values() == 1 && strings.HasSuffix(text.Text, "?") && len(all) > 2 && (all[0].numeric || all[1].numeric) {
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

var kinds = map[string]stat.Value{
	"extinct": "extinct", "extinction": "extinct", "still": "still life", "oscillator": "oscillator",
	"oscillates": "oscillator", "oscillating": "oscillator", "spaceship": "spaceship", "none": stat.None,
}

// valueAt returns the value that a token spells, or "".
func valueAt(all []token, i int, stats []scenario.Stat) stat.Value {
	t := all[i]
	if t.numeric {
		return canonical(t)
	}
	if t.text == "no" && !slices.ContainsFunc(all, func(t token) bool { return t.numeric }) {
		// "No living cells".
		if i+1 < len(all) && words[all[i+1].text] == stat.Population {
			return "0"
		}
	}
	ofRun := slices.ContainsFunc(stats, func(s scenario.Stat) bool { return s.Of.Kind.OfRun() })
	denied := slices.ContainsFunc(all[max(i-2, 0):i], func(t token) bool { return t.text == "not" })
	stillAlive := t.text == "still" && (i+1 == len(all) || all[i+1].text != "life")
	if !ofRun || denied || stillAlive {
		return ""
	}
	return kinds[t.text]
}

// canonical gives a number as JSON would, with the decimals that were printed.
func canonical(t token) stat.Value {
	comma := ""
	if strings.HasSuffix(t.text, "%") {
		comma = "."
	}
	text := strings.TrimLeft(strings.ReplaceAll(strings.TrimRight(t.text, " %"), ",", comma), "0")
	if text == "" || text[0] == '.' {
		text = "0" + text
	}
	if strings.HasSuffix(t.gap, " -") {
		text = "-" + text
	}
	return stat.Value(text)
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
