package c

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// The calls are compiled at the end of the student's own file, where they see what is static and what only
// that file declares. A runtime, which is compiled once for all students, has main and speaks the protocol.
const includeCalls = "\n#ifdef LIFECHECK_CALLS\n#include LIFECHECK_CALLS\n#endif\n"

// driverBuild is the state of one driver's build.
type driverBuild struct {
	*compilation
	plan  call.Plan
	calls []callCode
	// includes holds the lines that bring in further files with functions to call.
	includes string
	// implies says that the student's code gets the headers that sites such as LeetCode include for it.
	implies bool
	// linking holds the options that link the runtime.
	linking []string
}

func buildDriver(ctx context.Context, b *build.Builder, prog *source.Program) error {
	roots := b.TakeCalledUnits(prog, declares)
	entry := prog.Entry
	if entry.IsHeader() && source.AnyHas(prog.Units, "class", "namespace", "std", "vector") {
		entry.Language = b.Tools.Language(cppName).Language
	}
	// With its main out of the way, a unit is a part of this program like any other.
	for _, u := range prog.Units {
		u.Mains = nil
	}
	// C cannot tell a board of `enum { ALIVE, DEAD }` from one of numbers, as C++ can.
	hasOwnEnum := func(u *source.Unit) bool { return !u.Support && u.Words["enum"] }
	if entry.Language.Name == cName && slices.ContainsFunc(prog.Units, hasOwnEnum) {
		b.Obstacles.Add(execution.OtherType, "cells of an enum")
	}
	b.Adapt(prog.Units)
	entry.Insert(len(entry.Text), includeCalls)
	d := &driverBuild{compilation: newCompilation(b, prog)}
	d.writeCalls(d.includeRoots(roots))
	d.implies = needsImpliedHeaders(prog.Units)
	if err := d.addRuntime(ctx); err != nil {
		return err
	}
	err := d.linkCalls(ctx, d.calls)
	if _, rejected := build.CompilerSaid(err); rejected {
		err = d.linkWhatCompiles(ctx)
	}
	return d.finish(err)
}

// includeRoots includes each root that has a function which the entry does not see. It returns all that are seen.
func (d *driverBuild) includeRoots(roots []*source.Unit) (seen []*source.Unit) {
	var see func(*source.Unit)
	see = func(u *source.Unit) {
		if u == nil || slices.Contains(seen, u) {
			return
		}
		seen = append(seen, u)
		for _, t := range u.Tokens {
			if key := includeKey(t.Text); t.Kind == source.Included && slices.Contains(u.Uses, key) {
				see(d.Project.Provider(u, key))
			}
		}
	}
	see(d.prog.Entry)
	sought := folded(d.Submission.Calls.Names())
	for _, u := range roots {
		visible := declarationsOf(seen...)
		known := visible.names()
		for _, f := range visible.functions {
			known = append(known, f.name)
		}
		known = folded(known)
		isNew := func(name string) bool { return slices.Contains(sought, name) && !slices.Contains(known, name) }
		if slices.ContainsFunc(folded(declares(u)), isNew) && !strings.ContainsAny(u.Path, "\"\n\r\\") {
			d.includes += "#include \"" + u.Path + "\"\n"
			d.prog.Entry.Uses = append(d.prog.Entry.Uses, u.Defines[0])
			see(u)
		}
	}
	return seen
}

func folded(names []string) (all []string) {
	for _, name := range names {
		all = append(all, call.Fold(name))
	}
	return all
}

func (d *driverBuild) writeCalls(seen []*source.Unit) {
	hasObjects := slices.ContainsFunc(d.Submission.Support, func(f fileset.File) bool {
		return path.Ext(f.Path) == ".o" || path.Ext(f.Path) == ".a"
	})
	visible := declarationsOf(seen...)
	functions := callable(visible, declarationsOf(slices.Concat(d.prog.Units, d.spare)...), hasObjects)
	if d.prog.Entry.Language.Name == cName {
		functions = slices.DeleteFunc(functions, func(f function) bool { return f.isConstructor() && !f.isDefined })
	}
	var names []string
	for i, f := range functions {
		names, functions[i].takesRow = append(names, f.name), d.Submission.Calls.Cells.InRow
	}
	d.plan = d.Submission.Calls.WithoutWrappers(names)
	for i, c := range d.plan.Calls {
		d.calls = append(d.calls, writeCall(i, c, visible, functions))
	}
}

func (d *driverBuild) addRuntime(ctx context.Context) error {
	compiler, _ := d.compilerFor(d.prog.Entry)
	const object = "driver.o"
	data, err := build.Once(d.Tools, compiler+" "+object, func() ([]byte, error) {
		return d.Tools.MakeClean(object, func(b *build.Builder) error {
			b.Supply("driver.h", standIns, "driver/driver.h")
			file := b.Supply("runtime.c", standIns, "driver/runtime.c")
			if err := b.Write(nil); err != nil {
				return err
			}
			_, err := b.Run(ctx, compiler, "-w", "-pipe", "-fPIC", "-x", "c", "-c", file, "-o", object)
			return err
		})
	})
	// A CompileError must not get out, since it would be taken for the student's.
	if failure, failed := errors.AsType[*build.CompileError](err); failed {
		return fmt.Errorf("%w: %s", call.ErrDriver, build.Capped(failure.Message))
	}
	// The linker drops the functions that no call reaches, and with them their use of any that is missing.
	dropUnused := "-Wl,--gc-sections"
	if runtime.GOOS == "darwin" {
		dropUnused = "-Wl,-dead_strip"
	}
	d.options = []string{"-ffunction-sections", "-fdata-sections"}
	d.linking = []string{dropUnused, "-x", "none", d.AddData(object, data)}
	return err
}

// linkCalls builds the program with these calls. With none, it compiles only what the student wrote.
func (d *driverBuild) linkCalls(ctx context.Context, calls []callCode) error {
	d.entryOptions = nil
	if calls != nil {
		d.Supply("driver.hpp", standIns, "driver/driver.hpp")
		d.AddData("include/lifecheck-calls.h", d.callsFile(calls))
		d.entryOptions = []string{
			"-include", d.Supply("driver.h", standIns, "driver/driver.h"), "-DLIFECHECK_CALLS=<lifecheck-calls.h>",
			"-fno-access-control",
		}
	}
	if d.implies {
		d.entryOptions = append(d.entryOptions, "-include", d.AddData("implied.h", impliedHeader(d.prog.Units)))
	}
	d.entryOptions = append(d.entryOptions, d.linking...)
	return d.linkWithSpares(ctx)
}

func (d *driverBuild) callsFile(calls []callCode) []byte {
	text := []byte(d.includes)
	for _, c := range calls {
		text = append(text, c.text...)
	}
	var cells []string
	for _, value := range d.plan.Cells.Values {
		cells = append(cells, quote(value.Text))
	}
	text = append(text, "void lifecheck_make_call(lifecheck_int lifecheck_index) {\n"...)
	text = fmt.Appendf(text, "    static lifecheck_text lifecheck_cells[] = {%s};\n", strings.Join(cells, ", "))
	text = fmt.Appendf(text, "    lifecheck_use_cells(%s, lifecheck_cells, %d);\n",
		quote(string(d.plan.Cells.Kind())), len(cells))
	for i, c := range d.plan.Calls {
		text = fmt.Appendf(text, "    if (lifecheck_index == %d) lifecheck_repeat(%s, %d);\n",
			i, callName(i), source.OneIf(c.ForEachCell()))
	}
	return append(text, "}\n"...)
}

// linkWhatCompiles finds out whether the student's code compiles by itself, and then which calls compile with it.
// It may be the driver's fault that a call does not, so that call's marks are held.
func (d *driverBuild) linkWhatCompiles(ctx context.Context) error {
	imply := build.Fix[*compilation]{
		Says: missesName, Misleads: true, Note: "supplied the headers that sites such as LeetCode imply",
		Apply: func(*compilation, string) (_ []string, changed bool) {
			changed, d.implies = !d.implies, true
			return nil, changed
		},
	}
	alone := func() error { return d.linkCalls(ctx, nil) }
	if err := build.CompileWithFixes(d.Builder, d.compilation, append(slices.Clone(fixes), imply), alone); err != nil {
		return err
	}
	err := d.linkCalls(ctx, d.calls)
	if _, rejected := build.CompilerSaid(err); !rejected {
		return err
	}
	kept := make([]callCode, len(d.calls))
	for i, c := range d.calls {
		kept[i].text = missingCall(i, c.failure, "declarations with which the call does not compile")
	}
	for i, c := range d.calls {
		tried := slices.Clone(kept)
		tried[i] = c
		err = d.linkCalls(ctx, tried)
		if _, rejected := build.CompilerSaid(err); err == nil {
			kept = tried
		} else if !rejected {
			return err
		}
	}
	if err != nil {
		err = d.linkCalls(ctx, kept)
	}
	if err != nil {
		d.Obstacles.Add(execution.Environment, "the code compiles by itself, but not with lifecheck's driver")
	}
	return err
}
