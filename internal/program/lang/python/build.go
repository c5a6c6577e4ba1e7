package python

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

func adapt(b *build.Builder, units []*source.Unit) {
	b.Supply("python/sitecustomize.py", standIns, "sitecustomize.py")
	for _, name := range drawingLibraries {
		if slices.ContainsFunc(units, func(u *source.Unit) bool { return slices.Contains(u.Uses, name) }) {
			b.Obstacles = append(b.Obstacles, execution.Obstacle{Kind: execution.Window, Detail: name})
		}
	}
	for _, name := range expectedLibraries {
		if slices.ContainsFunc(units, func(u *source.Unit) bool { return slices.Contains(u.Uses, name) }) {
			b.Recipe.Libraries = append(b.Recipe.Libraries, name)
		}
	}
	b.AllowBuffering(units, "system", "subprocess", "multiprocessing", "fork", "_exit", "buffer")
	b.Recipe.Env = append(b.Recipe.Env, "PYTHONPATH="+build.BoxMark+"/"+source.OwnFolder+"/python")
	b.Recipe.Env = append(b.Recipe.Env, steadyEnv...)
}

func buildProgram(ctx context.Context, b *build.Builder, prog *source.Program) error {
	// An IDE puts the project's folders on the path, wherever the script lies.
	folders := []string{"."}
	var names []string
	for _, u := range prog.Units {
		names = append(names, build.Argument(u.Path))
		for dir := u.Dir(); dir != "."; dir = path.Dir(dir) {
			if !slices.Contains(folders, dir) {
				folders = append(folders, dir)
			}
		}
	}
	search := build.PathList(folders)
	files := fileset.Merge(source.FilesOf(b.Project.Units), source.FilesOf(prog.Units))
	check := b.StandIn(standIns, "check.py")
	inJupyter := prog.Entry.Notebook != nil
	if inJupyter {
		supplyJupyter(b)
		doubtNotebook(b, prog.Entry)
	}
	if err := b.Box.Write(fileset.Merge(files, b.Added)); err != nil {
		return err
	}
	options := []string{"-I", "-B", "-X", "utf8", "-W", "ignore", "-c", string(check), search}
	findings, err := b.Run(ctx, "python3", append(options, names...)...)
	if err != nil {
		return err
	}
	for line := range strings.Lines(findings) {
		switch finding, name, _ := strings.Cut(strings.TrimSpace(line), " "); finding {
		case "jupyter":
			// A notebook that was saved as a script.
			inJupyter = true
		case "python2":
			b.Obstacles.Add(execution.OtherLanguage, "Python 2 (%s)", name)
		default:
			supplyModule(b, prog.Entry, name, finding == "unused")
		}
	}
	b.Recipe.Env = append(b.Recipe.Env, "LIFECHECK_MODULES="+search)
	entry := prog.Entry
	if inJupyter {
		return b.Launch("python3", files, supplyJupyter(b), entry.Path)
	}
	if relativeImport().MatchString(entry.Text) && entry.Dir() != "." {
		b.Note("ran %s as a module of its package", entry.Origin)
		return b.Launch("python3", files, "-m", strings.ReplaceAll(path.Join(entry.Dir(), entry.Stem()), "/", "."))
	}
	return b.Launch("python3", files, build.Argument(entry.Path))
}

var relativeImport = lazy.Regexp(`(?m)^from\s+\.`)

var moduleName = lazy.Regexp(`^[\pL_][\pL\d_]*$`)

// supplyModule stands in for a module that is not installed, or records that it is missing.
func supplyModule(b *build.Builder, entry *source.Unit, module string, unused bool) {
	parts := strings.Split(module, ".")
	if slices.ContainsFunc(parts, func(part string) bool { return !moduleName().MatchString(part) }) {
		return
	}
	standIn := "modules/" + module + ".py"
	_, err := fs.Stat(standIns, "standins/"+standIn)
	switch {
	case err == nil:
		b.Supply("modules/"+path.Join(parts...)+"/__init__.py", standIns, standIn)
		b.Note("supplied a stand-in for the module %s", module)
	case unused:
		for i := range parts {
			b.Supply("modules/"+path.Join(parts[:i+1]...)+"/__init__.py", standIns, "unused.py")
		}
		b.Note("ignored the import of %s, which is not installed and which the program does not use", module)
	case entry.Support && slices.Contains(entry.Uses, parts[0]):
		b.Obstacles.Add(execution.NoMain, "the course's %s does not find the module %s", entry.Origin, module)
	default:
		b.Obstacles.Add(execution.MissingLibrary, "%s", module)
	}
}
