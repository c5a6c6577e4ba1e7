package gradebook

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// match is where a student is in an export.
type match struct {
	// rows has one row, or those of a group's members.
	rows []int
	// ambiguous says that rows are the readings, of which none may be taken.
	ambiguous bool
	// lostZeros says that the row has the student's number without its leading zeros.
	lostZeros bool
}

func oneOf(rows []int) match { return match{rows: rows, ambiguous: len(rows) > 1} }

// either joins two readings, which is one if the other finds nothing or agrees.
func either(a, b match) match {
	switch {
	case len(a.rows) == 0:
		return b
	case len(b.rows) == 0, slices.Equal(a.rows, b.rows) && !b.ambiguous:
		return a
	}
	return match{rows: slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.rows, b.rows)))), ambiguous: true}
}

// index lists the rows that have a key, in order.
type index map[string][]int

func (x index) add(key string, row int) {
	if rows := x[key]; key != "" && (len(rows) == 0 || rows[len(rows)-1] != row) {
		x[key] = append(rows, row)
	}
}

// find looks up a login or a number, whose leading zeros a spreadsheet may have dropped.
func (x index) find(key string) match {
	key = loginKey(key)
	if len(x[key]) > 0 || !digits().MatchString(key) {
		return oneOf(x[key])
	}
	m := oneOf(x[strings.TrimLeft(key, "0")])
	m.lostZeros = true
	return m
}

// register finds the rows of an export by what is known of a student.
type register struct {
	*Export
	byID, byKey, byName, byGroup index
	// group is the column of groups, or none.
	group int
	// blind is Moodle's word for a participant, which is everybody's name under blind marking.
	blind string
}

func newRegister(e *Export, marks []Mark) register {
	g := register{Export: e, byID: index{}, byKey: index{}, byName: index{}, byGroup: index{}}
	g.group = e.groupColumn(marks)
	for i, r := range e.Rows {
		id := loginKey(r.Cell(e.id))
		if m := participant().FindStringSubmatch(id); m != nil && e.platform == result.Moodle {
			g.blind, id = nameKey(m[1]), m[2]
			g.byKey.add(loginKey(r.Cell(e.id)), i)
		}
		if e.homeMade {
			id = e.ownKey(r)
		}
		g.byID.add(id, i)
		g.byGroup.add(nameKey(r.Cell(g.group)), i)
		names := e.names(r)
		for _, name := range names {
			g.byName.add(nameKey(name), i)
		}
		for _, column := range e.keys {
			if column == g.group || r.Cell(column) == "" {
				continue
			}
			g.byKey.add(loginKey(r.Cell(column)), i)
			// Some Brightspace sites name an upload "jdoe Jane Doe".
			for _, name := range names {
				g.byName.add(nameKey(r.Cell(column)+name), i)
			}
		}
	}
	return g
}

// names returns a row's name in each order that a download may have it in.
func (e *Export) names(r spreadsheet.Row) []string {
	first, last := r.Cell(e.first), r.Cell(e.last)
	if e.name != none {
		last, first, _ = strings.Cut(r.Cell(e.name), ",")
	}
	return []string{first + last, last + first}
}

// groupColumn returns the column in which the names of the work are groups'. Its
// title is translated in too many ways, so it is the one that has most of them.
func (e *Export) groupColumn(marks []Mark) int {
	if len(e.groups) == 0 {
		return none
	}
	handedIn := map[string]bool{}
	for _, m := range marks {
		handedIn[nameKey(m.Name)] = !m.nameless()
	}
	count := func(column int) int {
		found := map[string]bool{}
		for _, r := range e.Rows {
			if key := nameKey(r.Cell(column)); key != "" && handedIn[key] {
				found[key] = true
			}
		}
		return len(found)
	}
	// A marker may be a student's namesake, but then more names are people's.
	best, most := e.titled("Group"), count(e.name)
	for _, column := range e.groups {
		if n := count(column); n > most {
			best, most = column, n
		}
	}
	if e.every(best, func(cell string) bool { return cell == "" }) {
		return none
	}
	return best
}

func (g register) find(t Student) match {
	switch {
	case g.homeMade:
		return oneOf(g.byID[g.ownKey(spreadsheet.NewRow(g.ownRow(t)))])
	case t.Platform == result.Moodle && g.platform == result.Moodle:
		return either(g.members(t), g.participant(t))
	case t.Platform == result.Canvas && t.Name == t.ID, t.nameless():
		return match{}
	case t.Platform == g.platform && g.id != none:
		// Whoever the platform's own id does not find is not in the export, though a namesake may be.
		return g.byID.find(t.ID)
	case t.Platform == "":
		// A folder may be named after a login, a person or a group.
		return either(either(g.byKey.find(t.ID), g.person(t)), g.members(t))
	}
	return g.person(t)
}

// person finds a student by login, e-mail address or student number, and else by name.
func (g register) person(t Student) match {
	var m match
	for _, key := range t.Keys {
		m = either(m, g.byKey.find(key))
	}
	if len(m.rows) > 0 {
		return m
	}
	m = oneOf(g.byName[nameKey(t.Name)])
	// A row with another e-mail address may be a namesake's.
	hasAddress := func(cells []string) bool { return strings.Contains(strings.Join(cells, ""), "@") }
	if len(m.rows) == 1 && hasAddress(t.Keys) && hasAddress(g.Rows[m.rows[0]].Cells()) {
		m.ambiguous = true
	}
	return m
}

// nameless reports whether Moodle gave a number alone, as it does under blind marking.
func (t Student) nameless() bool {
	return t.Platform == result.Moodle && t.Name == t.ID && digits().MatchString(t.ID)
}

// participant finds a student by Moodle's number. A group's folder bears the
// group's number, which may be a stranger's too, so the name must agree.
func (g register) participant(t Student) match {
	m := oneOf(g.byID[t.ID])
	if len(m.rows) != 1 {
		return m
	}
	r, name := g.Rows[m.rows[0]], nameKey(t.Name)
	nameless := t.nameless() || name == g.blind || name == g.blind+t.ID
	// Older Moodles give each member a folder, "Red-Jane Doe_31_...".
	asMember := g.group != none && name == nameKey(r.Cell(g.group)+r.Cell(g.name))
	anonymous := nameless && g.group == none
	isPerson := anonymous || asMember || sameName(r.Cell(g.name), t.Name)
	if !isPerson {
		return match{}
	}
	return m
}

// members finds the rows of a group by its name.
func (g register) members(t Student) match {
	rows := g.byGroup[nameKey(t.Name)]
	if t.nameless() {
		return match{}
	}
	// Punctuation counts where it tells two groups apart, as in "C++" and "C#".
	exact := slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
		return folderName(g.Rows[row].Cell(g.group)) != folderName(t.Name)
	})
	if len(exact) > 0 {
		rows = exact
	}
	several := slices.ContainsFunc(rows, func(row int) bool {
		return g.Rows[row].Cell(g.group) != g.Rows[rows[0]].Cell(g.group)
	})
	return match{rows: rows, ambiguous: several}
}

// sameName allows for the "?" that a spreadsheet saves for a letter that its encoding lacks.
func sameName(cell, name string) bool {
	if nameKey(cell) == nameKey(name) {
		return true
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(folderName(cell)), `\?`, `[^\x00-\x7f]`)
	same, err := regexp.MatchString("^"+pattern+"$", folderName(name))
	return same && err == nil
}

// lostInFolder is what Moodle drops from a name, or adds to it, to make a folder's:
// "Ada & Bob" becomes "Ada amp; Bob".
var lostInFolder = lazy.Regexp("(amp|quot|lt|gt|#0?39);|[\\s\\pZ_&<>\"'`|:/\\\\]")

func folderName(name string) string {
	return lostInFolder().ReplaceAllString(norm.NFC.String(name), "")
}

// nameKey is a name without the case, spaces and punctuation that a file name loses.
// Symbols stay, since a group's name may be nothing else.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark, unicode.So) {
			return r
		}
		return -1
	}, fold(folderName(name)))
}

// loginKey drops Brightspace's "#", and the "'" that keeps a number as text in a spreadsheet.
func loginKey(login string) string { return fold(strings.TrimLeft(login, "#'")) }

func fold(text string) string { return strings.ToLower(norm.NFC.String(text)) }
