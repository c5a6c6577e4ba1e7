// Package spreadsheet reads a CSV file as a platform or a spreadsheet saved it, and changes
// cells without changing any other. It knows nothing of what the columns mean.
package spreadsheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

const byteOrderMark = "\uFEFF"

// None stands for a column that the sheet lacks. Its cells are empty.
const None = -1

// Sheet is a table as a platform or a spreadsheet saved it. It keeps the text,
// so that writing a cell changes no other.
type Sheet struct {
	text      string
	Separator rune
	crlf      bool
	// marked says that the file began with a byte order mark, and utf8 that
	// it had characters beyond ASCII, in UTF-8.
	marked, utf8 bool

	// Head is the row of titles, and Rows are those below it.
	Head   Row
	Titles []string
	Rows   []Row
}

// Row is a row that is not empty.
type Row struct {
	// Line is the row's line in the file.
	Line int
	// cells have no white space around them.
	cells []string
	// starts has each cell's offset in the text, and then one past the last cell's end.
	starts []int
}

// Cell returns the text in a column, without the white space around it.
func (r Row) Cell(column int) string {
	if column == None || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// NewRow returns a row that is in no file.
func NewRow(cells []string) Row { return Row{cells: cells} }

// Cells returns the cells, which the caller must not change.
func (r Row) Cells() []string { return r.cells }

// Len counts the cells, empty ones too.
func (r Row) Len() int { return len(r.cells) }

// width leaves out the empty cells that a spreadsheet adds at the end.
func (r Row) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// Read reads a sheet whose titles are its first row of several cells.
func Read(data []byte) (*Sheet, error) {
	// A heading, or Excel's "sep=;", may stand above the titles.
	return read(data, separatorOf, func(r Row) bool { return r.width() > 1 })
}

// ReadTitled reads a sheet whose titles are the first row with a cell that isTitle accepts.
func ReadTitled(data []byte, isTitle func(cell string) bool) (*Sheet, error) {
	areTitles := func(r Row) bool { return slices.ContainsFunc(r.cells, isTitle) }
	separatorOf := func(text string) rune {
		return bestSeparator(func(separator rune) int {
			// A fault further down is reported once the separator is known.
			rows, _ := split(text, separator)
			if first := slices.IndexFunc(rows, areTitles); first >= 0 {
				return len(rows[first].cells)
			}
			return 0
		})
	}
	return read(data, separatorOf, areTitles)
}

// Text returns the file as UTF-8 with LF line ends.
func (s *Sheet) Text() string { return s.text }

// ErrNoTitles is the error for a file in which no row can be the titles.
var ErrNoTitles = errors.New("it has no row of titles")

func read(data []byte, separatorOf func(text string) rune, areTitles func(Row) bool) (*Sheet, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	s := &Sheet{
		text: text, Separator: separatorOf(text),
		marked: bytes.HasPrefix(data, []byte(byteOrderMark)),
		utf8:   utf8.Valid(data) && utf8.RuneCount(data) < len(data),
	}
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		s.crlf = data[end] == '\r'
	}
	rows, err := split(text, s.Separator)
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(rows, areTitles)
	if first < 0 {
		return nil, ErrNoTitles
	}
	s.Head, s.Rows = rows[first], rows[first+1:]
	s.Titles = s.Head.cells[:s.Head.width()]
	for _, r := range s.Rows {
		if r.width() > len(s.Head.cells) {
			return nil, fmt.Errorf("line %d has more cells than there are titles", r.Line)
		}
	}
	return s, nil
}

// separatorOf returns the one that splits the top of the text into most titles.
func separatorOf(text string) rune {
	const headingRows = 5
	widest := func(separator rune) int {
		reader, most := newReader(text, separator), 0
		for range headingRows {
			cells, err := reader.Read()
			if err != nil {
				break
			}
			// A first row of three cells is no heading, but the titles themselves.
			most = max(most, Row{cells: cells}.width())
			if most >= 3 {
				break
			}
		}
		return most
	}
	return bestSeparator(widest)
}

func bestSeparator(titles func(separator rune) int) rune {
	return slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int { return titles(a) - titles(b) })
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return reader
}

// split returns the rows that are not empty, up to the first fault.
func split(text string, separator rune) ([]Row, error) {
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	var rows []Row
	for reader := newReader(text, separator); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		r := Row{cells: cells}
		r.Line, _ = reader.FieldPos(0)
		for i, cell := range cells {
			line, column := reader.FieldPos(i)
			r.starts = append(r.starts, lineStarts[line-1]+column-1)
			cells[i] = strings.TrimSpace(cell)
		}
		r.starts = append(r.starts, len(strings.TrimRight(text[:reader.InputOffset()], "\n"))+1)
		if r.width() > 0 {
			rows = append(rows, r)
		}
	}
}

// TitleRow is the Row of an Edit that changes a title, or adds one.
const TitleRow = -1

// Edit is new text for one cell. Row is an index of Rows.
type Edit struct {
	Row, Column int
	Text        string
}

// Edited returns the file, in UTF-8, with the edits made.
func (s *Sheet) Edited(edits []Edit) []byte {
	slices.SortFunc(edits, func(a, b Edit) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	var out strings.Builder
	copied := 0
	// A spreadsheet may have dropped a row's last cells, if they were empty.
	added := map[int]int{}
	for _, e := range edits {
		r := s.Head
		if e.Row != TitleRow {
			r = s.Rows[e.Row]
		}
		last := len(r.cells) - 1
		if e.Column <= last {
			out.WriteString(s.text[copied:r.starts[e.Column]])
			copied = r.starts[e.Column+1] - 1
		} else {
			end := r.starts[last+1] - 1
			out.WriteString(s.text[copied:end] + strings.Repeat(string(s.Separator), e.Column-last-added[e.Row]))
			copied, added[e.Row] = end, e.Column-last
		}
		out.WriteString(s.quoted(e.Text))
	}
	return s.encoded(out.String() + s.text[copied:])
}

func (s *Sheet) quoted(text string) string {
	if strings.ContainsAny(text, "\"\n"+string(s.Separator)) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// encoded gives text the file's line ends. Excel reads UTF-8 only after a byte
// order mark, so a file gets one when it first comes to need it.
func (s *Sheet) encoded(text string) []byte {
	if s.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	needsMark := !s.utf8 && utf8.RuneCountInString(text) < len(text)
	if s.marked || needsMark {
		text = byteOrderMark + text
	}
	return []byte(text)
}

// Extended returns the file with more rows at its end.
func (s *Sheet) Extended(rows [][]string) []byte {
	text := s.text
	if len(rows) > 0 && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return s.encoded(text + s.spelled(rows))
}

func (s *Sheet) spelled(rows [][]string) string {
	var out strings.Builder
	for _, cells := range rows {
		for i, cell := range cells {
			if i > 0 {
				out.WriteRune(s.Separator)
			}
			out.WriteString(s.quoted(cell))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// CSV writes rows as a new file that spreadsheets open.
func CSV(rows [][]string) []byte {
	s := &Sheet{Separator: ','}
	return s.encoded(s.spelled(rows))
}
