package course

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/scenarios"
)

// Assignment is a shipped assignment.
type Assignment struct {
	Name, Title string
	// file is its path among the shipped files, and parts are the others that it needs.
	file  string
	parts []string
}

// Assignments lists the shipped assignments.
func Assignments() (list []Assignment, err error) {
	shipped, err := fileset.Load(scenarios.Assignments)
	if err != nil {
		return nil, err
	}
	err = shipped.Staged(func(dir string) error {
		for _, f := range shipped {
			name, isScenario := strings.CutSuffix(path.Base(f.Path), ".yaml")
			if !isScenario {
				continue
			}
			s, err := scenario.Load(filepath.Join(dir, f.Path))
			if err != nil {
				return err
			}
			a := Assignment{Name: name, Title: s.Name, file: f.Path}
			for _, file := range s.Files {
				if part, err := filepath.Rel(dir, file); err == nil && filepath.ToSlash(part) != f.Path {
					a.parts = append(a.parts, filepath.ToSlash(part))
				}
			}
			list = append(list, a)
		}
		return nil
	})
	return list, err
}

func findAssignment(name string) (Assignment, error) {
	list, err := Assignments()
	if err != nil {
		return Assignment{}, err
	}
	var names []string
	for _, a := range list {
		if a.Name == strings.TrimSuffix(path.Base(name), ".yaml") {
			return a, nil
		}
		names = append(names, a.Name)
	}
	err = fmt.Errorf("no assignment is named %q; %s", name, message.Hint(name, names))
	return Assignment{}, check.InputError{Err: err}
}
