package scenario

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/pattern"
)

// Given says which of a case's numbers its program is told, and so should not assume.
type Given struct {
	Rows, Columns, Generations bool
}

// Given looks at the input file, the arguments and standard input. Overrides are not considered.
func (c *Case) Given() Given {
	p := c.Program
	if p == nil {
		return Given{}
	}
	uses := func(name string) bool {
		return slices.ContainsFunc(append([]*Template{p.InputTemplate, p.Stdin}, p.Args...), func(t *Template) bool {
			return t != nil && t.uses[name]
		})
	}
	sized := p.InputFormat == pattern.SizedPairs || p.InputFormat == pattern.SizedPicture
	return Given{Rows: sized || uses("Rows"), Columns: sized || uses("Columns"), Generations: uses("Generations")}
}
