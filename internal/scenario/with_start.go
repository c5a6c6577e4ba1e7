package scenario

import "github.com/lifecheck/lifecheck/engine"

// WithStart is WithSeed for a whole board, whose cells may be in any of the rule's states.
func (c *Case) WithStart(board *engine.Board) *Case {
	other := *c
	other.Seed, other.Expect = Seed{Board: board}, nil
	return &other
}
