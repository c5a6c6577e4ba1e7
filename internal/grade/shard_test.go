package grade_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
)

// Shards graded by different releases must still divide a class between them.
// The parts here were worked out with Python's hashlib.
func TestAStudentsShardNeverChanges(t *testing.T) {
	want, got := map[string]int{"1001": 4, "1002": 4, "1003": 1, "ada": 3, "ben": 3, "Zoë": 1}, map[string]int{}
	var students []roster.Student
	for id := range want {
		students = append(students, roster.Student{ID: id})
	}
	for index := 1; index <= 4; index++ {
		for _, s := range grade.Select(students, &result.Shard{Index: index, Count: 4}) {
			got[s.ID] += index
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
