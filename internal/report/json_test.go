package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

// shards deals a class out, and takes each part through its saved form.
func shards(t *testing.T, r *result.Result, count int) []*result.Result {
	parts := make([]*result.Result, count)
	for i := range parts {
		part := *r
		part.Shard, part.Submissions = &result.Shard{Index: i + 1, Count: count, Class: "class"}, nil
		for n, student := range result.NewClass(r).Students {
			if n%count == i {
				part.Submissions = append(part.Submissions, student.Submissions...)
			}
		}
		parts[i] = must(result.Read(saved(t, "shard.json", textOf(t, "json", &part))))
	}
	return parts
}

func TestMergeEqualsASingleRun(t *testing.T) {
	r := twoParts()
	r.Submissions[2].Cases[0].Output = strings.Repeat("flood\n", submissionBudget/5)
	r.Submissions[4].Message = hostile
	want := textOf(t, "json", r)
	for _, count := range []int{1, 2, 7} {
		parts := shards(t, r, count)
		slices.Reverse(parts)
		if got := textOf(t, "json", must(result.Merge(parts))); got != want {
			t.Errorf("%d shards differ from one run", count)
		}
	}
	if got := must(result.Merge([]*result.Result{r})); got != r {
		t.Error("a whole result did not pass through")
	}
}
