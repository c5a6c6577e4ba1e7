package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var (
	mainWords  = strings.Fields("main driver runner run app final client launcher play index program")
	demoWords  = strings.Fields("test tests demo example sample debug starter template skeleton setup")
	strayWords = strings.Fields("backup backups bak old older copy copia kopie copie " +
		"draft scratch unused broken orig previous prev archive wip")
	wordInName = lazy.Regexp(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
	lastNumber = lazy.Regexp(`(\d{1,3})\)?$`)
)

// nameWords splits "GridBackup_old2" into grid, backup and old.
func nameWords(name string) []string {
	return strings.Fields(strings.ToLower(strings.Join(wordInName().FindAllString(name, -1), " ")))
}

// ShareWord reports whether two lists have a word in common.
func ShareWord(a, b []string) bool {
	b = slices.Sorted(slices.Values(b))
	return slices.ContainsFunc(a, func(w string) bool {
		_, found := slices.BinarySearch(b, w)
		return found
	})
}

func looksStray(name string) bool {
	return ShareWord(nameWords(name), strayWords) || withoutTxt(name) != name
}

// copyNumber is the number that ends a name, as in "Life2" or "Life (2)": the higher is the later.
func copyNumber(name string) int {
	m := lastNumber().FindStringSubmatch(Stem(name))
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(m[1])
	return n
}
