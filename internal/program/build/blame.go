package build

import (
	"regexp"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// Doubt is an error that lies on a student's line and may yet be no mistake: the same source
// may build on their own computer. The mark is then held.
type Doubt struct {
	// Says matches the error. Its groups, joined, name what is wanted.
	Says func() *regexp.Regexp
	Kind execution.ObstacleKind
	// Detail describes the obstacle. A %s in it stands for the name.
	Detail string
	// Names, if it is set, turns each name into those that are in doubt, which may be none.
	Names func(b *Builder, name string) []string
}

func (b *Builder) addDoubts(doubts []Doubt, said string) {
	for _, d := range doubts {
		for _, m := range d.Says().FindAllStringSubmatch(said, -1) {
			names := []string{strings.TrimSpace(strings.Join(m[1:], ""))}
			if d.Names != nil {
				names = d.Names(b, names[0])
			}
			for _, name := range names {
				b.Obstacles.Add(d.Kind, "%s", strings.Replace(d.Detail, "%s", name, 1))
			}
		}
	}
}

// blame records why a failed build may not be the student's fault. It is theirs only
// where the compiler points at a line of their source, and wants nothing from outside it.
func (b *Builder) blame(r *CompileError, language *Language) {
	if r.Stopped {
		b.Obstacles.Add(execution.Environment, "%s", strings.TrimSuffix(r.Message, "."))
		return
	}
	before := len(b.Obstacles)
	if language != nil {
		b.addDoubts(language.Doubts, r.Message)
	}
	if len(b.Obstacles) > before {
		return
	}
	var ownLine bool
	var course *source.Unit
	for _, u := range b.Project.Units {
		switch {
		case !source.PointsAt(r.Message, u):
		case u.Support:
			course = u
		default:
			ownLine = true
		}
	}
	switch {
	case course != nil && !ownLine:
		b.Obstacles.Add(execution.NoMain, "the course's %s does not find what it needs in the student's code",
			course.Origin)
	case !ownLine:
		first, _, _ := strings.Cut(r.Message, "\n")
		b.Obstacles.Add(execution.Environment, "the build failed outside the student's source: %s", first)
	case b.mayBeNewerSyntax(r.Message, language):
		b.Obstacles.Add(execution.OtherLanguage, "a syntax error, or syntax that a newer %s accepts", language.Name)
	}
}
