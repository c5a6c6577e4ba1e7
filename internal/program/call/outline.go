package call

import (
	"fmt"
	"slices"
)

// Type is what a starter file declares a parameter, a field or a result to be.
type Type string

// The types. Any other is the name of a class.
const (
	Nothing   Type = ""
	BoardType Type = "a board"
	// CellType is the value of one cell.
	CellType    Type = "a cell"
	NumberType  Type = "a number"
	BooleanType Type = "true or false"
	TextType    Type = "a text"
	// PairType is the rows and the columns.
	PairType Type = "a pair"
)

// Outline is what a student must write for a Plan's calls to be made. Starter files are made from it.
type Outline struct {
	Functions []Signature
	Classes   []Class
	Cells     Cells
}

// Class is one that a call makes an object of. Overloads of a method have one name.
type Class struct {
	Name                  string
	Constructors, Methods []Signature
	Fields                []Parameter
}

// Signature is a function, a constructor or a method.
type Signature struct {
	Name       string
	Parameters []Parameter
	Returns    Type
	// Optional is set by Longest: so many of the last parameters may be left out.
	Optional int
}

// Parameter is a name with its type.
type Parameter struct {
	Name string
	Type Type
}

// Outline works out the functions and classes from the way that the calls use them.
func (p Plan) Outline() Outline {
	o := Outline{Cells: p.Cells}
	for _, c := range p.Calls {
		for _, e := range c.Exprs() {
			if e.Kind != Method && e.Kind != Field {
				continue
			}
			if maker := c.origin(e.Operands[0]); maker.Kind == Function && o.class(maker.Text) == nil {
				o.Classes = append(o.Classes, Class{Name: maker.Text})
			}
		}
	}
	for _, c := range p.Calls {
		for i, step := range c.Steps {
			wanted := Nothing
			if i == len(c.Steps)-1 {
				wanted = c.Gives
			} else if step.Target.Kind != None {
				wanted = BoardType
			}
			o.add(c, step.Target, o.add(c, step.Value, wanted))
		}
	}
	return o
}

// origin follows a variable to the expression that it was assigned.
func (c Call) origin(e Expr) Expr {
	for _, step := range c.Steps {
		if e.Kind == Variable && step.Target.Kind == Variable && step.Target.Text == e.Text {
			return c.origin(step.Value)
		}
	}
	return e
}

func (o *Outline) class(name string) *Class {
	if i := slices.IndexFunc(o.Classes, func(c Class) bool { return c.Name == name }); i >= 0 {
		return &o.Classes[i]
	}
	return nil
}

var fixedTypes = map[string]Type{Board: BoardType, Blank: BoardType, Size: PairType, Input: TextType}

// add declares what an expression needs, and returns its type: wanted, unless the expression tells.
func (o *Outline) add(c Call, e Expr, wanted Type) Type {
	switch e.Kind {
	case Given:
		if t, known := fixedTypes[e.Text]; known {
			return t
		}
		return NumberType
	case Number:
		return NumberType
	case Boolean:
		return BooleanType
	case String:
		return TextType
	case Variable:
		return o.add(c, c.origin(e), wanted)
	case Function:
		if class := o.class(e.Text); class != nil {
			declare(&class.Constructors, o.signature(c, e, Nothing))
			return Type(class.Name)
		}
		declare(&o.Functions, o.signature(c, e, wanted))
	case Method, Field:
		class := o.class(string(o.add(c, e.Operands[0], Nothing)))
		if class == nil {
			break
		}
		if e.Kind == Method {
			declare(&class.Methods, o.signature(c, e, wanted))
		} else if !slices.ContainsFunc(class.Fields, func(f Parameter) bool { return f.Name == e.Text }) {
			class.Fields = append(class.Fields, Parameter{e.Text, wanted})
		}
	}
	return wanted
}

var parameterNames = map[string]string{Row0: Row, Column0: Column, Input: "filename", Blank: "result"}

func (o *Outline) signature(c Call, e Expr, returns Type) Signature {
	s := Signature{Name: e.Text, Returns: returns}
	for i, argument := range e.Arguments() {
		p := Parameter{argument.Text, o.add(c, argument, BoardType)}
		if name, known := parameterNames[p.Name]; known {
			p.Name = name
		}
		if argument.Kind != Given && p.Type == BoardType {
			p.Name = Board
		}
		isTaken := slices.ContainsFunc(s.Parameters, func(other Parameter) bool { return other.Name == p.Name })
		if isTaken || argument.Kind != Given && p.Type != BoardType {
			p.Name = fmt.Sprint("argument", i+1)
		}
		s.Parameters = append(s.Parameters, p)
	}
	return s
}

// declare adds a signature, unless the list has one with that name and those types.
func declare(list *[]Signature, s Signature) {
	sameType := func(a, b Parameter) bool { return a.Type == b.Type }
	i := slices.IndexFunc(*list, func(other Signature) bool {
		return other.Name == s.Name && slices.EqualFunc(other.Parameters, s.Parameters, sameType)
	})
	if i < 0 {
		*list = append(*list, s)
	} else if (*list)[i].Returns == Nothing {
		(*list)[i].Returns = s.Returns
	}
}

// Longest is for a language without overloads. It keeps, of each name, the signature with most parameters.
func Longest(signatures []Signature) (kept []Signature) {
	for _, s := range signatures {
		i := slices.IndexFunc(kept, func(other Signature) bool { return other.Name == s.Name })
		if i < 0 {
			kept = append(kept, s)
			continue
		}
		needed := min(len(s.Parameters), len(kept[i].Parameters)-kept[i].Optional)
		if len(s.Parameters) > len(kept[i].Parameters) {
			kept[i] = s
		}
		kept[i].Optional = len(kept[i].Parameters) - needed
	}
	return kept
}
