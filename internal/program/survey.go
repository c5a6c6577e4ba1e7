package program

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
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
		// If the tool is missing, prove says so.
		found, _ := t.toolbox.Find(l.Tools[0].Name)
		statuses[i] = LanguageStatus{
			Language: l.Name, Tool: found.Path, Err: t.prove(ctx, l), Outdated: t.toolbox.Outdated(ctx, l),
		}
	}
	return statuses
}

// Prove returns an error unless a right program in b's language builds and runs in
// this sandbox. It is for a program that crashes on every run, before that is held
// against it. Success is remembered.
func (t *Tools) Prove(ctx context.Context, b Build) error {
	l := t.toolbox.Language(b.Language)
	if l == nil {
		return nil
	}
	_, absent := t.toolbox.Find(l.Tools[0].Name)
	if absent != nil && !b.Recipe.Managed {
		// The program was built and started by other tools, which the scenario names.
		return nil
	}
	return t.prove(ctx, l)
}

// prove returns an error unless the language's sample builds and runs.
func (t *Tools) prove(ctx context.Context, l *build.Language) error {
	_, err := build.Once(t.toolbox, "proof of "+l.Name, func() (none struct{}, _ error) {
		sample := fileset.File{Path: "Sample" + l.Extensions[0], Data: []byte(l.Sample)}
		built, err := t.toolbox.Build(ctx, Source{Files: fileset.Set{sample}})
		if err != nil {
			return none, err
		}
		said := built.Message
		if built.Failure == "" {
			run, err := t.Run(ctx, built, Input{Limits: build.Limits})
			if err != nil || strings.TrimSpace(string(run.Stdout)) == build.SampleOutput {
				return none, err
			}
			said = cmp.Or(build.Capped(string(run.Stdout)+string(run.Stderr)), run.Status)
		}
		return none, fmt.Errorf("%s does not work on this machine (on Debian and Ubuntu: apt install %s); "+
			"a trial program gave: %s", l.Name, l.Debian, said)
	})
	return err
}
