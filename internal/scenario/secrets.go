package scenario

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Secrets are files that no support file may be, or be a copy of: every program can read
// the support files, and print them into its own feedback. The zero value is empty.
type Secrets struct {
	// places are known by their paths, since some are folders or are not written yet.
	places []secret
	copies map[fingerprint]secret
}

type secret struct{ path, what string }

// fingerprint is the same for a text however it was saved.
type fingerprint [sha256.Size]byte

func fingerprintOf(data []byte) fingerprint {
	if text, err := textfile.Normalise(data); err == nil {
		data = text
	}
	return sha256.Sum256(bytes.TrimSpace(data))
}

// Add makes a secret of a file or a folder, and of any file with one of the contents.
// what completes "which is".
func (s *Secrets) Add(path, what string, contents ...[]byte) {
	s.places = append(s.places, secret{path, what})
	for _, data := range contents {
		if s.copies == nil {
			s.copies = map[fingerprint]secret{}
		}
		if len(bytes.TrimSpace(data)) > 0 {
			s.copies[fingerprintOf(data)] = secret{path, what}
		}
	}
}

// AddScenario adds the scenario's own files, the seed files that only hidden cases use, and the class.
func (s *Secrets) AddScenario(of *Scenario) {
	for _, f := range of.private {
		s.Add(f.path, f.what, f.contents...)
	}
}

// privateFile is a part of a scenario that students must not see.
type privateFile struct {
	secret
	contents [][]byte
}

// CheckSupport refuses a scenario whose support files give away a secret.
func (s *Secrets) CheckSupport(of *Scenario) error {
	for _, root := range of.support {
		if found := s.foundIn(root.Path()); found != "" {
			return ErrorAt(root.At.Position(), "every program can read its support files, and this holds "+found+
				"; keep support files in a folder of their own")
		}
	}
	return nil
}

// foundIn describes the first secret in a support file or folder, or returns "".
func (s *Secrets) foundIn(root string) string {
	for _, p := range s.places {
		if Within(root, p.path) {
			return fmt.Sprintf("%s, which is %s", p.path, p.what)
		}
	}
	// Support files that cannot be read reach no program, and grading reports them.
	files, _ := ReadSupport(root)
	for _, f := range files {
		if original, found := s.copies[fingerprintOf(f.Data)]; found {
			return fmt.Sprintf("%s, the same as %s, which is %s", f.Path, original.path, original.what)
		}
	}
	return ""
}

// Within reports whether a path is the existing file or folder root, or lies anywhere below it.
func Within(root, path string) bool {
	folder, err := os.Stat(root)
	if err != nil {
		return false
	}
	for path, _ = filepath.Abs(path); ; path = filepath.Dir(path) {
		info, err := os.Stat(path)
		if err == nil && os.SameFile(folder, info) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}

// listPrivate fills in what AddScenario needs.
func (l *loader) listPrivate() {
	s := l.scenario
	for _, d := range l.documents {
		s.private = append(s.private, privateFile{secret{d.Source.Path, "the scenario"}, [][]byte{d.Source.Data}})
	}
	visible, hidden := l.seedPaths(false), l.seedPaths(true)
	for _, path := range hidden {
		file := l.seedFiles[path]
		isPublic := slices.ContainsFunc(visible, func(other string) bool {
			return bytes.Equal(l.seedFiles[other].text, file.text)
		})
		if !isPublic {
			seed := secret{path, "a hidden case's seed"}
			s.private = append(s.private, privateFile{seed, [][]byte{file.data, file.text}})
		}
	}
	if s.Marks != "" {
		s.private = append(s.private, privateFile{secret: secret{s.Marks, "the marks file"}})
	}
	if s.Submissions != "" {
		s.private = append(s.private, privateFile{secret: secret{s.Submissions, "the class's work"}})
	}
}

// seedPaths lists the seed files of the hidden cases, or of the visible ones.
func (l *loader) seedPaths(hidden bool) []string {
	var paths []string
	for _, d := range l.drafts {
		for _, part := range d.keys.Get("seed").List() {
			if v := part.Get("file"); v != nil && d.Hidden == hidden {
				paths = append(paths, v.Path())
			}
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return l.seedFiles[path] == nil })
}

// checkSupport is for a scenario that has no other mistake.
func (l *loader) checkSupport() error {
	s := l.scenario
	l.listPrivate()
	for _, d := range l.drafts {
		for _, item := range d.keys.Get("program").Get("handout").List() {
			holdsIt := func(root *yamlform.Value) bool { return Within(root.Path(), item.Path()) }
			_, err := os.Stat(item.Path())
			if err != nil {
				l.cannotOpen(item, err)
			} else if !slices.ContainsFunc(s.support, holdsIt) {
				l.Fail(item.At, `%s is not among the support files; add it to "support" too`, item.Path())
			}
		}
	}
	if err := l.Err(); err != nil || len(s.support) == 0 {
		return err
	}
	var secrets Secrets
	secrets.AddScenario(s)
	return secrets.CheckSupport(s)
}
