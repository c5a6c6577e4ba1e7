// Package template fills the templates of a scenario: Go's text/template, with a board and its
// settings as the fields. The instructor writes them, so they are trusted. The limits on text
// and time only stop a slip from hanging lifecheck.
package template

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	gotemplate "text/template"
	"text/template/parse"
	"time"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// The limits on one template. docs/limits.md lists them.
const (
	MaxSize   = 64 << 10
	MaxOutput = 32 << 20
	MaxCells  = 1 << 22
	MaxTime   = 30 * time.Second
)

// Template is text with Go's template actions in it. It is safe for concurrent use.
type Template struct {
	// From is where the template is written, for the errors of Fill.
	From *yamlform.Value

	text string
	// parsed is nil for text with no action in it.
	parsed *gotemplate.Template
	// uses holds the names of the fields and functions that it mentions.
	uses map[string]bool
}

// String returns the template as it is written.
func (t *Template) String() string { return t.text }

// Uses reports whether the template, which may be nil, mentions a field or a function.
func (t *Template) Uses(name string) bool { return t != nil && t.uses[name] }

// Parse reads a template. It refuses a field that nothing has, even in a branch that is not taken.
func Parse(text string) (*Template, error) {
	t := &Template{text: text, uses: map[string]bool{}}
	if !strings.Contains(text, "{{") {
		return t, nil
	}
	if len(text) > MaxSize {
		return nil, fmt.Errorf("the template is past the limit of %d KiB; use range and repeat to shorten it",
			MaxSize>>10)
	}
	var err error
	if t.parsed, err = gotemplate.New("t").Funcs(new(templateData).functions()).Parse(text); err != nil {
		return nil, explain(err)
	}
	if len(t.parsed.Templates()) > 1 {
		return nil, errNested
	}
	if err := t.visit(t.parsed.Root); err != nil {
		return nil, err
	}
	return t, nil
}

// visit notes the names that the nodes use, and makes each loop look at the clock.
func (t *Template) visit(nodes ...parse.Node) error {
	for _, node := range nodes {
		var err error
		switch n := node.(type) {
		case *parse.ListNode:
			if n != nil {
				err = t.visit(n.Nodes...)
			}
		case *parse.ActionNode:
			err = t.visit(n.Pipe)
		case *parse.IfNode:
			err = t.visit(n.Pipe, n.List, n.ElseList)
		case *parse.WithNode:
			err = t.visit(n.Pipe, n.List, n.ElseList)
		case *parse.RangeNode:
			// A loop that prints nothing would never reach the writer, which keeps the time.
			n.List.Nodes = slices.Insert(n.List.Nodes, 0, parse.Node(&parse.TextNode{NodeType: parse.NodeText}))
			err = t.visit(n.Pipe, n.List, n.ElseList)
		case *parse.PipeNode:
			for _, command := range n.Cmds {
				err = cmp.Or(err, t.visit(command.Args...))
			}
		case *parse.FieldNode:
			err = t.useFields(n, n.Ident)
		case *parse.VariableNode:
			err = t.useFields(n, n.Ident[1:])
		case *parse.ChainNode:
			err = cmp.Or(t.visit(n.Node), t.useFields(n, n.Field))
		case *parse.IdentifierNode:
			t.uses[n.Ident] = true
		case *parse.TemplateNode:
			err = errNested
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Template) useFields(n parse.Node, names []string) error {
	for _, name := range names {
		if !slices.Contains(allFields, name) {
			before := t.text[:n.Position()]
			lines := strings.Split(before, "\n")
			return &yamlform.TextError{
				Line: len(lines), Column: utf8.RuneCountInString(lines[len(lines)-1]) + 1,
				Message: fmt.Sprintf("unknown field .%s; %s", name, message.Hint(name, allFields)),
			}
		}
		t.uses[name] = true
	}
	return nil
}

// Fill returns the template's text for the data. A nil template gives "". An error is a yamlform.Errors.
func (t *Template) Fill(data Data) (string, error) {
	switch {
	case t == nil:
		return "", nil
	case t.parsed == nil:
		return t.text, nil
	}
	text, err := t.execute(data, time.Now().Add(MaxTime))
	if err == nil {
		return text, nil
	}
	e := explain(err)
	var problems yamlform.Problems
	problems.Fail(t.From.Inside(e.Line, e.Column), "%s", e.Message)
	return "", problems.Err()
}

func (t *Template) execute(data Data, deadline time.Time) (string, error) {
	// The functions belong to one filling, so each filling has its own copy.
	own, err := t.parsed.Clone()
	if err != nil {
		return "", err
	}
	fields, out := &templateData{data: data}, &limitedWriter{deadline: deadline}
	err = own.Funcs(fields.functions()).Execute(out, fields)
	return out.text.String(), err
}

// limitedWriter takes a template's text, up to MaxOutput and until the deadline.
type limitedWriter struct {
	text     strings.Builder
	deadline time.Time
}

func (w *limitedWriter) Write(text []byte) (int, error) {
	switch {
	case w.text.Len()+len(text) > MaxOutput:
		return 0, errLongText
	case bytes.Contains(text, []byte(dotAsText)):
		return 0, errNoField
	case time.Now().After(w.deadline):
		return 0, errSlow
	}
	return w.text.Write(text)
}
