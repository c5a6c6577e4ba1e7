package marks

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// entry is what a person has decided about one student. The zero value is an empty row.
type entry struct {
	line     int
	id, name string
	// numbers has the cells that are filled in, of Score, Adjust, DaysLate and the rubric.
	numbers                map[Column]float64
	sameAs, comment, files string
}

func (e entry) has(c Column) bool {
	_, filled := e.numbers[c]
	return filled
}

// bounds are the least and the most that a column of numbers may hold.
type bounds struct {
	column      Column
	least, most float64
}

// entries reads and checks every row. It reports all the faults at once.
func (f *File) entries(a *assignment) (map[string]entry, error) {
	entries := map[string]entry{}
	if f == nil {
		return entries, nil
	}
	places, err := f.places(a)
	if err != nil {
		return nil, err
	}
	var faults []error
	for _, row := range f.sheet.Rows {
		e, err := f.entry(a, row, places)
		earlier, repeated := entries[e.id]
		switch {
		case err != nil:
			faults = append(faults, f.errorAt(row.Line, "%v", err))
		case repeated:
			faults = append(faults, f.errorAt(row.Line, "%q is on line %d too; keep one row for each student",
				e.id, earlier.line))
		case e.id != "":
			entries[e.id] = e
		}
	}
	if faults == nil {
		faults = f.checkStudents(a, entries)
	}
	const mostShown = 20
	if len(faults) > mostShown {
		faults = append(faults[:mostShown], fmt.Errorf("%s: and %d more faults", f.name, len(faults)-mostShown))
	}
	return entries, errors.Join(faults...)
}

// places finds the columns that count.
func (f *File) places(a *assignment) (map[Column]int, error) {
	columns := []Column{ID, Name, SameAs, Comment, Files}
	for _, b := range a.bounds {
		columns = append(columns, b.column)
	}
	places := map[Column]int{}
	for _, c := range columns {
		places[c] = f.column(c)
		if c != Name && slices.ContainsFunc(f.sheet.Titles[places[c]+1:], c.is) {
			return nil, f.errorAt(f.sheet.Head.Line, "two columns have the title %q; rename or delete one", c)
		}
	}
	return places, nil
}

func (f *File) entry(a *assignment, row spreadsheet.Row, places map[Column]int) (e entry, err error) {
	text := func(c Column) string { return spreadsheet.FromText(row.Cell(places[c])) }
	e = entry{
		line: row.Line, name: text(Name), comment: text(Comment), files: strings.ToLower(text(Files)),
		numbers: map[Column]float64{},
	}
	if f.splitsNumber(row) {
		return e, errors.New("the row has more cells than there are titles, so a comma may have split a number; " +
			"write 1.5 for 1,5, or take away the spare comma")
	}
	if e.id, err = a.class.find(row.Cell(places[ID])); err != nil {
		return e, err
	}
	if e.sameAs, err = a.class.find(row.Cell(places[SameAs])); err != nil {
		return e, err
	}
	if e.sameAs == e.id {
		// Both rows of a pair may name the one who handed in.
		e.sameAs = ""
	}
	for _, b := range a.bounds {
		if cell := text(b.column); cell != "" {
			if e.numbers[b.column], err = b.read(cell); err != nil {
				return e, err
			}
		}
	}
	decides := len(e.numbers) > 0 || e.sameAs+e.comment != ""
	switch {
	case e.id == "" && decides:
		return e, errors.New("the row has no id; fill it in, or delete the row")
	case e.sameAs != "" && e.has(Score):
		return e, fmt.Errorf("%q has both a score and a partner's mark; empty %q or %q", e.id, Score, SameAs)
	}
	return e, nil
}

var splitNumber = lazy.Regexp(`^[-+]?\d+,\d{1,2}$`)

// splitsNumber finds a row such as "ann,1,5," under the titles "id,style,adjust".
func (f *File) splitsNumber(row spreadsheet.Row) bool {
	if f.sheet.Separator != ',' || row.Len() <= f.sheet.Head.Len() {
		return false
	}
	for i := range row.Len() {
		if splitNumber().MatchString(row.Cell(i)+","+row.Cell(i+1)) && i != f.column(ID) {
			return true
		}
	}
	return false
}

var (
	// A word processor turns a typed minus into a dash.
	minusSigns = strings.NewReplacer("−", "-", "–", "-")
	// bareFraction is ".5".
	bareFraction = lazy.Regexp(`^(-?)([.,]\d)`)
	// scientific is "5E-01".
	scientific = lazy.Regexp(`^-?\d([.,]\d+)?[eE][-+]?\d+$`)
	// grouped is "1,000", which is one in some languages and a thousand in others.
	grouped = lazy.Regexp(`^-?[1-9][.,]\d{3}$`)
)

func number(cell string) (float64, bool) {
	cell = strings.TrimPrefix(minusSigns.Replace(cell), "+")
	if scientific().MatchString(cell) {
		x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		return x, err == nil
	}
	return spreadsheet.Number(bareFraction().ReplaceAllString(cell, "${1}0$2"))
}

func (b bounds) read(cell string) (float64, error) {
	x, isNumber := number(cell)
	const thousand = 1000
	switch {
	case !isNumber:
		return 0, fmt.Errorf("%s is %s, which is not a number; write one such as 1.5, or leave the cell empty",
			b.column, message.Quote(cell))
	case grouped().MatchString(cell) && math.Abs(x)*thousand <= b.most:
		return 0, fmt.Errorf("%s is %s, which has two readings; write it with at most two decimals", b.column, cell)
	case x < b.least || x > b.most:
		return 0, fmt.Errorf("%s is %s; it must be from %g to %g", b.column, cell, b.least, b.most)
	}
	return x, nil
}

// spell writes a cell so that the spreadsheet that saved the file reads it rightly.
func (f *File) spell(c Column, text string) string {
	text = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "").Replace(text))
	_, isNumber := number(text)
	switch {
	case !isNumber || slices.Contains([]Column{ID, Name, SameAs, Comment, Files}, c):
		return spreadsheet.AsText(text)
	case f.sheet.Separator == ';':
		// Only a language with a decimal comma saves with semicolons, and there 1.5 is a date.
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// checkStudents finds the ids that are nobody's, and partners who lead nowhere.
func (f *File) checkStudents(a *assignment, entries map[string]entry) []error {
	unlisted := map[string]string{}
	for id, name := range a.class.names {
		if _, listed := entries[id]; !listed && name != "" {
			unlisted[name] = id
		}
	}
	var faults []error
	byLine := func(a, b entry) int { return cmp.Compare(a.line, b.line) }
	for _, e := range slices.SortedFunc(maps.Values(entries), byLine) {
		isStranger := !a.class.has(e.id) && !a.partial
		_, partnerListed := entries[e.sameAs]
		partnerKnown := partnerListed || a.class.has(e.sameAs) || a.partial
		switch {
		case isStranger && unlisted[e.name] != "":
			faults = append(faults, f.errorAt(e.line, "no submission has the id %q, but %s has the id %q; "+
				"correct the id, or give that student a row too", e.id, message.Quote(e.name), unlisted[e.name]))
		case isStranger && !e.has(Score) && e.sameAs == "":
			faults = append(faults, f.errorAt(e.line, "no submission has the id %q; correct it, delete the row, "+
				"or give a score if the student handed in nothing", e.id))
		case e.sameAs != "" && !partnerKnown:
			faults = append(faults, f.errorAt(e.line, "%s is %q, which is nobody's id; give the partner's id",
				SameAs, e.sameAs))
		case isInCircle(e, entries):
			faults = append(faults, f.errorAt(e.line, "%s goes round in a circle, back to %q; "+
				"leave it empty for the partner whose work is marked", SameAs, e.id))
		}
	}
	return faults
}

func isInCircle(start entry, entries map[string]entry) bool {
	e := start
	for range len(entries) {
		if e.sameAs == "" || e.sameAs == start.id {
			break
		}
		e = entries[e.sameAs]
	}
	return e.sameAs == start.id
}
