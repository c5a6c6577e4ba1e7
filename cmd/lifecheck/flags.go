package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/report"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// The flags that several commands share.

func goldenFlag(cmd *cobra.Command, into *string) {
	const usage = "`DIR` of golden files (default: golden/ beside scenarios/, else beside the file)"
	cmd.Flags().StringVar(into, "golden", "", usage)
}

func reportFlag(cmd *cobra.Command, into *[]string) {
	usage := "write a report, `KIND=PATH`, where - is standard output; repeatable"
	var choices []string
	for _, kind := range report.Kinds() {
		usage += fmt.Sprintf("\n  %-11s%s", kind, kind.Help())
		choices = append(choices, string(kind)+"=")
	}
	cmd.Flags().StringArrayVar(into, "report", nil, usage)
	const pathFollows = cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
	completeWith(cmd, "report", cobra.FixedCompletions(choices, pathFollows))
}

func marksFlag(cmd *cobra.Command, into *string) {
	cmd.Flags().StringVar(into, "marks", "", "the marks `FILE`: rubric points, lateness and your own decisions")
}

func sandboxFlag(cmd *cobra.Command, into *string) {
	usage := "`LAYER` that confines programs: " + list(sandbox.Layers())
	cmd.Flags().StringVar(into, "sandbox", string(sandbox.Auto), usage)
	complete(cmd, "sandbox", sandbox.Layers())
}

func parseReports(args []string) ([]report.Request, error) {
	requests := make([]report.Request, len(args))
	for i, arg := range args {
		var err error
		if requests[i], err = report.ParseRequest(arg); err != nil {
			return nil, badInput(err)
		}
	}
	return requests, nil
}

// choose returns the choice that a flag's value names.
func choose[S ~string](flag, value string, choices []S) (S, error) {
	if !slices.Contains(choices, S(value)) {
		return "", badUsage("%s %q is unknown; %s", flag, value, message.Hint(value, choices))
	}
	return S(value), nil
}

// complete offers a flag's choices to the shell.
func complete[S ~string](cmd *cobra.Command, flag string, choices []S) {
	completeWith(cmd, flag, cobra.FixedCompletions(texts(choices), cobra.ShellCompDirectiveNoFileComp))
}

func completeWith(cmd *cobra.Command, flag string, completion cobra.CompletionFunc) {
	// This fails only for a flag that does not exist, and then every test of the command panics.
	if err := cmd.RegisterFlagCompletionFunc(flag, completion); err != nil {
		panic(err)
	}
}

func list[S ~string](choices []S) string { return strings.Join(texts(choices), ", ") }

func texts[S ~string](choices []S) []string {
	out := make([]string, len(choices))
	for i, choice := range choices {
		out[i] = string(choice)
	}
	return out
}
