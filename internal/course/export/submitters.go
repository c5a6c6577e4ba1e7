package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"time"
)

// GradescopeMetadata is what lifecheck uses of a submission_metadata.json.
type GradescopeMetadata struct {
	file       string
	CreatedAt  string `json:"created_at"`
	Assignment dueDate
	Users      []struct {
		Name string
		// Assignment has the student's own date, with any extension.
		Assignment dueDate
	}
}

type dueDate struct {
	Due string `json:"due_date"`
}

// ReadGradescopeMetadata reads a submission_metadata.json.
func ReadGradescopeMetadata(file string) (GradescopeMetadata, error) {
	m := GradescopeMetadata{file: file}
	data, err := os.ReadFile(file)
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(data, &m); err != nil {
		return m, fmt.Errorf("%s is not Gradescope's submission_metadata.json: %w", file, err)
	}
	return m, nil
}

// Names returns the authors' names: one, or each of a group's.
func (m GradescopeMetadata) Names() []string {
	var names []string
	for _, user := range m.Users {
		names = append(names, user.Name)
	}
	return names
}

// DaysLate counts each day that had begun since the work was due. A group has the latest of its members' dates.
func (m GradescopeMetadata) DaysLate() (float64, error) {
	handedIn, err := m.time("created_at", m.CreatedAt)
	if err != nil {
		return 0, err
	}
	dates := []string{m.Assignment.Due}
	if len(m.Users) > 0 {
		dates = nil
	}
	for _, user := range m.Users {
		dates = append(dates, cmp.Or(user.Assignment.Due, m.Assignment.Due))
	}
	days := math.Inf(1)
	for _, date := range dates {
		due, err := m.time("due_date", date)
		if err != nil {
			return 0, err
		}
		days = min(days, math.Ceil(handedIn.Sub(due).Hours()/24))
	}
	return max(days, 0), nil
}

func (m GradescopeMetadata) time(field, text string) (time.Time, error) {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return t, fmt.Errorf("%s: grading.late needs a time in %s, which is %q", m.file, field, text)
	}
	return t, nil
}
