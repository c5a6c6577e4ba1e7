package report

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/lazy"
	"github.com/lifecheck/lifecheck/internal/textfile"
)

const (
	maxWorksheet  = 64 << 20
	worksheetCure = `in the assignment's settings turn on "Offline grading worksheet", then choose "Download grading worksheet" and give that file`
)

var (
	// participant is an identifier: a word in the site's language, then a number.
	participant = lazy.Regexp(`^(\D+)(\d+)$`)
	decimal     = lazy.Regexp(`^\d+([.,]\d+)?$`)
)

// worksheet is Moodle's offline grading worksheet. It keeps the file's bytes, so
// that filling it in changes nothing but the grades.
type worksheet struct {
	data   []byte
	titles []string
	rows   []worksheetRow
	// These are columns. maximum is -1 where there is none.
	identifier, grade, maximum int
}

type worksheetRow struct {
	cells []string
	// starts has each cell's offset in the file, and then one past the last cell's end.
	starts []int
}

func readWorksheet(path string) (*worksheet, error) {
	data, err := textfile.Read(path, maxWorksheet)
	if err != nil {
		return nil, fmt.Errorf("%w; this report fills in your own worksheet: %s", err, worksheetCure)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		// UTF-16, which Moodle does not take back.
		text, err := textfile.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; %s", path, err, worksheetCure)
		}
		data = []byte(byteOrderMark + text)
	}
	w := &worksheet{data: data}
	if err = w.split(); err == nil {
		err = w.findColumns()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return w, nil
}

// separator is the commonest one in the row of titles.
func separator(data []byte) rune {
	titles, _, _ := bytes.Cut(data, []byte("\n"))
	return slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int {
		return bytes.Count(titles, []byte{byte(a)}) - bytes.Count(titles, []byte{byte(b)})
	})
}

func (w *worksheet) split() error {
	body := bytes.TrimPrefix(w.data, []byte(byteOrderMark))
	base := len(w.data) - len(body)
	lineStarts := []int{base}
	for line := range bytes.Lines(body) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(bytes.NewReader(body))
	reader.Comma = separator(body)
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("not a grading worksheet (%w); %s", err, worksheetCure)
		}
		row := worksheetRow{cells: cells}
		for i, cell := range cells {
			line, column := reader.FieldPos(i)
			row.starts = append(row.starts, lineStarts[line-1]+column-1)
			if text, err := textfile.Decode([]byte(cell)); err == nil {
				cells[i] = strings.TrimSpace(text)
			}
		}
		row.starts = append(row.starts, base+len(bytes.TrimRight(body[:reader.InputOffset()], "\r\n"))+1)
		switch {
		case w.titles == nil:
			w.titles = cells
		case strings.Join(cells, "") != "":
			w.rows = append(w.rows, row)
		}
	}
}

// findColumns goes by the English titles, and else by what the columns hold,
// which is the same in every language.
func (w *worksheet) findColumns() error {
	if len(w.rows) == 0 {
		return fmt.Errorf("the worksheet lists no student; %s", worksheetCure)
	}
	if w.identifier = w.titled("Identifier"); w.identifier < 0 && w.holdsIdentifiers(0) {
		w.identifier = 0
	}
	if w.identifier < 0 {
		return fmt.Errorf(`not a grading worksheet, whose first column holds identifiers such as "Participant 123"; %s`, worksheetCure)
	}
	if w.titled("Scale") >= 0 {
		return errors.New("the assignment is graded on a scale of words; set its grade type to Point, and download the worksheet again")
	}
	w.grade, w.maximum = w.titled("Grade"), w.titled("Maximum Grade")
	if w.grade < 0 && w.maximum > 0 {
		w.grade = w.maximum - 1
	}
	// The search is from the right, because a grade that everybody shares looks
	// like a maximum.
	for column := len(w.titles) - 1; w.maximum < 0 && column > w.identifier+1; column-- {
		if (w.grade < 0 || w.grade == column-1) && w.holdsMaximum(column) && w.holdsGrades(column-1) {
			w.grade, w.maximum = column-1, column
		}
	}
	switch {
	case w.grade < 0:
		return errors.New("no column of grades followed by one with the maximum grade was found; set the assignment's grade type to Point, and download the worksheet again")
	case w.maximum >= 0 && !w.holdsMaximum(w.maximum):
		return fmt.Errorf("the column %q does not hold the same number above 0 in every row; download the worksheet again", w.titles[w.maximum])
	}
	return nil
}

// titled returns the first column with one of the titles, or -1.
func (w *worksheet) titled(titles ...string) int {
	return slices.IndexFunc(w.titles, func(have string) bool {
		return slices.ContainsFunc(titles, func(want string) bool { return strings.EqualFold(have, want) })
	})
}

func (w *worksheet) every(column int, holds func(cell string) bool) bool {
	return !slices.ContainsFunc(w.rows, func(row worksheetRow) bool { return !holds(row.cells[column]) })
}

func (w *worksheet) holdsIdentifiers(column int) bool {
	return w.every(column, participant().MatchString)
}

func (w *worksheet) holdsGrades(column int) bool {
	return w.every(column, func(cell string) bool { return cell == "" || decimal().MatchString(cell) })
}

func (w *worksheet) holdsMaximum(column int) bool {
	first := parseDecimal(w.rows[0].cells[column])
	return first > 0 && w.every(column, func(cell string) bool { return parseDecimal(cell) == first })
}

// parseDecimal reads a number with either decimal mark, and gives -1 for anything else.
func parseDecimal(cell string) float64 {
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !decimal().MatchString(cell) {
		return -1
	}
	return x
}

// spell writes a grade with the decimal mark of the teacher's language, by which
// Moodle reads it back.
func (w *worksheet) spell(grade float64) string {
	text := strconv.FormatFloat(grade, 'f', 2, 64)
	if w.maximum >= 0 && strings.Contains(w.rows[0].cells[w.maximum], ",") {
		text = strings.Replace(text, ".", ",", 1)
	}
	return text
}

// filled returns the file with new grades in the rows that have one.
func (w *worksheet) filled(grades map[int]string) []byte {
	var out []byte
	copied, comma := 0, separator(w.data)
	for _, i := range slices.Sorted(maps.Keys(grades)) {
		text, starts := grades[i], w.rows[i].starts
		if strings.ContainsRune(text, comma) {
			text = `"` + text + `"`
		}
		out = append(append(out, w.data[copied:starts[w.grade]]...), text...)
		copied = starts[w.grade+1] - 1
	}
	return append(out, w.data[copied:]...)
}
