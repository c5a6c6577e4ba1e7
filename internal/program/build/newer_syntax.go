package build

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// wantsTerminator matches "';' expected", "expected ',' or ';' before" and "expected ':'".
var wantsTerminator = lazy.Regexp("expected (?:\\S+ or )?[‘'`]([;:])|'(;)' expected")

// mayBeNewerSyntax reports whether the compiler could not parse the student's source, and nothing proves
// that every release would fail too. No list of what later releases add could ever be complete.
func (b *Builder) mayBeNewerSyntax(said string, l *Language) bool {
	if l == nil || l.CannotParse == nil {
		return false
	}
	said = noError().ReplaceAllString(said, "")
	// Later errors may only follow from the first.
	complaint := l.CannotParse().FindString(said)
	if complaint == "" {
		return false
	}
	fault := Result{Message: said, Copies: b.copies()}.CompileFault()
	if fault == nil {
		return true
	}
	at := slices.IndexFunc(b.Project.Units, func(u *source.Unit) bool { return u.Origin == fault.Origin })
	u, wanted := b.Project.Units[at], wantsTerminator().FindStringSubmatch(complaint)
	isUnterminated := wanted != nil && u.LacksTerminator(fault.Line, wanted[1]+wanted[2])
	return u.BracketsPair() && !isUnterminated
}
