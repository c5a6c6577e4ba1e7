package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/netpbm"
)

// floodPrefix is how much is read of output that ran into its limit, and so cannot
// pass whatever it holds.
const floodPrefix = 128 << 10

// output is what is graded of a run.
type output struct {
	data []byte
	text *layout.Text
	// found is false where a file was asked for and not written.
	found bool
}

// stats reads the labelled statistics, before any layout or slot is known.
func (o output) stats(form layout.Form) stat.Values {
	var none *layout.Layout
	return numbers.Labelled(none.Read(o.text, form).Lines, form.Stats)
}

// gradedOutput is the screen or, where the case asks for a file, the file that looks most like an
// answer: the one with the most sound boards, then boards, then statistics, then bytes.
func gradedOutput(run Run, form layout.Form) output {
	open := func(data []byte) output {
		read := data
		if run.Ending == execution.OutputLimit {
			read = data[:min(len(data), floodPrefix)]
		}
		read = withImagesDrawn(read, form)
		if netpbm.StartsBinary(data) {
			// Feedback quotes the output, and nobody can read an image's bytes.
			data = read
		}
		return output{data, layout.NewText(read), true}
	}
	program := run.Key.Case.Program
	if program == nil || !program.WritesFile {
		return open(run.Stdout)
	}
	files := run.Written
	if program.OutputFile != "" {
		files = named(files, program.OutputFile)
	}
	chosen, most := output{text: layout.NewText(nil)}, []int(nil)
	for _, f := range files {
		o := open(f.Data)
		if len(files) == 1 {
			return o
		}
		boards := layout.Survey(o.text, form)
		holds := []int{len(boards.Boards) - len(boards.Flaws), len(boards.Boards), len(o.stats(form)), len(f.Data)}
		if slices.Compare(holds, most) > 0 {
			chosen, most = o, holds
		}
	}
	return chosen
}

// named returns the file with that path, or else those with that name in any folder
// and letter case, since the students' own computers may not tell the difference.
func named(files fileset.Set, name string) fileset.Set {
	if i := slices.IndexFunc(files, func(f fileset.File) bool { return f.Path == name }); i >= 0 {
		return files[i : i+1]
	}
	return slices.DeleteFunc(slices.Clone(files), func(f fileset.File) bool {
		return !strings.EqualFold(path.Base(f.Path), path.Base(name))
	})
}

// misplacedFile names a file that the run wrote its boards to, where it should have
// printed them and did not.
func (r *caseRun) misplacedFile() string {
	if len(r.reading.Boards) > 0 || r.form.Rows == 0 || r.writesFile() {
		return ""
	}
	for _, f := range r.Run.Written {
		if layout.HoldsBoards(f.Data, r.form.Rows, r.form.Columns) {
			return f.Path
		}
	}
	return ""
}
