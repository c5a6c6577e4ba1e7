package check

import (
	"errors"
	"fmt"
	"strings"
)

// InputError is a fault in the paths or files that were given, not in the machine.
type InputError struct{ Err error }

func (e InputError) Error() string { return e.Err.Error() }
func (e InputError) Unwrap() error { return e.Err }

// joinDistinct tells a fault once, however many files extend the one that has it.
func joinDistinct(all []error) error {
	seen := map[string]bool{}
	var distinct []error
	for _, err := range all {
		if err != nil && !seen[err.Error()] {
			seen[err.Error()] = true
			distinct = append(distinct, err)
		}
	}
	return errors.Join(distinct...)
}

// InputErrorf formats an InputError.
func InputErrorf(format string, args ...any) error { return InputError{fmt.Errorf(format, args...)} }

// ErrNoCase is a failed check: a run that checks nothing must not pass.
var ErrNoCase = errors.New("no case to check")

func (s *Suite) noCaseError() error {
	if len(s.Entries) == 0 {
		return fmt.Errorf("%w: there is no .yaml or .yml file in %s", ErrNoCase, strings.Join(s.paths, ", "))
	}
	first := s.Entries[0]
	example := first.Golden.Name + "/" + first.Cases[0].Name
	return fmt.Errorf("%w: --run %q matches none; a case's full name is like %q", ErrNoCase, s.Options.Run, example)
}

// ProgramHint ends an error about a scenario that has no program section.
const ProgramHint = `add one, such as:

  program:
    input: {file: life100.txt, format: counted-pairs}`

// NoProgramError is for a suite that is asked to grade, and has no scenario that can.
func (s *Suite) NoProgramError() error {
	const text = "nothing in %s has a `program` section, which says how programs are run; %s"
	return InputErrorf(text, strings.Join(s.paths, ", "), ProgramHint)
}
