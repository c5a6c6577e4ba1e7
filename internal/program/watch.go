package program

import (
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/preload"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/shell"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// ProveLibrary returns an error unless the run-time library can be built, and loaded in the sandbox.
func (t *Tools) ProveLibrary(ctx context.Context) error {
	run, err := t.Run(ctx, Build{Recipe: build.Recipe{Argv: shell.Argv("exit")}}, Input{Limits: build.Limits})
	if err == nil && len(run.Obstacles) > 0 {
		return fmt.Errorf("programs run without %s, so lost marks will be held; %s",
			run.Obstacles[0].Detail, t.toolbox.InstallHint("gcc"))
	}
	return err
}

// watcher loads the run-time library into one run, and reads what it saw.
type watcher struct {
	build   Build
	in      Input
	box     *sandbox.Box
	library runtimeLibrary
	// runtime is that of the program's language, if it has one.
	runtime build.Runtime
}

// isOn is false for a program that is already built, which runs just as it is.
func (w watcher) isOn() bool { return !w.build.Recipe.Prebuilt }

// watch adds the library to a run's box and to its command.
func (t *Tools) watch(ctx context.Context, box *sandbox.Box, c *sandbox.Command, b Build, in Input) (watcher, error) {
	w := watcher{build: b, in: in, box: box}
	if !w.isOn() {
		return w, nil
	}
	if l := t.toolbox.Language(b.Language); l != nil {
		w.runtime = l.Runtime
	}
	var err error
	if w.library, err = t.runtimeLibrary(ctx); err != nil {
		return w, err
	}
	plan, files := b.Recipe.Watch, preload.BlankReport()
	c.Env = append(c.Env, preload.Settings{
		Folder: box.Path(), Input: in.File, WritesFile: plan.WritesFile, Output: plan.OutputFile,
		SpareNewlines: spareNewlines,
	}.Env()...)
	if strings.ContainsAny(box.Path(), " :") {
		w.library.lack = "it cannot be loaded from a TMPDIR with a space or a colon"
	}
	if w.library.lack == "" {
		files = append(files, fileset.File{Path: preload.Library, Data: w.library.data})
		c.Env = withSetting(c.Env, "LD_PRELOAD", box.Path()+"/"+preload.Library)
		// AddressSanitizer would refuse to start behind another library.
		c.Env = withSetting(c.Env, "ASAN_OPTIONS", "verify_asan_link_order=0")
	}
	return w, box.Write(files)
}

// withSetting puts an item at the front of a variable that lists several between colons.
func withSetting(env []string, name, item string) []string {
	for _, setting := range slices.Backward(env) {
		if others, ok := strings.CutPrefix(setting, name+"="); ok {
			return append(env, name+"="+item+":"+others)
		}
	}
	return append(env, name+"="+item)
}

// noticeablePause is more than a runtime skips for its own ends.
const noticeablePause = 100 * time.Millisecond

// record adds to a run what the library saw. files are those of the box afterwards.
func (w watcher) record(run *execution.Run, files fileset.Set) {
	if !w.isOn() {
		return
	}
	var printed []byte
	run.Stdout, printed = preload.CutQuestion(run.Stdout)
	report := preload.ReadReport(files)
	if w.runtime.BypassesLibc {
		report, printed = w.guessReport(report, *run), run.Stdout
	} else if lack := w.lack(report); lack != "" {
		addObstacle(run, execution.Environment, "lifecheck's run-time library ("+lack+")")
	}
	if report.Skipped >= noticeablePause || slices.Contains(report.Events, preload.Event{Kind: preload.Paused}) {
		run.Notes = source.AddNote(run.Notes, "shortened the program's pauses")
	}
	if report.Pausing && run.Ending == execution.WallLimit {
		addObstacle(run, execution.Environment, "time for a pause that could not be shortened")
	}
	if isQuestion(report, printed, *run, w.in) {
		addObstacle(run, execution.Question, lastLine(printed))
	}
	w.recordPaths(run, report.Events)
}

// lack says why the library was not in the program, or returns "".
func (w watcher) lack(report preload.Report) string {
	switch {
	case w.library.lack != "":
		return w.library.lack
	// A shell in front of such a program does load the library.
	case slices.ContainsFunc(w.build.Recipe.Files, isStatic):
		return "it cannot be loaded into a static program"
	case report.NotLoaded:
		return "it could not be loaded"
	}
	return ""
}

// isStatic reports whether a file is a program that starts without the dynamic loader.
func isStatic(f fileset.File) bool {
	if !f.Executable {
		return false
	}
	file, err := elf.NewFile(bytes.NewReader(f.Data))
	hasLoader := func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }
	return err == nil && file.Entry != 0 && !slices.ContainsFunc(file.Progs, hasLoader)
}

func addObstacle(run *execution.Run, kind execution.ObstacleKind, detail string) {
	const maxDetail, maxObstacles = 200, 10 // A program chooses both.
	detail = strings.ToValidUTF8(detail[max(len(detail)-maxDetail, 0):], "")
	obstacle := execution.Obstacle{Kind: kind, Detail: detail}
	if len(run.Obstacles) < maxObstacles && !slices.Contains(run.Obstacles, obstacle) {
		run.Obstacles = append(run.Obstacles, obstacle)
	}
}

// guessReport fills in, from the source, the report of a program that the library cannot see into.
// Where the scenario gives answers, only a failure suggests too few.
func (w watcher) guessReport(r preload.Report, run execution.Run) preload.Report {
	habits := w.build.Recipe.Watch.Habits
	r.Pausing = habits.Waits
	r.Asked = habits.Keyboard && (w.in.Stdin == "" || run.Ending != execution.Finished)
	r.ReadToEnd = true
	return r
}

// runtimeLibrary is package preload's library, compiled.
type runtimeLibrary struct {
	data []byte
	// lack says why there is no data.
	lack string
}

// runtimeLibrary compiles the library once.
func (t *Tools) runtimeLibrary(ctx context.Context) (runtimeLibrary, error) {
	return build.Once(t.toolbox, preload.Library, func() (runtimeLibrary, error) {
		if runtime.GOOS != "linux" {
			return runtimeLibrary{lack: "it needs Linux"}, nil
		}
		if _, absent := t.toolbox.Find("gcc"); absent != nil {
			return runtimeLibrary{lack: "it needs a C compiler"}, nil //nolint:nilerr // The lack holds each lost mark.
		}
		data, err := t.toolbox.MakeClean(preload.Library, func(b *build.Builder) error {
			sources, err := preload.Sources()
			if err = errors.Join(err, b.Box.Write(sources)); err != nil {
				return err
			}
			_, err = b.Run(ctx, "gcc", preload.CompilerArgs()...)
			return err
		})
		if err != nil {
			return runtimeLibrary{lack: "the C compiler cannot build it"}, build.IgnoreCompileError(err)
		}
		return runtimeLibrary{data: data}, nil
	})
}
