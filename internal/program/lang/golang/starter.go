package golang

import (
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

var cellTypes = map[call.Kind]string{call.Number: "int", call.Boolean: "bool", call.String: "string"}

// emptyValues are what an unwritten function returns, where that is not nil.
var emptyValues = map[string]string{"int": "0", "bool": "false", "string": `""`}

// starter writes each class as a struct, with a function NewNAME to make one.
func starter(o call.Outline) fileset.File {
	cell := cellTypes[o.Cells.Kind()]
	board := strings.Repeat("[]", o.Cells.Depth()) + cell
	types := starterTypes{
		call.Nothing: "", call.BoardType: board, call.CellType: cell, call.NumberType: "int",
		call.BooleanType: "bool", call.TextType: "string", call.PairType: "[2]int",
	}
	text := "package main\n\n// " + o.Cells.Legend(call.Expr.String) + "\n"
	for _, class := range o.Classes {
		text += "\ntype " + class.Name + " struct {\n"
		for _, f := range class.Fields {
			text += "\t" + f.Name + " " + types.name(f.Type) + "\n"
		}
		text += "}\n"
		for i, s := range class.Constructors {
			s.Name, s.Returns = "New"+class.Name+overloadMark(i), call.Type(class.Name)
			text += types.function("", s, "&"+class.Name+"{}")
		}
		seen := map[string]int{}
		for _, s := range class.Methods {
			seen[s.Name]++
			s.Name += overloadMark(seen[s.Name] - 1)
			text += types.function("(g *"+class.Name+") ", s, "nil")
		}
	}
	seen := map[string]int{}
	for _, s := range o.Functions {
		seen[s.Name]++
		s.Name += overloadMark(seen[s.Name] - 1)
		text += types.function("", s, "nil")
	}
	return fileset.File{Path: "life.go", Data: []byte(text)}
}

// overloadMark tells apart functions of one name, which Go does not allow. The driver looks past underscores.
func overloadMark(earlier int) string { return strings.Repeat("_", earlier) }

// starterTypes gives the Go for each type that is no class.
type starterTypes map[call.Type]string

func (types starterTypes) name(t call.Type) string {
	if name, known := types[t]; known {
		return name
	}
	return "*" + string(t)
}

// function writes one that returns empty, unless its type has an empty value of its own.
func (types starterTypes) function(receiver string, s call.Signature, empty string) string {
	var parameters []string
	for _, p := range s.Parameters {
		parameters = append(parameters, p.Name+" "+types.name(p.Type))
	}
	result, body := types.name(s.Returns), "\t// Write your code here.\n"
	if value, known := emptyValues[result]; known {
		empty = value
	}
	if result != "" {
		result, body = result+" ", body+"\treturn "+empty+"\n"
	}
	return fmt.Sprintf("\nfunc %s%s(%s) %s{\n%s}\n", receiver, s.Name, strings.Join(parameters, ", "), result, body)
}
