package c

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

var cellTypes = map[call.Kind]string{call.Number: "int", call.Boolean: "bool", call.String: "char"}

// starter writes a starter file in C or in C++.
type starter struct {
	isC   bool
	types map[call.Type]string
	// sides name the parameters that tell a board's size, and legend is a comment on its cells.
	sides  []string
	legend string
}

func starterFor(language string) func(call.Outline) fileset.File {
	return func(o call.Outline) fileset.File {
		cell, depth := cellTypes[o.Cells.Kind()], o.Cells.Depth()
		s := starter{isC: language == cName, types: map[call.Type]string{
			call.Nothing: "void ", call.CellType: cell + " ", call.NumberType: "int ", call.BooleanType: "bool ",
			call.BoardType: cell + " " + strings.Repeat("*", depth), call.TextType: "const char *",
		}}
		s.sides, s.legend = []string{call.Rows, call.Columns}, "\n// "+o.Cells.Legend(call.AsCharacter)+"\n"
		if o.Cells.InRow {
			s.sides = s.sides[1:]
		}
		if s.isC {
			return fileset.File{Path: "life.c", Data: []byte(s.inC(o))}
		}
		s.types[call.BoardType] = strings.Repeat("std::vector<", depth) + cell + strings.Repeat(">", depth) + " "
		s.types[call.TextType] = "std::string "
		return fileset.File{Path: "life.cpp", Data: []byte(s.inCPlusPlus(o))}
	}
}

// inC writes methods as functions, which serves for a class that only wraps them.
func (s starter) inC(o call.Outline) string {
	text := "#include <stdbool.h>\n#include <stdlib.h>\n" + s.legend
	functions := slices.Clone(o.Functions)
	for _, class := range o.Classes {
		functions = append(functions, class.Methods...)
	}
	for _, f := range functions {
		text += "\n" + s.function("", s.typeName(f.Returns), f)
	}
	return text
}

func (s starter) inCPlusPlus(o call.Outline) string {
	const indent = "    "
	text := "#include <string>\n#include <vector>\n" + s.legend
	for _, class := range o.Classes {
		var members []string
		for _, f := range class.Fields {
			members = append(members, indent+s.typeName(f.Type)+f.Name+";\n")
		}
		for _, f := range class.Constructors {
			if len(f.Parameters) > 0 || len(class.Constructors) > 1 {
				members = append(members, s.function(indent, "", f))
			}
		}
		for _, f := range class.Methods {
			members = append(members, s.function(indent, s.typeName(f.Returns), f))
		}
		text += fmt.Sprintf("\nclass %s {\npublic:\n%s};\n", class.Name, strings.Join(members, "\n"))
	}
	for _, f := range o.Functions {
		text += "\n" + s.function("", s.typeName(f.Returns), f)
	}
	return text
}

func (s starter) typeName(t call.Type) string {
	if name, known := s.types[t]; known {
		return name
	}
	return string(t) + " "
}

func (s starter) function(indent, result string, f call.Signature) string {
	isSize := func(p call.Parameter) bool { return p.Name == s.sides[0] || p.Type == call.PairType }
	needsSize := s.isC && !slices.ContainsFunc(f.Parameters, isSize)
	var parameters []string
	for _, p := range f.Parameters {
		declaration := s.typeName(p.Type) + p.Name
		switch {
		case p.Type == call.PairType:
			declaration = "int rows, int columns"
		case p.Type == call.BoardType && needsSize:
			declaration, needsSize = declaration+", int "+strings.Join(s.sides, ", int "), false
		case p.Type == call.BoardType && !s.isC:
			declaration = s.typeName(p.Type) + "&" + p.Name
		}
		parameters = append(parameters, declaration)
	}
	body := indent + "    // Write your code here.\n"
	if f.Returns != call.Nothing && s.isC {
		body += "    return 0;\n"
	} else if f.Returns != call.Nothing {
		body += indent + "    return {};\n"
	}
	return fmt.Sprintf("%s%s%s(%s) {\n%s%[1]s}\n", indent, result, f.Name, strings.Join(parameters, ", "), body)
}
