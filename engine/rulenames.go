package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// A namedRule is a rule string with the names that it goes by, the usual one first.
type namedRule struct {
	text  string
	names []string
}

var namedRules = []namedRule{
	{"B3/S23", []string{"Life", "Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"}},
	{"B36/S23", []string{"HighLife"}},
	{"B2/S", []string{"Seeds"}},
	{"B3678/S34678", []string{"Day & Night"}},
	{"B4678/S35678", []string{"Anneal", "Twisted Majority"}},
	{"B3/S012345678", []string{"Life without Death", "Flakes"}},
	{"B1357/S1357", []string{"Replicator"}},
	{"B1357/S02468", []string{"Fredkin"}},
	{"B36/S125", []string{"2x2"}},
	{"B34/S34", []string{"34 Life"}},
	{"B35678/S5678", []string{"Diamoeba"}},
	{"B357/S1358", []string{"Amoeba"}},
	{"B368/S245", []string{"Morley", "Move"}},
	{"B3/S12345", []string{"Maze"}},
	{"B3/S1234", []string{"Mazectric"}},
	{"B3/S45678", []string{"Coral"}},
	{"B378/S235678", []string{"Coagulations"}},
	{"B345/S5", []string{"Long Life"}},
	{"B1/S1", []string{"Gnarl"}},
	{"B234/S", []string{"Serviettes", "Persian Rug"}},
	{"B45678/S2345", []string{"Walled Cities"}},
	{"B5678/S45678", []string{"Majority", "Vote"}},
	{"B37/S23", []string{"DryLife"}},
	{"B38/S23", []string{"Pedestrian Life"}},
	{"B0123478/S01234678", []string{"AntiLife"}},
	{"/2/3", []string{"Brian's Brain"}},
	{"345/2/4", []string{"Star Wars"}},
	{"12/34/3", []string{"Frogs"}},
	{"R5,C0,M1,S34..58,B34..45,NM", []string{"Bosco's Rule", "Bosco", "Bugs"}},
	{wireworldName, []string{"Wireworld"}},
}

// nameKey drops what does not tell two names apart: case, spaces and punctuation.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.ReplaceAll(name, "&", "and"))
}

// ruleNamed returns the rule string that has a name, or "".
func ruleNamed(name string) string {
	key := nameKey(name)
	for _, rule := range namedRules {
		if slices.ContainsFunc(rule.names, func(name string) bool { return nameKey(name) == key }) {
			return rule.text
		}
	}
	return ""
}

// lackedFamilies recognise, in upper case, rules of Golly's that the engine lacks.
var lackedFamilies = []struct {
	name string
	form func() *regexp.Regexp
}{
	{"MAP rules", form(`MAP[A-Z0-9+/=]{6,}`)},
	{"non-totalistic (Hensel) rules", form(`[BS/_\d]*\d-?[CEKAINYQJRTWZOMP][-BS/_\dCEKAINYQJRTWZOMP]*[VH]?`)},
	{"rules on a triangular grid", form(`[BS/_\dXYZ]+L[EV]?`)},
	{"rule tables", form(`(JVN|NOBILI|HUTTON|LANGTON|CODD|BANKS|BYL|CHOU|DEVORE|EVOLOOP|SDSR|PERRIER|` +
		`TEMPESTI|TURMITE|WORM).*`)},
	{"rule tables", form(`.*(HISTORY|SUPER|INVESTIGATOR)`)},
}

var rangedForm = form(`R\d+,.*`)

// unknownRule explains a text that is neither a rule string nor a name.
func unknownRule(text string) error {
	upper, key := compact(text), nameKey(text)
	for _, family := range lackedFamilies {
		if family.form().MatchString(upper) {
			return fmt.Errorf("%s are not supported; use birth and survival counts, as in B3/S23", family.name)
		}
	}
	if rangedForm().MatchString(upper) {
		return errors.New("a rule with a range is written as in R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8")
	}
	best, least := "", min(3, (len(key)+2)/3)+1
	for _, rule := range namedRules {
		for _, name := range rule.names {
			if d := levenshtein.ComputeDistance(key[:min(len(key), 64)], nameKey(name)); d < least {
				best, least = name, d
			}
		}
	}
	if best != "" {
		return fmt.Errorf("no rule has this name; did you mean %q?", best)
	}
	return errors.New("this is neither a rule string nor a known name, and rule tables are not supported; " +
		"write counts as in B3/S23, or a name such as Life, HighLife or Seeds")
}
