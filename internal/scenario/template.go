package scenario

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Template is text with Go's template actions in it, checked when the scenario
// loads. A Case fills it, within limits on its output and its work.
type Template struct {
	text string
	// parsed is nil for text with no action in it.
	parsed *template.Template
	// uses holds the names of the fields and functions that it mentions.
	uses map[string]bool
	// from is where it is written.
	from *value
}

// String returns the template as it is written.
func (t *Template) String() string { return t.text }

// The fields that templates see, by what they are fields of.
var (
	sceneFields = []string{"Rows", "Columns", "Layers", "Generations", "Edges", "Rule", "Input", "Output", "Grid", "Cells", "Generation", "Population"}
	titleFields = sceneFields[len(sceneFields)-2:]
	cellFields  = []string{"Row", "Column", "Layer", "Row0", "Column0", "Layer0"}
)

const templateName = "t"

func parseTemplate(text string) (*Template, error) {
	t := &Template{text: text, uses: map[string]bool{}}
	if !strings.Contains(text, "{{") {
		return t, nil
	}
	if len(text) > maxTemplateSize {
		return nil, fmt.Errorf("the template is past the limit of %d KiB; use range and repeat to shorten it", maxTemplateSize>>10)
	}
	var err error
	if t.parsed, err = template.New(templateName).Funcs(new(scene).functions()).Parse(text); err != nil {
		return nil, explainTemplate(err)
	}
	if len(t.parsed.Templates()) > 1 {
		return nil, errNested
	}
	c := checker{Template: t, variables: map[string]subject{"$": ofScene}}
	if c.node(t.parsed.Root, ofScene); c.err != nil {
		return nil, c.err
	}
	return t, nil
}

var (
	errNested = errors.New("a template cannot define or call another; write the text out")

	templateError   = lazy.Regexp(`(?s)^template: t:(\d+)(?::(\d+))?: (?:executing "t" )?(.*)$`)
	unknownFunction = lazy.Regexp(`^function "(.*)" not defined$`)
)

func explainTemplate(err error) *lineError {
	m := templateError().FindStringSubmatch(err.Error())
	if m == nil {
		return &lineError{message: err.Error()}
	}
	line, _ := strconv.Atoi(m[1])
	column, _ := strconv.Atoi(m[2])
	words := m[3] + "; mend the action between {{ and }}"
	if f := unknownFunction().FindStringSubmatch(m[3]); f != nil {
		names := []string{"picture", "repeat", "add", "len", "index", "printf"}
		for _, field := range slices.Concat(sceneFields, cellFields) {
			names = append(names, "."+field)
		}
		words = fmt.Sprintf("unknown function %q; %s", f[1], message.Hint(f[1], names))
	} else if m[3] == "unexpected EOF" {
		words = "a range, if or with is never closed; add {{end}}"
	}
	return &lineError{line, column + 1, words}
}

// subject is what a dot, a variable or a pipeline stands for.
type subject uint8

const (
	ofUnknown subject = iota
	ofScene
	ofCells
	ofCell
	ofPlain // text, a number, or rows of booleans
)

// checker finds unknown fields in every branch of a template, taken or not, and
// makes each loop count its steps.
type checker struct {
	*Template
	variables map[string]subject
	err       error
}

func (c *checker) fail(n parse.Node, format string, args ...any) {
	if c.err == nil {
		before := c.text[:min(int(n.Position()), len(c.text))]
		column := len([]rune(before[strings.LastIndex(before, "\n")+1:]))
		c.err = &lineError{1 + strings.Count(before, "\n"), column + 1, fmt.Sprintf(format, args...)}
	}
}

func (c *checker) node(n parse.Node, dot subject) subject {
	switch n := n.(type) {
	case *parse.ListNode:
		if n != nil {
			for _, child := range n.Nodes {
				c.node(child, dot)
			}
		}
	case *parse.ActionNode:
		if result := c.pipe(n.Pipe, dot); result == ofScene && len(n.Pipe.Decl) == 0 {
			c.fail(n, "there is nothing here to print; name a field, as in {{.Rows}}")
		}
	case *parse.IfNode:
		c.branch(&n.BranchNode, dot)
	case *parse.WithNode:
		c.branch(&n.BranchNode, dot)
	case *parse.RangeNode:
		c.branch(&n.BranchNode, dot)
	case *parse.TemplateNode:
		c.fail(n, "%v", errNested)
	case *parse.PipeNode:
		return c.pipe(n, dot)
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		return c.fields(n, dot, n.Ident)
	case *parse.VariableNode:
		return c.fields(n, c.variables[n.Ident[0]], n.Ident[1:])
	case *parse.ChainNode:
		return c.fields(n, c.node(n.Node, dot), n.Field)
	case *parse.IdentifierNode:
		c.uses[n.Ident] = true
	}
	return ofUnknown
}

func (c *checker) pipe(p *parse.PipeNode, dot subject) (result subject) {
	for _, command := range p.Cmds {
		for _, arg := range slices.Backward(command.Args) {
			result = c.node(arg, dot)
		}
	}
	for _, v := range p.Decl {
		if c.variables[v.Ident[0]] = result; p.IsAssign {
			c.variables[v.Ident[0]] = ofUnknown
		}
	}
	return result
}

func (c *checker) branch(n *parse.BranchNode, dot subject) {
	outer := maps.Clone(c.variables)
	inner := c.pipe(n.Pipe, dot)
	switch n.NodeType {
	case parse.NodeIf:
		inner = dot
	case parse.NodeRange:
		inner = map[subject]subject{ofCells: ofCell, ofPlain: ofPlain}[inner]
		for i, v := range n.Pipe.Decl {
			if c.variables[v.Ident[0]] = ofPlain; i == len(n.Pipe.Decl)-1 {
				c.variables[v.Ident[0]] = inner
			}
		}
	default:
	}
	c.node(n.List, inner)
	c.node(n.ElseList, dot)
	c.variables = outer
	if n.NodeType == parse.NodeRange {
		n.List.Nodes = append(steps(n.List), n.List.Nodes...)
	}
}

// steps returns what a loop pays for one pass through its body: pieces of empty
// text, which the writer counts.
func steps(body *parse.ListNode) []parse.Node {
	const bytesPerStep = 128
	step := &parse.TextNode{NodeType: parse.NodeText, Pos: body.Pos}
	return slices.Repeat([]parse.Node{step}, 1+len(body.String())/bytesPerStep)
}

func (c *checker) fields(n parse.Node, of subject, names []string) subject {
	for _, name := range names {
		known := map[subject][]string{ofScene: sceneFields, ofCell: cellFields, ofUnknown: slices.Concat(sceneFields, cellFields)}[of]
		switch {
		case slices.Contains(known, name):
		case of != ofScene && slices.Contains(sceneFields, name):
			c.fail(n, "inside range or with, the dot is the item, which has no .%s; write $.%[1]s", name)
		case slices.Contains(cellFields, name):
			c.fail(n, ".%s belongs to a cell; use it between {{range .Cells}} and {{end}}", name)
		default:
			if known == nil {
				known = sceneFields
			}
			c.fail(n, "unknown field .%s; %s", name, message.Hint(name, known))
		}
		if c.uses[name], of = true, ofPlain; name == "Cells" {
			of = ofCells
		}
	}
	return of
}

// setting is where a template stands, which decides what it may use.
type setting uint8

const (
	inProgram setting = iota
	inHeader
	inTitle
)

// template returns nil for a key that is absent or bad, and for an empty heading.
func (l *loader) template(d *draft, v *value, where setting) *Template {
	t := compiled(l.templates, v, parseTemplate)
	if t == nil || t.text == "" && where != inProgram {
		return nil
	}
	t.from = v
	before := l.count
	for _, name := range titleFields {
		if t.uses[name] && where != inTitle {
			l.fail(v.at, "only output.title sees .%s; here use .Generations for the length of the run, or len .Cells for the seed's population", name)
		}
	}
	if program := d.keys.get("program"); where == inProgram && program.sound() {
		if t.uses["Input"] && d.Program.InputFile == "" && !program.get("input").isMap() {
			l.fail(v.at, ".Input is the name of the input file, and there is none; add program.input")
		}
		if t.uses["Output"] && !d.Program.WritesFile {
			l.fail(v.at, ".Output is the name of the output file, and there is none; set program.output to file")
		}
	}
	if l.count == before {
		d.templates = append(d.templates, t)
	}
	return t
}
