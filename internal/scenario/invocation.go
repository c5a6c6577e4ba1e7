package scenario

import (
	"cmp"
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
	o.Glyphs = c.StateGlyphs()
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
	if c.HasCalls() || p.InputFile != "" && p.InputTemplate == nil {
		return true
	}
	return slices.ContainsFunc([]string{"Cells", "Grid", "picture", "Picture"}, p.uses)
}

// uses reports whether the input file, an argument or standard input mentions a field or a function.
func (p *Program) uses(name string) bool {
	templates := append([]*Template{p.InputTemplate, p.Stdin}, p.Args...)
	return slices.ContainsFunc(templates, func(t *Template) bool { return t.Uses(name) })
}
