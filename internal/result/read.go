package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// maxSavedResult is far past the largest class, and stops a wrong file from filling the memory.
const maxSavedResult = 2 << 30

// Read reads a result that was saved with --report json.
func Read(path string) (*Result, error) {
	data, err := textfile.Read(path, maxSavedResult)
	if err != nil {
		return nil, err
	}
	r, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// Parse reads the contents of a saved result.
func Parse(data []byte) (*Result, error) {
	const hint = "give a file that --report json=PATH wrote"
	if !bytes.HasPrefix(data, []byte("{\n")) {
		// PowerShell saves standard output as UTF-16, and editors add a BOM.
		text, err := textfile.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("not a lifecheck result (%w); %s", err, hint)
		}
		data = []byte(text)
	}
	// The version comes first, since a newer file may not fit today's types.
	var head struct {
		Version   int        `json:"version"`
		Scenarios []struct{} `json:"scenarios"`
	}
	err := json.Unmarshal(data, &head)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:min(syntax.Offset, int64(len(data)))], []byte("\n"))
		return nil, fmt.Errorf("not a whole lifecheck result (line %d: %w); %s", line, err, hint)
	}
	switch {
	case head.Version > Version:
		return nil, fmt.Errorf(
			"the result is version %d, and this lifecheck reads up to version %d; use a newer lifecheck",
			head.Version, Version)
	case err != nil, head.Version < 1, head.Scenarios == nil:
		return nil, fmt.Errorf("not a lifecheck result, which has \"version\" and \"scenarios\"; %s", hint)
	}
	r := new(Result)
	if err = json.Unmarshal(data, r); err == nil {
		err = validate(r)
	}
	if err != nil {
		return nil, fmt.Errorf("the result is damaged: %w; %s", err, hint)
	}
	return r, nil
}

// validate refuses what would put a wrong mark into a gradebook.
func validate(r *Result) error {
	if s := r.Shard; s != nil && (s.Index < 1 || s.Index > s.Count) {
		return fmt.Errorf("there is no shard %d/%d", s.Index, s.Count)
	}
	type entry struct{ id, scenario string }
	seen := map[entry]bool{}
	for _, s := range r.Submissions {
		switch {
		case r.scenarioIndex(s.Scenario) < 0:
			return fmt.Errorf("%q is graded on %q, which is not among the scenarios", s.ID, s.Scenario)
		case !slices.Contains(Verdicts(), s.Verdict):
			return fmt.Errorf("%q has the unknown verdict %q", s.ID, s.Verdict)
		case (s.Score == nil) != (s.Verdict == GraderError):
			return fmt.Errorf("%q has the verdict %s, but score is null for %s and only then",
				s.ID, s.Verdict, GraderError)
		case slices.Contains(HoldReasons(s), ""):
			// A reason that only a newer lifecheck knows is no damage, and holds the mark as any other does.
			return fmt.Errorf("%q is held, but no reason is given", s.ID)
		case seen[entry{s.ID, s.Scenario}]:
			return fmt.Errorf("%q is graded twice on %q", s.ID, s.Scenario)
		}
		if err := validateScores(s); err != nil {
			return err
		}
		seen[entry{s.ID, s.Scenario}] = true
	}
	return nil
}

func validateScores(s Submission) error {
	if err := inRange(s.Score, s.MaxScore); err != nil {
		return fmt.Errorf("%q has %w", s.ID, err)
	}
	if err := inRange(s.Mark(), s.MaxMark()); err != nil {
		return fmt.Errorf("in its marks, %q has %w", s.ID, err)
	}
	for _, c := range s.Cases {
		if err := inRange(c.Score, c.MaxScore); err != nil {
			return fmt.Errorf("in the case %q, %q has %w", c.Name, s.ID, err)
		}
	}
	return nil
}

// inRange allows for a case's score being rounded while its maximum is not. JSON cannot hold NaN.
func inRange(score *float64, maximum float64) error {
	switch {
	case maximum < 0:
		return fmt.Errorf("the maximum score %v, which is below 0", maximum)
	case score == nil, *score >= 0 && *score <= max(maximum, Round(maximum)):
		return nil
	}
	return fmt.Errorf("the score %v, which is not between 0 and %v", *score, maximum)
}
