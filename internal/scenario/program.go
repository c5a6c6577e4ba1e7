package scenario

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var (
	outputs   = []string{"stdout", "file"}
	languages = []Language{"java", "c", "cpp", "python", "javascript", "go", "rust"}
)

const (
	defaultCPU    = 5 * time.Second
	leastWall     = 10 * time.Second
	defaultMemory = 512 << 20
	defaultOutput = 8 << 20
)

// LanguageWords returns Languages as plain text, or nil where any language is allowed.
func (p *Program) LanguageWords() []string {
	var words []string
	for _, language := range p.Languages {
		words = append(words, string(language))
	}
	return words
}

func (l *loader) program(d *caseDraft) {
	v := d.keys.Get("program")
	if !v.IsMap() {
		return
	}
	output := v.Get("output")
	p := &Program{
		WritesFile: output.IsMap() || yamlform.As(output, yamlform.Word(outputs...), "") == "file",
		OutputFile: yamlform.As(output.Get("file"), readLocalName, ""),
		Limits:     l.limits(d, v.Get("limits")),
	}
	d.Program = p
	if input := v.Get("input"); input.IsMap() {
		l.input(d, input)
	}
	if p.OutputFile != "" && strings.EqualFold(p.OutputFile, p.InputFile) {
		l.Fail(output.Get("file").At, "%s is also the input file, on %s; give the output another name",
			message.Quote(p.OutputFile), v.Get("input").Get("file").At.RelativeTo(output.At))
	}
	l.checkReadable(d)
	p.Launch = l.launch(d, v)
	p.OwnStart = d.choosesOwnStart()
	l.calls(d, v)
	l.checkOwnStart(d, v.Get("start"))
	for _, item := range v.Get("languages").List() {
		p.Languages = append(p.Languages, yamlform.As(item, yamlform.Word(languages...), ""))
	}
	for _, item := range v.Get("support").List() {
		path := item.Path()
		if !l.listed[path] {
			if _, err := os.Stat(path); err != nil {
				l.cannotOpen(item, err)
				continue
			}
		}
		if !slices.ContainsFunc(l.scenario.support, func(other *yamlform.Value) bool { return other.Path() == path }) {
			l.scenario.support = append(l.scenario.support, item)
		}
		p.Support = append(p.Support, path)
		l.use(content{path: path, support: true})
	}
	for _, item := range v.Get("handout").List() {
		p.Handout = append(p.Handout, item.Path())
	}
	for _, f := range v.Get("overrides").Entries() {
		if p.Overrides == nil {
			p.Overrides = map[string]Launch{}
		}
		p.Overrides[f.Name] = l.override(d, f.Value)
	}
}

// override reads one student's settings. Their input is laid over the class's, key by key.
func (l *loader) override(d *caseDraft, v *yamlform.Value) Launch {
	input := v.Get("input")
	if input == nil {
		return l.launch(d, v)
	}
	class, own := d.Program, &Program{WritesFile: d.Program.WritesFile}
	d.Program = own
	defer func() { d.Program = class }()
	if input.IsMap() {
		l.input(d, yamlform.Merge(d.keys.Get("program").Get("input"), input))
	}
	launch := l.launch(d, v)
	launch.input = own
	return launch
}

// checkReadable refuses a live cell's text that the grader takes for dead, with
// which a program that prints just what is asked would fail.
func (l *loader) checkReadable(d *caseDraft) {
	dead, alive := strings.TrimSpace(d.Output.Glyphs[engine.Dead]), strings.TrimSpace(d.Output.Glyphs[engine.Alive])
	looksDead := strings.Trim(alive, ".-_") == "" || alive == "0" && dead == "1"
	unreadable := looksDead && alive != dead && !d.Output.Age
	if v := d.keys.Get("output").Get("alive"); v.IsScalar() && unreadable {
		l.Fail(v.At, `in a program's output %s always means a dead cell, so no program could pass; use "*" or a letter`,
			message.Quote(v.Text()))
	}
}

func (l *loader) input(d *caseDraft, v *yamlform.Value) {
	p := d.Program
	format, template, base := v.Get("format"), v.Get("template"), v.Field("base")
	p.InputFile = yamlform.As(v.Get("file"), readLocalName, "")
	p.InputFormat = yamlform.As(format, yamlform.Word(pattern.Formats()...), "")
	p.ZeroBased = base.Value.Integer(1) == 0
	p.InputTemplate = l.template(d, template, inProgram)
	switch {
	case !v.Valid():
	case v.Get("file") == nil:
		l.Fail(v.At, `input needs the key "file"; add the name that programs open, or use "stdin" if they read no file`)
	case (format == nil) == (template == nil):
		l.Fail(v.At, `input needs exactly one of "format" and "template"; `+
			`write it as {file: life.txt, format: counted-pairs}`)
	case p.ZeroBased && !listsPairs(p.InputFormat):
		l.Fail(base.At, `"base" goes only with a format that lists pairs; `+
			`remove it (a template has .Row0 and .Column0)`)
	}
}

func listsPairs(f pattern.Format) bool {
	return f == pattern.Pairs || f == pattern.CountedPairs || f == pattern.SizedPairs
}

func (l *loader) launch(d *caseDraft, v *yamlform.Value) Launch {
	launch := Launch{
		Stdin: l.template(d, v.Get("stdin"), inProgram),
		Build: yamlform.As(v.Get("build"), yamlform.ReadFilled, ""),
		Run:   yamlform.As(v.Get("run"), yamlform.ReadFilled, ""),
	}
	if args := v.Get("args"); args.IsList() {
		launch.Args = []*Template{}
		for _, item := range args.List() {
			launch.Args = append(launch.Args, l.template(d, item, inProgram))
		}
	}
	return launch
}

func (l *loader) limits(d *caseDraft, v *yamlform.Value) Limits {
	cpu := yamlform.As(v.Get("time"), yamlform.ReadTime, defaultCPU)
	limits := Limits{
		CPU: cpu, Wall: yamlform.As(v.Get("wall"), yamlform.ReadTime, max(5*cpu, leastWall)),
		Memory: yamlform.As(v.Get("memory"), yamlform.ReadSize, defaultMemory),
		Output: yamlform.As(v.Get("output"), yamlform.ReadSize, d.roomForOutput()),
	}
	if given := v.Get("output"); given.IsScalar() && d.Until == (engine.Until{}) {
		if least := float64(area(d.printedGrid())) * float64(d.shownBoards()); float64(limits.Output) < least {
			l.Fail(given.At, "the right output has %.0f cells, so no program could keep to this limit; "+
				"raise it, or remove it", least)
		}
	}
	return limits
}

// shownBoards is the number of boards that are printed if the run is not cut short.
func (c *Case) shownBoards() int64 {
	switch c.Output.Show {
	case ShowEach:
		return max(c.Generations, 1)
	case ShowAll:
		return c.Generations + 1
	case ShowList:
		return int64(len(c.Output.List))
	case ShowLast:
	}
	return 1
}

// roomForOutput is the default limit on output. A right program may print wider
// cells than the scenario does, and, within reason, generations that it need not.
func (c *Case) roomForOutput() int64 {
	const perCell, perRow, perBoard = 4, 16, 256
	g, widest := c.printedGrid(), 0
	for _, glyph := range c.Output.Glyphs {
		widest = max(widest, len(glyph))
	}
	board := float64(area(g))*float64(max(perCell, 2*widest)) + float64(g.Rows*max(g.Layers, 1)*perRow+perBoard)
	// The caps keep a runaway program from filling the memory.
	required := min(board*float64(c.shownBoards()), 256<<20)
	every := min(board*float64(c.Generations+1), 64<<20)
	return int64(max(defaultOutput, required, every))
}
