package answer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// MaxText is the limit, in bytes, on what one case prints.
const MaxText = 64 << 20

// labelGap stands between a row's number and its cells.
const labelGap = "     "

// Page is the assignment's own output for one case. Golden files hold its Text,
// so the layout is promised and must not change.
type Page struct {
	Text string
	// Pictures says where the boards are in Text.
	Pictures []Placed
	// Glyphs are those of the cells, by state.
	Glyphs []string
	// States is nil unless the rule names them.
	States []result.State
}

// Placed is a picture with its place on a Page.
type Placed struct {
	Generation int64
	// Layer counts from 1, and is 0 on a flat grid.
	Layer   int
	Picture *engine.Board
	// Line is the number of lines above the first row, and Indent the number of
	// bytes before each row's first cell.
	Line, Indent int
}

func (p Placed) String() string {
	if p.Layer > 0 {
		return fmt.Sprintf("layer %d of generation %d", p.Layer, p.Generation)
	}
	return fmt.Sprintf("generation %d", p.Generation)
}

// Text returns the text of Page.
func (k *Key) Text() (string, error) {
	page, err := k.Page()
	return page.Text, err
}

// Page prints the shown generations as the case's `output` asks.
func (k *Key) Page() (Page, error) {
	p := printer{Case: k.Case, glyphs: glyphs(k.Case.Output)}
	if err := p.page(k.Shown); err != nil {
		return Page{}, inCase(k.Case, err)
	}
	return Page{Text: p.out.String(), Pictures: p.placed, Glyphs: p.glyphs, States: NamedStates(k.Case)}, nil
}

func glyphs(o scenario.Output) []string {
	if !o.Age {
		return o.Glyphs
	}
	ages := []string{o.Glyphs[engine.Dead]}
	for age := 1; age <= scenario.MaxAge; age++ {
		ages = append(ages, fmt.Sprintf("%-*d", uniseg.StringWidth(ages[0]), age))
	}
	return ages
}

type printer struct {
	*scenario.Case
	glyphs []string
	out    strings.Builder
	lines  int
	placed []Placed
}

var errTooLong = fmt.Errorf("its output is past the limit of %d MiB of printed text; "+
	"show fewer generations, or set output.window", MaxText>>20)

func (p *printer) page(shown []Frame) error {
	least := len(slices.MinFunc(p.glyphs, func(a, b string) int { return len(a) - len(b) }))
	if pictures := shown[0].Pictures; len(pictures) > 0 {
		size := pictures[0].Grid()
		if least*size.Rows*size.Columns*len(pictures)*len(shown) > MaxText {
			return errTooLong
		}
	}
	if err := p.heading(p.Output.Header, shown[0]); err != nil {
		return err
	}
	for i, frame := range shown {
		// The generations of an elementary automaton stand line under line, as a triangle.
		if p.lines > 0 && (i == 0 || !p.IsElementary()) {
			p.line("")
		}
		if err := p.heading(p.Output.Title, frame); err != nil {
			return err
		}
		for layer := range frame.Pictures {
			if err := p.picture(frame, layer); err != nil {
				return err
			}
		}
		p.stats(frame, i == len(shown)-1)
		if p.out.Len() > MaxText {
			return errTooLong
		}
	}
	return nil
}

func (p *printer) line(text string) {
	p.out.WriteString(text)
	p.out.WriteByte('\n')
	p.lines += 1 + strings.Count(text, "\n")
}

func (p *printer) heading(t *scenario.Template, frame Frame) error {
	if t == nil {
		return nil
	}
	text, err := p.Heading(t, frame.Generation, frame.Board)
	p.line(strings.TrimSuffix(text, "\n"))
	return err
}

func (p *printer) picture(frame Frame, layer int) error {
	placed := Placed{Generation: frame.Generation, Picture: frame.Pictures[layer]}
	if p.Automaton.Grid.Layers > 0 {
		placed.Layer = layer + 1
		if layer > 0 {
			p.line("")
		}
		if w := p.Output.Window; w != nil {
			placed.Layer += w.Min.Layer
		}
		p.line("Layer " + strconv.Itoa(placed.Layer))
	}
	size := placed.Picture.Grid()
	var origin engine.Point
	if p.Output.Window != nil {
		origin = p.Output.Window.Min
	}
	labelWidth := max(2, len(strconv.Itoa(origin.Row+1)), len(strconv.Itoa(origin.Row+size.Rows)))
	firstLabel := int64(origin.Row + 1)
	if p.IsElementary() {
		firstLabel, labelWidth = frame.Generation, max(2, len(strconv.FormatInt(p.Generations, 10)))
	}
	if p.Output.Ruler {
		placed.Indent = labelWidth + len(labelGap)
	}
	continuesTriangle := p.IsElementary() && len(p.placed) > 0
	if p.Output.Ruler && !continuesTriangle {
		cellWidth := uniseg.StringWidth(p.glyphs[engine.Dead])
		p.line(strings.Repeat(" ", placed.Indent) + render.Ruler(origin.Column+1, size.Columns, cellWidth))
		p.line("")
	}
	placed.Line = p.lines
	p.placed = append(p.placed, placed)
	for row := range size.Rows {
		if p.Output.Ruler {
			fmt.Fprintf(&p.out, "%*d%s", labelWidth, firstLabel+int64(row), labelGap)
		}
		for column := range size.Columns {
			p.out.WriteString(p.glyphs[placed.Picture.Get(engine.Point{Row: row, Column: column})])
			if p.out.Len() > MaxText {
				return errTooLong
			}
		}
		p.line("")
	}
	return nil
}

// stats double-spaces the statistics under a ruled board, as the lab's handout
// does.
func (p *printer) stats(frame Frame, last bool) {
	apart := len(frame.Pictures) > 0
	for _, s := range p.Output.Stats {
		if !s.Each && !last {
			continue
		}
		if apart {
			p.line("")
			apart = false
		}
		if p.Output.Ruler {
			p.line("")
		}
		p.line(s.Label + string(frame.Stats[s.Of]))
	}
}

// ReadBack reads the board that another text, split into lines, holds at a
// picture's place. It reports false if there is none there.
func (p Page) ReadBack(lines []string, at Placed) (*engine.Board, bool) {
	size := at.Picture.Grid()
	board, err := engine.NewBoard(size)
	if err != nil || len(lines) < at.Line+size.Rows {
		return nil, false
	}
	for row, line := range lines[at.Line : at.Line+size.Rows] {
		rest := line[min(at.Indent, len(line)):]
		for column := range size.Columns {
			state := -1
			for s, glyph := range p.Glyphs {
				if strings.HasPrefix(rest, glyph) && (state < 0 || len(glyph) > len(p.Glyphs[state])) {
					state = s
				}
			}
			if state < 0 || board.Set(engine.Point{Row: row, Column: column}, engine.State(state)) != nil {
				return nil, false
			}
			rest = rest[len(p.Glyphs[state]):]
		}
		if rest != "" {
			return nil, false
		}
	}
	return board, true
}
