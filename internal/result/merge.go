package result

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxNamed is how many missing shards a message lists before it counts the rest.
const maxNamed = 20

// Merge joins the shards of one class, in any order, into the result that a
// single run would have given. One result that is no shard is returned as it is.
func Merge(parts []*Result) (*Result, error) {
	whole := slices.IndexFunc(parts, func(r *Result) bool { return r.Shard == nil })
	switch {
	case len(parts) == 0:
		return nil, errors.New("no result to merge; name a file that --report json=PATH wrote")
	case whole >= 0 && len(parts) == 1:
		return parts[0], nil
	case whole >= 0:
		return nil, fmt.Errorf(
			"file %d of the %d is a whole result, not a shard; give it alone, or give only results of --shard",
			whole+1, len(parts))
	}
	byIndex := func(a, b *Result) int { return cmp.Compare(a.Shard.Index, b.Shard.Index) }
	parts = slices.SortedStableFunc(slices.Values(parts), byIndex)
	if err := checkComplete(parts); err != nil {
		return nil, err
	}

	first := parts[0]
	merged := *first
	merged.Shard, merged.Submissions = nil, []Submission{}
	for _, part := range parts {
		if why := disagreement(first, part); why != "" {
			return nil, fmt.Errorf(
				"shards %s and %s do not belong together: %s; grade the one that is out of date again",
				first.Shard, part.Shard, why)
		}
		if err := validate(part); err != nil {
			return nil, fmt.Errorf("shard %s is damaged: %w", part.Shard, err)
		}
		for _, s := range part.Submissions {
			// Machines may know the same scenario by different paths.
			s.Scenario = first.Scenarios[part.scenarioIndex(s.Scenario)].File
			merged.Submissions = append(merged.Submissions, s)
		}
	}
	merged.SortSubmissions()
	if err := validate(&merged); err != nil {
		return nil, fmt.Errorf("the shards overlap: %w", err)
	}
	merged.FindSameCode()
	return &merged, nil
}

// checkComplete checks that the parts hold each shard once.
func checkComplete(parts []*Result) error {
	count := parts[0].Shard.Count
	given := map[int]bool{}
	for _, part := range parts {
		switch {
		case part.Shard.Count != count:
			return fmt.Errorf("shards %s and %s divide the class differently; give the shards of one run",
				parts[0].Shard, part.Shard)
		case given[part.Shard.Index]:
			return fmt.Errorf("shard %s is repeated; give each shard once", part.Shard)
		}
		given[part.Shard.Index] = true
	}
	var missing []string
	for i := 1; i <= count && len(missing) < maxNamed; i++ {
		if !given[i] {
			missing = append(missing, fmt.Sprintf("%d/%d", i, count))
		}
	}
	switch absent := count - len(given); {
	case absent == 1:
		return fmt.Errorf("shard %s is missing; grade it with --shard %[1]s, and merge again", missing[0])
	case absent > 1:
		named := strings.Join(missing, ", ")
		if absent > len(missing) {
			named += fmt.Sprintf(" and %d more", absent-len(missing))
		}
		return fmt.Errorf("shards %s are missing; grade them with --shard, and merge again", named)
	}
	return nil
}

// disagreement says why two shards cannot be of one run, or returns "".
func disagreement(a, b *Result) string {
	if a.Run != b.Run {
		return fmt.Sprintf("they were graded on different cases (--run %q and --run %q)", a.Run, b.Run)
	}
	if len(a.Scenarios) != len(b.Scenarios) {
		return fmt.Sprintf("they were graded with different scenarios (%d and %d of them)",
			len(a.Scenarios), len(b.Scenarios))
	}
	for i, s := range a.Scenarios {
		switch other := b.Scenarios[i]; {
		case s.Digest != other.Digest:
			return fmt.Sprintf("they were graded with different scenarios (the digest of %q differs)", s.File)
		case s.Failed() != other.Failed():
			return fmt.Sprintf("the scenario %q failed its own checks in one, which therefore graded nobody", s.File)
		}
	}
	if a.Shard.Class != b.Shard.Class {
		return "they are parts of different classes, or a student was added or removed between them"
	}
	return ""
}

// SortSubmissions orders them by student, and each student's as the scenarios are ordered.
func (r *Result) SortSubmissions() {
	slices.SortStableFunc(r.Submissions, func(a, b Submission) int {
		if a.ID != b.ID {
			return strings.Compare(a.ID, b.ID)
		}
		return r.scenarioIndex(a.Scenario) - r.scenarioIndex(b.Scenario)
	})
}
