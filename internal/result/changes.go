package result

import "slices"

// Change is a student whose mark, verdict or being held differs between two results.
type Change struct {
	// Before is nil for a student who is new, and After for one who has gone.
	Before, After *Student
}

// Changes compares two results of one class. The students keep the new one's order, and those who have gone follow.
func Changes(before, after *Result) []Change {
	earlier := NewClass(before).Students
	left := map[string]*Student{}
	for _, t := range earlier {
		left[t.ID] = &t
	}
	var changes []Change
	for _, t := range NewClass(after).Students {
		if c := (Change{left[t.ID], &t}); c.Before == nil || c.MarkMoved() || c.partsDiffer() {
			changes = append(changes, c)
		}
		delete(left, t.ID)
	}
	for _, t := range earlier {
		if left[t.ID] != nil {
			changes = append(changes, Change{Before: &t})
		}
	}
	return changes
}

// MarkMoved reports whether a student who is in both results has another mark, or one that
// has become final or held.
func (c Change) MarkMoved() bool {
	if c.Before == nil || c.After == nil {
		return false
	}
	a, b := c.Before, c.After
	return !sameScore(a.Score, b.Score) || a.MaxScore != b.MaxScore || a.Held() != b.Held()
}

// partsDiffer looks at each scenario, since each may have a column in a gradebook.
func (c Change) partsDiffer() bool {
	return !slices.EqualFunc(c.Before.Submissions, c.After.Submissions, func(a, b Submission) bool {
		return a.Verdict == b.Verdict && sameScore(a.Mark(), b.Mark())
	})
}

func sameScore(a, b *float64) bool {
	if a == nil || b == nil {
		return a == b
	}
	return *a == *b
}
