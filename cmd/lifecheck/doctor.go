package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/sandbox"
	"github.com/lifecheck/lifecheck/internal/toolchain"
)

func newDoctor(con console) *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say which sandboxes and which languages work on this machine",
		Long: `Try each sandbox layer, then build and run a tiny program in each language, in the
layer that grading would use. The exit status is 3 if a class could not be graded here.`,
		Example: `  lifecheck doctor
  lifecheck doctor --sandbox none`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			layer, err := choose("--sandbox", name, sandbox.Layers())
			if err != nil {
				return err
			}
			row := func(name, works string, err error) {
				if err != nil {
					works = "no: " + err.Error()
				}
				con.say("  %-11s %s", name, works)
			}
			con.say("Sandbox layers, strongest first")
			for _, trial := range sandbox.Survey(cmd.Context()) {
				row(string(trial.Layer), "works", trial.Err)
			}
			box, unconfined := sandbox.Open(cmd.Context(), layer, nil)
			if unconfined != nil {
				// The programs below are lifecheck's own, so they need no sandbox.
				if box, err = sandbox.Open(cmd.Context(), sandbox.None, nil); err != nil {
					return err
				}
			}
			defer func() { err = errors.Join(err, box.Close()) }()

			con.say("Languages, with the sandbox %s", box.Layer())
			tools, usable := toolchain.New(box), false
			for _, language := range tools.Survey(cmd.Context()) {
				row(language.Language, "works, with "+language.Tool, language.Err)
				usable = usable || language.Err == nil
			}
			con.say("The run-time library, which serves files and shortens pauses")
			row("library", "works", tools.ProveLibrary(cmd.Context()))
			if dir, err := cacheDir(); err == nil {
				con.say("The cache is in %s", dir)
			}
			if !usable {
				return errors.Join(unconfined, errors.New("no language works here"))
			}
			return unconfined
		},
	}
	sandboxFlag(cmd, &name)
	return cmd
}
