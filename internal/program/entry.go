package program

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// program is an entry point with the units that it needs.
type program struct {
	entry *unit
	units []*unit
	// traits are those of the entry point and of the student's units.
	traits trait
	// likelihood says how much the source looks like the assignment. Preference
	// only tells apart programs that are equally likely.
	likelihood, preference int
}

// maxEntryPoints bounds the work of choosing in a folder with a year's exercises.
const maxEntryPoints = 300

// The run line's choice beats the course's driver, which beats a later upload, which beats anything
// that source can show.
const (
	namedWeight  = 1000
	driverWeight = 100
	uploadWeight = 50
)

// programs lists what could be run, the best first. The order comes from the
// source alone: nothing is ever tried to see how it would be graded.
func (p *project) programs(s Source) []*program {
	var all []*program
	traits := map[*unit]trait{}
	for _, u := range p.units {
		traits[u] = traitsOf(u, s)
	}
	entries := slices.DeleteFunc(slices.Clone(p.units), func(u *unit) bool { return len(u.starts) == 0 })
	slices.SortStableFunc(entries, func(a, b *unit) int { return cmp.Compare(traits[b], traits[a]) })
	for _, u := range entries[:min(len(entries), maxEntryPoints)] {
		if prog := (&program{entry: u, units: p.closure(u)}); !u.support || p.isDriver(prog) {
			all = append(all, prog)
		}
	}
	for _, prog := range all {
		var has trait
		for _, u := range prog.units {
			// A library's habits say nothing of the student's program.
			if !u.support || u == prog.entry {
				has |= traits[u]
			}
		}
		prog.traits = has
		for t, weight := range weights {
			prog.likelihood += weight * one(has&t != 0)
		}
		name := nameWords(prog.entry.stem())
		prog.likelihood += namedWeight*one(isNamedIn(s.Run, prog.entry)) + driverWeight*one(prog.entry.support)
		prog.likelihood -= 10 * one(looksStray(prog.entry.path))
		prog.preference = 8*one(p.copied[prog.entry.path]) + 2*one(traits[prog.entry]&namesFile != 0) +
			2*one(shareWord(name, mainWords)) - 4*one(shareWord(name, trialWords)) +
			3*one(slices.ContainsFunc(all, func(other *program) bool { return other != prog && slices.Contains(prog.units, other.entry) }))
	}
	preferLaterUploads(all, s)
	slices.SortStableFunc(all, func(a, b *program) int {
		return cmp.Or(b.likelihood-a.likelihood, b.preference-a.preference,
			strings.Count(a.entry.path, "/")-strings.Count(b.entry.path, "/"),
			version(b.entry.path)-version(a.entry.path), len(b.entry.tokens)-len(a.entry.tokens), cmp.Compare(a.entry.path, b.entry.path))
	})
	return all
}

// preferLaterUploads marks down each program after which the student uploaded another.
// A later file that the program uses, or a unit test, is not another program.
func preferLaterUploads(all []*program, s Source) {
	age := map[string]int{}
	for _, f := range s.Files {
		age[f.Path] = f.Age
	}
	for _, prog := range all {
		replaces := func(other *program) bool {
			isOwnProgram := !other.entry.support && other.traits&isUnitTest == 0
			isLater := age[other.entry.origin] < age[prog.entry.origin]
			return isOwnProgram && isLater && !slices.Contains(prog.units, other.entry)
		}
		if !prog.entry.support && slices.ContainsFunc(all, replaces) {
			prog.likelihood -= uploadWeight
		}
	}
}

// loneScript returns the student's only source file, if it can be run from its
// top. Reading the source misses some ways of starting, and running it misses none.
func (p *project) loneScript() []*program {
	own := slices.DeleteFunc(slices.Clone(p.units), func(u *unit) bool { return u.support })
	if len(own) != 1 || !own[0].language.script || len(own[0].tokens) == 0 {
		return nil
	}
	u := own[0]
	u.note("ran %s, the only source file, although it does not seem to have %s", u.origin, u.language.entryPoint)
	return []*program{{entry: u, units: p.closure(u)}}
}

// isDriver tells the course's driver from a library that has a main for its own tests.
func (p *project) isDriver(prog *program) bool {
	if slices.ContainsFunc(prog.units, func(u *unit) bool { return !u.support }) {
		return true
	}
	return shareWord(nameWords(prog.entry.stem()), mainWords) &&
		slices.ContainsFunc(p.units, func(u *unit) bool { return !u.support && u.language.akin(prog.entry.language) })
}

func isNamedIn(line string, u *unit) bool { return line != "" && parseLine(line).names(u) }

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

var weights = map[trait]int{namesFile: 8, speaksOfCells: 4, hasLoops: 4, prints: 3, takesInput: 1, opensWindow: -3, isUnitTest: -10}

var (
	subjectWord = lazy.Regexp(`(?i)neighbo|alive|generation|living|vecin|voisin|nachbar|vizinh|[=!]= ?3\b`)
	fileWriter  = lazy.Regexp(`ofstream|fstream|FileWriter|PrintWriter|FileOutputStream|Files\.write|[wW]riteFile|os\.Create|write_text|["'][wa][+tb]?["']`)
)

func traitsOf(u *unit, s Source) trait {
	loops, named := 0, s.WritesFile && fileWriter().MatchString(u.text)
	for _, t := range u.tokens {
		loops += one(t.kind == word && (t.text == "for" || t.text == "while" || t.text == "map" || t.text == "forEach"))
		named = named || t.kind == quoted && s.InputFile != "" && hasSuffixFold(t.text, path.Base(s.InputFile))
	}
	var has trait
	for t, seen := range map[trait]bool{
		namesFile:     named,
		speaksOfCells: subjectWord().MatchString(u.text),
		hasLoops:      loops >= 2,
		prints:        u.hasAny("print", "println", "printf", "cout", "puts", "putchar", "fprintf", "write", "log", "Println", "Printf", "Print", "Fprintln", "Fprintf"),
		takesInput:    u.hasAny("Scanner", "BufferedReader", "Files", "cin", "scanf", "fscanf", "ifstream", "fgets", "input", "open", "stdin", "argv", "readFileSync", "Stdin", "Args"),
		opensWindow:   u.hasAny("JFrame", "javafx", "JApplet", "tkinter", "turtle", "pygame", "document", "initgraph", "SDL_Init", "RenderWindow"),
		isUnitTest:    u.hasAny("junit", "unittest", "pytest", "RUN_ALL_TESTS"),
	} {
		if seen {
			has |= t
		}
	}
	return has
}

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

var (
	mainWords  = strings.Fields("main driver runner run app final client launcher play index program")
	trialWords = strings.Fields("test tests demo example sample debug starter template skeleton setup")
	strayWords = strings.Fields("backup backups bak old older copy copia kopie copie draft scratch unused broken orig previous prev archive wip")
	wordInName = lazy.Regexp(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
	lastNumber = lazy.Regexp(`(\d{1,3})\)?$`)
)

// nameWords splits "GridBackup_old2" into grid, backup and old.
func nameWords(name string) []string {
	return strings.Fields(strings.ToLower(strings.Join(wordInName().FindAllString(name, -1), " ")))
}

func shareWord(a, b []string) bool {
	b = slices.Sorted(slices.Values(b))
	return slices.ContainsFunc(a, func(w string) bool {
		_, found := slices.BinarySearch(b, w)
		return found
	})
}

func looksStray(name string) bool {
	return shareWord(nameWords(name), strayWords) || sourceName(name) != name
}

// version is the number that ends a name, as in "Life2" or "Life (2)": the higher is the later.
func version(name string) int {
	m := lastNumber().FindStringSubmatch(stemOf(name))
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(m[1])
	return n
}

// whyNothingRuns explains a project that has no entry point.
func (p *project) whyNothingRuns(s Source) (language, message string) {
	if len(p.unreadable) > 0 {
		message = "\n" + strings.Join(p.unreadable, "\n")
	}
	for _, u := range p.units {
		if !u.support {
			return u.language.name, fmt.Sprintf("Nothing starts the program: no file has %s.%s", u.language.entryPoint, message)
		}
	}
	if len(s.Files) == 0 {
		return "", "No files were handed in."
	}
	var names []string
	for _, l := range languages {
		names = append(names, l.name)
	}
	const shown = 10
	handedIn := strings.Join(paths(s.Files[:min(len(s.Files), shown)]), ", ")
	if len(s.Files) > shown {
		handedIn += fmt.Sprintf(" and %d more", len(s.Files)-shown)
	}
	return "", fmt.Sprintf("No source code (%s) is among the files handed in: %s.%s", strings.Join(names, ", "), handedIn, message)
}
