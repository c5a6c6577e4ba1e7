package source

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/shell"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Program is an entry point with the units that it needs.
type Program struct {
	Entry *Unit
	Units []*Unit
	// traits are those of the entry point and of the student's units.
	traits trait
	// Likelihood says how much the source looks like the assignment. Preference
	// only tells apart programs that are equally likely.
	Likelihood, Preference int
}

// IsOtherProgram reports whether u has a main that does not give way to the course's driver.
func (prog *Program) IsOtherProgram(u *Unit) bool {
	return len(u.Mains) > 0 && (u.Support || !prog.Entry.Support)
}

// maxEntryPoints bounds the work of choosing in a folder with a year's exercises.
const maxEntryPoints = 300

// The run line's choice beats the course's driver, which beats a later upload, which beats anything
// that source can show.
const (
	namedWeight  = 1000
	driverWeight = 100
	uploadWeight = 50
)

// strayPenalty outweighs any one trait, so that a backup loses even if it has more in it.
const strayPenalty = 10

// The preferences among equally likely programs. Only their order of size matters: the course's file that the
// student handed back comes first, then a name such as "demo", then being the one that calls the other.
const (
	handedBackBonus   = 8
	demoNamePenalty   = 4
	callsAnotherBonus = 3
	mainNameBonus     = 2
	namesFileBonus    = 2
)

// Programs lists what could be run, the best first. The order comes from the
// source alone: nothing is ever tried to see how it would be graded.
func (p *Project) Programs() []*Program {
	traits := map[*Unit]trait{}
	for _, u := range p.Units {
		traits[u] = traitsOf(u, p.Submission)
	}
	entries := slices.DeleteFunc(slices.Clone(p.Units), func(u *Unit) bool { return len(u.Mains) == 0 })
	slices.SortStableFunc(entries, func(a, b *Unit) int { return cmp.Compare(traits[b], traits[a]) })
	var all []*Program
	for _, u := range entries[:min(len(entries), maxEntryPoints)] {
		if prog := (&Program{Entry: u, Units: p.closure(u)}); !u.Support || p.isDriver(prog) {
			all = append(all, prog)
		}
	}
	for _, prog := range all {
		p.score(prog, all, traits)
	}
	preferLaterUploads(all, p.Submission)
	slices.SortStableFunc(all, func(a, b *Program) int {
		return cmp.Or(
			b.Likelihood-a.Likelihood,
			b.Preference-a.Preference,
			strings.Count(a.Entry.Path, "/")-strings.Count(b.Entry.Path, "/"),
			copyNumber(b.Entry.Path)-copyNumber(a.Entry.Path),
			len(b.Entry.Tokens)-len(a.Entry.Tokens),
			cmp.Compare(a.Entry.Path, b.Entry.Path))
	})
	return all
}

func (p *Project) score(prog *Program, all []*Program, traits map[*Unit]trait) {
	entry := prog.Entry
	for _, u := range prog.Units {
		// A library's habits say nothing of the student's program.
		if !u.Support || u == entry {
			prog.traits |= traits[u]
		}
	}
	for t, weight := range weights {
		prog.Likelihood += weight * OneIf(prog.traits&t != 0)
	}
	prog.Likelihood += namedWeight*OneIf(p.RunLineNames(entry)) + driverWeight*OneIf(entry.Support)
	prog.Likelihood -= strayPenalty * OneIf(looksStray(entry.Path))

	name := nameWords(entry.Stem())
	calls := func(other *Program) bool { return other != prog && slices.Contains(prog.Units, other.Entry) }
	prog.Preference = handedBackBonus*OneIf(p.copied[entry.Path]) +
		callsAnotherBonus*OneIf(slices.ContainsFunc(all, calls)) +
		namesFileBonus*OneIf(traits[entry]&namesFile != 0) +
		mainNameBonus*OneIf(ShareWord(name, mainWords)) -
		demoNamePenalty*OneIf(ShareWord(name, demoWords))
}

// preferLaterUploads marks down each program after which the student uploaded another.
// A later file that the program uses, or a unit test, is not another program.
func preferLaterUploads(all []*Program, s Submission) {
	age := map[string]int{}
	for _, f := range s.Files {
		age[f.Path] = f.Age
	}
	for _, prog := range all {
		replaces := func(other *Program) bool {
			isOwnProgram := !other.Entry.Support && other.traits&isUnitTest == 0
			isLater := age[other.Entry.Origin] < age[prog.Entry.Origin]
			return isOwnProgram && isLater && !slices.Contains(prog.Units, other.Entry)
		}
		if !prog.Entry.Support && slices.ContainsFunc(all, replaces) {
			prog.Likelihood -= uploadWeight
		}
	}
}

// LoneScript returns the student's only source file, if it can be run from its
// top. Reading the source misses some ways of starting, and running it misses none.
func (p *Project) LoneScript() []*Program {
	own := slices.DeleteFunc(slices.Clone(p.Units), func(u *Unit) bool { return u.Support })
	if len(own) != 1 || !own[0].Language.Script || len(own[0].Tokens) == 0 {
		return nil
	}
	u := own[0]
	u.Note("ran %s, the only source file, although it does not seem to have %s",
		u.Origin, u.Language.EntryPoint)
	return []*Program{{Entry: u, Units: p.closure(u)}}
}

// isDriver tells the course's driver from a library that has a main for its own tests.
func (p *Project) isDriver(prog *Program) bool {
	if slices.ContainsFunc(prog.Units, func(u *Unit) bool { return !u.Support }) {
		return true
	}
	canBeDriven := func(u *Unit) bool { return !u.Support && u.Language.LinksWith(prog.Entry.Language) }
	return ShareWord(nameWords(prog.Entry.Stem()), mainWords) && slices.ContainsFunc(p.Units, canBeDriven)
}

// WhyNothingRuns explains a project that has no entry point.
func (p *Project) WhyNothingRuns() (language, message string) {
	s := p.Submission
	if len(p.Unreadable) > 0 {
		message = "\n" + strings.Join(p.Unreadable, "\n")
	}
	for _, u := range p.Units {
		if !u.Support {
			missing := fmt.Sprintf("Nothing starts the program: no file has %s.", u.Language.EntryPoint)
			return u.Language.Name, missing + message
		}
	}
	if len(s.Files) == 0 {
		return "", "No files were handed in."
	}
	var names []string
	for _, l := range p.languages {
		names = append(names, l.Name)
	}
	const shown = 10
	handedIn := strings.Join(fileset.Paths(s.Files[:min(len(s.Files), shown)]), ", ")
	if len(s.Files) > shown {
		handedIn += fmt.Sprintf(" and %d more", len(s.Files)-shown)
	}
	known := strings.Join(names, ", ")
	return "", fmt.Sprintf("No source code (%s) is among the files handed in: %s.%s", known, handedIn, message)
}

// RunLineNames reports whether the scenario's run line has a unit's file or class among its words.
func (p *Project) RunLineNames(u *Unit) bool {
	if p.Submission.Run == "" {
		return false
	}
	return slices.ContainsFunc(slices.Concat(shell.Parse(p.Submission.Run).Calls...), func(w string) bool {
		w = path.Base(w)
		return w == path.Base(u.Path) || w == u.Stem() || strings.HasSuffix(w, "."+u.Stem())
	})
}
