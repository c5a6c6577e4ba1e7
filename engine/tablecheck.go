package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

const (
	// maxTableNeighbours bounds the neighbourhood of a table, whose stepper looks at every neighbour.
	maxTableNeighbours = 4096
	// lookupWork is that stepper's work for one neighbour or one condition.
	lookupWork = 128
	// maxShadowWork bounds the search for transitions that never apply, to a moment.
	maxShadowWork = 1 << 22
)

// TransitionError is a fault in one transition of a [Table].
type TransitionError struct {
	// Index is the transition's place in the table, from 0.
	Index int
	Err   error
}

// Error numbers the transition from 1.
func (e *TransitionError) Error() string { return fmt.Sprintf("transition %d %v", e.Index+1, e.Err) }

// Unwrap returns Err.
func (e *TransitionError) Unwrap() error { return e.Err }

// validateTable checks the rule's table, if it has one, against the rest of a valid automaton.
func (a Automaton) validateTable() error {
	if a.Rule.Table == nil {
		return nil
	}
	t, neighbours := a.Rule.Table, len(a.Neighbours())
	switch {
	case len(a.Rule.Born)+len(a.Rule.Survives) > 0, a.Neighbourhood.Shape == Elementary:
		return &PartError{Part: PartRule, Err: errors.New("a rule has either a table or counts for birth and survival")}
	case len(t.Names) != a.Rule.states():
		return &PartError{Part: PartRule, Err: fmt.Errorf("the rule has %d states, but its table names %d",
			a.Rule.states(), len(t.Names))}
	case neighbours > maxTableNeighbours:
		return &PartError{Part: PartRule, With: PartNeighbourhood, Err: limitf(
			"%s neighbours are over the limit of %s for a rule with transitions; use a smaller range",
			commas(int64(neighbours)), commas(maxTableNeighbours))}
	}
	search := shadowSearch{states: len(t.Names), neighbours: neighbours, work: maxShadowWork}
	for i := range t.Transitions {
		if err := t.validateTransition(i, &search); err != nil {
			return &PartError{Part: PartRule, Err: &TransitionError{i, err}}
		}
	}
	if a.Grid.Infinite && t.fillsSpace(neighbours) {
		return &PartError{Part: PartRule, With: PartGrid, Err: fmt.Errorf(
			"the background, %q, changes with nothing else near it, which would fill an infinite grid; "+
				"give the grid a size", t.Names[Dead])}
	}
	return nil
}

func (t *Table) validateTransition(index int, search *shadowSearch) error {
	tr := t.Transitions[index]
	counted := slices.Sorted(maps.Keys(tr.When))
	if s := slices.Max(append([]State{tr.From, tr.To}, counted...)); int(s) >= len(t.Names) {
		return fmt.Errorf("has the state %d, but the table has only the states 0 to %d", s, len(t.Names)-1)
	}
	for _, s := range counted {
		for _, n := range tr.When[s] {
			if n < 0 || n > search.neighbours {
				return fmt.Errorf("counts %d neighbours in the state %q, but a cell has %d neighbours; use 0 to %d",
					n, t.Names[s], search.neighbours, search.neighbours)
			}
		}
	}
	if !search.reaches(tr, nil) {
		return fmt.Errorf("can never apply, as a cell's %d neighbours cannot make up those counts; change them",
			search.neighbours)
	}
	earlier := slices.DeleteFunc(slices.Clone(t.Transitions[:index]), func(e Transition) bool {
		return e.From != tr.From
	})
	if !search.reaches(tr, earlier) {
		return fmt.Errorf("can never apply, as earlier ones from %q take every cell that it would; "+
			"move it up, or remove it", t.Names[tr.From])
	}
	return nil
}

// A shadowSearch looks for neighbours with which a transition is the first that applies.
type shadowSearch struct {
	states, neighbours int
	// work is what it may still do. The question is a hard one in general, so once
	// that is spent, transitions get the benefit of the doubt.
	work int
}

func (s *shadowSearch) reaches(goal Transition, earlier []Transition) bool {
	counted := slices.Collect(maps.Keys(goal.When))
	for _, e := range earlier {
		counted = slices.AppendSeq(counted, maps.Keys(e.When))
	}
	slices.Sort(counted)
	counted = slices.Compact(counted)
	// Neighbours that are left over need a state that no transition counts.
	hasSpareState := len(counted) < s.states

	// share gives out the remaining neighbours. The rivals are the earlier transitions that could still apply.
	var share func(states []State, remaining int, rivals []Transition) bool
	share = func(states []State, remaining int, rivals []Transition) bool {
		if len(states) == 0 {
			return len(rivals) == 0 && (remaining == 0 || hasSpareState)
		}
		for n := range remaining + 1 {
			s.work -= 1 + len(rivals)
			if s.work < 0 {
				return true
			}
			fails := func(tr Transition) bool {
				allowed, counts := tr.When[states[0]]
				return counts && !slices.Contains(allowed, n)
			}
			if !fails(goal) && share(states[1:], remaining-n, slices.DeleteFunc(slices.Clone(rivals), fails)) {
				return true
			}
		}
		return false
	}
	return share(counted, s.neighbours, earlier)
}
