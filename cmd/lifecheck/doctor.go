package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
)

func newDoctor(con console) *cobra.Command {
	var name string
	var strict bool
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
			var faults []error
			row := func(name, works string, err error) {
				if err != nil {
					works = "no: " + err.Error()
				}
				con.say("  %-11s %s", name, works)
			}
			con.say("Sandbox layers, strongest first")
			for _, check := range sandbox.Survey(cmd.Context()) {
				row(string(check.Layer), "works", check.Err)
			}
			box, unconfined := sandbox.Open(cmd.Context(), layer, nil)
			if unconfined != nil {
				// The programs below are lifecheck's own, so they need no sandbox.
				if box, err = sandbox.Open(cmd.Context(), sandbox.None, nil); err != nil {
					return err
				}
			}
			defer func() { err = errors.Join(err, box.Close()) }()

			if warning := box.Warning(); warning != "" {
				con.warn("%s", warning)
			}
			con.say("Languages, with the sandbox %s", box.Layer())
			tools, usable := program.New(box), false
			for _, language := range tools.Survey(cmd.Context()) {
				works := "works, with " + language.Tool
				if language.Outdated != "" {
					works += ", but " + language.Outdated
					faults = append(faults, errors.New(language.Outdated))
				}
				row(language.Language, works, language.Err)
				faults = append(faults, language.Err)
				usable = usable || language.Err == nil
			}
			con.say("The run-time library, which serves files and shortens pauses")
			library := tools.ProveLibrary(cmd.Context())
			row("library", "works", library)
			if dir, err := grade.CacheDir(); err == nil {
				con.say("The cache is in %s", dir)
			}
			if !usable {
				return errors.Join(unconfined, errors.New("no language works here"))
			}
			if strict {
				return errors.Join(unconfined, library, errors.Join(faults...))
			}
			return unconfined
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "fail also if the library or any language is missing, broken or old")
	sandboxFlag(cmd, &name)
	return cmd
}
