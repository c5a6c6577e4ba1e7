package program

import (
	"bytes"
	"context"
	"encoding/gob"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

var shared = sync.OnceValues(func() (*Tools, error) {
	sb, err := sandbox.Open(context.Background(), sandbox.Auto, nil)
	if err != nil {
		// The tests' programs are our own, so they can do without confinement.
		sb, err = sandbox.Open(context.Background(), sandbox.None, nil)
	}
	return New(sb), err
})

func TestMain(m *testing.M) {
	sandbox.Init()
	code := m.Run()
	if tools, err := shared(); err == nil {
		_ = tools.toolbox.Sandbox.Close()
	}
	os.Exit(code)
}

// toolsFor returns the tools that the tests share, or ends a test that needs more than is installed.
func toolsFor(t testing.TB, names ...string) *Tools {
	t.Helper()
	tools, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		if _, err := tools.toolbox.Find(name); err != nil {
			testenv.Missing(t, err.Error())
		}
	}
	return tools
}

// set makes files of names and contents in turn.
func set(texts ...string) fileset.Set {
	var files fileset.Set
	for pair := range slices.Chunk(texts, 2) {
		files = append(files, fileset.File{Path: pair[0], Data: []byte(pair[1])})
	}
	return fileset.Merge(files)
}

// mustBuild returns a Build as the cache would give it back.
func mustBuild(t testing.TB, tools *Tools, s Source) Build {
	t.Helper()
	built, err := tools.Build(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	var stored bytes.Buffer
	var back Build
	if err := gob.NewEncoder(&stored).Encode(built); err != nil {
		t.Fatal(err)
	}
	if err := gob.NewDecoder(&stored).Decode(&back); err != nil {
		t.Fatal(err)
	}
	return back
}

// patient are limits that no right program meets on a busy machine.
var patient = sandbox.Limits{CPU: 20 * time.Second, Wall: 5 * time.Minute}

func run(t testing.TB, tools *Tools, b Build, in Input) execution.Run {
	t.Helper()
	if b.Failure != "" {
		t.Fatalf("%s: %s", b.Failure, b.Message)
	}
	r, err := tools.Run(t.Context(), b, in)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var endings = map[string]execution.Ending{
	"": execution.Finished, "failed": execution.Failed, "cpu": execution.CPULimit, "memory": execution.MemoryLimit,
	"display": execution.NeedsDisplay,
	"wall":    execution.WallLimit,
}

var obstacleNames = map[execution.ObstacleKind]string{
	execution.Question: "question", execution.MissingFile: "file", execution.Environment: "environment",
}

// TestPrograms builds and runs each submission in testdata and in each language's testdata.
// An archive's files are the student's, but for those under support/. Its comment has lines of "key: value":
//
//	needs                      tools
//	build, run, writes         the scenario's settings ("writes: any" leaves the name open)
//	args, stdin, cpu, memory   the run's, as is wall; its life.txt always holds 42
//	note, no-note              text that some note must hold, or none may
//	run-note                   each of the run's own notes
//	obstacle                   each of the run's obstacles: question, file or environment, and its detail
//	failure, message           how the build must fail, and text that it must say
//	held                       text in one of a failed build's obstacles, or "no" if it must have none
//	stdout, stderr, ending     the whole of the output, part of the errors, how the run ends
//	wrote                      the name and the contents of the one file written
func TestPrograms(t *testing.T) {
	for _, name := range samples(t) {
		t.Run(source.Stem(filepath.ToSlash(name)), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			checkProgram(t, archive)
		})
	}
}

func checkProgram(t *testing.T, archive *txtar.Archive) {
	settings := map[string][]string{}
	for line := range strings.Lines(string(archive.Comment)) {
		if key, value, ok := strings.Cut(strings.TrimSuffix(line, "\n"), ": "); ok {
			settings[key] = append(settings[key],
				strings.NewReplacer(`\\n`, `\n`, `\n`, "\n", `\e`, "\x1b").Replace(value))
		}
	}
	get := func(key string) string { return strings.Join(settings[key], "") }
	tools := toolsFor(t, strings.Fields(get("needs"))...)
	s := Source{InputFile: "life.txt", Build: get("build"), Run: get("run"), WritesFile: get("writes") != "",
		OutputFile: strings.TrimPrefix(get("writes"), "any")}
	for _, f := range archive.Files {
		if name, ok := strings.CutPrefix(f.Name, "support/"); ok {
			s.Support = fileset.Merge(s.Support, set(name, string(f.Data)))
		} else {
			s.Files = fileset.Merge(s.Files, set(name, string(f.Data)))
		}
	}
	built := mustBuild(t, tools, s)
	notes := strings.Join(built.Notes, "\n")
	for _, want := range settings["note"] {
		if !strings.Contains(notes, want) {
			t.Errorf("no note says %q:\n%s", want, notes)
		}
	}
	for _, unwanted := range settings["no-note"] {
		if strings.Contains(notes, unwanted) {
			t.Errorf("a note says %q:\n%s", unwanted, notes)
		}
	}
	if want := Failure(get("failure")); want != "" {
		if built.Failure != want || !strings.Contains(built.Message, get("message")) {
			t.Errorf("got %q, %q; want %q, with %q", built.Failure, built.Message, want, get("message"))
		}
		checkHeld(t, built, get("held"))
		return
	}

	in := Input{File: "life.txt", Data: []byte("42\n"), Args: strings.Fields(get("args")), Stdin: get("stdin"),
		Limits: patient}
	if cpu, err := time.ParseDuration(get("cpu")); err == nil {
		in.Limits.CPU = cpu
	}
	if wall, err := time.ParseDuration(get("wall")); err == nil {
		in.Limits.Wall = wall
	}
	if get("memory") == "small" {
		in.Limits.Memory = 32 << 20
	}
	r := run(t, tools, built, in)
	if r.Ending != endings[get("ending")] || strings.TrimSuffix(string(r.Stdout), "\n") != get("stdout") ||
		!strings.Contains(string(r.Stderr), get("stderr")) {
		t.Errorf("ended %d (%s) with %q; want %q with %q\nstderr: %s\nnotes: %s", r.Ending, r.Status, r.Stdout,
			get("ending"), get("stdout"), r.Stderr, notes)
	}
	if got := strings.Join(r.Notes, "\n"); got != strings.Join(settings["run-note"], "\n") {
		t.Errorf("the run's notes are %q, want %q", r.Notes, settings["run-note"])
	}
	var obstacles []string
	for _, o := range r.Obstacles {
		if name, ok := obstacleNames[o.Kind]; ok {
			obstacles = append(obstacles, strings.TrimSpace(name+" "+o.Detail))
		}
	}
	if !slices.Equal(obstacles, settings["obstacle"]) {
		t.Errorf("the run's obstacles are %q, want %q", obstacles, settings["obstacle"])
	}
	var wrote []string
	for _, f := range r.Written {
		wrote = append(wrote, f.Path+" "+strings.TrimSpace(string(f.Data)))
	}
	if !slices.Equal(wrote, settings["wrote"]) {
		t.Errorf("wrote %q, want %q", wrote, settings["wrote"])
	}
}

func samples(t testing.TB) (names []string) {
	for _, pattern := range []string{"testdata/*.txtar", "lang/*/testdata/*.txtar"} {
		found, err := filepath.Glob(pattern)
		if len(found) == 0 {
			t.Fatalf("nothing matches %s (%v)", pattern, err)
		}
		names = append(names, found...)
	}
	return names
}

func checkHeld(t *testing.T, built Build, want string) {
	matches := func(o execution.Obstacle) bool { return strings.Contains(o.Detail, want) }
	switch {
	case want == "":
	case want == "no":
		if len(built.Obstacles) > 0 {
			t.Errorf("the failure is not final: %v", built.Obstacles)
		}
	case !slices.ContainsFunc(built.Obstacles, matches):
		t.Errorf("no obstacle says %q: %v\n%s", want, built.Obstacles, built.Message)
	}
}
