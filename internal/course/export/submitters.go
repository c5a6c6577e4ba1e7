package export

import (
	"encoding/json"
	"fmt"
	"os"
)

// GradescopeNames returns the names in a submission_metadata.json: one, or each of a group's.
func GradescopeNames(file string) ([]string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var metadata struct{ Users []struct{ Name string } }
	if err := json.Unmarshal(data, &metadata); err != nil {
		return nil, fmt.Errorf("%s is not Gradescope's submission_metadata.json: %w", file, err)
	}
	var names []string
	for _, user := range metadata.Users {
		names = append(names, user.Name)
	}
	return names, nil
}
