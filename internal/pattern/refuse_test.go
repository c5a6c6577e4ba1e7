package pattern

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

var refusals = []struct {
	why, text string
	o         Options
	line      int
	words     string
}{
	{why: "nothing", text: " \n\n", words: "shape: empty"},
	{why: "only words", text: "row,column\n", line: 1, words: "no cells"},
	{why: "an unknown format", text: "1 2", o: Options{Format: "pair"}, words: `did you mean "pairs"`},
	{why: "a workbook", text: "PK\x03\x04\x00", words: ".xlsx"},
	{why: "MCell", text: "#MCell 4.20\n", words: "MCell"},
	{why: "damaged gzip", text: gzipped("1 2\n")[:20], words: "damaged"},

	{why: "too few pairs", text: "3\n1 2\n2 3\n", line: 1, words: "the count is 3, but the list holds 2 cells"},
	{why: "too many pairs", text: "Cells\n1\n1 2\n2 3\n", line: 2, words: "the count is 1"},
	{why: "a count or a side", text: "9\n1 2\n2 3\n", line: 1, words: "format: sized-pairs"},
	{why: "a wrong count on one line", text: "3 1 2 2 3\n", line: 1, words: "the count is 3"},
	{why: "a row outside", text: "1 2\n\n10 3\n", line: 3, words: "row 10 is outside the 9x9 grid"},
	{why: "a column outside, from 0", text: "1 2\n3 9\n", o: Options{ZeroBased: true}, line: 2,
		words: "column 9 is outside"},
	{why: "from 0 unannounced", text: "1 2\n0 3\n", line: 2, words: "base: 0"},
	{why: "an end marker", text: "1 2\n-1 -1\n", line: 2, words: "row -1 is outside"},
	{why: "outside its own size", text: "3x3\n4 1\n", line: 2, words: "that the list declares"},
	{why: "a size that differs", text: "5\n5\n1 2\n", line: 1, words: "the grid is 9x9"},
	{why: "a size too large", text: "12x12\n1 2\n", words: "does not fit"},
	{why: "two slips that cancel", text: "1 2\n3\n4 5\n6 7 8\n", line: 2, words: "has 1 number"},
	{why: "half a pair", text: "2\n1 2 3 4 5\n", line: 2, words: "middle of a cell"},
	{why: "triples on a flat grid", text: "1 2 3\n4 5 6\n", line: 1, words: "grid with layers"},
	{why: "a table of five columns", text: "1 2 3 4 5\n5 4 3 2 1\n", line: 1, words: "has 5 numbers"},
	{why: "other columns", text: "id,row,col,age\n1,2,3,4\n2,5,6,7\n", line: 1, words: "names 4 columns"},
	{why: "a column of remarks", text: "row,column,Remarks\n1,2,checked\n", line: 1, words: "names 3 columns"},
	{why: "an empty column", text: "row,column\n2,\n3,\n", line: 1, words: "each line has one number"},
	{why: "a lost column", text: "row\n2\n3\n", line: 1, words: "each line has one number"},
	{why: "x and y", text: "x,y\n1,2\n", line: 1, words: "whether x is the row"},
	{why: "a fraction", text: "1 2\n3 4.5\n", line: 2, words: `"4.5" is not a whole number`},
	{why: "a slip in the first pair", text: "l 2\n3 4\n", line: 1, words: `"l"`},
	{why: "words after the first pair", text: "1 2 first\n3 4\n", line: 1, words: `"first"`},
	{why: "a cell in the title", text: "cells: 1 2\n3 4\n", line: 1, words: "may hold a cell"},
	{why: "a cell in words", text: "row 1, col 2\n3 4\n", line: 1, words: "may hold a cell"},
	{why: "a wrong count in words", text: "3 cells\n1 2\n3 4\n", line: 1, words: "the list holds 2 cells"},
	{why: "a second list", text: "1 2\n3 4\nGeneration 1\n5 6\n", line: 3, words: `"Generation"`},
	{why: "a frame", text: "+--+\n|* |\n+--+\n", line: 1, words: "frame"},
	{why: "a lost first value", text: "NaN 2\n3 4\n", line: 1, words: `"NaN"`},
	{why: "a spreadsheet's error", text: "#DIV/0!,2\n3,4\n", line: 1, words: "#DIV/0!"},
	{why: "a word in the first row", text: "row,col\nabout 1,2\n3,4\n", line: 2, words: `"about"`},
	{why: "an empty first field", text: ",1\n3,4\n", line: 1, words: "empty field"},
	{why: "a footer", text: "1 2\n2 3\n3 4\n4 5\nTotal 4\n", line: 5, words: `"Total"`},
	{why: "a table of states", text: "0 2 0 2\n0 2 0 2\n2 2 2 2\n", o: Options{ZeroBased: true}, line: 1,
		words: "repeats"},
	{why: "a picture or pairs", text: "0 0\n0 1\n1 0\n", line: 1, words: "format: picture"},
	{why: "a size or a cell", text: "5 5\n1 2\n", o: Options{Grid: plane}, line: 1,
		words: "may be pairs or sized-pairs"},
	{why: "0s and 1s under x and y", text: "x,y\n0,1\n1,0\n", line: 1, words: "whether x is the row"},
	{why: "a picture with a base", text: "0 0 1 1\n0 1 1 0\n", o: Options{ZeroBased: true}, line: 1,
		words: "format: picture"},
	{why: "a huge number", text: "1 99999999999999999999\n", line: 1, words: "limit of 1000000000"},

	{why: "an unknown glyph", text: "...\n.@.\n", line: 2, words: `"@" is not a cell`},
	{why: "letters in the first row", text: "..ab..\n.**...\n", line: 1, words: `"a" is not a cell`},
	{why: "a remark on the first row", text: ".*. top\n***\n", line: 1, words: `"t" is not a cell`},
	{why: "an error in the first row", text: "#N/A,0,1\n0,1,0\n1,1,1\n", line: 1, words: "#N/A"},
	{why: "a ruler", text: "   123\n 1  * \n 2 ** \n", line: 3, words: "row and column numbers"},
	{why: "row numbers", text: " 1  * \n 2 ** \n", line: 2, words: "row and column numbers"},
	{why: "a second board", text: "010\n111\nGeneration 1\n111\n111\n", line: 3, words: "among the rows"},
	{why: "a lost digit", text: "0100\n010\n1110\n", line: 2, words: "has 3 cells"},
	{why: "a tab", text: "..*\n\t**\n", line: 2, words: "tab"},
	{why: "spaces or cells", text: "* *\n* *\n", line: 1, words: "format: picture"},
	{why: "an indent or cells", text: "  .*.\n  ***\n", line: 1, words: "format: picture"},
	{why: "an empty first column", text: ",0,1,0\n,1,1,0\n", line: 1, words: "space that starts every row"},
	{why: "a blank line or a row", text: ".*.\n\n***\n", line: 2, words: "blank line"},
	{why: "a gap or a row", text: "Glider\n\n *\n  *\n***\n", line: 2, words: "under the title"},
	{why: "spaces in YAML", text: "**\n*  *\n", o: Options{Inline: true}, line: 2, words: "YAML"},
	{why: "words in YAML", text: "glider\n.*.\n", o: Options{Inline: true}, line: 1, words: "not a cell"},
	{why: "a live cell too far", text: "*\n.*........*.*\n", line: 2, words: "column 11 is outside"},
	{why: "trimmed rows too far", text: ".*\n" + strings.Repeat("\n", 8) + "*\n", line: 10, words: "row 10 is outside"},
	{why: "too wide, even without its indent", text: "  .........*\n", line: 1, words: "only layout"},
	{why: "dead cells too far", text: "*.........\n", words: "1x10"},
	{why: "a missing row", text: "3 4\n.*..\n..*.\n", line: 1, words: "the picture is 2x4"},
	{why: "a size that is not expected", text: "2 2\n.*\n*.\n", o: Options{Format: Picture}, line: 1,
		words: "sized-picture"},
	{why: "no size", text: ".*\n*.\n", o: Options{Format: SizedPicture}, line: 1, words: "starts with its rows"},
	{why: "layers or rows", text: "*\n\n *\n", o: Options{Grid: engine.Grid{Rows: 3, Columns: 3, Layers: 3}}, line: 2,
		words: "end of a layer"},
	{why: "a layer left out", text: "Layer 1\n*.\nLayer 3\n.*\n",
		o: Options{Grid: engine.Grid{Rows: 3, Columns: 3, Layers: 3}}, line: 3, words: "in order"},
	{why: "a later layer first", text: "Layer 2\n*.\n", o: Options{Grid: engine.Grid{Rows: 3, Columns: 3, Layers: 3}},
		line: 1, words: "in order"},
	{why: "too many layers", text: "*.\n\n.*\n", o: Options{Grid: engine.Grid{Rows: 3, Columns: 3, Layers: 1}}, line: 3,
		words: "layer 2 is outside"},
	{why: "pairs or triples", text: "1 2 3 1 2 3\n", o: Options{Grid: engine.Grid{Rows: 3, Columns: 3, Layers: 3}},
		line: 1, words: "pairs or triples"},

	{why: "RLE too wide", text: "10o!", words: "1x10 (rows x columns) and does not fit the 9x9 grid"},
	{why: "RLE placed outside", text: "#CXRLE Pos=4,0\nx = 2, y = 1\n2o!", words: "column 10 is outside"},
	{why: "a bad position", text: "#CXRLE Pos=4\nx = 2, y = 1\n2o!", line: 1, words: "Pos=-3,5"},
	{why: "a bad header", text: "x = 3\n3o!", line: 1, words: "should look like"},
	{why: "a header alone", text: "x = 3, y = 3\n", line: 1, words: "cut short"},
	{why: "an unknown tag", text: "x = 3, y = 2\n3o$\no?o!", line: 3, words: "'?' has no meaning"},
	{why: "capitals", text: "x = 3, y = 3\nBO$2BO$3O!", line: 2, words: "lower case"},
	{why: "a count of 0", text: "0bo!", line: 1, words: "0 cells"},
	{why: "two counts", text: "x = 3, y = 1\n1 2o!", line: 2, words: "two counts"},
	{why: "a count at the end", text: "x = 3, y = 2\n3o$2", line: 2, words: "cut short"},
	{why: "a state past 255", text: "x = 1, y = 1\nyP!", line: 2, words: "no meaning"},
	{why: "Life 1.05 with a gap", text: "#Life 1.05\n#P 0 0\n*\n\n*\n", line: 4, words: "blank line"},
	{why: "Life 1.06 with three numbers", text: "#Life 1.06\n1 2 3\n", line: 2, words: "3 numbers"},
	{why: "Life 1.06 outside", text: "#Life 1.06\n0 0\n0 5\n", line: 3, words: "use `at`"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		t.Run(c.why, func(t *testing.T) {
			if c.o.Grid == (engine.Grid{}) {
				c.o.Grid = grid(9, 9)
			}
			_, b, err := load(c.text, c.o, nil)
			wantError(t, err, c.line, c.words)
			if err != nil && b != nil && b.Population() != 0 {
				t.Errorf("the refused seed left %s on the board", show(b))
			}
		})
	}
}

func TestSizeOrCellWithoutAGrid(t *testing.T) {
	_, err := Read([]byte("20 20\n1 3\n7 20\n"), Options{})
	wantError(t, err, 1, "format: sized-pairs")
}

func TestColumnsCountCharacters(t *testing.T) {
	for text, want := range map[string]int{"··?\n···": 3, "1 2 3 x4": 7, "bo$2b?!": 6, "0,1,?\n0,0,0": 5} {
		format := map[bool]Format{true: RLE}[strings.Contains(text, "$")]
		var e *Error
		if _, err := Read([]byte(text), Options{Format: format}); !errors.As(err, &e) || e.Column != want {
			t.Errorf("%q: got %#v, want column %d", text, err, want)
		}
	}
}

func TestSmallFilesCannotExpandPastTheLimits(t *testing.T) {
	for _, c := range []struct {
		why, text string
		line      int
		words     string
	}{
		{"one long run", "999999999o!", 1, "limit of 2097152"},
		{"many long runs", strings.Repeat("9999999o$", 1000), 1, "limit of 2097152"},
		{"many dying runs", "x = 1, y = 1\n" + strings.Repeat("9999999C$", 1000), 2, "limit of 2097152"},
		{"a count past any integer", strings.Repeat("9", 40) + "o!", 1, "limit of 1000000000"},
		{"too many rows", "999999999$999999999$o!", 1, "limit of 1000000000"},
		{"too many columns", "999999999b999999999bo!", 1, "limit of 1000000000"},
		{"a header past the limit", "x = 99999999999, y = 1\no!", 1, "limit of 1000000000"},
		{"titles", gzipped(strings.Repeat("//\n", 10_001)), 10_001, "limit of 10000"},
		{"lines", gzipped(strings.Repeat("\n", maxLines+1)), 0, "limit of 4194304"},
		{"rows", gzipped(strings.Repeat("*.\n", maxRows+1)), maxRows + 1, "limit of 1048576 rows"},
		{"a long row", gzipped(strings.Repeat("* ", maxRowBytes)), 1, "limit of 4 MiB"},
		{"gzip", strings.Repeat(gzipped(strings.Repeat("o", 1<<20)), 1000), 0, "limit of 64 MiB"},
	} {
		t.Run(c.why, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := Read([]byte(c.text), Options{})
			runtime.ReadMemStats(&after)
			wantError(t, err, c.line, c.words)
			if used := after.TotalAlloc - before.TotalAlloc; used > 160<<20 {
				t.Errorf("the refusal allocated %d MiB", used>>20)
			}
		})
	}
}

func TestLimitsPageStatesTheLimits(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "limits.md"))
	must(t, err)
	_, section, _ := strings.Cut(strings.ReplaceAll(string(page), ",", ""), "## Seed files")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, limit := range []string{
		fmt.Sprint(MaxBytes>>20, " MiB"), fmt.Sprint(maxRowBytes>>20, " MiB"), fmt.Sprint("under ", maxCoordinate/2),
		fmt.Sprint(maxLines), fmt.Sprint(maxTitles),
		fmt.Sprint(maxRows), fmt.Sprint(maxSpans), fmt.Sprint(maxCoordinate), fmt.Sprint(maxLayers),
		fmt.Sprint(maxRandomBox),
	} {
		if !strings.Contains(section, "| "+limit+" |") {
			t.Errorf("the page does not state %q", limit)
		}
	}
}

func TestWritesNoPictureThatItWouldRefuse(t *testing.T) {
	for _, far := range []engine.Point{{Row: maxRows}, {Column: maxRowBytes}} {
		b := newBoard(t, plane)
		must(t, b.Set(far, engine.Alive))
		if _, err := Write(Picture, b, WriteOptions{}); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("a cell at %v: got %v, want a limit", far, err)
		}
	}
}
