package source

import (
	"path"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// trait is a set of things seen in source, the more telling in the higher bits.
type trait uint8

const (
	isUnitTest trait = 1 << iota
	opensWindow
	takesInput
	prints
	hasLoops
	speaksOfCells
	namesFile
)

// weights say how much each trait makes a program look like the assignment. Naming the input file
// counts for as much as loops and talk of cells together, and a unit test loses more than that gains.
var weights = map[trait]int{
	namesFile: 8, speaksOfCells: 4, hasLoops: 4, prints: 3, takesInput: 1, opensWindow: -3, isUnitTest: -10,
}

// telltaleWords show a trait, in whichever language they stand.
var telltaleWords = map[trait]string{
	prints: "print println printf cout puts putchar fprintf write log Println Printf Print Fprintln Fprintf",
	takesInput: "Scanner BufferedReader Files cin scanf fscanf ifstream fgets input open stdin argv " +
		"readFileSync Stdin Args",
	opensWindow: "JFrame javafx JApplet tkinter turtle pygame document initgraph SDL_Init RenderWindow",
	isUnitTest:  "junit unittest pytest RUN_ALL_TESTS",
}

var (
	// if (neighbours == 3)
	subjectWord = lazy.Regexp(`(?i)neighbo|alive|generation|living|vecin|voisin|nachbar|vizinh|[=!]= ?3\b`)
	// out = open(name, "w")
	fileWriter = lazy.Regexp(`ofstream|fstream|FileWriter|PrintWriter|FileOutputStream|Files\.write|` +
		`[wW]riteFile|os\.Create|write_text|["'][wa][+tb]?["']`)
)

func traitsOf(u *Unit, s Submission) (has trait) {
	loops := 0
	for i, t := range u.Tokens {
		loops += OneIf(u.Tokens.IsOneOf(i, "for", "while", "map", "forEach"))
		if t.Kind == Quoted && s.InputFile != "" && hasSuffixFold(t.Text, path.Base(s.InputFile)) {
			has |= namesFile
		}
	}
	if s.WritesFile && fileWriter().MatchString(u.Text) {
		has |= namesFile
	}
	if subjectWord().MatchString(u.Text) {
		has |= speaksOfCells
	}
	// A board takes one loop for its rows, and one for its columns.
	if loops >= 2 {
		has |= hasLoops
	}
	for t, words := range telltaleWords {
		if u.HasAny(strings.Fields(words)...) {
			has |= t
		}
	}
	return has
}

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}
