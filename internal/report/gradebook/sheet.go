package gradebook

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

const byteOrderMark = "\uFEFF"

// none stands for a column that the sheet lacks. Its cells are empty.
const none = -1

// sheet is a table as a platform or a spreadsheet saved it. It keeps the text,
// so that writing a cell changes no other.
type sheet struct {
	text      string
	separator rune
	crlf      bool
	// marked says that the file began with a byte order mark, and utf8 that
	// it had characters beyond ASCII, in UTF-8.
	marked, utf8 bool

	titles []string
	rows   []row
}

type row struct {
	// line is the row's line in the file.
	line int
	// cells have no white space around them.
	cells []string
	// starts has each cell's offset in the text, and then one past the last cell's end.
	starts []int
}

func (r row) cell(column int) string {
	if column == none || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// width leaves out the empty cells that a spreadsheet adds at the end.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func readSheet(data []byte) (*sheet, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	s := &sheet{
		text: text, separator: separatorOf(text),
		marked: bytes.HasPrefix(data, []byte(byteOrderMark)),
		utf8:   utf8.Valid(data) && utf8.RuneCount(data) < len(data),
	}
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		s.crlf = data[end] == '\r'
	}
	rows, err := split(text, s.separator)
	if err != nil {
		return nil, err
	}
	// A heading, or Excel's "sep=;", may stand above the titles.
	first := slices.IndexFunc(rows, func(r row) bool { return r.width() > 1 })
	if first < 0 {
		return nil, errors.New("it has no row of titles")
	}
	s.titles, s.rows = rows[first].cells[:rows[first].width()], rows[first+1:]
	for _, r := range s.rows {
		if r.width() > len(rows[first].cells) {
			return nil, fmt.Errorf("line %d has more cells than there are titles", r.line)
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
			most = max(most, row{cells: cells}.width())
			if most >= 3 {
				break
			}
		}
		return most
	}
	return slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int { return widest(a) - widest(b) })
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return reader
}

// split returns the rows that are not empty.
func split(text string, separator rune) ([]row, error) {
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	var rows []row
	for reader := newReader(text, separator); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		r := row{cells: cells}
		r.line, _ = reader.FieldPos(0)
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

// titled returns the first column with one of the titles, or none.
func (s *sheet) titled(titles ...string) int {
	return slices.IndexFunc(s.titles, func(have string) bool {
		return slices.ContainsFunc(titles, func(want string) bool { return nameKey(have) == nameKey(want) })
	})
}

// allTitled returns the columns that have these titles.
func (s *sheet) allTitled(titles ...string) []int {
	var columns []int
	for _, title := range titles {
		if column := s.titled(title); column != none {
			columns = append(columns, column)
		}
	}
	return columns
}

func (s *sheet) every(column int, holds func(cell string) bool) bool {
	return !slices.ContainsFunc(s.rows, func(r row) bool { return !holds(r.cell(column)) })
}

// edit is new text for one cell.
type edit struct {
	row, column int
	text        string
}

// edited returns the file, in UTF-8, with the edits made.
func (s *sheet) edited(edits []edit) []byte {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Or(a.row-b.row, a.column-b.column) })
	var out strings.Builder
	copied := 0
	// A spreadsheet may have dropped a row's last cells, if they were empty.
	added := map[int]int{}
	for _, e := range edits {
		r := s.rows[e.row]
		last := len(r.cells) - 1
		if e.column <= last {
			out.WriteString(s.text[copied:r.starts[e.column]])
			copied = r.starts[e.column+1] - 1
		} else {
			end := r.starts[last+1] - 1
			out.WriteString(s.text[copied:end] + strings.Repeat(string(s.separator), e.column-last-added[e.row]))
			copied, added[e.row] = end, e.column-last
		}
		out.WriteString(s.quoted(e.text))
	}
	return s.encoded(out.String() + s.text[copied:])
}

func (s *sheet) quoted(text string) string {
	if strings.ContainsAny(text, "\"\n"+string(s.separator)) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// encoded gives text the file's line ends. Excel reads UTF-8 only after a byte
// order mark, so a file gets one when it first comes to need it.
func (s *sheet) encoded(text string) []byte {
	if s.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	needsMark := !s.utf8 && utf8.RuneCountInString(text) < len(text)
	if s.marked || needsMark {
		text = byteOrderMark + text
	}
	return []byte(text)
}

// extended returns the file with more rows at its end.
func (s *sheet) extended(rows [][]string) []byte {
	text := s.text
	if len(rows) > 0 && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return s.encoded(text + s.spelled(rows))
}

func (s *sheet) spelled(rows [][]string) string {
	var out strings.Builder
	for _, cells := range rows {
		for i, cell := range cells {
			if i > 0 {
				out.WriteRune(s.separator)
			}
			out.WriteString(s.quoted(cell))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// CSV writes rows as a new file that spreadsheets open.
func CSV(rows [][]string) []byte {
	s := &sheet{separator: ','}
	return s.encoded(s.spelled(rows))
}

// A spreadsheet computes a cell that starts with one of these signs. Where the
// list separator is a semicolon, one starts a cell too.
var formula = lazy.Regexp(`(^|;)([\pZ"]*[-+=@－＋＝＠])`)

// TextCell keeps a line of users' text as text in a spreadsheet.
func TextCell(line string) string {
	const maxCell = 1000
	if runes := []rune(line); len(runes) > maxCell {
		line = string(runes[:maxCell])
	}
	return formula().ReplaceAllString(line, "$1'$2")
}

// decimal is a number, whose thousands are grouped only if it has decimals too: "1,000.50".
var decimal = lazy.Regexp(`^(-?\d+|\d{1,3}(?:,\d{3})+\.|\d{1,3}(?:\.\d{3})+,)[.,]?(\d*)$`)

// parseNumber reads a number with either decimal mark.
func parseNumber(cell string) (x float64, ok bool) {
	m := decimal().FindStringSubmatch(cell)
	if m == nil {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.NewReplacer(",", "", ".", "").Replace(m[1])+"."+m[2], 64)
	return x, err == nil
}
