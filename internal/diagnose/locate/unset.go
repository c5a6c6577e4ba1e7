package locate

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// AsIfZeroed reports whether the files, with junk in the memory that they never set, print what the
// student's program prints with zeros there.
type AsIfZeroed func(fileset.Set) (bool, error)

// UnsetVariable finds a variable on whose unset value the output depends, and says so in words. It
// zeroes the last few variables, and finds by halves the first one that the output depends on.
func UnsetVariable(p *source.Project, asIfZeroed AsIfZeroed) (at *result.Place, cause string, err error) {
	if same, err := asIfZeroed(p.Submission.Files); same || err != nil {
		return nil, "", err
	}
	for _, u := range p.OwnUnits() {
		if u.Language.Unset == nil {
			continue
		}
		all := u.Language.Unset(u)
		slices.SortFunc(all, func(a, b source.Unset) int { return a.Start - b.Start })
		// Zeroing tooFew does not do, and zeroing enough does. No number is known to do at first.
		tooFew, enough := 0, len(all)+1
		for enough-tooFew > 1 {
			n := (tooFew + enough) / 2
			files, err := p.Edited(u, zeroed(u.Text, all[len(all)-n:]))
			if err != nil {
				return nil, "", err
			}
			same, err := asIfZeroed(files)
			if err != nil {
				return nil, "", err
			}
			if same {
				enough = n
			} else {
				tooFew = n
			}
		}
		if enough <= len(all) {
			found := all[len(all)-enough]
			return Place(p, u, u.Line(found.Start)), unsetCause(found), nil
		}
	}
	return nil, "", nil
}

func zeroed(text string, variables []source.Unset) string {
	for _, v := range slices.Backward(variables) {
		text = text[:v.Start] + v.Zeroed + text[v.End:]
	}
	return text
}

func unsetCause(v source.Unset) string {
	what := "the memory that is allocated here"
	if v.Name != "" {
		what = fmt.Sprintf("%q", v.Name)
	}
	return "It reads " + what + " before giving it a value, so its output depends on what was in memory. " +
		"Set all of it first, to 0 for example."
}
