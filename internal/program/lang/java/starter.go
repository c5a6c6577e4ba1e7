package java

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// functionsClass holds a starter's functions, if the calls name no class.
const functionsClass = "Life"

var cellTypes = map[call.Kind]string{call.Number: "int", call.Boolean: "boolean", call.String: "char"}

// emptyValues are what an unwritten method returns, where that is not null.
var emptyValues = map[string]string{"int": "0", "boolean": "false", "char": "' '"}

// starter writes the classes, with the functions as static methods of the first.
func starter(o call.Outline) fileset.File {
	cell, spell := cellTypes[o.Cells.Kind()], call.AsCharacter
	if cell == "char" && slices.ContainsFunc(o.Cells.Values, func(e call.Expr) bool { return len(e.Text) > 1 }) {
		cell, spell = "String", call.Expr.String
	}
	board := cell + strings.Repeat("[]", o.Cells.Depth())
	types := starterTypes{
		call.Nothing: "void", call.BoardType: board, call.CellType: cell, call.NumberType: "int",
		call.BooleanType: "boolean", call.TextType: "String", call.PairType: "int[]",
	}
	classes := o.Classes
	if len(classes) == 0 {
		classes = []call.Class{{Name: functionsClass}}
	}
	var texts []string
	for i, class := range classes {
		var members []string
		for _, f := range class.Fields {
			members = append(members, fmt.Sprintf("    public %s %s;\n", types.name(f.Type), f.Name))
		}
		for _, s := range class.Constructors {
			if len(s.Parameters) > 0 || len(class.Constructors) > 1 {
				members = append(members, types.method("public", s))
			}
		}
		for _, s := range class.Methods {
			members = append(members, types.method("public "+types.name(s.Returns), s))
		}
		for _, s := range o.Functions {
			if i == 0 {
				members = append(members, types.method("public static "+types.name(s.Returns), s))
			}
		}
		texts = append(texts, fmt.Sprintf("class %s {\n%s}\n", class.Name, strings.Join(members, "\n")))
	}
	text := "// " + o.Cells.Legend(spell) + "\npublic " + strings.Join(texts, "\n")
	return fileset.File{Path: classes[0].Name + ".java", Data: []byte(text)}
}

// starterTypes gives the Java for each type that is no class.
type starterTypes map[call.Type]string

func (types starterTypes) name(t call.Type) string {
	if name, known := types[t]; known {
		return name
	}
	return string(t)
}

func (types starterTypes) method(head string, s call.Signature) string {
	var parameters []string
	for _, p := range s.Parameters {
		parameters = append(parameters, types.name(p.Type)+" "+p.Name)
	}
	body := "        // Write your code here.\n"
	if value, known := emptyValues[types.name(s.Returns)]; known {
		body += "        return " + value + ";\n"
	} else if s.Returns != call.Nothing {
		body += "        return null;\n"
	}
	return fmt.Sprintf("    %s %s(%s) {\n%s    }\n", head, s.Name, strings.Join(parameters, ", "), body)
}
