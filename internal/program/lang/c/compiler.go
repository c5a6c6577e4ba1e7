package c

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// lenientC lets GCC 14 and later take what earlier releases took with a warning.
var lenientC = []string{
	"-fcommon", "-fgnu89-inline", "-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
	"-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type",
}

const c23Header = build.StandInHeaders + "/lifecheck-c23.h"

func (c *compilation) compilerFor(u *source.Unit) (name string, args []string) {
	// Without optimisation, undefined behaviour is what the student saw. The rest keeps
	// what older compilers took with a warning from being an error or a trap.
	args = []string{
		"-O0", "-w", "-pipe", "-pthread", "-fdiagnostics-color=never", "-fsigned-char",
		"-iquote", ".", "-idirafter", build.StandInHeaders,
	}
	args = append(args, c.checks...)
	if slices.ContainsFunc(c.Added, func(f fileset.File) bool { return f.Path == extrasHeader }) {
		args = append(args, "-include", extrasHeader)
	}
	if u.Language.Name == cName && !c.allCPP {
		standard := []string{"-std=gnu17"}
		if c.c23 {
			standard = []string{"-std=gnu2x", "-include", c23Header}
		}
		return "gcc", slices.Concat(args, standard, lenientC, []string{"-x", "c"})
	}
	c.linker = "g++"
	for _, header := range c.headers {
		args = append(args, "-include", header)
	}
	return "g++", append(append(args, c.lenient...), "-std="+c.cpp, "-fpermissive", "-Wno-narrowing", "-x", "c++")
}

// compile runs the compiler on u, with a precompiled header where u starts as most programs do.
func (c *compilation) compile(ctx context.Context, u *source.Unit, more ...string) error {
	name, options := c.compilerFor(u)
	args := slices.Concat(options, []string{build.Argument(u.Path)}, more)
	isUsual := name == "g++" && c.cpp == usualCPP && !slices.Contains(options, "-include")
	if headers := leadingHeaders(u); isUsual && len(headers) > 0 && c.checks == nil {
		if done, err := c.compileWithCache(ctx, headers, options, args); done || err != nil {
			return err
		}
	}
	_, err := c.Run(ctx, name, args...)
	return err
}

// compileWithCache reports whether it compiled a file with its headers precompiled. It drops the
// compiler's errors, since a message must not depend on whether the cache was there yet.
func (c *compilation) compileWithCache(ctx context.Context, headers, options, args []string) (done bool, _ error) {
	header := fileset.File{
		Path: strings.Join(headers, "-") + ".h",
		Data: []byte("#include <" + strings.Join(headers, ">\n#include <") + ">\n"),
	}
	precompiled := header.Path + ".gch"
	options = slices.Concat(options, []string{"-x", "c++-header", "-c", header.Path, "-o", precompiled})
	folder := c.Tools.CompilerCache(precompiled, func() (fileset.Set, error) {
		data, err := c.Tools.MakeClean(precompiled, func(clean *build.Builder) error {
			if err := clean.Write(nil, header); err != nil {
				return err
			}
			_, err := clean.Run(ctx, "g++", options...)
			return err
		})
		return fileset.Set{header, {Path: precompiled, Data: data}}, err
	})
	if folder == "" {
		return false, nil
	}
	args = append([]string{"-include", filepath.Join(folder, header.Path)}, args...)
	_, failure := c.RunSeeing(ctx, []string{folder}, "g++", args...)
	if _, rejected := build.CompilerSaid(failure); rejected {
		return false, nil
	}
	c.Tools.WarmBuilds.Add(1)
	return true, failure
}

// costlyHeaders are few, since each choice among them is precompiled by itself.
var costlyHeaders = []string{"fstream", "iostream", "vector"}

// leadingHeaders lists the costly headers that u includes before anything of its
// own. Compiling those beforehand cannot change what u means.
func leadingHeaders(u *source.Unit) (headers []string) {
	for _, t := range u.Tokens {
		if t.Kind != source.Included || u.Text[t.Start-1] != '<' || !isSystemHeader(t.Text) {
			break
		}
		if slices.Contains(costlyHeaders, t.Text) {
			headers = append(headers, t.Text)
		}
	}
	slices.Sort(headers)
	return slices.Compact(headers)
}

// compilerSetup is what every program needs of one compiler.
type compilerSetup struct {
	// console is standins/console.c, compiled.
	console []byte
	// lenient holds the option, if the compiler has one, that lets a C++ function
	// end without its return value. GCC 13 and Clang would make that a crash.
	lenient []string
}

// setUp works once for each compiler.
func setUp(ctx context.Context, tools *build.Toolbox, compiler string) (compilerSetup, error) {
	return build.Once(tools, compiler, func() (setup compilerSetup, err error) {
		const object = "console.o"
		setup.console, err = tools.MakeClean(object, func(b *build.Builder) error {
			console := b.Supply("console.c", standIns, "console.c")
			if err := b.Write(nil, fileset.File{Path: "empty.c"}); err != nil {
				return err
			}
			for _, option := range []string{"-fno-unreachable-traps", "-fno-strict-return"} {
				_, err := b.Run(ctx, compiler, option, "-E", "empty.c")
				if err == nil {
					setup.lenient = []string{option}
					break
				}
				if _, rejected := build.CompilerSaid(err); !rejected {
					return err
				}
			}
			_, err := b.Run(ctx, compiler, "-w", "-pipe", "-fPIC", "-x", "c", "-c", console, "-o", object)
			return err
		})
		// A CompileError must not get out, since it would be taken for the student's.
		if failure, failed := errors.AsType[*build.CompileError](err); failed {
			said := build.Capped(failure.Message)
			err = fmt.Errorf("%s does not work (%s): %s", compiler, tools.InstallHint(compiler), said)
		}
		return setup, err
	})
}
