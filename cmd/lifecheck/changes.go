package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
)

func newChanges(con console) *cobra.Command {
	return &cobra.Command{
		Use:     "changes OLD.json NEW.json",
		Short:   "Say whose mark or verdict differs between two saved results, and why",
		Example: "  lifecheck changes before-appeals.json result.json",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, files []string) error {
			before, err := result.Read(files[0])
			if err != nil {
				return badInput(err)
			}
			after, err := result.Read(files[1])
			if err != nil {
				return badInput(err)
			}
			_, err = fmt.Fprintln(con.out, text.Changes(before, after))
			return err
		},
	}
}
