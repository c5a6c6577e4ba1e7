package netpbm

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

// samples all show the rows 101 and 010.
var samples = []string{
	"P1\n3 2\n1 0 1\n0 1 0\n",
	"P1\n# made by hand\n3 2\n101\n010\n",
	"P2\n3 2\n255\n255 0 255\n0 255 0\n",
	"P4\n3 2\n\xa0\x40",
	"P5\n3 2\n255\n\xff\x00\xff\x00\xff\x00",
	"P5\n3 2\n10\n\n\x00\n\x00\n\x00",
	"P5\n3 2\n258\n\x01\x02\x00\x00\x01\x02\x00\x00\x01\x02\x00\x00",
}

func TestEachKindIsReadAndWrittenAsItWas(t *testing.T) {
	loose := []string{"P1#\n3#w\n2 10\n10 #x\n10", "P5\r\n3 2\r\n255\r\n\xff\x00\xff\x00\xff\x00"}
	for _, file := range slices.Concat(samples, loose) {
		m, _, err := Decode([]byte(file))
		on := uint16(m.Max)
		if err != nil || m.Width != 3 || !slices.Equal(m.Pixels, []uint16{on, 0, on, 0, on, 0}) {
			t.Errorf("%q: got %+v, %v", file, m, err)
		} else if slices.Contains(samples, file) && string(m.Encode()) != file {
			t.Errorf("%q is written as %q", file, m.Encode())
		}
	}
}

func TestBadImagesAreRefused(t *testing.T) {
	for file, words := range map[string]string{
		"P6\n1 1\n255\nabc":  "starts with P1",
		"P1\n0 1\n":          "its width",
		"P2\n1 1\n":          "highest value",
		"P4\n99999 99999\n":  "past the limit",
		"P4\n8000 8000\n":    "ends before",
		"P1\n2 1\n1":         "ends before",
		"P1\n2 1\n1 2":       "row 1, column 2 is 2",
		"P2\n1 2\n9\n1 x":    "row 2, column 1 is not a number",
		"P5\n1 1\n255x\x00 ": "line break",
	} {
		if _, _, err := Decode([]byte(file)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, want an error with %q", file, err, words)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range samples {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, _, err := Decode(data)
		if err != nil {
			return
		}
		again, _, err := Decode(m.Encode())
		again.Packed = m.Packed // An image of one column cannot show it.
		if err != nil || len(m.Pixels) != m.Width*m.Height || !reflect.DeepEqual(again, m) {
			t.Fatalf("%+v reads back as %+v, %v", m, again, err)
		}
	})
}
