package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/gradebook"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// The reports that fill in a course platform's export, each named after its platform.

const maxExport = 64 << 20

func exportFormat(p result.Platform, example, help string) format {
	return format{
		kind: Kind(p), help: help, example: example, gradebook: true, ofStudents: true, platform: p,
		check: func(path string) error {
			if _, err := readExport(p, path); err != nil {
				return err
			}
			return atomicfile.Check(path)
		},
		render: func(r *result.Result, path string) (output, error) { return fillExport(p, r, path) },
	}
}

// readExport returns nil where a new file is to be made, which only Canvas takes.
func readExport(p result.Platform, path string) (*gradebook.Export, error) {
	info, err := os.Stat(path)
	// A device, such as /dev/stdout, has no size either.
	nothingThere := errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 && !info.IsDir()
	if p == result.Canvas && (path == standardOutput || nothingThere) {
		return nil, nil
	}
	data, err := textfile.Read(path, maxExport)
	if err != nil {
		return nil, fmt.Errorf("%w; this report fills in the platform's own file: %s", err, gradebook.Cure(p))
	}
	export, err := gradebook.Read(p, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return export, nil
}

// CheckColumns finds, before any grading, an export that has no sure column for
// the marks. graded are the scenarios that are about to be graded, and oneClass
// says that they are all given to the same class.
func CheckColumns(requests []Request, graded []result.Scenario, oneClass bool) error {
	var errs []error
	for _, q := range requests {
		f, err := q.Kind.format()
		if err != nil || f.platform == "" || len(graded) == 0 {
			continue
		}
		export, err := readExport(f.platform, q.Path)
		if export != nil {
			if err = export.Check(columnNames(export, graded, oneClass)); err != nil {
				err = fmt.Errorf("%s: %w", q.Path, err)
			}
		}
		errs = append(errs, q.blame(err))
	}
	return errors.Join(errs...)
}

// columnNames returns a name for each scenario, or one for their total. Scenarios
// that were given to different classes have no common total.
func columnNames(export *gradebook.Export, graded []result.Scenario, oneClass bool) []string {
	names := titles(graded)
	for i, name := range names {
		names[i] = oneLine(name)
	}
	if len(graded) == 1 || !oneClass || export != nil && export.Has(names) {
		return names
	}
	return []string{oneLine(totalName(graded))}
}

// totalName names the total of several scenarios after their folder.
func totalName(graded []result.Scenario) string {
	folder := path.Dir(graded[0].File)
	scattered := slices.ContainsFunc(graded, func(s result.Scenario) bool { return path.Dir(s.File) != folder })
	if scattered || slices.Contains([]string{".", "..", "/", "scenarios"}, path.Base(folder)) {
		return "Total"
	}
	return path.Base(folder)
}

func fillExport(p result.Platform, r *result.Result, path string) (output, error) {
	export, err := readExport(p, path)
	if err != nil {
		return output{}, err
	}
	c := result.NewClass(r)
	notes := gradebookNotes(c)
	names := columnNames(export, c.Graded, len(r.Submissions) == len(c.Students)*len(c.Graded))
	if len(names) < len(c.Graded) {
		notes = append(notes, fmt.Sprintf("the mark is the total of %d scenarios", len(c.Graded)))
	}
	works := make([]gradebook.Work, len(names))
	for i, name := range names {
		part := c
		if len(names) > 1 {
			part = c.Only(c.Graded[i])
		}
		works[i].Name = name
		for _, t := range part.Students {
			works[i].Marks = append(works[i].Marks, markOf(r, t))
		}
	}
	if export == nil {
		if export, err = gradebook.Read(p, gradebook.NewCanvas(works)); err != nil {
			return output{}, err
		}
	}
	data, remarks, err := export.Fill(works)
	if err != nil {
		return output{}, fmt.Errorf("%s: %w", path, err)
	}
	return output{data: data, notes: append(notes, remarks...)}, nil
}

func markOf(r *result.Result, t result.Student) gradebook.Mark {
	w := t.Submissions[0]
	id := oneLine(w.IDOnPlatform())
	who := gradebook.Student{ID: id, Name: cmp.Or(oneLine(w.Name), id), Platform: w.Platform}
	if w.Name == w.ID {
		who.Name = id
	}
	if w.Email != "" {
		who.Keys = append(who.Keys, w.Email)
	}
	// The other platforms' ids mean nothing outside them.
	if w.Platform == result.Blackboard || w.Platform == result.Gradescope {
		who.Keys = append(who.Keys, id)
	}
	comment := commentOn(r.ForStudent(t))
	return gradebook.Mark{Student: who, Score: t.FinalScore(), MaxScore: t.MaxScore, Comment: comment}
}

// commentOn says in a line what is wrong in the result of forStudent, if anything is.
func commentOn(own *result.Result) string {
	var sentences []string
	for _, w := range own.Submissions {
		if w.Verdict == result.Pass {
			continue
		}
		if len(own.Submissions) > 1 {
			sentences = append(sentences, own.ScenarioOf(w).Name+":")
		}
		sentences = append(sentences, meanings[w.Verdict])
		for _, m := range w.Diagnosis.Proved() {
			sentences = append(sentences, m.Text)
		}
	}
	return oneLine(strings.Join(strings.Fields(strings.Join(sentences, " ")), " "))
}
