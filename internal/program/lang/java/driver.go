package java

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// The driver works by reflection. It is compiled once for all students, and no signature can keep it from compiling.
var driverSources = []string{"Driver.java", "Members.java", "Values.java"}

const (
	driverClass = "lifecheck.Driver"
	// classList names the classes to search, the likeliest first. A star marks the course's.
	classList = source.OwnFolder + "/class-list"
)

// declares lists the types and the methods of a unit.
func declares(u *source.Unit) (names []string) {
	ts := u.Tokens
	for i, t := range ts {
		if name := typeAt(ts, i); name != "" {
			names = append(names, name)
		}
		if t.Kind == source.Word && ts.At(i+1) == "(" && ts.IsOneOf(ts.Closing(i+1)+1, "{", "throws") {
			names = append(names, t.Text)
		}
	}
	return names
}

func buildDriver(ctx context.Context, b *build.Builder, prog *source.Program) error {
	joinCoursesPackage(prog.Units)
	b.TakeCalledUnits(prog, declares)
	units := prog.Units
	b.Adapt(units)
	var declared []string
	for _, u := range units {
		declared = append(declared, declares(u)...)
		if isCompact(u) {
			wrapCompact(u)
			u.Defines = []string{u.Mains[0].Class}
		} else if !u.Support {
			implyImports(u)
		}
	}
	supplyJava25(b, units)
	supplyConsole(b, units)
	classPath := append([]string{classFolder}, libraries(b.Project.Data)...)
	c := &compilation{units: units}
	err := build.CompileWithFixes(b, c, fixes, func() error { return compile(ctx, b, units, classPath) })
	if err != nil {
		return err
	}
	classes, err := madeClasses(b)
	if err != nil {
		return err
	}
	driver, err := compiledDriver(ctx, b.Tools)
	if err != nil {
		return err
	}
	own := fileset.Set{
		{Path: call.PlanFile, Data: b.Submission.Calls.WithoutWrappers(declared).Listing()},
		{Path: classList, Data: listClasses(units, classes)},
	}
	return launch(b, fileset.Merge(classes, driver, own), classPath, []string{"-XX:TieredStopAtLevel=1", driverClass})
}

// joinCoursesPackage puts back the line "package conwaygame;" of a skeleton, which students delete to please an editor.
func joinCoursesPackage(units []*source.Unit) {
	own := slices.DeleteFunc(slices.Clone(units), func(u *source.Unit) bool { return u.Support })
	at := slices.IndexFunc(units, func(u *source.Unit) bool {
		return u.Support && u.Package != "" && source.AnyHas(own, u.Defines...)
	})
	if at < 0 {
		return
	}
	pkg := units[at].Package
	if source.AnyHas(own, "package", pkg[strings.LastIndex(pkg, ".")+1:]) {
		return
	}
	for _, u := range own {
		u.Package = pkg
		u.Insert(0, "package "+pkg+"; ")
		u.Note("put %s into the course's package %s", u.Origin, pkg)
	}
}

// impliedImports are those that sites such as LeetCode make for a solution.
const impliedImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.io.*; import java.math.*; "

// implyImports adds impliedImports, unless the unit imports all of a package whose names may clash with theirs.
func implyImports(u *source.Unit) {
	ts, at := u.Tokens, 0
	for i := range ts {
		if !ts.IsOneOf(i, "package", "import") {
			continue
		}
		name, end := dotted(ts, i+1)
		isHarmless := strings.HasPrefix(name, "static") || strings.Contains(impliedImports, " "+name+";")
		if strings.HasSuffix(name, "*") && !isHarmless {
			return
		}
		if ts.At(i) == "package" && ts.At(end) == ";" {
			at = ts[end].End()
		}
	}
	u.Insert(at, impliedImports)
}

// listClasses returns the contents of classList.
func listClasses(units []*source.Unit, classes fileset.Set) []byte {
	var own, course []byte
	for _, u := range units {
		for _, f := range classes {
			name := strings.TrimSuffix(strings.TrimPrefix(f.Path, classFolder+"/"), ".class")
			outer, _, _ := strings.Cut(path.Base(name), "$")
			inPackage := path.Dir(name) == path.Clean(strings.ReplaceAll(u.Package, ".", "/"))
			switch name = strings.ReplaceAll(name, "/", "."); {
			case !inPackage || !slices.Contains(u.Defines, outer):
			case u.Support:
				course = fmt.Appendf(course, "*%s\n", name)
			default:
				own = fmt.Appendf(own, "%s\n", name)
			}
		}
	}
	return append(own, course...)
}

func compiledDriver(ctx context.Context, tools *build.Toolbox) (fileset.Set, error) {
	return build.Once(tools, driverClass, func() (classes fileset.Set, err error) {
		_, err = tools.MakeClean(classFolder+"/lifecheck/Driver.class", func(b *build.Builder) (err error) {
			for _, name := range driverSources {
				b.Supply("java/"+name, standIns, "driver/"+name)
			}
			if err := compile(ctx, b, nil, []string{classFolder}); err != nil {
				return err
			}
			classes, err = madeClasses(b)
			return err
		})
		// A CompileError must not get out, since it would be taken for the student's.
		if failure, failed := errors.AsType[*build.CompileError](err); failed {
			err = fmt.Errorf("%w: %s", call.ErrDriver, build.Capped(failure.Message))
		}
		return classes, err
	})
}
