package main

import (
	"cmp"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/report/html"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var sourcesFolder = fileset.Folder{Name: "export", Manifest: ".lifecheck-sources"}

func newSources(con console) *cobra.Command {
	var submissions, dir string
	cmd := &cobra.Command{
		Use:     "sources [PATH...]",
		Short:   "Write a folder of source for each student, for MOSS, JPlag, Dolos or sim",
		Example: "  lifecheck export sources scenarios/ --submissions class.zip -o sources",
		RunE: func(cmd *cobra.Command, args []string) error {
			entries, err := checkedAssignments(cmd.Context(), con, args, "")
			if err != nil {
				return err
			}
			class := cmp.Or(submissions, entries[0].Submissions)
			if class == "" {
				return badUsage("%s names no submissions; add --submissions CLASS", entries[0].File)
			}
			inputs := inputsOf(entries)
			inputs.Classes = append(inputs.Classes, class)
			if err := inputs.Spare(dir); err != nil {
				return badInput(err)
			}
			sources, err := grade.Sources(entries, class)
			if err != nil {
				return err
			}
			files, without := inStudentFolders(sources)
			if err := sourcesFolder.Replace(dir, files, inputs); err != nil {
				return badInput(err)
			}
			written := message.Count(len(sources)-len(without), "student", "students")
			con.say("Wrote the source of %s to %s.", written, dir)
			if without != nil {
				con.say("No source of their own: %s.", strings.Join(without, ", "))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&submissions, "submissions", "", "the `CLASS` (default: the one that the scenario names)")
	cmd.Flags().StringVarP(&dir, "output", "o", "sources", "the `DIR` to write")
	return cmd
}

// inStudentFolders puts each student's files in a folder that is named like their feedback page.
// It also returns the folders that would be empty.
func inStudentFolders(sources []grade.StudentSource) (files fileset.Set, empty []string) {
	var students []result.Student
	for _, s := range sources {
		students = append(students, result.Student{ID: s.ID, Name: cmp.Or(s.Name, s.ID)})
	}
	for i, page := range html.FileNames(students) {
		folder := strings.TrimSuffix(page, ".html")
		if len(sources[i].Files) == 0 {
			empty = append(empty, folder)
		}
		for _, f := range sources[i].Files {
			files = append(files, fileset.File{Path: path.Join(folder, f.Path), Data: f.Data})
		}
	}
	return files, empty
}
