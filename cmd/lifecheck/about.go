package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

// release is set by the script that builds release archives.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func newVersion(con console) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  lifecheck version",
		Args:    cobra.NoArgs,
		Run:     func(*cobra.Command, []string) { con.say("lifecheck %s", version()) },
	}
}

func newSchema(con console) *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema with which an editor completes and checks a scenario",
		Example: "  lifecheck schema > lifecheck.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := con.out.Write(scenario.Schema())
			return err
		},
	}
}
