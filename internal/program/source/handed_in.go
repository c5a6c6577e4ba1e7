package source

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// OwnUnits returns the student's own units of the likeliest program, or all of theirs where none starts.
func (p *Project) OwnUnits() []*Unit {
	units := p.Units
	if programs := p.Programs(); len(programs) > 0 {
		units = programs[0].Units
	}
	return slices.DeleteFunc(slices.Clone(units), func(u *Unit) bool { return u.Support })
}

// HandedInAs returns the path of the student's file that a unit was read from. Its Origin may have
// gained an extension, as a notebook's has.
func (p *Project) HandedInAs(u *Unit) string {
	if slices.Contains(fileset.Paths(p.Submission.Files), u.Origin) {
		return u.Origin
	}
	return strings.TrimSuffix(u.Origin, path.Ext(u.Origin))
}

// Edited returns the student's files with other text for one unit.
func (p *Project) Edited(u *Unit, text string) (fileset.Set, error) {
	data := []byte(text)
	if u.Notebook != nil {
		var err error
		if data, err = u.Language.Notebook.Write(text); err != nil {
			return nil, err
		}
	}
	files, name := slices.Clone(p.Submission.Files), p.HandedInAs(u)
	for i := range files {
		if files[i].Path == name {
			files[i].Data = data
		}
	}
	return files, nil
}
