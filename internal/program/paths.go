package program

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/preload"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// recordPaths notes the paths that were led elsewhere, and makes obstacles of the data files that were missing.
func (w watcher) recordPaths(run *execution.Run, events []preload.Event) {
	note := func(format string, args ...any) { run.Notes = source.AddNote(run.Notes, format, args...) }
	for _, e := range events {
		sought := w.fromRunFolder(e.Path)
		// A path that the program worked out may spell out a hidden case, and notes reach the student.
		shown := "a path"
		if slices.Contains(w.build.Recipe.Watch.Constants, sought) {
			shown = sought
		}
		switch e.Kind {
		case preload.ServedInput:
			note("the program opens %s, which is not here; gave it the case's %s", shown, w.in.File)
		case preload.ServedOutput:
			note("the program writes to %s; put the file in the run's own folder", shown)
		case preload.TurnedSlashes:
			note("the program opens %s with backslashes; read them as slashes", shown)
		case preload.Stayed:
			note("the program goes to %s, which is not here; it stayed in the run's own folder", shown)
		case preload.Missed:
			wroteItself := slices.Contains(fileset.Paths(run.Written), path.Clean(sought))
			if !wroteItself && w.isDataFile(sought) {
				addObstacle(run, execution.MissingFile, sought)
			}
		}
	}
}

// fromRunFolder gives a path as the student would know it, with no temporary folder in it.
func (w watcher) fromRunFolder(sought string) string {
	sought = string(build.WithSteadyPaths(w.box, []byte(sought)))
	// The folder of all boxes is two above this one, and has a new name each time.
	allBoxes := filepath.Dir(filepath.Dir(w.box.Dir))
	for _, prefix := range []string{build.Resolved(allBoxes), allBoxes, build.SteadyBox + "/"} {
		sought = strings.TrimPrefix(sought, prefix)
	}
	if folder := w.runtime.ResourceFolder; folder != "" {
		return strings.TrimPrefix(sought, folder+"/")
	}
	return sought
}

// isDataFile tells a file that the program sought from the many that its runtime
// does. The program's own source names it, or it is of the same type as the input.
func (w watcher) isDataFile(sought string) bool {
	r := w.build.Recipe
	isUnder := func(dir string) bool { return strings.HasPrefix(sought, dir+"/") }
	if isUnder(source.OwnFolder) || slices.ContainsFunc(r.ReadOnly, isUnder) {
		return false
	}
	name := sought[strings.LastIndexAny(sought, `/\`)+1:]
	extension := path.Ext(name)
	if extension == "" {
		return slices.Contains(r.Watch.Constants, sought)
	}
	// A library's scratch files have random names.
	isLikeInput := strings.EqualFold(extension, path.Ext(w.in.File)) && !isUnder("/tmp")
	return isLikeInput || slices.ContainsFunc(r.Watch.Constants, func(constant string) bool {
		// What follows the last folder or placeholder is fixed, as in f"data/{name}.csv".
		ending := constant[strings.LastIndexAny(constant, `/\}`)+1:]
		return ending == name || ending == extension && !IsSource(name)
	})
}
