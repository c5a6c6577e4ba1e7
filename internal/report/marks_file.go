package report

import (
	"bytes"

	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/result"
)

// MarksFile is the kind that starts a marks file. It is the one report that may be written
// where an input is expected, and it replaces nothing that a person may have written.
const MarksFile Kind = "marks"

func renderMarksFile(r *result.Result, _ string) (output, error) {
	return output{data: marks.Blank(r)}, nil
}

// isTitlesAlone knows the file that init writes, which has no student yet.
func isTitlesAlone(data []byte) bool {
	titles, rest, _ := bytes.Cut(data, []byte("\n"))
	return len(rest) == 0 && bytes.HasPrefix(titles, []byte("id,name,")) && bytes.HasSuffix(titles, []byte(",files"))
}
