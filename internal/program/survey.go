package program

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// LanguageStatus says whether programs in one language can be graded on this machine.
type LanguageStatus struct {
	Language string
	// Tool is the path of its compiler or interpreter, or "" if there is none.
	Tool string
	// Err says what is wrong and what to install. It is nil if the language works.
	Err error
	// Outdated says that the tool works, but is so old that marks will be held. It is usually "".
	Outdated string
}

// Survey builds and runs a tiny program in each language, in the sandbox.
func (t *Tools) Survey(ctx context.Context) []LanguageStatus {
	statuses := make([]LanguageStatus, len(languages))
	for i, l := range languages {
		found, _ := t.find(l.tools[0])
		statuses[i] = LanguageStatus{Language: l.name, Tool: found.path, Err: t.prove(ctx, l), Outdated: t.outdated(ctx, l)}
	}
	return statuses
}

// Prove returns an error unless a right program in b's language builds and runs in
// this sandbox. It is for a program that crashes on every run, before that is held
// against it. Success is remembered.
func (t *Tools) Prove(ctx context.Context, b Build) error {
	l := languageNamed(b.Language)
	if l == nil {
		return nil
	}
	_, absent := t.find(l.tools[0])
	if absent != nil && !b.Recipe.Managed {
		// The program was built and started by other tools, which the scenario names.
		return nil
	}
	return t.prove(ctx, l)
}

// prove returns an error unless the language's sample builds and runs.
func (t *Tools) prove(ctx context.Context, l *language) error {
	_, err := t.proven.get(l.name, func() (none struct{}, _ error) {
		built, err := t.build(ctx, Source{Files: fileset.Set{{Path: "Sample" + l.extensions[0], Data: []byte(l.sample)}}})
		if err != nil {
			return none, err
		}
		said := built.Message
		if built.Failure == "" {
			run, err := t.Run(ctx, built, Input{Limits: buildLimits})
			if err != nil || strings.TrimSpace(string(run.Stdout)) == sampleOutput {
				return none, err
			}
			said = cmp.Or(capped(string(run.Stdout)+string(run.Stderr)), run.Status)
		}
		return none, fmt.Errorf("%s does not work on this machine (on Debian and Ubuntu: apt install %s); a trial program gave: %s", l.name, l.debian, said)
	})
	return err
}
