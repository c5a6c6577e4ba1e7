package program

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/build"
)

var typical = []struct {
	name, file, text string
	compile, run     []string
}{
	{"Java", "Life.java", `import java.util.Scanner;
public class Life { public static void main(String[] a) throws Exception {
	System.out.println("cells: " + new Scanner(new java.io.File("life.txt")).nextInt()); } }`,
		[]string{"javac", "Life.java"}, []string{"java", "Life"}},
	{"C++", "life.cpp", `#include <iostream>
#include <fstream>
int main() { int n; std::ifstream("life.txt") >> n; std::cout << "cells: " << n << "\n"; }`,
		[]string{"g++", "life.cpp"}, []string{"./a.out"}},
}

// TestCompilerCachesChangeNothing builds until the precompiled header and the warm javac are in use.
func TestCompilerCachesChangeNothing(t *testing.T) {
	for _, p := range typical {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			tools := New(toolsFor(t, p.compile[0]).toolbox.Sandbox)
			broken := Source{Files: set(p.file, strings.Replace(p.text, `"cells: "`, "undeclared", 1))}
			before, err := tools.toolbox.Build(t.Context(), broken)
			if err != nil {
				t.Fatal(err)
			}
			for range build.CacheAfter - 2 {
				mustBuild(t, tools, Source{Files: set(p.file, p.text)})
			}
			prog := mustBuild(t, tools, Source{Files: set(p.file, p.text)})
			r := run(t, tools, prog, Input{File: "life.txt", Data: []byte("42"), Limits: patient})
			if string(r.Stdout) != "cells: 42\n" {
				t.Errorf("printed %q", r.Stdout)
			}
			after, err := tools.toolbox.Build(t.Context(), broken)
			if err != nil || after.Message != before.Message || before.Failure != BuildFailed {
				t.Errorf("the message was\n%s\nand became\n%s\n%v", before.Message, after.Message, err)
			}
		})
	}
}

// BenchmarkClass reports the time to build 20 programs and run each three times, in
// the sandbox, as a share of the time that a bare loop takes. The two take turns.
func BenchmarkClass(b *testing.B) {
	const students, cases = 20, 3
	for _, p := range typical {
		b.Run(p.name, func(b *testing.B) {
			var ours, bare time.Duration
			for b.Loop() {
				tools := New(toolsFor(b, p.compile[0]).toolbox.Sandbox)
				for student := range students {
					files := set(p.file, fmt.Sprintf("// %d\n%s", student, p.text), "life.txt", "42")
					start := time.Now()
					built := mustBuild(b, tools, Source{Files: files, InputFile: "life.txt"})
					for range cases {
						run(b, tools, built, Input{File: "life.txt", Data: []byte("42")})
					}
					ours += time.Since(start)

					dir := b.TempDir()
					start = time.Now()
					for _, f := range files {
						if err := os.WriteFile(filepath.Join(dir, f.Path), f.Data, 0o600); err != nil {
							b.Fatal(err)
						}
					}
					for _, argv := range [1 + cases][]string{p.compile, p.run, p.run, p.run} {
						cmd := exec.Command(argv[0], argv[1:]...)
						cmd.Dir = dir
						if out, err := cmd.CombinedOutput(); err != nil {
							b.Fatalf("%v: %s", err, out)
						}
					}
					bare += time.Since(start)
				}
			}
			b.ReportMetric(float64(ours)/float64(bare), "of-bare-loop")
		})
	}
}
