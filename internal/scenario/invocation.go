package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
)

// Invocation is all that one run of a student's program is given.
type Invocation struct {
	// InputFile is the name of the file that holds Input, or "".
	InputFile  string
	Input      []byte
	Args       []string
	Stdin      string
	Build, Run string
}

// Invocation fills the program's templates from the case's seed, with the
// overrides for a student, who is known by id first, then by name.
func (c *Case) Invocation(studentID, studentName string) (Invocation, error) {
	p := c.Program
	if p == nil {
		return Invocation{}, fmt.Errorf("the case %q has no program", c.Name)
	}
	launch := p.launchFor(studentID, studentName)
	if launch.input != nil {
		c = c.withInput(launch.input)
	}
	in := Invocation{InputFile: c.Program.InputFile, Build: launch.Build, Run: launch.Run}
	var err error
	if in.Input, err = c.inputFile(); err != nil {
		return Invocation{}, err
	}
	for _, t := range launch.Args {
		arg, err := c.fill(t)
		if err != nil {
			return Invocation{}, err
		}
		in.Args = append(in.Args, arg)
	}
	in.Stdin, err = c.fill(launch.Stdin)
	return in, err
}

func (p *Program) launchFor(id, name string) Launch {
	launch := p.Launch
	key := id
	if _, exact := p.Overrides[id]; !exact {
		keys := slices.Sorted(maps.Keys(p.Overrides))
		i := slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, id) })
		if i < 0 {
			i = slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, name) })
		}
		if i < 0 {
			return launch
		}
		key = keys[i]
	}
	override := p.Overrides[key]
	if override.Args != nil {
		launch.Args = override.Args
	}
	launch.Stdin = cmp.Or(override.Stdin, launch.Stdin)
	launch.Build, launch.Run = cmp.Or(override.Build, launch.Build), cmp.Or(override.Run, launch.Run)
	launch.input = override.input
	return launch
}

// withInput returns a copy of the case whose input file is as one student has it.
func (c *Case) withInput(own *Program) *Case {
	other, p := *c, *c.Program
	if own.InputFormat != p.InputFormat || own.ZeroBased != p.ZeroBased {
		// The course's own data file, and its style, are for the class's format.
		other.Seed.File, p.InputStyle = nil, nil
	}
	p.InputFile, p.InputTemplate = own.InputFile, own.InputTemplate
	p.InputFormat, p.ZeroBased = own.InputFormat, own.ZeroBased
	other.Program = &p
	return &other
}

func (c *Case) inputFile() ([]byte, error) {
	p := c.Program
	switch {
	case p.InputFile == "":
		return nil, nil
	case p.InputTemplate != nil:
		text, err := c.fill(p.InputTemplate)
		return []byte(text), err
	case c.Seed.File != nil && c.Seed.Format == p.InputFormat:
		return c.Seed.File, nil
	}
	return pattern.Write(p.InputFormat, c.Seed.Board, c.writeOptions())
}

func (c *Case) writeOptions() pattern.WriteOptions {
	p := c.Program
	o := pattern.WriteOptions{Order: c.Seed.Order, ZeroBased: p.ZeroBased, Style: p.InputStyle}
	if p.InputFormat == pattern.RLE || p.InputFormat == pattern.Life105 {
		o.Rule = c.Automaton.RuleString()
	}
	return o
}

// WithSeed returns a copy of the case that starts from these cells, which a
// program is given in this order. The copy expects nothing.
func (c *Case) WithSeed(cells []engine.Point) (*Case, error) {
	board, err := engine.NewBoard(c.Automaton.Grid)
	if err != nil {
		return nil, err
	}
	for _, p := range cells {
		if err := board.Set(p, engine.Alive); err != nil {
			return nil, err
		}
	}
	other := *c
	other.Seed, other.Expect = Seed{Board: board, Order: slices.Clone(cells)}, nil
	return &other, nil
}

// HasInput reports whether the seed reaches the program, by its input file, its
// arguments or standard input. Overrides are not considered.
func (c *Case) HasInput() bool {
	p := c.Program
	if p == nil {
		return false
	}
	if p.InputFile != "" && p.InputTemplate == nil {
		return true
	}
	return slices.ContainsFunc(append([]*Template{p.InputTemplate, p.Stdin}, p.Args...), func(t *Template) bool {
		return t != nil && (t.uses["Cells"] || t.uses["Grid"] || t.uses["picture"])
	})
}

// Heading fills Output.Header, which sees the seed, or Output.Title, which sees
// the board that it stands above. A nil template gives "".
func (c *Case) Heading(t *Template, generation int64, b *engine.Board) (string, error) {
	if t != nil && t != c.Output.Title {
		b = c.Seed.Board
	}
	return t.execute(&scene{c: c, board: b, generation: generation, heading: true})
}

func (c *Case) fill(t *Template) (string, error) {
	return t.execute(&scene{c: c, board: c.Seed.Board})
}

// tryTemplates fills each template of a case once, so that one that cannot work
// is found when the file loads. Past a budget for the whole file, the rest are
// left until they are used.
func (l *loader) tryTemplates(d *draft) {
	for _, t := range d.templates {
		if l.trialSteps > maxTemplateSteps {
			return
		}
		s := &scene{c: d.Case, board: d.Seed.Board, heading: t == d.Output.Header || t == d.Output.Title}
		_, err := t.execute(s)
		l.trialSteps += s.steps
		if list, ok := errors.AsType[Errors](err); ok {
			l.add(list[0])
		}
	}
}
