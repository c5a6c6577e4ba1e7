package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// missingDeliverables returns a sentence for each deliverable that was not handed in. A blank
// file is no deliverable, and no file is two different ones.
func missingDeliverables(w Work) []string {
	a := fileMatching{candidates: map[string][]string{}, owners: map[string]string{}}
	causes := map[string]string{}
	var missing []string
	for _, glob := range w.Grading.Deliverables {
		if _, repeated := causes[glob]; !repeated {
			causes[glob] = a.seek(w, glob)
		}
		wanted := "a file named like " + glob
		if glob == scenario.OutputDeliverable {
			wanted = "a file with your program's output"
		}
		if causes[glob] != "" {
			missing = append(missing, fmt.Sprintf("The assignment asks for %s, and %s.", wanted, causes[glob]))
		}
	}
	return missing
}

// fileMatching gives each glob a file of its own.
type fileMatching struct {
	// candidates has the paths that would do for each glob, and owners the glob that has each path.
	candidates map[string][]string
	owners     map[string]string
}

// seek gives the glob a file and returns "", or says why there is none for it.
func (a fileMatching) seek(w Work, glob string) string {
	cause := "none was handed in"
	for _, f := range w.HandedIn {
		switch {
		case !w.delivers(f, glob):
		case isBlank(f.Data):
			cause = f.Path + " is empty"
		default:
			cause = f.Path + " counts as another of the files that it asks for"
			a.candidates[glob] = append(a.candidates[glob], f.Path)
		}
	}
	if a.assign(glob, map[string]bool{}) {
		return ""
	}
	return cause
}

// assign finds the glob a file, if need be by moving other globs to other files. So "*.txt"
// does not keep README.txt from "README*" where there is a notes.txt too.
func (a fileMatching) assign(glob string, tried map[string]bool) bool {
	for _, path := range a.candidates[glob] {
		if tried[path] {
			continue
		}
		tried[path] = true
		if owner, taken := a.owners[path]; !taken || a.assign(owner, tried) {
			a.owners[path] = glob
			return true
		}
	}
	return false
}

// delivers reports whether a file is of the kind that a glob asks for, in any letter case and folder.
func (w Work) delivers(f fileset.File, glob string) bool {
	fold := func(name string) string { return strings.ToLower(norm.NFC.String(name)) }
	matched, err := doublestar.Match("**/"+strings.TrimPrefix(fold(glob), "./"), fold(f.Path))
	if err == nil && matched {
		return true
	}
	return glob == scenario.OutputDeliverable && w.isOutput(f)
}

// isOutput knows a saved output, whose name the student may choose, by the name of a file
// that the program writes or else by the boards in it. They need not be the right ones.
func (w Work) isOutput(f fileset.File) bool {
	if slices.ContainsFunc(w.Runs, func(run Run) bool { return len(named(run.Written, f.Path)) > 0 }) {
		return true
	}
	text, err := textfile.Normalise(f.Data)
	if err != nil {
		return false
	}
	// One board is enough, so the start of a long file will do.
	text = text[:min(len(text), floodPrefix)]
	return slices.ContainsFunc(w.Runs, func(run Run) bool {
		form := formOf(run.Key)
		return form.Rows > 0 && layout.HoldsBoards(text, form.Rows, form.Columns)
	})
}

// isBlank reports whether a file is text, in any encoding, of nothing but white space.
func isBlank(data []byte) bool {
	text, err := textfile.Decode(data)
	return err == nil && strings.TrimSpace(text) == ""
}
