package scenario

import (
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/program/call"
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
	sized := p.InputFormat == pattern.SizedPairs || p.InputFormat == pattern.SizedPicture
	return Given{
		Rows:        sized || p.uses("Rows") || p.CallsUse(call.Rows, call.Size),
		Columns:     sized || p.uses("Columns") || p.CallsUse(call.Columns, call.Size),
		Generations: p.uses("Generations") || p.CallsUse(call.Generations),
	}
}
