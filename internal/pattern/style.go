package pattern

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/netpbm"
)

// Style is the way in which one file spells its format: the lines above and below
// the cells, the text between them, and its line ends. A program that was written
// for that file can read any board that is written in its style.
type Style struct {
	format Format
	// body is nil where the cells are spelt as Write spells them by itself.
	body body
	// image is the header of a PBM or PGM file, and nil for other formats.
	image *netpbm.Image
	crlf  bool
	// unended says that the last line has no line break.
	unended bool
}

// body respells a board that Write has written plainly.
type body interface {
	respell(plain string) string
}

// StyleOf learns a style from the text of a file, from which p was read and then
// placed on b. What it cannot learn stays plain, so writing b in the style and
// comparing that with the text shows how well the style is followed.
func StyleOf(data []byte, p *Pattern, b *engine.Board, o WriteOptions) *Style {
	if p.image != nil && p.image.Binary {
		return &Style{format: p.Format, image: p.image}
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	s := &Style{
		image:   p.image,
		format:  p.Format,
		crlf:    2*bytes.Count(data, []byte("\r\n")) > bytes.Count(data, []byte("\n")),
		unended: text != "" && !strings.HasSuffix(text, "\n"),
	}
	o.Style = nil
	plain, err := Write(p.Format, b, o)
	if err != nil {
		return s
	}
	switch p.Format {
	case Pairs, CountedPairs, SizedPairs:
		s.body = learnList(text, string(plain), p.Format, b.Grid())
	case Picture, SizedPicture:
		s.body = learnPicture(text, string(plain), p, b.Grid())
	case RLE:
		s.body = remarksOf(text, "#")
	case Cells:
		s.body = remarksOf(text, "!")
	case Life105, Life106, Macrocell, PBM, PGM, BinaryPBM, BinaryPGM:
	}
	if !s.readsBack(b.Grid(), o) {
		s.body = nil
	}
	return s
}

// readsBack tries the style on another board, since text that was taken for
// decoration may have had a meaning, as "#CXRLE Pos=3,4" has.
func (s *Style) readsBack(g engine.Grid, o WriteOptions) bool {
	probe, err := engine.NewBoard(g)
	if err != nil {
		return false
	}
	for _, cell := range []engine.Point{{}, {Column: 1}, {Row: max(g.Rows-1, 1), Column: g.Columns / 3}} {
		if g.Contains(cell) && probe.Set(cell, engine.Alive) != nil {
			return false
		}
	}
	o.Order, o.Style = nil, s
	text, err := Write(s.format, probe, o)
	if err != nil {
		return false
	}
	p, err := Read(text, Options{Format: s.format, ZeroBased: o.ZeroBased, Grid: g})
	if err != nil {
		return false
	}
	back, err := engine.NewBoard(g)
	if err == nil {
		_, err = p.Place(back, nil)
	}
	return err == nil && back.Equal(probe)
}

func (s *Style) apply(plain []byte) []byte {
	text := string(plain)
	if s.body != nil {
		text = s.body.respell(text)
	}
	if s.unended {
		text = strings.TrimSuffix(text, "\n")
	}
	if s.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text)
}

// Traits are what a reader must know of a style, beyond its format.
type Traits struct {
	// Alive and Dead are a picture's glyphs.
	Alive, Dead string
	// ShortRows says that a picture's rows stop at their last live cell.
	ShortRows bool
	// ColumnFirst says that a list gives each cell's column before its row.
	ColumnFirst bool
	// Image is the header of a PBM or PGM file, or nil.
	Image *netpbm.Image
	// WordsAbove and WordsBelow say that a list or a picture has titles or remarks there.
	WordsAbove, WordsBelow bool
}

// Traits describes the style. A nil style is the plain one.
func (s *Style) Traits() Traits {
	t := Traits{Alive: "*", Dead: "."}
	if s == nil {
		return t
	}
	t.Image = s.image
	var above []string
	var below string
	switch b := s.body.(type) {
	case *listStyle:
		t.ColumnFirst, above, below = b.columnFirst, b.header.pieces, b.tail
	case *pictureStyle:
		t.Alive, t.Dead, t.ShortRows, above, below = b.alive, b.dead, b.short, b.header.pieces, b.tail
	}
	t.WordsAbove = strings.ContainsFunc(strings.Join(above, ""), unicode.IsLetter)
	t.WordsBelow = strings.ContainsFunc(below, unicode.IsLetter)
	return t
}

// remarks are the lines that open a file whose format marks them: "#N Glider".
type remarks struct{ mark, lines string }

func remarksOf(text, mark string) remarks {
	end := 0
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, mark) {
			break
		}
		end += len(line)
	}
	return remarks{mark, text[:end]}
}

func (r remarks) respell(plain string) string {
	if r.mark == "!" {
		plain = plain[len(remarksOf(plain, r.mark).lines):]
	}
	return r.lines + plain
}

// quantity is what a number above the cells stands for.
type quantity uint8

const (
	cellCount quantity = iota
	rowCount
	columnCount
	layerCount
	// sideLength is the one number that gives a square's size.
	sideLength
)

// quantities holds the values for one board.
type quantities [sideLength]int

func (q quantities) spell(what quantity) string {
	switch {
	case what != sideLength:
		return strconv.Itoa(q[what])
	case q[rowCount] == q[columnCount]:
		return q.spell(rowCount)
	}
	return q.spell(rowCount) + " " + q.spell(columnCount)
}

// takeHeader splits plain text into the numbers of its first line, in the formats
// that have such a line, and the rest.
func takeHeader(plain string, f Format) (q quantities, rest string) {
	if f == Pairs || f == Picture {
		return q, plain
	}
	first, rest, _ := strings.Cut(plain, "\n")
	if f != CountedPairs {
		for i, field := range strings.Fields(first) {
			q[int(rowCount)+i], _ = strconv.Atoi(field)
		}
	}
	return q, rest
}

// headers lists what the last numbers above the cells may be, the likeliest first.
var headers = map[Format][][]quantity{
	Picture:      {{}},
	Pairs:        {{cellCount}, {}},
	CountedPairs: {{cellCount}},
	SizedPairs: {
		{rowCount, columnCount, layerCount, cellCount}, {rowCount, columnCount, layerCount},
		{rowCount, columnCount, cellCount}, {rowCount, columnCount}, {sideLength},
	},
	SizedPicture: {
		{rowCount, columnCount, layerCount}, {rowCount, columnCount}, {columnCount, rowCount},
		{sideLength}, {rowCount},
	},
}

// header is the text above the cells, with a slot between each two pieces.
type header struct {
	pieces []string
	slots  []quantity
}

func learnHeader(text string, f Format, q quantities) (header, bool) {
	numbers := numbersIn(text)
	for _, slots := range headers[f] {
		last := numbers[max(len(numbers)-len(slots), 0):]
		if !slices.EqualFunc(last, slots, func(n token, what quantity) bool { return n.plain(text) == q.spell(what) }) {
			continue
		}
		h, from := header{slots: slots}, 0
		for _, n := range last {
			h.pieces, from = append(h.pieces, text[from:n.start]), n.end
		}
		h.pieces = append(h.pieces, text[from:])
		return h, true
	}
	return header{}, false
}

func (h header) spell(q quantities) string {
	text := h.pieces[0]
	for i, what := range h.slots {
		text += q.spell(what) + h.pieces[i+1]
	}
	return text
}

// token is the place of a number or a glyph in a text.
type token struct{ start, end int }

// tally counts how often each way of writing something is met.
type tally[T comparable] struct {
	votes map[T]int
	// usual was met most often, and reached that count first.
	usual T
}

func (t *tally[T]) add(way T) {
	if t.votes == nil {
		t.votes = map[T]int{}
	}
	t.votes[way]++
	if t.votes[way] > t.votes[t.usual] {
		t.usual = way
	}
}

// usualOr returns the usual way, or the fallback if none was met.
func (t *tally[T]) usualOr(fallback T) T {
	if len(t.votes) == 0 {
		return fallback
	}
	return t.usual
}

// lineBreakBetween is what would stand between two lines of cells in a file that
// has only one: ")\n(" for "(2, 3)".
func lineBreakBetween(head, tail string) string {
	closing, _, _ := strings.Cut(tail, "\n")
	opening := head[strings.LastIndex(head, "\n")+1:]
	if strings.ContainsAny(opening, "0123456789") {
		return " "
	}
	return closing + "\n" + opening
}
