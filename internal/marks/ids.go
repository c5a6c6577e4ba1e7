package marks

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// register finds the student whom a cell names, after a spreadsheet has had its way with the id.
type register struct {
	// names has each student's name, by id.
	names map[string]string
	// alike has the ids that share each idKey.
	alike map[string][]string
}

func newRegister(submissions []result.Submission) register {
	class := register{names: map[string]string{}, alike: map[string][]string{}}
	for _, s := range submissions {
		if !class.has(s.ID) && !isAbsent(s) {
			class.names[s.ID] = s.Name
			class.alike[idKey(s.ID)] = append(class.alike[idKey(s.ID)], s.ID)
		}
	}
	return class
}

func isAbsent(s result.Submission) bool { return s.Marks != nil && s.Marks.Absent }

func (class register) has(id string) bool {
	_, found := class.names[id]
	return found
}

var (
	// wholeNumber is an id as a spreadsheet may respell it: 00123 as 123, '00123 or 123.0.
	wholeNumber = lazy.Regexp(`^'?0*(\d+)(?:[.,]0+)?$`)
	// rounded is a long id that has lost digits: 1.23457E+11.
	rounded = lazy.Regexp(`^\d(?:[.,]\d+)?[eE]\+\d+$`)
)

func idKey(id string) string {
	return wholeNumber().ReplaceAllString(strings.ToLower(norm.NFC.String(strings.TrimSpace(id))), "$1")
}

// find returns the id of the student whom a cell names, or else the cell's own text.
func (class register) find(cell string) (string, error) {
	id := spreadsheet.FromText(cell)
	switch alike := class.alike[idKey(id)]; {
	case class.has(id):
	case len(alike) == 1:
		return alike[0], nil
	case len(alike) > 1:
		return "", fmt.Errorf("the id %q may be %q or %q; write it in full, in a column of text",
			id, alike[0], alike[1])
	case rounded().MatchString(id):
		return "", fmt.Errorf("a spreadsheet has rounded the id %s; write it in full, in a column of text", id)
	}
	return id, nil
}
