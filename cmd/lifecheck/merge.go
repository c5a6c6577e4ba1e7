package main

import (
	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/report"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

func newMerge(con console) *cobra.Command {
	var reports []string
	var marksPath string
	cmd := &cobra.Command{
		Use:   "merge RESULT.json...",
		Short: "Join shards, or turn a saved result into other reports",
		Example: `  lifecheck merge result.json --report html=report.html
  lifecheck merge result.json --marks marks.csv --report csv=grades.csv
  lifecheck merge shard-*.json --report json=result.json --report canvas=grades.csv`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, files []string) error {
			requests, err := parseReports(reports)
			if err != nil {
				return err
			}
			parts := make([]*result.Result, len(files))
			for i, file := range files {
				if parts[i], err = result.Read(file); err != nil {
					return badInput(err)
				}
			}
			var marksFile *marks.File
			if cmd.Flags().Changed("marks") {
				if marksFile, err = grade.ReadMarks(marksPath); err != nil {
					return err
				}
			}
			r, err := marks.Merge(parts, marksFile)
			if err != nil {
				return badInput(err)
			}
			for _, doubt := range marksFile.Doubts(r) {
				con.warn("%s", doubt)
			}
			if err := spareMarks(requests, marksPath); err != nil {
				return err
			}
			if err := report.Check(requests, r.Run != ""); err != nil {
				return badInput(err)
			}
			part := report.Part{SomeCases: r.Run != "", OneProgram: len(result.NewClass(r).Students) == 1}
			if err := report.Protect(requests, atomicfile.Inputs{Files: files}, part); err != nil {
				return badInput(err)
			}
			return publish(con, r, requests, false, nil)
		},
	}
	marksFlag(cmd, &marksPath)
	reportFlag(cmd, &reports)
	return cmd
}
