package javascript

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

func buildProgram(ctx context.Context, b *build.Builder, prog *source.Program) error {
	files := fileset.Merge(source.FilesOf(b.Project.Units), source.FilesOf(prog.Units))
	// Node takes the kind of a .js file from a package.json, which students seldom hand in.
	for _, u := range prog.Units {
		manifest := path.Join(u.Dir(), "package.json")
		if path.Ext(u.Path) != ".js" || slices.Contains(fileset.Paths(files), manifest) {
			continue
		}
		if isModule(u) {
			files = fileset.Merge(files, fileset.Set{{Path: manifest, Data: []byte(`{"type": "module"}`)}})
			u.Note("ran %s as an ES module", u.Origin)
		} else if u.Words["require"] || u.Words["exports"] {
			files = fileset.Merge(files, fileset.Set{{Path: manifest, Data: []byte(`{"type": "commonjs"}`)}})
		}
	}
	if err := b.Box.Write(fileset.Merge(b.Project.Data, files)); err != nil {
		return err
	}
	for _, u := range prog.Units {
		if _, err := b.Run(ctx, "node", "--check", build.Argument(u.Path)); err != nil {
			if said, ok := build.CompilerSaid(err); ok {
				// The rest is a trace of Node's own workings.
				said, _, _ = strings.Cut(said, "\n    at ")
				return &build.CompileError{Message: said}
			}
			return err
		}
	}
	return b.Launch("node", files, build.Argument(prog.Entry.Path))
}
