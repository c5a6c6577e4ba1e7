package scenario

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var outputs = []string{"stdout", "file"}

const (
	defaultCPU    = 5 * time.Second
	leastWall     = 10 * time.Second
	defaultMemory = 512 << 20
	defaultOutput = 8 << 20
)

func (l *loader) program(d *draft) {
	v := d.keys.get("program")
	if !v.isMap() {
		return
	}
	output := v.get("output")
	p := &Program{
		WritesFile: output.isMap() || as(output, word(outputs...), "") == "file",
		OutputFile: as(output.get("file"), readLocalName, ""),
		Limits:     l.limits(d, v.get("limits")),
	}
	d.Program = p
	if input := v.get("input"); input.isMap() {
		l.input(d, input)
	}
	if p.OutputFile != "" && strings.EqualFold(p.OutputFile, p.InputFile) {
		l.fail(output.get("file").at, "%s is also the input file, on %s; give the output another name", message.Quote(p.OutputFile), v.get("input").get("file").at.from(output.at))
	}
	l.checkReadable(d)
	p.Launch = l.launch(d, v)
	for _, item := range v.get("support").list() {
		path := item.path()
		if !l.listed[path] {
			if _, err := os.Stat(path); err != nil {
				l.cannotOpen(item, err)
				continue
			}
		}
		if !slices.ContainsFunc(l.scenario.support, func(other *value) bool { return other.path() == path }) {
			l.scenario.support = append(l.scenario.support, item)
		}
		p.Support = append(p.Support, path)
		l.use(content{path: path, support: true})
	}
	for _, item := range v.get("handout").list() {
		p.Handout = append(p.Handout, item.path())
	}
	for _, f := range v.get("overrides").entries() {
		if p.Overrides == nil {
			p.Overrides = map[string]Launch{}
		}
		p.Overrides[f.name] = l.override(d, f.value)
	}
}

// override reads one student's settings. Their input is laid over the class's, key by key.
func (l *loader) override(d *draft, v *value) Launch {
	input := v.get("input")
	if input == nil {
		return l.launch(d, v)
	}
	class, own := d.Program, &Program{WritesFile: d.Program.WritesFile}
	d.Program = own
	defer func() { d.Program = class }()
	if input.isMap() {
		l.input(d, merge(d.keys.get("program").get("input"), input))
	}
	launch := l.launch(d, v)
	launch.input = own
	return launch
}

// checkReadable refuses a live cell's text that the grader takes for dead, with
// which a program that prints just what is asked would fail.
func (l *loader) checkReadable(d *draft) {
	dead, alive := strings.TrimSpace(d.Output.Glyphs[engine.Dead]), strings.TrimSpace(d.Output.Glyphs[engine.Alive])
	looksDead := strings.Trim(alive, ".-_") == "" || alive == "0" && dead == "1"
	if v := d.keys.get("output").get("alive"); v.isScalar() && looksDead && alive != dead && !d.Output.Age {
		l.fail(v.at, `in a program's output %s always means a dead cell, so no program could pass; use "*" or a letter`, message.Quote(v.text()))
	}
}

func (l *loader) input(d *draft, v *value) {
	p := d.Program
	format, template, base := v.get("format"), v.get("template"), v.field("base")
	p.InputFile = as(v.get("file"), readLocalName, "")
	p.InputFormat = as(format, word(pattern.Formats()...), "")
	p.ZeroBased = base.value.integer(1) == 0
	p.InputTemplate = l.template(d, template, inProgram)
	switch {
	case !v.sound():
	case v.get("file") == nil:
		l.fail(v.at, `input needs the key "file"; add the name that programs open, or use "stdin" if they read no file`)
	case (format == nil) == (template == nil):
		l.fail(v.at, `input needs exactly one of "format" and "template"; write it as {file: life.txt, format: counted-pairs}`)
	case p.ZeroBased && !listsPairs(p.InputFormat):
		l.fail(base.at, `"base" goes only with a format that lists pairs; remove it (a template has .Row0 and .Column0)`)
	}
}

func listsPairs(f pattern.Format) bool {
	return f == pattern.Pairs || f == pattern.CountedPairs || f == pattern.SizedPairs
}

func (l *loader) launch(d *draft, v *value) Launch {
	launch := Launch{
		Stdin: l.template(d, v.get("stdin"), inProgram),
		Build: as(v.get("build"), readFilled, ""), Run: as(v.get("run"), readFilled, ""),
	}
	if args := v.get("args"); args.isList() {
		launch.Args = []*Template{}
		for _, item := range args.list() {
			launch.Args = append(launch.Args, l.template(d, item, inProgram))
		}
	}
	return launch
}

func (l *loader) limits(d *draft, v *value) Limits {
	cpu := as(v.get("time"), readTime, defaultCPU)
	limits := Limits{
		CPU: cpu, Wall: as(v.get("wall"), readTime, max(5*cpu, leastWall)),
		Memory: as(v.get("memory"), readSize, defaultMemory),
		Output: as(v.get("output"), readSize, d.roomForOutput()),
	}
	if given := v.get("output"); given.isScalar() && d.Until == (engine.Until{}) {
		if least := float64(area(d.printedGrid())) * float64(d.shownBoards()); float64(limits.Output) < least {
			l.fail(given.at, "the right output has %.0f cells, so no program could keep to this limit; raise it, or remove it", least)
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
	required := min(board*float64(c.shownBoards()), 256<<20)
	every := min(board*float64(c.Generations+1), 64<<20)
	return int64(max(defaultOutput, required, every))
}
