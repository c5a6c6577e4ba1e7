package scenario

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// shows has the words of output.show, in the order of the Show constants.
var shows = []string{"last", "each", "all"}

var (
	generationRange = lazy.Regexp(`^\s*(\d+)\s*(?:-|–|\.\.|to)\s*(\d+)\s*$`)

	generationRangeForm = yamlform.ScalarOf("a generation, or a range such as 0-9",
		yamlform.NumberSchema("integer", 0, maxGenerations, `^\d`), readGenerations)
	showForm = yamlform.ScalarOf("",
		yamlform.Schema{AnyOf: []yamlform.Schema{{Enum: shows}, generationRangeForm.Scalar.Schema}},
		func(text string) (string, error) {
			if text == "" || !unicode.IsDigit(rune(text[0])) {
				return yamlform.Word(shows...)(text)
			}
			_, err := readGenerations(text)
			return "", err
		})
)

// readGenerations reads a generation, or a range of them, as its two ends.
func readGenerations(text string) (ends [2]int64, err error) {
	first, last := text, text
	if m := generationRange().FindStringSubmatch(text); m != nil {
		first, last = m[1], m[2]
	}
	if ends[0], err = yamlform.WholeIn(0, maxGenerations)(first); err == nil {
		ends[1], err = yamlform.WholeIn(ends[0], maxGenerations)(last)
	}
	return ends, err
}

func readStatName(text string) (stat.Name, error) {
	return stat.Parse(strings.Join(strings.Fields(text), " "))
}

func spellStat(text string) (string, error) {
	name, err := readStatName(text)
	return name.String(), err
}

func statExamples() []string {
	var names []string
	for _, kind := range stat.Kinds() {
		names = append(names, stat.Name{Kind: kind, Index: 1, State: "head"}.String())
	}
	return names
}

func statPattern() string {
	anyArgument := strings.NewReplacer(" 1", ` ?-?\d+`, " head", ` [\w-]+`)
	return "^(" + anyArgument.Replace(strings.Join(statExamples(), "|")) + ")$"
}

func (l *loader) output(d *caseDraft, hasGrid bool) {
	v, o := d.keys.Get("output"), &d.Output
	o.Ruler, o.Age = v.Get("ruler").Flag(), v.Get("age").Flag()
	l.show(d, v.Get("show"))
	l.glyphs(d, v)
	o.Header = l.template(d, v.Get("header"), inHeader)
	o.Title = l.template(d, v.Get("title"), inTitle)
	if w := v.Get("window"); w.IsMap() && w.Valid() && hasGrid {
		o.Window = l.window(w, d.Automaton.Grid)
	}
	if w := v.Get("window"); w.IsScalar() && hasGrid {
		l.noteNoWindow(d, w)
	}
	defaultToTriangle(d.Case, v)
	for _, item := range v.Get("stats").List() {
		of := item
		if item.IsMap() {
			of = item.Get("of")
		}
		if !of.IsScalar() {
			continue
		}
		name := yamlform.As(of, readStatName, stat.Name{})
		if hasGrid {
			l.checkStat(of.At, name, d.Automaton)
		}
		if slices.ContainsFunc(o.Stats, func(s Stat) bool { return s.Of == name }) {
			l.Fail(of.At, "%s is listed twice, but a program's output has one value for it; remove one", name)
		}
		if each := item.Get("each"); each.Flag() && name.Kind.OfRun() {
			l.Fail(each.At, `%s describes the whole run, not each board; remove "each"`, name)
		}
		o.Stats = append(o.Stats, Stat{
			Of: name, Label: yamlform.As(item.Get("label"), yamlform.ReadText, defaultLabel(name)),
			Each:    item.Get("each").Flag(),
			Pattern: compiled(l.regexps, item.Get("pattern"), readCapture),
		})
	}
	if !d.printsBoards() && len(o.Stats) == 0 {
		// The case would print nothing at all.
		population := stat.Name{Kind: stat.Population}
		o.Stats = []Stat{{Of: population, Label: defaultLabel(population), Each: true}}
	}
}

// noteNoWindow says what "window: none" does on a bounded grid, where it could be
// meant as "no board". That doubt does not arise where it drops an inherited window.
func (l *loader) noteNoWindow(d *caseDraft, window *yamlform.Value) {
	setsWindow := func(file *yamlform.Document) bool { return file.Root.Get("output").Get("window").IsMap() }
	if !d.Automaton.Grid.Infinite && !slices.ContainsFunc(l.documents, setsWindow) {
		l.note(`%s: "window: none" shows the whole grid, so programs must print it; if that is meant, remove the key; `+
			`to mark only the statistics, set grading.weights to {stats: 1, board: 0}`, window.At.Position())
	}
}

func (c *Case) printsBoards() bool { return !c.Automaton.Grid.Infinite || c.Output.Window != nil }

// printedGrid is the size of a printed board.
func (c *Case) printedGrid() engine.Grid {
	if c.Output.Window != nil {
		return sizeOf(*c.Output.Window)
	}
	return c.Automaton.Grid
}

func defaultLabel(name stat.Name) string {
	text := name.String()
	return strings.ToUpper(text[:1]) + text[1:] + ": "
}

func (l *loader) checkStat(at yamlform.Place, name stat.Name, a engine.Automaton) {
	if err := name.Check(a.Grid); err != nil {
		l.Fail(at, "%v", err)
	}
	if name.Kind != stat.Count {
		return
	}
	before := l.Count
	countsBackground := l.state(at, name.State, a.Rule.Table) == engine.Dead && l.Count == before
	if countsBackground && a.Grid.Infinite {
		l.Fail(at, "an infinite grid has no end of %q; count another state", name.State)
	}
}

func (l *loader) show(d *caseDraft, v *yamlform.Value) {
	o := &d.Output
	if i := slices.Index(shows, yamlform.As(v, yamlform.Word(shows...), "")); i >= 0 {
		o.Show = Show(i)
		return
	}
	for _, item := range v.List() {
		o.Show = ShowList
		ends := yamlform.As(item, readGenerations, [2]int64{})
		if !l.withinRun(d, item.At, ends[1]) {
			continue
		}
		if n := len(o.List); n > 0 && ends[0] <= o.List[n-1] {
			l.Fail(item.At, "generation %d cannot be shown after generation %d, as a run only goes forward; "+
				"list each generation once, in rising order", ends[0], o.List[n-1])
			continue
		}
		if int64(len(o.List))+ends[1]-ends[0] >= maxShown {
			l.Fail(item.At, "show is past the limit of %d printed boards; list fewer generations", maxShown)
			break
		}
		for g := ends[0]; g <= ends[1]; g++ {
			o.List = append(o.List, g)
		}
	}
	l.caseValues += len(o.List)
}

func (l *loader) withinRun(d *caseDraft, at yamlform.Place, generation int64) bool {
	if generation > d.Generations {
		l.Fail(at, `generation %d is never reached, as "generations" on %s is %d; change one of the two`,
			generation, d.keys.Get("generations").At.RelativeTo(at), d.Generations)
	}
	return generation <= d.Generations
}

func (l *loader) window(v *yamlform.Value, g engine.Grid) *engine.Box {
	if g.Infinite && g.Layers > 0 {
		l.Fail(v.At, "a window has no layers, so the %s grid prints only statistics; "+
			"remove the window, or give the grid a size", g)
		return nil
	}
	if v.Get("rows") == nil || v.Get("columns") == nil {
		l.Fail(v.At, `window needs "rows" and "columns"; write it as {top: 1, left: 1, rows: 20, columns: 40}`)
		return nil
	}
	size := engine.Grid{Rows: v.Get("rows").Integer(0), Columns: v.Get("columns").Integer(0), Layers: g.Layers}
	box := boxAt(engine.Point{Row: v.Get("top").Integer(1) - 1, Column: v.Get("left").Integer(1) - 1}, size)
	switch {
	case !g.Contains(box.Min) || !g.Contains(box.Max):
		l.Fail(v.At, "the window covers rows %d to %d and columns %d to %d, which leaves the %s grid; "+
			"move it or make it smaller",
			box.Min.Row+1, box.Max.Row+1, box.Min.Column+1, box.Max.Column+1, g)
	case area(size) > maxWindowCells:
		l.Fail(v.At, "the window is past the limit of %d cells; make it smaller", maxWindowCells)
	default:
		return &box
	}
	return nil
}
