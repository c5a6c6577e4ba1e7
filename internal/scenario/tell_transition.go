package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// TellTransition puts a transition of the case's table into words, for the handout and for feedback alike:
// "wire becomes head if 1 or 2 of its neighbours are head".
func (c *Case) TellTransition(index int) string {
	table := c.Automaton.Rule.Table
	tr := table.Transitions[index]
	var conditions []string
	for _, state := range slices.Sorted(maps.Keys(tr.When)) {
		conditions = append(conditions,
			fmt.Sprintf("%s of its neighbours are %s", tellCounts(tr.When[state]), table.Names[state]))
	}
	change := table.Names[tr.From] + " becomes " + table.Names[tr.To]
	if tr.From == tr.To {
		change = table.Names[tr.From] + " stays as it is"
	}
	if conditions == nil {
		return change
	}
	return change + " if " + strings.Join(conditions, " and ")
}

// tellCounts words counts that are in rising order: "1 or 2", "0 or 3 to 8".
func tellCounts(counts []int) string {
	const shortestRange = 3
	var parts []string
	for len(counts) > 0 {
		n := 1
		for n < len(counts) && counts[n] == counts[0]+n {
			n++
		}
		if n < shortestRange {
			parts, counts = append(parts, strconv.Itoa(counts[0])), counts[1:]
		} else {
			parts, counts = append(parts, fmt.Sprintf("%d to %d", counts[0], counts[n-1])), counts[n:]
		}
	}
	return strings.Join(parts, " or ")
}
