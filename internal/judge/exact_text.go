package judge

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// layoutFault says where the output first differs from a key's own text, or is "".
func (r *caseRun) layoutFault(k *answer.Key) (string, error) {
	text, err := k.Text()
	if err != nil {
		return "", err
	}
	want := lineEnds.Replace(text)
	got := lineEnds.Replace(string(bytes.TrimPrefix(r.output.data, []byte("\ufeff"))))
	for line := 1; want != got; line++ {
		wantLine, wantRest, wantEnds := strings.Cut(want, "\n")
		gotLine, gotRest, gotEnds := strings.Cut(got, "\n")
		const hint = "The text must match the assignment's exactly: "
		switch {
		case want == "":
			extra := quoteFrom(gotLine, 0)
			return fmt.Sprintf(hint+"it should end after line %d, but goes on with %s.", line-1, extra), nil
		case got == "":
			return fmt.Sprintf(hint+"it ends before line %d, which should be %s.", line, quoteFrom(wantLine, 0)), nil
		case wantLine != gotLine:
			same := 0
			for same < min(len(wantLine), len(gotLine)) && wantLine[same] == gotLine[same] {
				same++
			}
			printed, right := quoteFrom(gotLine, same), quoteFrom(wantLine, same)
			return fmt.Sprintf(hint+"line %d is %s, and should be %s.", line, printed, right), nil
		case wantEnds != gotEnds:
			return fmt.Sprintf(hint+"line %d should end with a line break.", line), nil
		}
		want, got = wantRest, gotRest
	}
	return "", nil
}

// quoteFrom quotes the part of a line that is around a byte.
func quoteFrom(line string, at int) string {
	// This many bytes on either side show a usual line whole.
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
func (r *caseRun) hasOwnLayout() bool {
	frames := r.boards.frames(r.reading)
	if r.form.Rows > 0 && len(frames) != len(r.Key.Shown) {
		return false
	}
	own := *r.Key
	own.Shown = slices.Clone(own.Shown)
	for i := range own.Shown {
		shown := &own.Shown[i]
		if r.form.Rows > 0 {
			shown.Pictures = frames[i].pictures
			if board := r.wholeBoard(frames[i]); board != nil {
				shown.Board = board
			}
		}
		shown.Stats = stat.Values{}
		for name, mentions := range r.stats.Mentions {
			shown.Stats[name] = mentions[max(len(mentions)-len(own.Shown)+i, 0)].Value
		}
	}
	fault, err := r.layoutFault(&own)
	return err == nil && fault == ""
}
