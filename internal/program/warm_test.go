package program

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
)

// The first Java build of a Tools is cold, and the later ones are warm.
func TestAWarmCompilerBuildsAsAColdOneDoes(t *testing.T) {
	t.Parallel()
	toolsFor(t, "javac", "java")
	fresh := func() *Tools {
		sb, err := sandbox.Open(t.Context(), sandbox.Auto, nil)
		if err != nil {
			t.Skip(err)
		}
		t.Cleanup(func() { _ = sb.Close() })
		return New(sb)
	}
	life := func(body string) string {
		return "public class Life { public static void main(String[] a) { " + body + " } }"
	}
	const helper = "class Secret { static int n = 7; }"
	right := Source{Files: set("Life.java", life("System.out.print(Secret.n);"), "Secret.java", helper)}
	wrong := Source{Files: set("Life.java", life(`int größe = "no";`))}

	tools := fresh()
	cold, warm := mustBuild(t, tools, right), mustBuild(t, tools, right)
	if diff := cmp.Diff(cold, warm); diff != "" || cold.Failure != "" {
		t.Errorf("%s\n(-cold +warm):\n%s", cold.Message, diff)
	}
	if cold, warm := mustBuild(t, fresh(), wrong), mustBuild(t, tools, wrong); cold.Message != warm.Message {
		t.Errorf("cold:\n%s\nwarm:\n%s", cold.Message, warm.Message)
	}
	classmate := mustBuild(t, tools, Source{Files: slices.Clone(right.Files[:1])})
	if classmate.Failure != BuildFailed || !strings.Contains(classmate.Message, "Secret") {
		t.Errorf("a program was built with a classmate's class: %+v", classmate)
	}
	if warm := tools.toolbox.WarmBuilds.Load(); warm < 3 {
		t.Errorf("only %d of the last 3 builds were warm", warm)
	}
}

func TestAClassIsWarmFromItsFirstBuild(t *testing.T) {
	for _, p := range typical {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			box := toolsFor(t, p.compile[0]).toolbox.Sandbox
			for submissions, want := range map[int]int64{1: 0, 20: 1} {
				tools := New(box)
				tools.Expect(submissions)
				built := mustBuild(t, tools, Source{Files: set(p.file, p.text)})
				r := run(t, tools, built, Input{File: "life.txt", Data: []byte("42"), Limits: patient})
				if warm := tools.toolbox.WarmBuilds.Load(); warm != want || string(r.Stdout) != "cells: 42\n" {
					t.Errorf("the first of %d had %d warm builds, and printed %q", submissions, warm, r.Stdout)
				}
			}
		})
	}
}
