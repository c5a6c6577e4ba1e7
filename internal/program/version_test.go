package program

import (
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

func blamesAge(b Build) bool {
	return slices.ContainsFunc(b.Obstacles, func(o execution.Obstacle) bool {
		return strings.Contains(o.Detail, "too old for some right programs")
	})
}

func TestAnOldRuntimeHoldsMarks(t *testing.T) {
	for version, old := range map[string]bool{"v12.22.9": true, "v8.10.0": true, "v18.0.0": false, "v22.1.0": false} {
		tools := fakeTools(t, "node", `case "$1" in --version) echo `+version+` ;; esac`)
		built := mustBuild(t, tools, Source{Files: set("life.js", "console.log([1].at(0));")})
		if blamesAge(built) != old {
			t.Errorf("Node %s gave the obstacles %v", version, built.Obstacles)
		}
	}
}

// TestModernProgramsRunOrAreHeld is also run on the oldest tools, by .ci/oldest-test.
func TestModernProgramsRunOrAreHeld(t *testing.T) {
	java := func(members, value string) string {
		return "public class Life {\n" + members + "\npublic static void main(String[] a) {\n" +
			"System.out.println(" + value + ");\n} }"
	}
	for name, c := range map[string]struct{ tool, file, text string }{
		"chain":      {"node", "life.js", "const a = {}; console.log(a.b?.c ?? 1);"},
		"at":         {"node", "life.js", "async function main() { console.log([1].at(-1)); }\nmain();"},
		"record":     {"javac", "Life.java", java("record Cell(int row) {}", "new Cell(1).row()")},
		"switch":     {"javac", "Life.java", java("", "switch (a.length) { case 0 -> 1; default -> 2; }")},
		"text block": {"javac", "Life.java", java("", "\"\"\"\n1\"\"\"")},
		"toList":     {"javac", "Life.java", java("", "java.util.stream.Stream.of(1).toList().size()")},
		"match":      {"python3", "life.py", "match 0:\n    case 0:\n        print(1)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tools := toolsFor(t, c.tool)
			built := mustBuild(t, tools, Source{Files: set(c.file, c.text)})
			if blamesAge(built) {
				return
			}
			if r := run(t, tools, built, Input{Limits: patient}); string(r.Stdout) != "1\n" {
				t.Errorf("it is not held, and printed %q: %s", r.Stdout, r.Stderr)
			}
		})
	}
}
