package pattern

import (
	"bytes"
	"compress/gzip"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/lifecheck/lifecheck/engine"
)

// sample is lopsided, so that a shifted, cut or transposed reading differs from it.
const sample = "..*../...../**.../....*"

var sampleForms = map[Format]map[string]string{
	Macrocell: {"plain": "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$......**$\n$$$$$*$\n..*$\n4 1 2 0 3\n"},
	PBM: {
		"plain":  "P1\n5 4\n0 0 1 0 0\n0 0 0 0 0\n1 1 0 0 0\n0 0 0 0 1\n",
		"packed": "P1\n# a comment\n5 4\n0010000000\n1100000001",
	},
	PGM: {"plain": "P2 5 4 255\n0 0 255 0 0\n0 0 0 0 0\n255 255 0 0 0\n0 0 0 0 255\n"},
	Pairs: {
		"plain":                 "1 3\n3 1\n3 2\n4 5\n",
		"one line":              "1 3 3 1 3 2 4 5",
		"a number to a line":    "1\n3\n3\n1\n3\n2\n4\n5\n",
		"commas":                "1,3\n3,1\n3, 2\n4,5,\n",
		"semicolons and quotes": "\"1\";\"3\"\n\"3\";\"1\"\n\"3\";\"2\"\n\"4\";\"5\"\n",
		"tabs and blank lines":  "\n1\t3\n\n3\t1\n3\t2\n \n4\t5\n\n",
		"brackets":              "(1, 3), (3, 1)\n(3, 2), (4, 5)\n",
		"JSON":                  "[\n  [1, 3],\n  [3, 1],\n  [3, 2],\n  [4, 5]\n]\n",
		"leading zeros":         "01 03\n03 01\n03 02\n004 005\n",
		"decimals":              "1.0 3.0\n3.00 1\n3e+00 2.000000000000000000e+00\n4 +5\n",
		"title":                 "Week 3: the first board\n=======\n\n1 3\n3 1\n3 2\n4 5\n",
		"banner":                "*****\nStart\n*****\n1 3\n3 1\n3 2\n4 5\n",
		"count in words":        "N = 4\n1 3\n3 1\n3 2\n4 5\n",
		"date":                  "2024-12-01\n1 3\n3 1\n3 2\n4 5\n",
		"column names":          "sep=,\nRow,Column\n1,3\n3,1\n3,2\n4,5\n",
		"column first":          "col_index,row_index\n3,1\n1,3\n2,3\n5,4\n",
		"column first, with x":  "Column (x) Row (y)\n3 1\n1 3\n2 3\n5 4\n",
		"y and x":               "y x\n1 3\n3 1\n3 2\n4 5\n",
		"comments":              "#\n# start\n1 3 # top\n// middle\n3 1\n#2 2\n3 2\n4 5 // corner\n",
		"code fence":            "```text\n1 3\n3 1\n3 2\n4 5\n```\n",
		"word processor":        "1\u00a03\n\u201c3\u201d 1\n3 2\n４，５\n",
		"a repeat":              "1 3\n3 1\n3 1\n3 2\n4 5\n",
	},
	CountedPairs: {
		"plain":              "4\n    1    3\n    3    1\n    3    2\n    4    5\n",
		"pairs on one line":  "4\n1 3 3 1 3 2 4 5\n",
		"all on one line":    "4 1 3 3 1 3 2 4 5\n",
		"a number to a line": "4\n1\n3\n3\n1\n3\n2\n4\n5\n",
		"spreadsheet":        "4,\nrow,col\n1,3\n3,1\n3,2\n4,5\n,\n",
		"title":              "Generation 0:\n4\n1 3\n3 1\n3 2\n4 5\n",
	},
	SizedPairs: {
		"plain":       "4 5\n1 3\n3 1\n3 2\n4 5\n",
		"two lines":   "4\n5\n1 3\n3 1\n3 2\n4 5\n",
		"times":       "4 × 5\n1 3\n3 1\n3 2\n4 5\n",
		"and a count": "4 5\n4\n1 3\n3 1\n3 2\n4 5\n",
	},
	Picture: {
		"plain":               "..*..\n.....\n**...\n....*\n",
		"short rows":          "..*\n.\n**\n....*",
		"an empty row":        "..*\n\n**\n....*",
		"spaces":              "  *\n\n**\n    *\n",
		"hashes":              "  #\n\n##\n    #\n\n\n",
		"mixed glyphs":        "-.o..\n. ---\nX#. .\n .-.O\n",
		"blocks":              "··█··\n·····\n██···\n····█\n",
		"autocorrected":       "..*..\n\u2026..\n**\u2026\n\u2026.*\n",
		"set apart":           ". . * . .\n. . . . .\n* * . . .\n. . . . *\n",
		"set apart, indented": "  - - X - -\n  - - - - -\n  X X - - -\n  - - - - X\n",
		"digits":              "00100\n00000\n11000\n00001\n",
		"matrix":              "0 0 1 0 0\n0 0 0 0 0\n1 1 0 0 0\n0 0 0 0 1\n",
		"CSV":                 "A,B,C,D,E\n0,0,1,0,0\n0,0,0,0,0\n1,1,0,0,0\n0,0,0,0,1\n,,,,\n",
		"quoted CSV": `"0","0","1","0","0"` + "\n" + `"0","0","0","0","0"` + "\n" +
			`"1","1","0","0","0"` + "\n" + `"0","0","0","0","1"`,
		"empty fields":       ",,x,,\n,,,,\nx,x,,,\n,,,,x\n",
		"empty fields, tabs": "\t\t1\t\t\n\t\t\t\t\n1\t1\t\t\t\n\t\t\t\t1\n",
		"empty fields, ones": ",,1,,\n,,,,\n1,1,,,\n,,,,1\n",
		"truths": "FALSE;FALSE;TRUE;FALSE;FALSE\nFALSE;FALSE;FALSE;FALSE;FALSE\n" +
			"TRUE;TRUE;FALSE;FALSE;FALSE\nFALSE;FALSE;FALSE;FALSE;TRUE\n",
		"truths with spaces": "false false true\nfalse\ntrue true\nfalse false false false true\n",
		"T and F":            "F F T F F\nF F F F F\nT T F F F\nF F F F T\n",
		"decimals": "0.0 0.0 1.0 0.0 0.0\n0.0 0.0 0.0 0.0 0.0\n1.0 1.0 0.0 0.0 0.0\n0.0 0.0 0.0 0.0 " +
			"1.000e+00\n",
		"data frame":        ",0,1,2,3,4\n0,0,0,1,0,0\n1,0,0,0,0,0\n2,1,1,0,0,0\n3,0,0,0,0,1\n",
		"column numbers":    "1,2,3,4,5\n0,0,1,0,0\n0,0,0,0,0\n1,1,0,0,0\n0,0,0,0,1\n",
		"row numbers":       "1 . . * . .\n2 . . . . .\n3 * * . . .\n4 . . . . *\n",
		"JSON on one line":  "[[0,0,1,0,0],[0,0,0,0,0],[1,1,0,0,0],[0,0,0,0,1]]",
		"Java array":        "{\n\t{0, 0, 1, 0, 0},\n\t{0, 0, 0, 0, 0},\n\t{1, 1, 0, 0, 0},\n\t{0, 0, 0, 0, 1}\n};\n",
		"NumPy array":       "[[0 0 1 0 0]\n [0 0 0 0 0]\n [1 1 0 0 0]\n [0 0 0 0 1]]\n",
		"strings":           `["..*..", ".....",` + "\n" + ` "**...", "....*"]`,
		"strings of spaces": "\"  *\"\n\"\"\n\"**\"\n\"    *\"\n",
		"title":             "Generation 0:\n-------------\n\n..*..\n.....\n**...\n....*\n",
		"title over spaces": "My board\n\n  *\n\n**\n    *\n",
		"comments":          "#\n# A board\n#\n..*..\n.....\n**...\n....*\n# the end\n",
		"indented":          "   ..*..\n   .....\n   **...\n   ....*\n",
		"indented by a tab": "\t..*..\n\t.....\n\t**...\n\t....*\n",
		"spaces, set apart": "    *\n\n* *\n        *\n",
		"an empty column":   ",0,0,1,0,0\n,0,0,0,0,0\n,1,1,0,0,0\n,0,0,0,0,1\n",
		"double spaced":     "..*..\n\n.....\n\n**...\n\n....*\n\n",
	},
	SizedPicture: {
		"plain":         "4 5\n..*..\n.....\n**...\n....*\n",
		"two lines":     "# a colony\n4\n5\n--X--\n-----\nXX---\n----X\n",
		"times":         "4x5\n  *\n\n**\n    *\n",
		"rows alone":    "4\n00100\n00000\n11000\n00001\n",
		"columns first": "5,4\n0,0,1,0,0\n0,0,0,0,0\n1,1,0,0,0\n0,0,0,0,1\n",
	},
	RLE: {
		"plain":            "x = 5, y = 4\n2bo2$2o$4bo!\n",
		"comments":         "#N name\n#O me\n\nx=5,y=4,rule=B3/S23\n#C late\n2bo$$oo$\n4bo! any text $o\n",
		"no header":        "2bo2$2o$4bo!",
		"no closing mark":  "X = 5, Y = 4\n2bo2b$5b$2o3b$4bo\n",
		"letters":          "x = 5, y = 4\n2.A2$2A$4.A!\n",
		"white space":      "  x = 5, y = 4\n2 b o 2\n$ 2o$\u00a0\n\n0\n4bo!\n",
		"one line":         "x = 5, y = 4, rule = B3/S23 2bo2$2o$4bo!",
		"title":            "Copied from the wiki\nx = 5, y = 4\n2bo2$2o$4bo!\n",
		"position":         "#CXRLE Pos=-2,-2 Gen=99999999999999999999\nx = 5, y = 4\n2bo2$2o$4bo!\n",
		"header too small": "x = 2, y = 2\n2bo2$2o$4bo!\n",
		"#P is a comment":  "#P 5 5\nx = 5, y = 4\n2bo2$2o$4bo!\n",
	},
	Cells: {
		"plain": "!Name: sample\n!\n..O\n\nOO\n....O\n",
		"stars": "\n!Name: sample\n..*..\n.....\n**...\n....*\n!end\n",
	},
	Life105: {
		"one block":  "#Life 1.05\n#D sample\n#N\n#P -2 -2\n..*\n.\n**\n....*\n",
		"blocks":     "#Life 1.05\n#P 2 1\n*\n\n#P -2 0\n**\n#P 0 -2\n*\n",
		"no version": "#D sample\n#P -2 -2\n..*\n.\n**\n....*\n",
	},
	Life106: {
		"plain": "#Life 1.06\n0 -2\n-2 0\n-1 0\n2 1\n",
		"typed": "Sample\n#life 1.06\nx,y\n0,\u22122\n\n-2,0\n-1\t0\n+2 01\n",
	},
}

func inUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func gzipped(text string) string {
	var data bytes.Buffer
	w := gzip.NewWriter(&data)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return data.String()
}

var savings = map[string]func(string) string{
	"as it is":     func(s string) string { return s },
	"BOM and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") + "\x1a" },
	"CR":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"UTF-16":       func(s string) string { return inUTF16("\ufeff" + s) },
	"gzip":         gzipped,
}

func TestEveryFormGivesTheSameBoard(t *testing.T) {
	for _, format := range Formats() {
		isBinary := format == BinaryPBM || format == BinaryPGM
		if len(sampleForms[format]) == 0 && !isBinary {
			t.Errorf("%s has no sample", format)
		}
		for name, text := range sampleForms[format] {
			t.Run(string(format)+"/"+name, func(t *testing.T) {
				for _, saved := range slices.Sorted(maps.Keys(savings)) {
					for _, given := range []Format{"", format} {
						p, b, err := load(savings[saved](text), Options{Grid: grid(4, 5), Format: given}, nil)
						if err != nil {
							t.Fatalf("%s, format %q: %v", saved, given, err)
						}
						if show(b) != sample || p.Format != format {
							t.Fatalf("%s, format %q: got %s as %s", saved, given, show(b), p.Format)
						}
					}
				}
			})
		}
	}
}

func TestReadings(t *testing.T) {
	cube := engine.Grid{Rows: 2, Columns: 3, Layers: 2}
	for _, c := range []struct {
		why, text string
		o         Options
		want      string
		note      string
	}{
		{why: "a count of 0", text: "0\n", want: ".../.../..."},
		{why: "no pairs, where the format is given", o: Options{Format: Pairs}, want: ".../.../..."},
		{why: "one cell", text: "1 1", want: "*../.../..."},
		{why: "one counted cell", text: "1\n1 1", want: "*../.../..."},
		{why: "from 0", text: "0 0\n0 1\n1 0\n", o: Options{ZeroBased: true}, want: "**./*../..."},
		{why: "the grid's size leads", text: "3 3\n1 2\n", want: ".*./.../...", note: "format: pairs"},
		{why: "unless it is said to be a cell", text: "3 3\n1 2\n", o: Options{Format: Pairs}, want: ".*./.../..*"},
		{why: "a square's side", text: "3\n1 2\n", o: Options{Format: SizedPairs}, want: ".*./.../..."},
		{why: "a smaller size", text: "2x2\n1 2\n", want: ".*./.../...", note: "for a 2x2 grid"},
		{why: "x is the row on request", text: "x,y\n1,2\n", o: Options{Format: Pairs}, want: ".*./.../..."},
		{why: "a title is told of", text: "Lab 3\n1 2\n", want: ".*./.../...", note: `"Lab 3"`},
		{why: "a blank first line is a row of spaces", text: "\n *\n", want: ".../.*./..."},
		{why: "but not of dots", text: "\n.*\n", want: ".*./.../..."},
		{why: "in .cells it is", text: "!\n\n.O\n", want: ".../.*./..."},
		{why: "a row of hashes is no comment", text: "###\n#.#\n", want: "***/*.*/..."},
		{why: "nor under one", text: "# blinker\n###\n...\n", want: "***/.../..."},
		{why: "a row of stars is no underline", text: "Blinker\n***\n...\n", want: "***/.../..."},
		{why: "nor a row of dashes", text: "Blinker\n---\nXXX\n---\n", want: ".../***/..."},
		{why: "a space is dead on request", text: "* *\n* *\n", o: Options{Format: Picture}, want: "*.*/*.*/..."},
		{why: "spaces that do not fit set cells apart", text: "* * *\n* * *\n", want: "***/***/...",
			note: "fits only so"},
		{why: "also by the picture's own size", text: "2 2\n* *\n* *\n", want: "**./**./...", note: "fits only so"},
		{why: "spaces that fill the grid are dead", text: "* *\n* *\n* *\n", want: "*.*/*.*/*.*"},
		{why: "or that fill the picture's size", text: "2 3\n* *\n* *\n", want: "*.*/*.*/..."},
		{why: "even with the columns first", text: "3 2\n* *\n* *\n", want: "*.*/*.*/...", note: "columns, then rows"},
		{why: "spaces between ones are no cells", text: "1 1 1\n1 1 1\n", o: Options{Grid: grid(2, 6)},
			want: "***.../***..."},
		{why: "an indent that does not fit is a margin", text: "  .*\n  **\n", want: ".*./**./...", note: "margin"},
		{why: "an indent that fills the grid is dead", text: " .*\n **\n ..\n", want: "..*/.**/..."},
		{why: "a blank line that does not fit is no row", text: "*.\n\n\n\n.*\n", want: "*../.*./..."},
		{why: "among trimmed rows it is one", text: ".*\n\n*\n", o: Options{Grid: grid(4, 2)}, want: ".*/../*./.."},
		{why: "every second column empty", text: "* *\n  *\n", want: "*.*/..*/...", note: "each space"},
		{why: "in YAML spaces set cells apart", text: "* *\n* *\n", o: Options{Inline: true}, want: "**./**./..."},
		{why: "in YAML digits are a picture", text: "0 1\n1 1\n", o: Options{Inline: true}, want: ".*./**./..."},
		{why: "digits that fill the grid", text: "0 1\n1 1\n1 0\n", o: Options{Grid: grid(3, 2)}, want: ".*/**/*."},
		{why: "ones among empty fields are no size", text: "1,1,\n,,1\n", want: "**./..*/..."},
		{why: "nor cells of a list", text: ", , 1\n, 1, 1\n", want: "..*/.**/..."},
		{why: "x twice is no heading", text: "x,x\n,x\n", want: "**./.*./..."},
		{why: "10 is a row here", text: "10\n11\n", want: "*../**./..."},
		{why: "and a size here", text: "1\n10\n0100000001\n", o: Options{Grid: grid(1, 10)}, want: ".*.......*"},
		{why: "dying states", text: "x = 3, y = 3, rule = 345/2/4\nABC$.2B!", want: "*23/.22/..."},
		{why: "an RLE that ends early", text: "x = 3, y = 3\n3o$o", want: "***/*../...", note: "cut short"},
		{why: "triples", text: "2\n1 2 1\n2 3 2\n", o: Options{Grid: cube}, want: ".*./...//.../..*"},
		{why: "sized triples", text: "2 3 2\n1 2 2\n", o: Options{Grid: cube}, want: ".../...//.*./...", note: "size"},
		{why: "named triples", text: "layer,row,col\n2,1,3\n", o: Options{Grid: cube}, want: ".../...//..*/...",
			note: "order"},
		{why: "pairs go to the first layer", text: "1 2\n", o: Options{Grid: cube}, want: ".*./...//.../..."},
		{why: "RLE goes to the middle one", text: "3o$o!", o: Options{Grid: cube}, want: ".../...//***/*.."},
		{why: "layers", text: "*..\n...\n\n\n...\n..*\n", o: Options{Grid: cube}, want: "*../...//.../..*"},
		{why: "named layers of digits", text: "2 3 2\nLayer 1\n100\n000\nLayer 2\n000\n001\n", o: Options{Grid: cube},
			want: "*../...//.../..*"},
		{why: "named layers", text: "Layer 1\n*..\n...\nLayer 2\n...\n..*\n", o: Options{Grid: cube},
			want: "*../...//.../..*", note: "Layer 1"},
	} {
		t.Run(c.why, func(t *testing.T) {
			if c.o.Grid == (engine.Grid{}) {
				c.o.Grid = grid(3, 3)
			}
			p, b, err := load(c.text, c.o, nil)
			must(t, err)
			if show(b) != c.want {
				t.Errorf("got %s, want %s", show(b), c.want)
			}
			if notes := strings.Join(p.Notes, "\n"); !strings.Contains(notes, c.note) {
				t.Errorf("the notes %q lack %q", notes, c.note)
			}
		})
	}
}

func TestHighest(t *testing.T) {
	for text, want := range map[string]engine.State{"3b!": 0, "bo!": 1, "AXC!": 24, "pA$A!": 25, "2.yO!": 255} {
		p, err := Read([]byte(text), Options{Format: RLE})
		if must(t, err); p.Highest() != want {
			t.Errorf("%s: got %d, want %d", text, p.Highest(), want)
		}
	}
}

func TestRules(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1, y = 1\no!":                          "",
		"x = 1, y = 1, rule = B2/S\no!":             "B2/S",
		"x=1,y=1,rule=b3/s23:T30,20\no!":            "b3/s23:T30,20",
		"x = 1, y = 1, rule = Day & Night o!":       "Day & Night",
		"#r 23/36\nx = 1, y = 1\no!":                "23/36",
		"#r 23/36\nx = 1, y = 1, rule = B3/S23\no!": "B3/S23",
		"#Life 1.05\n#R 125/36\n#P\n*":              "125/36",
		"#Life 1.05\n#N\n*":                         "B3/S23",

		"x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM\no!": "R5,C0,M1,S34..58,B34..45,NM",
	} {
		p, b, err := load(text, Options{Grid: plane}, nil)
		if err != nil || p.Rule != want || b.Population() != 1 {
			t.Errorf("%q: got %+v, %v; want one cell and the rule %q", text, p, err, want)
		}
	}
}
