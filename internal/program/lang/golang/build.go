package golang

import (
	"context"
	"fmt"
	goversion "go/version"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// selection is the files of package main. All in its folder belong to it; failing that, those that main needs.
type selection struct{ needed, unused []*source.Unit }

// fixes are tried when a program does not compile.
var fixes = []build.Fix[*selection]{
	{Apply: (*selection).dropUnused, Note: "left out %s, which the program does not use"},
}

func (s *selection) dropUnused(string) (names []string, changed bool) {
	for _, u := range s.unused {
		names = append(names, u.Origin)
	}
	s.unused = nil
	return names, len(names) > 0
}

func selectFiles(b *build.Builder, prog *source.Program) *selection {
	s := &selection{needed: slices.DeleteFunc(slices.Clone(prog.Units), func(u *source.Unit) bool {
		return u.Package != "main" || u != prog.Entry && prog.IsOtherProgram(u)
	})}
	for _, u := range b.Project.Units {
		inPackage := u.Language == prog.Entry.Language && u.Package == "main" && u.Dir() == prog.Entry.Dir()
		if inPackage && len(u.Mains) == 0 && !slices.Contains(s.needed, u) {
			s.unused = append(s.unused, u)
		}
	}
	return s
}

func buildProgram(ctx context.Context, b *build.Builder, prog *source.Program) error {
	install, err := findInstallation(ctx, b.Tools)
	if err != nil {
		return err
	}
	files := selectFiles(b, prog)
	err = build.CompileWithFixes(b, files, fixes, func() error {
		g := &compilation{Builder: b, installation: install, prog: prog, archives: map[string]string{}}
		g.plan("main", slices.Concat(files.needed, files.unused))
		return g.execute(ctx)
	})
	if err != nil {
		return err
	}
	return b.LaunchNative()
}

// compilation drives Go's compiler and linker itself. The go command would need a
// build cache: an empty one takes many seconds to fill, and one that a student's
// build can write to could change a classmate's program.
type compilation struct {
	*build.Builder
	installation
	prog *source.Program
	// archives maps the import paths of the student's packages to what was compiled.
	archives map[string]string
	standard []string
	steps    [][]string
}

const importConfig = source.OwnFolder + "/importcfg"

func archiveName(index int) string { return fmt.Sprintf("%s/own%d.a", source.OwnFolder, index) }

// plan adds the steps that compile a package, after those of the packages that it imports.
// ownFiles are further files of the package, which are lifecheck's.
func (g *compilation) plan(importPath string, units []*source.Unit, ownFiles ...string) {
	archive := archiveName(len(g.archives))
	g.archives[importPath] = archive
	step := []string{
		"compile", "-p", importPath, "-o", archive, "-pack", "-dwarf=false", "-importcfg", importConfig,
		"-trimpath", g.Box.Path(), "-lang", g.languageVersion(),
	}
	for _, u := range units {
		if !slices.Contains(g.prog.Units, u) {
			g.Adapt([]*source.Unit{u})
			g.prog.Units = append(g.prog.Units, u)
		}
		step = append(step, build.Argument(u.Path))
		for _, name := range importsOf(u) {
			if g.isStandard(name) {
				g.standard = append(g.standard, name)
			} else if own := g.packageFor(name); len(own) > 0 && g.archives[name] == "" {
				g.plan(name, own)
			}
		}
	}
	g.steps = append(g.steps, append(step, ownFiles...))
}

// packageFor returns the files of the folder whose path ends most like an import path.
func (g *compilation) packageFor(importPath string) (units []*source.Unit) {
	best := 1
	for _, u := range g.Project.Units {
		if u.Language != g.prog.Entry.Language || u.Package == "" || u.Package == "main" {
			continue
		}
		want, have := strings.Split(importPath, "/"), strings.Split(u.Dir(), "/")
		score := source.OneIf(u.Package == path.Base(importPath))
		for n := 1; n <= min(len(want), len(have)) && want[len(want)-n] == have[len(have)-n]; n++ {
			score += 2
		}
		if score > best {
			best, units = score, nil
		}
		if score == best && (len(units) == 0 || units[0].Dir() == u.Dir()) {
			units = append(units, u)
		}
	}
	return units
}

var goDirective = lazy.Regexp(`(?m)^go\s+(1\.\d+)`)

// languageVersion is go.mod's, which decides what a loop variable is, unless the installed Go is older.
func (g *compilation) languageVersion() string {
	for _, f := range g.Project.Data {
		if path.Base(f.Path) != "go.mod" {
			continue
		}
		m := goDirective().FindSubmatch(f.Data)
		if m == nil {
			continue
		}
		if wanted := "go" + string(m[1]); goversion.IsValid(wanted) && goversion.Compare(wanted, g.version) < 0 {
			return wanted
		}
	}
	return g.version
}

func (g *compilation) execute(ctx context.Context) error {
	library, err := standardLibrary(ctx, g.Tools, g.standard)
	if err != nil {
		return err
	}
	var files fileset.Set
	var config []byte
	for name, at := range library {
		data, err := os.ReadFile(at)
		if err != nil {
			return fmt.Errorf("cannot read Go's build cache: %w", err)
		}
		files = append(files, fileset.File{Path: fmt.Sprintf("%s/std%d.a", source.OwnFolder, len(files)), Data: data})
		config = fmt.Appendf(config, "packagefile %s=%s\n", name, files[len(files)-1].Path)
	}
	for name, archive := range g.archives {
		config = fmt.Appendf(config, "packagefile %s=%s\n", name, archive)
	}
	if err := g.Write(g.prog.Units, append(files, fileset.File{Path: importConfig, Data: config})...); err != nil {
		return err
	}
	link := []string{
		"link", "-s", "-w", "-buildmode=exe", "-importcfg", importConfig, "-o", build.NativeProgram, g.archives["main"],
	}
	if g.archives["main"] != "" {
		g.steps = append(g.steps, link)
	}
	for _, argv := range g.steps {
		argv[0] = filepath.Join(g.toolDir, argv[0])
		if _, err := g.Command(ctx, sandbox.Command{Argv: argv, ReadOnly: []string{g.toolDir}}); err != nil {
			return err
		}
	}
	// Emptied, the library need not be read back with the program.
	for i := range files {
		files[i].Data = nil
	}
	return g.Box.Write(files)
}
