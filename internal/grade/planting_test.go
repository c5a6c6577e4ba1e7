package grade_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The slips are made from the text, with nothing of the search's own.

// slip puts other text in the place of one token of a right program.
type slip struct {
	start, end, line int
	to               string
}

type slipKind int

const (
	comparison slipKind = iota
	constant
	sign
	logic
	variable
	slipKinds
)

var (
	// token also matches what no slip is made in: strings, comments, imports, types and longer operators.
	token = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|(?m:(?://|# |^(?:#include|import|from|using|package) ).*)|` +
		`\w+<[\w<>, ]*>|<<|>>|\+\+|--|=>|->|[<>+-]=?|[=!]==?|&&|\|\||\w+`)
	// assigned matches a name that is given a value, or that is in an index: one that is surely a variable.
	assigned = regexp.MustCompile(`\b([A-Za-z]\w*)(?: [:+-]?= | in |\+\+|\]|\[\w| [-+] \w+\])`)

	// Each operator can slip into the others of its group.
	operatorGroups = map[slipKind][][]string{
		comparison: {{"<", "<=", ">", ">=", "==", "!="}, {"===", "!==", "<=", ">="}},
		sign:       {{"+", "-"}, {"+=", "-="}},
		logic:      {{"&&", "||"}, {"and", "or"}, {"true", "false"}, {"True", "False"}},
	}
)

// slipsIn lists the slips that can be made in a text, by their kind and then by their token.
func slipsIn(text string) (all [slipKinds][][]slip) {
	lines := strings.Split(text, "\n")
	variables := map[string]bool{}
	for _, match := range assigned.FindAllStringSubmatch(text, -1) {
		variables[match[1]] = true
	}
	for _, site := range token.FindAllStringIndex(text, -1) {
		word, line := text[site[0]:site[1]], strings.Count(text[:site[0]], "\n")
		add := func(kind slipKind, choices []string) {
			var slips []slip
			for _, to := range choices {
				if to != word {
					slips = append(slips, slip{site[0], site[1], line + 1, to})
				}
			}
			if slips != nil {
				all[kind] = append(all[kind], slips)
			}
		}
		for kind, groups := range operatorGroups {
			if i := slices.IndexFunc(groups, func(g []string) bool { return slices.Contains(g, word) }); i >= 0 {
				add(kind, groups[i])
			}
		}
		if n, err := strconv.Atoi(word); err == nil {
			add(constant, []string{strconv.Itoa(n + 1), strconv.Itoa(max(n-1, 1-n))})
		}
		if variables[word] {
			// A student writes a name that is in sight: on this line, or on the two above.
			inSight := token.FindAllString(strings.Join(lines[max(line-2, 0):line+1], "\n"), -1)
			add(variable, slices.DeleteFunc(inSight, func(name string) bool { return !variables[name] }))
		}
	}
	return all
}

// drawSlip makes each kind as likely as any other, and then each token of that kind.
func drawSlip(text string, rng *rand.Rand) slip {
	all := slipsIn(text)
	for {
		if sites := all[rng.IntN(len(all))]; sites != nil {
			slips := sites[rng.IntN(len(sites))]
			return slips[rng.IntN(len(slips))]
		}
	}
}

func withSlips(text string, slips ...slip) string {
	for _, s := range slices.SortedFunc(slices.Values(slips), func(a, b slip) int { return b.start - a.start }) {
		text = text[:s.start] + s.to + text[s.end:]
	}
	return text
}
