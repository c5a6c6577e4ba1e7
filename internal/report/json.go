package report

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

const (
	// submissionBudget is for each submission, not for the file, so that what is
	// kept of a student does not depend on the shard.
	submissionBudget = 512 << 10
)

func renderJSON(r *result.Result, _ string) (output, error) {
	fitted := *r
	fitted.Scenarios = append([]result.Scenario{}, r.Scenarios...)
	fitted.Submissions = append([]result.Submission{}, r.Submissions...)
	cut := 0
	for i, s := range r.Submissions {
		one := &result.Result{Scenarios: r.Scenarios, Submissions: []result.Submission{s}}
		out, err := fit(one, submissionBudget, func(less *result.Result) ([]byte, error) {
			fitted.Submissions[i] = less.Submissions[0]
			return json.Marshal(less.Submissions[0])
		})
		if err != nil {
			return output{}, err
		}
		cut += len(out.notes)
	}
	data, err := marshal(&fitted)
	if err == nil && bytes.Contains(data, []byte(`\ufffd`)) {
		// Bad UTF-8 is spelt one way at first and another once it has been read
		// back. Settling it now makes merged shards equal to a single run.
		var settled result.Result
		if err = json.Unmarshal(data, &settled); err == nil {
			data, err = marshal(&settled)
		}
	}
	out := output{data: data}
	if cut > 0 {
		out.notes = []string{fmt.Sprintf("detail of %s was left out, to keep each within %s", message.Count(cut, "submission", "submissions"), message.Size(submissionBudget))}
	}
	return out, err
}

// marshal returns indented JSON that is safe in a terminal and in a CI log.
func marshal[T any](v *T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	return []byte(jsonEscapes.Replace(out.String())), nil
}
