package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/report"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// request is what the main command was asked to do.
type request struct {
	paths   []string
	check   check.Options
	reports []report.Request
	grade   grade.Request
	// metadata is the file that names the authors of the one program.
	metadata string
	budget   time.Duration
}

func newRoot(con console) *cobra.Command {
	var (
		q                 request
		run, shard, layer string
		reports           []string
	)
	root := &cobra.Command{
		Use:   "lifecheck [PATH...] [-- COMMAND [ARG...]]",
		Short: "Check cellular-automaton scenarios, and grade programs against them",
		Long: `Check the scenarios in PATH (default scenarios/) against the engine and their golden
files, then grade the submissions that they name, or those that a flag gives.

Exit status: 0 all passed, or everybody in a class got a grade; 1 a check or the one
program failed; 2 bad usage, scenario or seed file; 3 lifecheck or the machine failed.`,
		Example: `  lifecheck init course                          start a course folder
  lifecheck scenarios/                           check, and grade what was dropped in submissions/
  lifecheck scenarios/ --update                  write the golden files
  lifecheck lab.yaml --program Life.java         grade one program
  lifecheck lab.yaml -- python3 life.py          grade a command
  lifecheck lab.yaml --submissions canvas.zip --report html=report.html --report canvas=grades.csv`,
		Version:       version(),
		Args:          cobra.ArbitraryArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := q.takeArguments(cmd, args); err != nil {
				return err
			}
			if run != "" {
				if q.check.Run, err = regexp.Compile(run); err != nil {
					return badUsage("--run: %w", err)
				}
			}
			if cmd.Flags().Changed("shard") {
				if q.grade.Shard, err = grade.ParseShard(shard); err != nil {
					return badInput(err)
				}
			}
			if q.grade.Layer, err = choose("--sandbox", layer, sandbox.Layers()); err != nil {
				return err
			}
			if q.reports, err = parseReports(reports); err != nil {
				return err
			}
			if err := q.validate(cmd.Flags()); err != nil {
				return err
			}
			return q.run(cmd.Context(), con)
		},
	}
	flags := root.Flags()
	flags.SortFlags = false
	flags.BoolVar(&q.check.Update, "update", false, "write the golden files")
	flags.BoolVar(&q.check.Strict, "strict", false, "fail on a missing or an orphaned golden file")
	flags.BoolVar(&q.grade.CheckOnly, "check-only", false, "check the scenarios, and grade nobody")
	flags.StringVar(&run, "run", "", "only the cases whose scenario/case name matches `REGEXP`")
	goldenFlag(root, &q.check.GoldenDir)
	flags.StringVar(&q.grade.Submissions, "submissions", "",
		"grade a `CLASS`: a folder with an entry per student, or a Canvas or Moodle zip")
	flags.StringVar(&q.grade.Program, "program", "", "grade one `PROGRAM`: a source file, folder or zip")
	marksFlag(root, &q.grade.Marks)
	flags.StringVar(&q.metadata, "gradescope-metadata", "", "take the program's authors and lateness from this `FILE`")
	reportFlag(root, &reports)
	flags.IntVar(&q.check.Jobs, "jobs", 0, "do `N` things at once (default: one for each processor)")
	flags.StringVar(&shard, "shard", "", "grade only part `I/N` of the class; join the parts with merge")
	flags.DurationVar(&q.budget, "budget", 0, "stop grading after `TIME`, such as 8m; whoever is left gets no grade")
	flags.BoolVar(&q.grade.NoCache, "no-cache", false, "neither read nor write the cache of builds and runs")
	sandboxFlag(root, &layer)

	root.SetVersionTemplate("lifecheck {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(
		newInit(con), newAudit(con), newShow(con), newHandout(con), newMerge(con), newChanges(con),
		newReview(con), newExport(con), newSchema(con), newDoctor(con), newVersion(con),
	)
	root.InitDefaultCompletionCmd()
	markUsageErrors(root)
	return root
}

func (q *request) takeArguments(cmd *cobra.Command, args []string) error {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, q.grade.Command = args[:dash], args[dash:]
		if len(q.grade.Command) == 0 {
			return badUsage("nothing follows --; give the command to grade, as in: " +
				"lifecheck lab.yaml -- python3 life.py")
		}
	}
	if len(args) > 0 && isMissing(args[0]) {
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		if name, ok := message.Closest(args[0], names); ok {
			return badUsage("%q is neither a file nor a command; did you mean %q?", args[0], name)
		}
	}
	var err error
	q.paths, err = orDefault(args)
	return err
}

func (q *request) validate(flags *pflag.FlagSet) error {
	for _, name := range []string{"submissions", "program", "golden", "marks"} {
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return badUsage("--%s is empty; give it a path", name)
		}
	}
	switch {
	case q.grade.Submissions != "" && q.grade.IsOneProgram(), q.grade.Program != "" && q.grade.Command != nil:
		return badUsage("give only one of --submissions, --program and -- COMMAND")
	case q.grade.CheckOnly && q.grade.NamesWork():
		return badUsage("--check-only grades nobody; leave out --submissions, --program and -- COMMAND")
	case q.grade.Shard != nil && q.grade.IsOneProgram():
		return badUsage("--shard divides a class; use it with --submissions, not with one program")
	case flags.Changed("jobs") && q.check.Jobs < 1:
		return badUsage("--jobs must be 1 or more")
	case q.metadata != "" && q.grade.Program == "":
		return badUsage("--gradescope-metadata names the authors of one program; use it with --program")
	case q.grade.Marks != "" && (q.grade.IsOneProgram() || q.check.Run != nil):
		return badUsage("--marks is for a class on all its cases; leave out --run, --program and -- COMMAND")
	case q.budget < 0:
		return badUsage("--budget must not be negative")
	}
	return badInput(report.Check(q.reports, q.check.Run != nil || q.isPartOfClass()))
}

// isPartOfClass reports whether some students are left to other shards.
func (q *request) isPartOfClass() bool { return q.grade.Shard != nil && q.grade.Shard.Count > 1 }

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return os.IsNotExist(err)
}

func orDefault(paths []string) ([]string, error) {
	if len(paths) > 0 {
		return paths, nil
	}
	if isMissing("scenarios") {
		return nil, badUsage("there is no scenarios/ here; name a scenario file or folder, " +
			"or start a course with: lifecheck init")
	}
	return []string{"scenarios"}, nil
}

// flagError adds the nearest flag to cobra's error about an unknown one.
func flagError(cmd *cobra.Command, err error) error {
	if name, unknown := strings.CutPrefix(err.Error(), "unknown flag: "); unknown {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		if near, ok := message.Closest(name, names); ok {
			return badUsage("%w; did you mean %s?", err, near)
		}
	}
	return badUsage("%w; see %s --help", err, cmd.CommandPath())
}

// markUsageErrors gives a wrong number of arguments the exit code of bad usage.
func markUsageErrors(cmd *cobra.Command) {
	if validate := cmd.Args; validate != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := validate(cmd, args); err != nil {
				return badInput(fmt.Errorf("%w; usage: %s", err, cmd.UseLine()))
			}
			return nil
		}
	}
	if !cmd.Runnable() {
		cmd.Args = cobra.ArbitraryArgs
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			var names []string
			for _, sub := range cmd.Commands() {
				names = append(names, sub.Name())
			}
			return badUsage("%s: %s", cmd.Name(), message.Hint(strings.Join(args, " "), names))
		}
	}
	for _, sub := range cmd.Commands() {
		markUsageErrors(sub)
	}
}
