package scenario

import (
	"cmp"
	"errors"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario/template"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// anyOutputFile is .Output where the student chooses the file's name.
const anyOutputFile = "output.txt"

// Heading fills Output.Header, which sees the seed, or Output.Title, which sees
// the board that it stands above. A nil template gives "".
func (c *Case) Heading(t *Template, generation int64, b *engine.Board) (string, error) {
	data := c.templateData()
	data.Generation, data.MayCrop = generation, true
	if t == c.Output.Title && b != c.Seed.Board {
		data.Board, data.Cells = b, c.liveCells(Seed{Board: b})
	}
	return t.Fill(data)
}

// fill fills one of the program's templates.
func (c *Case) fill(t *Template) (string, error) { return t.Fill(c.templateData()) }

func (c *Case) templateData() template.Data {
	data := template.Data{
		Automaton: c.Automaton, Generations: c.Generations, Window: c.Output.Window,
		Board: c.Seed.Board, Cells: c.liveCells(c.Seed), Glyphs: c.Output.Glyphs,
	}
	if p := c.Program; p != nil {
		data.InputFile = p.InputFile
		if p.WritesFile {
			data.OutputFile = cmp.Or(p.OutputFile, anyOutputFile)
		}
	}
	return data
}

// liveCells is Seed.Cells, but under a rule of named states it lists all but the background.
func (c *Case) liveCells(s Seed) func() []engine.Point {
	return func() []engine.Point { return Seed{Board: c.Automaton.Rule.Live(s.Board), Order: s.Order}.Cells() }
}

// templatePlace is where a template stands, which decides what it may use.
type templatePlace uint8

const (
	inProgram templatePlace = iota
	inHeader
	inTitle
)

// template returns nil for a key that is absent or bad, and for an empty heading.
func (l *loader) template(d *caseDraft, v *yamlform.Value, where templatePlace) *Template {
	t := compiled(l.templates, v, template.Parse)
	if t == nil || t.String() == "" && where != inProgram {
		return nil
	}
	t.From = v
	before := l.Count
	for _, name := range []string{"Generation", "Population"} {
		if t.Uses(name) && where != inTitle {
			l.Fail(v.At, "only output.title sees .%s; "+
				"here use .Generations for the length of the run, or len .Cells for the seed's population", name)
		}
	}
	if program := d.keys.Get("program"); where == inProgram && program.Valid() {
		if t.Uses("Input") && d.Program.InputFile == "" && !program.Get("input").IsMap() {
			l.Fail(v.At, ".Input is the name of the input file, and there is none; add program.input")
		}
		if t.Uses("Output") && !d.Program.WritesFile {
			l.Fail(v.At, ".Output is the name of the output file, and there is none; set program.output to file")
		}
	}
	l.checkShowsStates(d, t)
	if l.Count == before {
		d.templates = append(d.templates, t)
	}
	return t
}

// maxTrialWork bounds the cells and the bytes of all trial fillings, so that a file of many large cases loads quickly.
const maxTrialWork = 1 << 26

// tryTemplates fills each template of each case once, so that one that cannot work is found when the
// file loads. Past maxTrialWork, the rest are left until they are used.
func (l *loader) tryTemplates() {
	failed := map[*Template]bool{}
	work := int64(0)
	for _, d := range l.drafts {
		for _, t := range d.templates {
			if !d.complete || failed[t] || work > maxTrialWork {
				continue
			}
			data := d.templateData()
			data.MayCrop = t == d.Output.Header || t == d.Output.Title
			text, err := t.Fill(data)
			work += int64(len(text))
			if t.Uses("Cells") || t.Uses("Grid") || t.Uses("Picture") {
				work += max(area(d.printedGrid()), d.Seed.Board.Population())
			}
			if list, ok := errors.AsType[Errors](err); ok {
				l.Add(list[0])
				failed[t] = true
			}
		}
	}
}
