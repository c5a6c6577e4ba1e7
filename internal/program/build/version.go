package build

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Release is a major and a minor version number.
type Release [2]int

func (r Release) String() string { return strings.TrimSuffix(fmt.Sprintf("%d.%d", r[0], r[1]), ".0") }

// releaseNumber 21, node v12.22.9, go1.18.1, gcc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0
var releaseNumber = lazy.Regexp(`(?: v?|^go)(\d+)(?:\.(\d+))?`)

// Outdated says that a language's compiler is too old for today's programs, or returns "".
func (t *Toolbox) Outdated(ctx context.Context, l *Language) string {
	name := t.Version(ctx, l)
	m := releaseNumber().FindStringSubmatch(name)
	if m == nil {
		return ""
	}
	// A number that is absent counts as 0.
	major, _ := strconv.Atoi(m[1])
	minor, _ := strconv.Atoi(m[2])
	if slices.Compare([]int{major, minor}, l.Recent[:]) >= 0 {
		return ""
	}
	return fmt.Sprintf("%s is too old for some right programs; install %s or later", name, l.Recent)
}

// Version returns how a language's compiler names itself, as "javac 17.0.9", or "" if it does not.
// A compiler that does not work at all is reported by the builds that need it.
func (t *Toolbox) Version(ctx context.Context, l *Language) string {
	name, _ := Once(t, "version of "+l.Name, func() (name string, err error) {
		err = t.withBuilder(&source.Project{}, func(b *Builder) (err error) {
			if l.Version != nil {
				name, err = l.Version(ctx, b)
			} else {
				name, err = b.AskVersion(ctx, l.Tools[0].Name)
			}
			return IgnoreCompileError(err)
		})
		return name, err
	})
	return name
}

// AskVersion returns the first line that a tool prints for --version.
func (b *Builder) AskVersion(ctx context.Context, tool string) (string, error) {
	said, err := b.Run(ctx, tool, "--version")
	first, _, _ := strings.Cut(strings.TrimSpace(said), "\n")
	return first, err
}
