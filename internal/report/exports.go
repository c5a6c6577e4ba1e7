package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/lifecheck/lifecheck/internal/report/gradebook"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// The reports that fill in a course platform's export, each named after its platform.

// maxExport is far past the gradebook of the largest class.
const maxExport = 64 << 20

func exportFormat(p result.Platform, example, help string) format {
	return format{
		kind: Kind(p), help: help, example: example, gradebook: true, ofStudents: true, platform: p,
		check: func(path string) error {
			if _, err := readExport(p, path); err != nil {
				return err
			}
			return atomicfile.Check(path)
		},
		render: func(r *result.Result, path string) (output, error) { return fillExport(p, r, path) },
	}
}

// readExport returns nil where a new file is to be made, which only Canvas takes.
func readExport(p result.Platform, path string) (*gradebook.Export, error) {
	info, err := os.Stat(path)
	// A device, such as /dev/stdout, has no size either.
	empty := err == nil && info.Size() == 0 && !info.IsDir()
	nothingThere := empty || errors.Is(err, fs.ErrNotExist)
	if p == result.Canvas && (path == standardOutput || nothingThere) {
		return nil, nil
	}
	data, err := textfile.Read(path, maxExport)
	if err != nil {
		return nil, fmt.Errorf("%w; this report fills in the platform's own file: %s", err, gradebook.Hint(p))
	}
	export, err := gradebook.Read(p, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return export, nil
}

// CheckColumns finds, before any grading, an export that has no sure column for
// the marks. graded are the scenarios that are about to be graded, and oneClass
// says that they are all given to the same class.
func CheckColumns(requests []Request, graded []result.Scenario, oneClass bool) error {
	var errs []error
	for _, q := range requests {
		f, err := q.Kind.format()
		if err != nil || f.platform == "" || len(graded) == 0 {
			continue
		}
		export, err := readExport(f.platform, q.Path)
		if export != nil {
			if err = export.CheckColumns(graded, oneClass); err != nil {
				err = fmt.Errorf("%s: %w", q.Path, err)
			}
		}
		errs = append(errs, q.blame(err))
	}
	return errors.Join(errs...)
}

func fillExport(p result.Platform, r *result.Result, path string) (output, error) {
	export, err := readExport(p, path)
	if err != nil {
		return output{}, err
	}
	data, notes, err := gradebook.FillIn(export, r)
	if err != nil {
		return output{}, fmt.Errorf("%s: %w", path, err)
	}
	return output{data: data, notes: notes}, nil
}
