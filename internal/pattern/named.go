package pattern

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

var catalogue = []struct {
	name    string
	aliases []string
	rle     string
	// rule is empty for Life, so that such a pattern can seed any rule.
	rule string
}{
	{name: "block", rle: "2o$2o"},
	{name: "beehive", rle: "b2o$o2bo$b2o"},
	{name: "loaf", rle: "b2o$o2bo$bobo$2bo"},
	{name: "boat", rle: "2o$obo$bo"},
	{name: "tub", rle: "bo$obo$bo"},
	{name: "ship", rle: "2o$obo$b2o"},
	{name: "pond", rle: "b2o$o2bo$o2bo$b2o"},
	{name: "barge", rle: "bo$obo$bobo$2bo"},
	{name: "snake", rle: "2obo$ob2o"},
	{name: "eater", aliases: []string{"eater1", "fishhook"}, rle: "2o$o$b3o$3bo"},

	{name: "blinker", rle: "3o"},
	{name: "toad", rle: "b3o$3o"},
	{name: "beacon", rle: "2o$o$3bo$2b2o"},
	{name: "clock", rle: "2bo$obo$bobo$bo"},
	{name: "pulsar",
		rle: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o"},
	{name: "mold", aliases: []string{"mould"}, rle: "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo"},
	{name: "octagon-2", aliases: []string{"octagon-ii"}, rle: "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o"},
	{name: "figure-8", aliases: []string{"figure-eight"}, rle: "3o$3o$3o$3b3o$3b3o$3b3o"},
	{name: "koks-galaxy", aliases: []string{"galaxy"}, rle: "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o"},
	{name: "pentadecathlon", rle: "2bo4bo$2ob4ob2o$2bo4bo"},
	{name: "queen-bee-shuttle", rle: "9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo8b2o$9bo8bobo$20bo$20b2o"},
	{name: "twin-bees-shuttle",
		rle: "b2o$b2o2$15bo$2o13b2o8b2o$2o14b2o7b2o$11b2o2b2o4$11b2o2b2o$2o14b2o$2o13b2o$15bo2$b2o$b2o"},

	{name: "glider", rle: "3o$o$bo"},
	{name: "lwss", aliases: []string{"lightweight-spaceship"}, rle: "bo2bo$o$o3bo$4o"},
	{name: "mwss", aliases: []string{"middleweight-spaceship"}, rle: "3bo$bo3bo$o$o4bo$5o"},
	{name: "hwss", aliases: []string{"heavyweight-spaceship"}, rle: "3b2o$bo4bo$o$o5bo$6o"},
	{name: "loafer", rle: "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o"},
	{name: "copperhead", rle: "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o"},
	{name: "weekender", rle: "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o"},

	{name: "r-pentomino", aliases: []string{"f-pentomino"}, rle: "b2o$2o$bo"},
	{name: "acorn", rle: "bo$3bo$2o2b3o"},
	{name: "diehard", rle: "6bo$2o$bo3b3o"},
	{name: "b-heptomino", rle: "ob2o$3o$bo"},
	{name: "pi-heptomino", aliases: []string{"pi"}, rle: "3o$obo$obo"},
	{name: "herschel", rle: "o$obo$3o$2bo"},
	{name: "century", rle: "2b2o$3o$bo"},
	{name: "thunderbird", rle: "3o2$bo$bo$bo"},
	{name: "rabbits", rle: "o3b3o$3o2bo$bo"},
	{name: "bunnies", rle: "o5bo$2bo3bo$2bo2bobo$bobo"},
	{name: "lidka", rle: "10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo"},

	{
		name: "gosper-gun", aliases: []string{"gosper-glider-gun", "glider-gun"},
		rle: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o",
	},
	{name: "replicator", aliases: []string{"highlife-replicator"}, rle: "2b3o$bo2bo$o3bo$o2bo$3o", rule: "B36/S23"},
}

// Names lists the built-in patterns: still lifes, oscillators, spaceships,
// long-lived patterns, and those that grow.
func Names() []string {
	names := make([]string, len(catalogue))
	for i, entry := range catalogue {
		names[i] = entry.name
	}
	return names
}

// Named returns a built-in pattern. Only the letters and digits of the name
// count, in either case.
func Named(name string) (*Pattern, error) {
	var spellings []string
	for _, entry := range catalogue {
		known := append([]string{entry.name}, entry.aliases...)
		if slices.ContainsFunc(known, func(s string) bool { return squash(s) == squash(name) }) {
			p, err := readRLE([]byte(entry.rle), Options{})
			if err != nil {
				return nil, err
			}
			p.Rule = entry.rule
			return p, nil
		}
		spellings = append(spellings, known...)
	}
	if _, near := message.Closest(name, spellings); !near {
		spellings = Names()
	}
	return nil, fmt.Errorf("unknown pattern %q; %s", name, message.Hint(name, spellings))
}

func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
