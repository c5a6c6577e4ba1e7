package report

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/lifecheck/lifecheck/internal/report/budget"
	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// submissionBudget is for each submission, not for the file, so that what is
// kept of a student does not depend on the shard.
const submissionBudget = 512 << 10

func renderJSON(r *result.Result, path string) (output, error) {
	fitted := *r
	fitted.Scenarios = append([]result.Scenario{}, r.Scenarios...)
	fitted.Submissions = append([]result.Submission{}, r.Submissions...)
	cut := 0
	for i, s := range r.Submissions {
		one := &result.Result{Scenarios: r.Scenarios, Submissions: []result.Submission{s}}
		_, notes, err := budget.Fit(one, submissionBudget, func(less *result.Result) ([]byte, error) {
			fitted.Submissions[i] = less.Submissions[0]
			return json.Marshal(less.Submissions[0])
		})
		if err != nil {
			return output{}, err
		}
		cut += len(notes)
	}
	data, err := inert.JSON(&fitted)
	if err == nil && bytes.Contains(data, []byte(`\ufffd`)) {
		// Bad UTF-8 is spelt one way at first and another once it has been read
		// back. Settling it now makes merged shards equal to a single run.
		var settled result.Result
		if err = json.Unmarshal(data, &settled); err == nil {
			data, err = inert.JSON(&settled)
		}
	}
	out := output{data: data}
	if cut > 0 {
		out.notes = []string{fmt.Sprintf("detail of %s was left out, to keep each within %s",
			message.Count(cut, "submission", "submissions"), message.Size(submissionBudget))}
	}
	out.notes = append(out.notes, movedMarks(r, path)...)
	return out, err
}

// movedMarks says what a result changes in the saved one that it replaces, if that has grades.
func movedMarks(r *result.Result, path string) []string {
	if path == standardOutput {
		return nil
	}
	earlier, err := result.Read(path)
	if err != nil || !gradedAnybody(earlier) {
		return nil
	}
	return []string{text.CountChanges(result.Changes(earlier, r)) + " since the result that this replaces"}
}
