package engine

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

// spelt gives rule strings and what RuleString makes of each.
var spelt = map[string]string{
	"B3/S23": "B3/S23", "b3/s23": "B3/S23", "B3S23": "B3/S23", "S23/B3": "B3/S23", "s23b3": "B3/S23",
	" B3 / S23 ": "B3/S23",
	"B33/S32":    "B3/S23", "B3_S23": "B3/S23", "23/3": "B3/S23", "B3/23": "B3/S23", "23/3/2": "B3/S23",
	"3/23": "B23/S3", "B2/S": "B2/S", "B234": "B234/S", "/2": "B2/S", "B/S": "B/S", "/": "B/S", "S8": "B/S8",
	"B0/S8":     "B0/S8",
	"B13/S012V": "B13/S012V", "b2/s34h": "B2/S34H", "34/2H": "B2/S34H",
	"345/2/4": "345/2/4", "B2/S/3": "/2/3", "B2/S/C3": "/2/3", "B2SG3": "/2/3", "g3b2s": "/2/3",
	"12/2/256V":                   "12/2/256V",
	"R5,C0,M1,S34..58,B34..45,NM": "R5,C0,M0,S33..57,B34..45,NM",
	"5,34,45,34,58":               "R5,C0,M0,S33..57,B34..45,NM",
	"r2,c5,m0,s3..3,b1..4,nn":     "R2,C5,M0,S3..3,B1..4,NN",
	"R3,C1,M0,S1..2,B3..4,NC":     "R3,C0,M0,S1..2,B3..4,NC",
	"R1,C0,M1,S0..9,B3..9,NM":     "B345678/S012345678",
	"R1,C0,M1,S0..0,B3..3,NM":     "B3/S",
	"R2,C2,S6-9,B7-8":             "R2,C0,M0,S6..9,B7..8,NM",
	"R2,C2,S12,6-9,8,B7-8,NH":     "R2,C2,S6-9,12,B7-8,NH",
	"R1,C2,S,B5,13-26":            "R1,C2,S,B5,13-26,NM",
	"Life":                        "B3/S23", "conway's life": "B3/S23", "highlife": "B36/S23", "High Life": "B36/S23",
	"Seeds":       "B2/S",
	"Day & Night": "B3678/S34678", "day-and-night": "B3678/S34678", "Anneal": "B4678/S35678",
	"Brian's Brain": "/2/3", "Brian’s Brain": "/2/3", "brians_brain": "/2/3", "2x2": "B36/S125",
}

var refused = map[string]string{
	"":                               "empty",
	"B9/S23":                         "has only 8",
	"B5/S1V":                         "von-neumann neighbourhood has only 4",
	"B2/S7H":                         "hex neighbourhood has only 6",
	"23/3/1":                         "2 states or more",
	"23/3/0":                         "2 states or more",
	"23/3/257":                       "limit of 256",
	"23/3/99999999999999999999":      "limit of 256",
	"B2-a/S12":                       "Hensel",
	"B3/S2-i34q":                     "Hensel",
	"B2o/S2mH":                       "Hensel",
	"B45/S34L":                       "triangular",
	"MAPARYXfhZofugWaH7oaIDogA":      "MAP",
	"W256":                           "W0 to W255",
	"Langtons-Loops":                 "rule tables",
	"LifeHistory":                    "rule tables",
	"Turing":                         "neither a rule string nor a known name",
	"B3/S23/x":                       "neither a rule string",
	"hihglife":                       `did you mean "HighLife"?`,
	"Brain's Brain":                  `did you mean "Brian's Brain"?`,
	"R0,C0,M0,S1..2,B1..2,NM":        "range of 0",
	"R501,C0,M0,S1..2,B1..2,NM":      "limit of 500",
	"R2,C0,M0,S3..2,B1..2,NM":        "backwards",
	"R2,C0,M0,S1..9999999999,B1..2":  "more than a neighbourhood",
	"R2,C2,S6-9,B7-8,N+":             `"N+" is not supported`,
	"R5,C0,S34..58":                  "R5,C0,M1,S34..58,B34..45,NM",
	"B3/S23:K20*,20":                 "Klein bottle",
	"B3/S23:C20,20":                  "cross-surface",
	"B3/S23:S20":                     "sphere",
	"B3/S23:T30+5,20":                "shifted torus",
	"B3/S23:T0,20":                   "tube",
	"B3/S23:":                        "not a grid",
	"B3/S23:P99999999999999999999,9": "over the limit",
}

func TestSpellings(t *testing.T) {
	for text, want := range spelt {
		if _, err := ParseRule(text); err != nil {
			t.Error(err)
		} else if got := under(text).RuleString(); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestNotationSaysOnlyWhatTheTextDoes(t *testing.T) {
	life := Rule{Born: []int{3}, Survives: []int{2, 3}}
	for text, want := range map[string]Notation{
		"Life":          {Rule: life},
		"23/3V":         {Rule: life, Neighbourhood: &Neighbourhood{Shape: VonNeumann}},
		"R1,C2,S2-3,B3": {Rule: life, Neighbourhood: &Neighbourhood{}},
		"B3/S23:P30,20": {Rule: life, Grid: &Grid{Rows: 20, Columns: 30}},
		"life:t20":      {Rule: life, Grid: &Grid{Rows: 20, Columns: 20}, Edges: EdgesWrap},
		"B3/S23:T0,0":   {Rule: life, Grid: &Grid{Infinite: true}},
	} {
		if got, err := ParseRule(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range refused {
		if _, err := ParseRule(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryNameIsARuleAndInTheManual(t *testing.T) {
	manual := string(must(os.ReadFile("../docs/engine.md")))
	for _, rule := range namedRules {
		for _, name := range rule.names {
			if a := under(name + ":T20"); a.Validate() != nil || !reflect.DeepEqual(a, under(rule.text+":T20")) {
				t.Errorf("%s is not %s", name, rule.text)
			}
		}
		if row := "| " + strings.Join(rule.names, ", ") + " | `" + rule.text + "` |"; !strings.Contains(manual, row) {
			t.Errorf("docs/engine.md lacks the row %s", row)
		}
	}
}

func TestRuleStringIsReadBack(t *testing.T) {
	d := newDice(12)
	for range 500 {
		a := d.automaton(pick(d, plane, Grid{Rows: 3, Columns: 3, Layers: 3}), pick(d, 1, 1, 2), pick(d, 0, 3, 256))
		if a.Neighbourhood.Shape == Listed {
			continue
		}
		b := under(a.RuleString())
		if b.Grid = a.Grid; !reflect.DeepEqual(a.Rule, b.Rule) || !reflect.DeepEqual(a.Neighbours(), b.Neighbours()) {
			t.Fatalf("%s is read as %+v, want %+v", a.RuleString(), b, a)
		}
	}
}

func FuzzParseRule(f *testing.F) {
	for _, table := range []map[string]string{spelt, refused} {
		for text := range table {
			f.Add(text)
		}
	}
	for _, text := range []string{"W0", "w30", "Rule 110", "W255:T79,1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := ParseRule(text)
		if err != nil {
			if len(err.Error()) > 2000 || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("the error is not one short line: %q", err)
			}
			return
		}
		if n.Grid != nil && n.Grid.Validate() != nil {
			t.Fatalf("%q gives the grid %s", text, n.Grid)
		}
		a := under(text)
		if b := under(a.RuleString()); !reflect.DeepEqual(a.Rule, b.Rule) ||
			!reflect.DeepEqual(a.Neighbourhood, b.Neighbourhood) {
			t.Fatalf("%q is %+v, but its string %s is %+v", text, a, a.RuleString(), b)
		}
	})
}
