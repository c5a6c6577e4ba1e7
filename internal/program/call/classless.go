package call

import "slices"

// WithoutWrappers returns the call for a student whose functions are not in the class that it names:
// "Solution().gameOfLife(board)" becomes "gameOfLife(board)". That holds only for a class that is made
// from no arguments, whose fields are not used, and for which exists is false.
func (c Call) WithoutWrappers(exists func(class string) bool) Call {
	usesMember := func(kind Kind, class string) bool {
		return slices.ContainsFunc(c.Exprs(), func(e Expr) bool {
			return e.Kind == kind && c.origin(e.Operands[0]).Text == class
		})
	}
	isWrapper := func(e Expr) bool {
		e = c.origin(e)
		isAbsent := e.Kind == Function && len(e.Operands) == 0 && !exists(e.Text)
		return isAbsent && usesMember(Method, e.Text) && !usesMember(Field, e.Text)
	}
	var unwrap func(Expr) Expr
	unwrap = func(e Expr) Expr {
		if e.Kind == Method && isWrapper(e.Operands[0]) {
			e.Kind, e.Operands = Function, e.Operands[1:]
		}
		e.Operands = slices.Clone(e.Operands)
		for i, operand := range e.Operands {
			e.Operands[i] = unwrap(operand)
		}
		return e
	}
	plain := Call{Gives: c.Gives}
	for _, step := range c.Steps {
		if step.Target.Kind != Variable || !isWrapper(step.Value) {
			plain.Steps = append(plain.Steps, Step{unwrap(step.Target), unwrap(step.Value)})
		}
	}
	return plain
}

// Sought words a Function, a Method or a Field for NotFound: without its object.
func (e Expr) Sought() string {
	if e.Kind == Field {
		return "field " + e.Text
	}
	return Expr{Kind: Function, Text: e.Text, Operands: e.Arguments()}.String()
}
