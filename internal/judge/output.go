package judge

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/execution"
	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/observe"
	"github.com/lifecheck/lifecheck/internal/stat"
)

// floodPrefix is how much is read of output that ran into its limit, and so cannot
// pass whatever it holds.
const floodPrefix = 128 << 10

// output is what is graded of a run.
type output struct {
	data []byte
	text *observe.Text
	// found is false where a file was asked for and not written.
	found bool
}

func gradedOutput(t Trial, form observe.Form) output {
	open := func(data []byte) output {
		read := data
		if t.Run.Ending == execution.OutputLimit {
			read = data[:min(len(data), floodPrefix)]
		}
		return output{data, observe.NewText(read), true}
	}
	program := t.Key.Case.Program
	if program == nil || !program.WritesFile {
		return open(t.Run.Stdout)
	}
	files := t.Run.Written
	if program.OutputFile != "" {
		files = named(files, program.OutputFile)
	}
	chosen, most := output{text: observe.NewText(nil)}, []int(nil)
	for _, f := range files {
		o := open(f.Data)
		if len(files) == 1 {
			return o
		}
		var nothing *observe.Layout
		boards := observe.Survey(o.text, form)
		holds := []int{len(boards.Boards) - len(boards.Flaws), len(boards.Boards), len(nothing.Read(o.text, form).Stats), len(f.Data)}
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
	return slices.DeleteFunc(slices.Clone(files), func(f fileset.File) bool { return !strings.EqualFold(path.Base(f.Path), path.Base(name)) })
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// layoutFault says where the output first differs from a key's own text, or is "".
func (h *hearing) layoutFault(k *answer.Key) (string, error) {
	text, err := k.Text()
	if err != nil {
		return "", err
	}
	want := lineEnds.Replace(text)
	got := lineEnds.Replace(string(bytes.TrimPrefix(h.output.data, []byte("\ufeff"))))
	for line := 1; want != got; line++ {
		wantLine, wantRest, wantEnds := strings.Cut(want, "\n")
		gotLine, gotRest, gotEnds := strings.Cut(got, "\n")
		const cure = "The text must match the assignment's exactly: "
		switch {
		case want == "":
			return fmt.Sprintf(cure+"it should end after line %d, but goes on with %s.", line-1, quoteFrom(gotLine, 0)), nil
		case got == "":
			return fmt.Sprintf(cure+"it ends before line %d, which should be %s.", line, quoteFrom(wantLine, 0)), nil
		case wantLine != gotLine:
			same := 0
			for same < min(len(wantLine), len(gotLine)) && wantLine[same] == gotLine[same] {
				same++
			}
			return fmt.Sprintf(cure+"line %d is %s, and should be %s.", line, quoteFrom(gotLine, same), quoteFrom(wantLine, same)), nil
		case wantEnds != gotEnds:
			return fmt.Sprintf(cure+"line %d should end with a line break.", line), nil
		}
		want, got = wantRest, gotRest
	}
	return "", nil
}

// quoteFrom quotes the part of a line that is around a byte.
func quoteFrom(line string, at int) string {
	const reach = 60
	from, to := max(at-reach, 0), min(at+reach, len(line))
	quoted := fmt.Sprintf("%q", strings.ToValidUTF8(line[from:to], "\ufffd"))
	if from > 0 || to < len(line) {
		quoted += fmt.Sprintf(" (bytes %d to %d of %d)", from+1, to, len(line))
	}
	return quoted
}

// hasOwnLayout reports whether the output is the assignment's text for the boards
// and statistics that the program printed, right or not.
func (h *hearing) hasOwnLayout() bool {
	frames := h.boards.frames(h.reading)
	if h.form.Rows > 0 && len(frames) != len(h.Key.Shown) {
		return false
	}
	own := *h.Key
	own.Shown = slices.Clone(own.Shown)
	for i := range own.Shown {
		shown := &own.Shown[i]
		if h.form.Rows > 0 {
			shown.Pictures = frames[i].pictures
			if board := h.wholeBoard(frames[i]); board != nil {
				shown.Board = board
			}
		}
		shown.Stats = stat.Values{}
		for name, mentions := range h.reading.Mentions {
			shown.Stats[name] = mentions[max(len(mentions)-len(own.Shown)+i, 0)].Value
		}
	}
	fault, err := h.layoutFault(&own)
	return err == nil && fault == ""
}
