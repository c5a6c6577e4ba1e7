package build

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Fix is one row of a language's table: what the compiler says, what to do about it, and what to
// tell the student. S is the state of that language's build.
type Fix[S any] struct {
	// Says matches the messages after which the fix is worth a try. If it is nil, all are.
	Says func() *regexp.Regexp
	// Apply changes the source or the options, and reports whether it did. It may name what it changed.
	Apply func(state S, said string) (names []string, changed bool)
	// Note is told if the program then compiles. A %s in it stands for the names.
	Note string
	// Misleads says that the errors after this fix are not ones that the student would know, so the earlier ones stand.
	Misleads bool
	// Alternative marks a fix that is tried once, after the others, and whose errors are not shown.
	// Its Apply must undo any alternative before it.
	Alternative bool
	// Explains matches a message that a failed Alternative's errors replace after all. It may be nil.
	Explains func() *regexp.Regexp
}

func (f Fix[S]) try(state S, said string) (names []string, changed bool) {
	if f.Says != nil && !f.Says().MatchString(said) {
		return nil, false
	}
	return f.Apply(state, said)
}

func (f Fix[S]) tell(b *Builder, names []string) {
	if f.Note != "" {
		b.Note("%s", strings.Replace(f.Note, "%s", strings.Join(names, ", "), 1))
	}
}

// maxRounds bounds the fixes that build on each other. One missing header hides the next,
// and no program has been seen to need more.
const maxRounds = 6

// CompileWithFixes calls compile until it succeeds or no fix is left. It returns the error that
// best tells the student what is wrong, and it notes the fixes only if they led to a program.
func CompileWithFixes[S any](b *Builder, state S, fixes []Fix[S], compile func() error) error {
	err := compile()
	shown, _ := CompilerSaid(err)
	applied := map[int][]string{}
	misled := false
	for range maxRounds {
		said, rejected := CompilerSaid(err)
		if !rejected {
			break
		}
		row, names := applyFirst(state, fixes, said)
		if row < 0 {
			break
		}
		applied[row] = append(applied[row], names...)
		misled = misled || fixes[row].Misleads
		err = compile()
		if !misled {
			shown, _ = CompilerSaid(err)
		}
	}
	if said, rejected := CompilerSaid(err); rejected {
		err = tryAlternatives(b, state, fixes, compile, said, shown)
	}
	if err != nil {
		return err
	}
	for _, row := range slices.Sorted(maps.Keys(applied)) {
		fixes[row].tell(b, applied[row])
	}
	return nil
}

// applyFirst returns the row of the first fix that changed something, or -1.
func applyFirst[S any](state S, fixes []Fix[S], said string) (row int, names []string) {
	for row, fix := range fixes {
		if fix.Alternative {
			continue
		}
		if names, changed := fix.try(state, said); changed {
			return row, names
		}
	}
	return -1, nil
}

// tryAlternatives is given the compiler's latest message, and the one to show if none of them compiles.
func tryAlternatives[S any](b *Builder, state S, fixes []Fix[S], compile func() error, said, shown string) error {
	for _, fix := range fixes {
		if !fix.Alternative {
			continue
		}
		names, changed := fix.try(state, said)
		if !changed {
			continue
		}
		err := compile()
		if err == nil {
			fix.tell(b, names)
		}
		again, rejected := CompilerSaid(err)
		if !rejected {
			return err
		}
		if fix.Explains != nil && fix.Explains().MatchString(shown) {
			shown = again
		}
	}
	return &CompileError{Message: shown}
}
