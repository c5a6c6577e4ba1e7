package call

import "fmt"

// PlanFile is where a driver that works by reflection finds the plan's Listing.
const PlanFile = ".lifecheck/plan"

// Listing writes the plan for a driver that reads it as it runs, so that no text of a scenario's becomes code.
// It is a tree, in which a node has four lines and then its children: its kind, its text, what NotFound would
// call it, and how many children it has. The root's first child has the cells' values, and the text
// "true" if a board is one row. The others are the calls.
// A call's text is "true" if it is made for each cell, and its children are each step's target and value.
func (p Plan) Listing() []byte {
	root := Expr{Operands: []Expr{{Text: fmt.Sprint(p.Cells.InRow), Operands: p.Cells.Values}}}
	for _, c := range p.Calls {
		node := Expr{Text: fmt.Sprint(c.ForEachCell())}
		for _, step := range c.Steps {
			node.Operands = append(node.Operands, step.Target, step.Value)
		}
		root.Operands = append(root.Operands, node)
	}
	return root.appendListing(nil)
}

func (e Expr) appendListing(text []byte) []byte {
	sought := ""
	if e.Kind == Function || e.Kind == Method || e.Kind == Field {
		sought = e.Sought()
	}
	text = fmt.Appendf(text, "%s\n%s\n%s\n%d\n", e.Kind, e.Text, sought, len(e.Operands))
	for _, operand := range e.Operands {
		text = operand.appendListing(text)
	}
	return text
}

// WithoutWrappers is Call.WithoutWrappers for every call, given the names that the student declares.
func (p Plan) WithoutWrappers(declared []string) Plan {
	folded := map[string]bool{}
	for _, name := range declared {
		folded[Fold(name)] = true
	}
	plain := Plan{Cells: p.Cells}
	for _, c := range p.Calls {
		plain.Calls = append(plain.Calls, c.WithoutWrappers(func(class string) bool { return folded[Fold(class)] }))
	}
	return plain
}
