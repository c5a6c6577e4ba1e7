package marks

import (
	"errors"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
)

// A shard cannot see a partner in another shard, nor tell a stranger from a student there.
// So it carries its marks file, which is applied again when the shards are joined.

func carry(shard *result.Result, f *File, scenarios []string) {
	if !shard.Sharded() || f == nil {
		return
	}
	carried := result.MarksFile{Name: f.name, Text: f.sheet.Text()}
	for i, s := range shard.Scenarios {
		if isAmong(scenarios, s.File) {
			carried.Scenarios = append(carried.Scenarios, i)
		}
	}
	shard.MarksFiles = slices.DeleteFunc(slices.Clone(shard.MarksFiles), func(m result.MarksFile) bool {
		return slices.Equal(m.Scenarios, carried.Scenarios)
	})
	shard.MarksFiles = append(shard.MarksFiles, carried)
}

// Merge is result.Merge with final marks: those of f, or if that is nil, those that the parts were given.
func Merge(parts []*result.Result, f *File) (*result.Result, error) {
	r, err := result.Merge(parts)
	if err != nil {
		return nil, err
	}
	whole := *r
	whole.MarksFiles = nil
	if f != nil {
		return Apply(&whole, f)
	}
	same := func(a, b result.MarksFile) bool { return a.Text == b.Text && slices.Equal(a.Scenarios, b.Scenarios) }
	for _, part := range parts {
		if !slices.EqualFunc(part.MarksFiles, r.MarksFiles, same) {
			return nil, errors.New("the shards were graded with different marks files; " +
				"name the right one with --marks")
		}
	}
	marked := &whole
	for _, carried := range r.MarksFiles {
		var scenarios []string
		for i, s := range r.Scenarios {
			if slices.Contains(carried.Scenarios, i) {
				scenarios = append(scenarios, s.File)
			}
		}
		if f, err = Parse(carried.Name, []byte(carried.Text)); err != nil {
			return nil, err
		}
		if marked, err = Apply(marked, f, scenarios...); err != nil {
			return nil, err
		}
	}
	return marked, nil
}
