package main

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/course/export"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
)

func newExport(con console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write what Gradescope, a Slurm cluster or a tool that finds copying needs",
		Long: `Write what Gradescope or a Slurm cluster needs to run the grader, or the class's
source for a tool that finds copying. Marks for Canvas, Moodle or a spreadsheet are
reports: see --report in lifecheck --help.`,
		Example: `  lifecheck export gradescope scenarios/
  lifecheck export slurm scenarios/ --submissions class.zip --shards 100`,
	}
	cmd.AddCommand(newGradescope(con), newSlurm(con), newSources(con))
	return cmd
}

func newGradescope(con console) *cobra.Command {
	var output, binary string
	var budget time.Duration
	cmd := &cobra.Command{
		Use:   "gradescope [PATH...]",
		Short: "Write the autograder zip",
		Example: `  lifecheck export gradescope scenarios/life-20x20.yaml
  lifecheck export gradescope scenarios/ --binary lifecheck-linux-amd64/lifecheck --budget 18m`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if budget < time.Second {
				return badUsage("--budget must be a second or more, such as 8m")
			}
			entries, err := checkedAssignments(cmd.Context(), con, args, "")
			if err != nil {
				return err
			}
			if binary, err = orSelf(binary); err != nil {
				return err
			}
			if err := mayWrite(output, export.Autograder, inputsOf(entries)); err != nil {
				return err
			}
			archive, err := export.Gradescope(entries, binary, budget)
			if err != nil {
				return err
			}
			if err := export.Autograder.Write(output, archive); err != nil {
				return badInput(err)
			}
			con.say("Wrote %s. Upload it as the assignment's autograder.", output)
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "autograder.zip", "the `FILE` to write")
	cmd.Flags().StringVar(&binary, "binary", "", "the Linux x86-64 lifecheck `FILE` to pack (default: this one)")
	cmd.Flags().DurationVar(&budget, "budget", 8*time.Minute,
		"the `TIME` for one submission; keep it a minute under Gradescope's limit")
	return cmd
}

func newSlurm(con console) *cobra.Command {
	var job export.SlurmJob
	var submissions, goldenDir, layer string
	cmd := &cobra.Command{
		Use:     "slurm [PATH...]",
		Short:   "Write a job array that grades a class, and the merge that depends on it",
		Example: "  lifecheck export slurm scenarios/ --submissions class.zip --shards 100 && slurm/submit.sh",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if job.Shards < 1 {
				return badUsage("--shards must be 1 or more")
			}
			if _, err := choose("--sandbox", layer, sandbox.Layers()); err != nil {
				return err
			}
			if args, err = orDefault(args); err != nil {
				return err
			}
			entries, err := checkedAssignments(cmd.Context(), con, args, goldenDir)
			if err != nil {
				return err
			}
			job.Arguments = append(slices.Clone(args), "--sandbox="+layer)
			switch {
			case submissions != "" && isMissing(submissions):
				return badUsage("--submissions: there is no %s", submissions)
			case submissions != "":
				job.Arguments = append(job.Arguments, "--submissions="+submissions)
			case !slices.ContainsFunc(entries, func(e *check.Entry) bool { return e.Submissions != "" }):
				return badUsage("no scenario names its submissions; add --submissions CLASS")
			}
			if goldenDir != "" {
				job.Arguments = append(job.Arguments, "--golden="+goldenDir)
			}
			if job.Lifecheck, err = orSelf(job.Lifecheck); err != nil {
				return err
			}
			inputs := inputsOf(entries)
			if submissions != "" {
				inputs.Classes = append(inputs.Classes, submissions)
			}
			if err := inputs.Spare(job.Dir); err != nil {
				return badInput(err)
			}
			if err := job.Write(); err != nil {
				return badInput(err)
			}
			con.say("Wrote the jobs. Submit them with: %s", filepath.Join(job.Dir, "submit.sh"))
			return nil
		},
	}
	cmd.Flags().StringVar(&submissions, "submissions", "",
		"the `CLASS` to grade (default: the one that the scenarios name)")
	cmd.Flags().IntVar(&job.Shards, "shards", 10, "the number `N` of parts")
	cmd.Flags().StringVarP(&job.Dir, "output", "o", "slurm", "the `DIR` for the scripts, logs and results")
	cmd.Flags().StringVar(&job.Lifecheck, "binary", "", "the lifecheck `FILE` that the nodes run (default: this one)")
	goldenFlag(cmd, &goldenDir)
	sandboxFlag(cmd, &layer)
	return cmd
}

// orSelf returns the absolute path of a binary, by default the running one.
func orSelf(binary string) (string, error) {
	if binary == "" {
		return os.Executable()
	}
	return filepath.Abs(binary)
}
