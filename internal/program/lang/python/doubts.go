package python

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var doubts = []build.Doubt{
	{Says: wholeMessage, Kind: execution.OtherLanguage, Detail: "%s", Names: otherRelease},
}

var wholeMessage = lazy.Regexp(`(?s)(.+)`)

var (
	// print "Generation", n
	python2Syntax = lazy.Regexp(`(?m)(?:^|:)[ \t]*(?:print[ \t]+[\w"'>\[]|print["']|` +
		`except [\w.]+, *\w+:|raise \w+, )| <> `)
	// print(f"{"#" if cell else "."}"), which needs Python 3.12 and whose brackets do not seem to pair
	newerPython = lazy.Regexp(`f-string|\b[ft]"[^"\n]*\{[^}"\n]*"|\b[ft]'[^'\n]*\{[^}'\n]*'`)
	// An IndentationError is one in every release.
	cannotParse = lazy.Regexp(`(?m)^SyntaxError: .*`)
)

// otherRelease names the release of Python that may accept what this one rejected.
func otherRelease(b *build.Builder, said string) []string {
	for _, u := range b.Project.Units {
		if source.PointsAt(said, u) && python2Syntax().MatchString(u.Text) {
			return []string{"Python 2 (" + u.Origin + ")"}
		}
	}
	if newerPython().MatchString(said) {
		return []string{"syntax that a newer Python may accept"}
	}
	return nil
}
