package program

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// shortcut is a file that makes a compiler quicker and changes nothing else.
// It is made in a box that no submission has touched, and each build gets a copy.
type shortcut struct {
	wanted atomic.Int64
	data   atomic.Pointer[[]byte]
}

// shortcutAfter is how many builds want a shortcut before it is made. Making
// one costs about what it saves in five, so a single program does without.
const shortcutAfter = 4

// takeShortcut puts the file called name into the box if it is to be had, and
// returns a function that clears it away. No build waits for another to make it.
func (b *builder) takeShortcut(ctx context.Context, name string, prepare func(*builder) error) (tidy func() error, err error) {
	s, _ := b.tools.shortcuts.get(name, func() (*shortcut, error) { return &shortcut{}, nil })
	if s.wanted.Add(1) == shortcutAfter {
		// Where it cannot be made, builds only take longer.
		_, _ = b.tools.attempt(Source{}, &project{}, "", func(clean *builder) error {
			if err := prepare(clean); err != nil {
				return err
			}
			made, err := clean.made(func(path string) bool { return path == name })
			if err == nil && len(made) == 1 {
				s.data.Store(&made[0].Data)
			}
			return err
		})
	}
	data := s.data.Load()
	if data == nil {
		return nil, ctx.Err()
	}
	return func() error { return b.box.Write(fileset.Set{{Path: name}}) }, b.box.Write(fileset.Set{{Path: name, Data: *data}})
}

// runJavac lets the JVM map javac's classes from an archive instead of loading them one by one.
func (b *builder) runJavac(ctx context.Context, options, files []string) error {
	const archive = ownFolder + "/javac.jsa"
	tidy, err := b.takeShortcut(ctx, archive, func(clean *builder) error {
		source := clean.add("Launch.java", "java/Launch.java")
		if err := clean.write(nil, fileset.File{Path: javaClasses + "/.keep"}); err != nil {
			return err
		}
		_, err := clean.run(ctx, "javac", slices.Concat([]string{"-J-XX:ArchiveClassesAtExit=" + archive}, javacOptions(nil), []string{source})...)
		return err
	})
	if err != nil {
		return err
	}
	if tidy != nil {
		options = append([]string{"-J-XX:SharedArchiveFile=" + archive, "-J-Xlog:disable"}, options...)
	}
	if _, err = b.run(ctx, "javac", slices.Concat(options, files)...); err != nil || tidy == nil {
		return err
	}
	return tidy()
}

// leadingStreams lists the costly headers that u includes before anything of its
// own. Compiling those beforehand cannot change what u means.
func leadingStreams(u *unit) (headers []string) {
	for _, t := range u.tokens {
		if t.kind != included || u.text[t.start-1] != '<' || !isSystemHeader(t.text) {
			break
		}
		if t.text == "iostream" || t.text == "fstream" {
			headers = append(headers, t.text)
		}
	}
	slices.Sort(headers)
	return slices.Compact(headers)
}

// compile runs the compiler on u, with a precompiled header where u starts as most programs do.
func (c *cBuild) compile(ctx context.Context, u *unit, more ...string) error {
	name, options := c.compilerFor(u)
	args := slices.Concat(options, []string{argument(u.path)}, more)
	if headers := leadingStreams(u); len(headers) > 0 && name == "g++" && c.cpp == dialects[0].cpp && !slices.Contains(options, "-include") {
		header := fileset.File{
			Path: ownFolder + "/" + strings.Join(headers, "-") + ".h",
			Data: []byte("#include <" + strings.Join(headers, ">\n#include <") + ">\n"),
		}
		tidy, err := c.takeShortcut(ctx, header.Path+".gch", func(clean *builder) error {
			if err := clean.write(nil, header); err != nil {
				return err
			}
			_, err := clean.run(ctx, name, append(options, "-x", "c++-header", "-c", header.Path, "-o", header.Path+".gch")...)
			return err
		})
		if err != nil {
			return err
		}
		if tidy != nil {
			if err := c.box.Write(fileset.Set{header}); err != nil {
				return err
			}
			_, failure := c.run(ctx, name, append([]string{"-include", header.Path}, args...)...)
			if err := tidy(); err != nil {
				return err
			}
			// A message must not depend on whether the shortcut was there yet.
			if _, rejected := complaint(failure); !rejected {
				return failure
			}
		}
	}
	_, err := c.run(ctx, name, args...)
	return err
}
