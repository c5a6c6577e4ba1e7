package scenario

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// defaultCase names the one case of a file that lists none.
const defaultCase = "default"

// caseDraft is a case with the values that it is made from.
type caseDraft struct {
	*Case
	// own is the item of "cases", or nil for the default case.
	own *yamlform.Value
	// keys has all that the case says or inherits.
	keys *yamlform.Value
	// seedRule is the rule that the seed gave, where the scenario gives none.
	seedRule string
	// complete says that nothing in the case was refused.
	complete  bool
	hasRule   bool
	built     *builtSeed
	templates []*Template
}

func (l *loader) cases() {
	common := l.root.Without("version", "name", "description", "extends", "grading", "submissions", "cases")
	listed := l.root.Get("cases")
	if listed == nil {
		l.addCase(&caseDraft{Case: &Case{Name: defaultCase, Points: 1, Position: common.At.Position()}, keys: common})
		return
	}
	names := map[string]*yamlform.Value{}
	for _, own := range listed.List() {
		c := &Case{
			Name: yamlform.As(own.Get("name"), readName, ""), Position: own.At.Position(),
			Points: yamlform.As(own.Get("points"), yamlform.ReadNumber, 1), Hidden: own.Get("hidden").Flag(),
		}
		// Golden files are named after cases, and some file systems fold names.
		folded := cases.Fold().String(norm.NFC.String(c.Name))
		if first := names[folded]; first != nil && c.Name != "" {
			l.Fail(own.Get("name").At, "the case name %s is already used on line %d; "+
				"give each case its own, in any letter case", message.Quote(c.Name), first.At.Line)
		} else {
			names[folded] = own.Get("name")
		}
		d := &caseDraft{Case: c, own: own, keys: yamlform.Merge(common, own)}
		l.caseValues += d.buildCost()
		if l.caseValues > maxCaseValues {
			l.Fail(own.At, "with all that they inherit, the cases are past the limit of %d values; "+
				"split them over several files", maxCaseValues)
			return
		}
		l.addCase(d)
	}
}

// buildCost is the work of building the case. A seed that it inherits is built once.
func (d *caseDraft) buildCost() int {
	if seed := d.keys.Get("seed"); seed != nil {
		return d.keys.Size - seed.Size + len(seed.Items)
	}
	return d.keys.Size
}

func (l *loader) addCase(d *caseDraft) {
	l.drafts = append(l.drafts, d)
	l.scenario.Cases = append(l.scenario.Cases, d.Case)
	before := l.Count
	implied, isImplied := d.impliedGenerations()
	if !isImplied {
		l.require(d, "generations", "5")
	}
	if !d.choosesOwnStart() {
		l.require(d, "seed", "{pattern: glider}")
	}
	d.Generations = yamlform.As(d.keys.Get("generations"), yamlform.ReadWhole, maxGenerations)
	if isImplied && d.keys.Get("generations") == nil {
		d.Generations = implied
	}
	for _, v := range d.keys.Get("until").List() {
		u := yamlform.As(v, readUntil, engine.Until{})
		d.Until = engine.Until{Stable: d.Until.Stable || u.Stable, Extinct: d.Until.Extinct || u.Extinct}
	}
	hasGrid := l.automaton(d)
	if hasGrid {
		l.seed(d)
		l.sampleStart(d)
	}
	l.output(d, hasGrid)
	l.expect(d, hasGrid)
	l.program(d)
	d.complete = l.Count == before && d.keys.Valid() && d.Seed.Board != nil
}

// require reports a missing key once for the file, unless some case has it.
func (l *loader) require(d *caseDraft, name, example string) {
	if d.keys.Get(name) != nil {
		return
	}
	if d.own != nil {
		for _, other := range l.root.Get("cases").Items {
			if other.Get(name) != nil {
				l.Fail(d.own.At, "the case %s has no %s; add \"%s: %s\" to it, or at the top level",
					message.Quote(d.Name), name, name, example)
				return
			}
		}
	}
	l.Fail(l.root.At, "the key %q is missing; add a line such as \"%s: %s\"", name, name, example)
}

var stops = []string{"stable", "extinct", "both", yamlform.None}

// readUntil also takes "stable or extinct" and "stable, extinct".
func readUntil(text string) (engine.Until, error) {
	var u engine.Until
	for part := range strings.SplitSeq(yamlform.Fold(strings.ReplaceAll(text, ",", " ")), "-") {
		if part == "or" || part == "and" {
			continue
		}
		stop, err := yamlform.Word(stops...)(part)
		if err != nil {
			return u, err
		}
		u.Stable = u.Stable || stop == "stable" || stop == "both"
		u.Extinct = u.Extinct || stop == "extinct" || stop == "both"
	}
	return u, nil
}
