package scenario

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// defaultCase names the one case of a file that lists none.
const defaultCase = "default"

// draft is a case with the values that it is made from.
type draft struct {
	*Case
	// own is the item of "cases", or nil for the default case.
	own *value
	// keys has all that the case says or inherits.
	keys *value
	// seedRule is the rule that the seed gave, where the scenario gives none.
	seedRule string
	// complete says that nothing in the case was refused.
	complete  bool
	hasRule   bool
	sown      *sown
	templates []*Template
}

func (l *loader) cases() {
	common := l.root.without("version", "name", "description", "extends", "grading", "submissions", "cases")
	listed := l.root.get("cases")
	if listed == nil {
		l.addCase(&draft{Case: &Case{Name: defaultCase, Points: 1, Position: common.at.position()}, keys: common})
		return
	}
	names := map[string]*value{}
	for _, own := range listed.list() {
		c := &Case{
			Name: as(own.get("name"), readName, ""), Position: own.at.position(),
			Points: as(own.get("points"), readNumber, 1), Hidden: own.get("hidden").flag(),
		}
		// Golden files are named after cases, and some file systems fold names.
		folded := cases.Fold().String(norm.NFC.String(c.Name))
		if first := names[folded]; first != nil && c.Name != "" {
			l.fail(own.get("name").at, "the case name %s is already used on line %d; give each case its own, in any letter case", message.Quote(c.Name), first.at.line)
		} else {
			names[folded] = own.get("name")
		}
		d := &draft{Case: c, own: own, keys: merge(common, own)}
		if l.caseValues += d.weight(); l.caseValues > maxCaseValues {
			l.fail(own.at, "with all that they inherit, the cases are past the limit of %d values; split them over several files", maxCaseValues)
			return
		}
		l.addCase(d)
	}
}

// weight is the work of building the case. A seed that it inherits is built once.
func (d *draft) weight() int {
	if seed := d.keys.get("seed"); seed != nil {
		return d.keys.size - seed.size + len(seed.items)
	}
	return d.keys.size
}

func (l *loader) addCase(d *draft) {
	l.drafts = append(l.drafts, d)
	l.scenario.Cases = append(l.scenario.Cases, d.Case)
	before := l.count
	l.require(d, "generations", "5")
	l.require(d, "seed", "{pattern: glider}")
	d.Generations = as(d.keys.get("generations"), readWhole, maxGenerations)
	for _, v := range d.keys.get("until").list() {
		u := as(v, readUntil, engine.Until{})
		d.Until = engine.Until{Stable: d.Until.Stable || u.Stable, Extinct: d.Until.Extinct || u.Extinct}
	}
	hasGrid := l.automaton(d)
	if hasGrid {
		l.seed(d)
	}
	l.output(d, hasGrid)
	l.expect(d, hasGrid)
	l.program(d)
	d.complete = l.count == before && d.keys.sound() && d.Seed.Board != nil
}

// require reports a missing key once for the file, unless some case has it.
func (l *loader) require(d *draft, name, example string) {
	if d.keys.get(name) != nil {
		return
	}
	if d.own != nil {
		for _, other := range l.root.get("cases").items {
			if other.get(name) != nil {
				l.fail(d.own.at, "the case %s has no %s; add \"%s: %s\" to it, or at the top level", message.Quote(d.Name), name, name, example)
				return
			}
		}
	}
	l.fail(l.root.at, "the key %q is missing; add a line such as \"%s: %s\"", name, name, example)
}

var stops = []string{"stable", "extinct", "both", none}

// readUntil also takes "stable or extinct" and "stable, extinct".
func readUntil(text string) (engine.Until, error) {
	var u engine.Until
	for part := range strings.SplitSeq(fold(strings.ReplaceAll(text, ",", " ")), "-") {
		if part == "or" || part == "and" {
			continue
		}
		stop, err := word(stops...)(part)
		if err != nil {
			return u, err
		}
		u.Stable = u.Stable || stop == "stable" || stop == "both"
		u.Extinct = u.Extinct || stop == "extinct" || stop == "both"
	}
	return u, nil
}
