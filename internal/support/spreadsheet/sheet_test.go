package spreadsheet

import (
	"slices"
	"strings"
	"testing"
)

func FuzzEditChangesOneCell(f *testing.F) {
	f.Add("a,b,c\n1,\"two\nlines\",3\n4\n")
	f.Add("ID;N;G;M\r\nT102;jo;\"1\r\n\";5,0\r")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Read([]byte(text))
		if err != nil || len(s.Rows) == 0 || len(s.Rows[0].cells) < 2 {
			return
		}
		data := s.Edited([]Edit{{0, 1, "7,50"}})
		edited, err := split(strings.TrimPrefix(string(data), byteOrderMark), s.Separator)
		s.Rows[0].cells[1] = "7,50"
		same := func(a, b Row) bool { return slices.Equal(a.cells, b.cells) }
		if err != nil || !slices.EqualFunc(s.Rows, edited[len(edited)-len(s.Rows):], same) {
			t.Errorf("edited as %v: %v", edited, err)
		}
	})
}
