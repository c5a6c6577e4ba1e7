package program

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// release is a major and a minor version number.
type release [2]int

func (r release) String() string { return strings.TrimSuffix(fmt.Sprintf("%d.%d", r[0], r[1]), ".0") }

// javac 21, node v12.22.9, go1.18.1, gcc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0
var releaseNumber = lazy.Regexp(`(?: v?|^go)(\d+)(?:\.(\d+))?`)

// outdated says that a language's compiler is too old for today's programs, or returns "".
func (t *Tools) outdated(ctx context.Context, l *language) string {
	name := t.version(ctx, l)
	m := releaseNumber().FindStringSubmatch(name)
	if m == nil {
		return ""
	}
	major, _ := strconv.Atoi(m[1])
	minor, _ := strconv.Atoi(m[2])
	if slices.Compare([]int{major, minor}, l.recent[:]) >= 0 {
		return ""
	}
	return fmt.Sprintf("%s is too old for some right programs; install %s or later", name, l.recent)
}

// doubtOutdated holds the marks that an old compiler may have cost. No message shows that
// reliably: javac 11 takes a record for a method that lacks a semicolon.
func (t *Tools) doubtOutdated(ctx context.Context, l *language, built *Build) {
	// A script finds that a function is absent only as it runs, and may then end in silence.
	if built.Failure != BuildFailed && !l.script {
		return
	}
	if reason := t.outdated(ctx, l); reason != "" {
		built.Obstacles = append(built.Obstacles, execution.Obstacle{Kind: execution.Environment, Detail: reason})
	}
}

// version returns how a language's compiler names itself, as "javac 17.0.9", or "" if it does not.
func (t *Tools) version(ctx context.Context, l *language) string {
	name, _ := t.versions.get(l.name, func() (name string, err error) {
		_, err = t.attempt(Source{}, &project{}, "", func(b *builder) error {
			if l.name == goName {
				install, err := t.goInstall(ctx)
				name = install.version
				return err
			}
			said, err := b.run(ctx, l.tools[0], "--version")
			if refusal, ok := complaint(err); ok && strings.Contains(refusal, "invalid flag: --version") {
				// Only javac from before Java 9 lacks the flag.
				said, err = "javac 8 or earlier", nil
			}
			name, _, _ = strings.Cut(strings.TrimSpace(said), "\n")
			return err
		})
		// Node says only "v20.1.0".
		if strings.HasPrefix(name, "v") {
			name = l.tools[0] + " " + name
		}
		return name, err
	})
	return name
}
