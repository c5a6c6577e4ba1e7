package gradebook

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

// CheckColumns refuses an export that has no sure column for the marks of the scenarios.
// oneClass says that they are all given to the same class.
func (e *Export) CheckColumns(graded []result.Scenario, oneClass bool) error {
	return e.Check(columnNames(e, graded, oneClass))
}

// FillIn returns the export with the class's final marks in it. A nil export stands for a new file for Canvas.
func FillIn(export *Export, r *result.Result) (data []byte, notes []string, err error) {
	c := result.NewClass(r)
	notes = missingMarks(c)
	names := columnNames(export, c.Graded, len(r.Submissions) == len(c.Students)*len(c.Graded))
	if len(names) < len(c.Graded) {
		notes = append(notes, fmt.Sprintf("the mark is the total of %d scenarios", len(c.Graded)))
	}
	works := make([]Work, len(names))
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
		if export, err = Read(result.Canvas, NewCanvas(works)); err != nil {
			return nil, nil, err
		}
	}
	data, remarks, err := export.Fill(works)
	return data, append(notes, remarks...), err
}

// columnNames returns a name for each scenario, or one for their total. Scenarios
// that were given to different classes have no common total.
func columnNames(export *Export, graded []result.Scenario, oneClass bool) []string {
	names := wording.Titles(graded)
	for i, name := range names {
		names[i] = inert.Line(name)
	}
	hasColumnForEach := export != nil && export.Has(names)
	if len(graded) == 1 || !oneClass || hasColumnForEach {
		return names
	}
	return []string{inert.Line(totalName(graded))}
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

func markOf(r *result.Result, t result.Student) Mark {
	w := t.Submissions[0]
	id := inert.Line(w.IDOnPlatform())
	who := Student{ID: id, Name: cmp.Or(inert.Line(w.Name), id), Platform: w.Platform}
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
	return Mark{Student: who, Score: t.FinalScore(), MaxScore: t.MaxScore, Comment: comment}
}

// commentOn says in a line what the result of ForStudent has to tell, if anything.
// A person's words come first, since a long comment is cut.
func commentOn(own *result.Result) string {
	var sentences []string
	for _, w := range own.Submissions {
		sentences = append(sentences, wording.Comment(w))
		if sum := wording.SumInLine(w); sum != "" {
			sentences = append(sentences, "Mark: "+sum+".")
		}
	}
	for _, w := range own.Submissions {
		if w.Verdict == result.Pass {
			continue
		}
		if len(own.Submissions) > 1 {
			sentences = append(sentences, own.ScenarioOf(w).Name+":")
		}
		sentences = append(sentences, wording.Meaning(w.Verdict))
		for _, m := range w.Diagnosis.Proved() {
			sentences = append(sentences, m.Text)
		}
	}
	return inert.Line(strings.Join(strings.Fields(strings.Join(sentences, " ")), " "))
}
