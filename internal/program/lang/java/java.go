// Package java is the language Java. It builds with javac, and stands in for the console and for
// what newer releases gave to beginners.
package java

import (
	"context"
	"embed"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

//go:embed standins
var standIns embed.FS

const javaName = "Java"

// Language is Java.
var Language = &build.Language{
	Language: &source.Language{
		Name:       javaName,
		Extensions: []string{".java"},
		Syntax:     source.Syntax{TripleQuotes: true},
		EntryPoint: "a method public static void main(String[] args)",
		Signs:      lazy.Regexp(`\bstatic void main ?\(`),
		Scan:       scan,
		Arrange:    joinPackage,
	},
	// An older java than the javac in use could not load what that compiles.
	Tools:         []build.Tool{{Name: "javac"}, {Name: "java", Beside: "javac"}},
	Debian:        debianPackage,
	Recent:        build.Release{17, 0},
	Sample:        `public class Sample { public static void main(String[] a) { System.out.println("ready"); } }`,
	Adapt:         renameFiles,
	Build:         buildProgram,
	Driver:        &build.Driver{Declares: declares, Build: buildDriver, Starter: starter},
	Doubts:        doubts,
	CannotParse:   cannotParse,
	Version:       version,
	CompiledFiles: []string{".class", ".jar"},
	Trace:         trace,
	Runtime: build.Runtime{
		Overhead:       128 << 20,
		Heap:           heap,
		ResourceFolder: classFolder,
		Fault:          brokenJVM,
		ShellEnv:       shellEnv,
		Noise:          `(?m:^Picked up JAVA_TOOL_OPTIONS: .*\n)`,
		MissingCode: []string{
			`(?m:(?:NoClassDefFoundError|ClassNotFoundException): NAME\r?$)`, `no NAME in java\.library\.path`,
		},
		OutOfMemory: []string{`java\.lang\.OutOfMemoryError`},
		NoDisplay: []string{
			`java\.awt\.HeadlessException`, `UnsatisfiedLinkError.*(?:awt|fontmanager|freetype)`,
			`JavaFX runtime components are missing`, `Unable to open DISPLAY`,
		},
	},
}

const debianPackage = "default-jdk-headless"

func version(ctx context.Context, b *build.Builder) (string, error) {
	name, err := b.AskVersion(ctx, "javac")
	if said, _ := build.CompilerSaid(err); strings.Contains(said, "invalid flag: --version") {
		// Only javac from before Java 9 lacks the flag.
		return "javac 8 or earlier", nil
	}
	return name, err
}
