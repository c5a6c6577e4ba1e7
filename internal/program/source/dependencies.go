package source

import (
	"slices"
	"strings"
)

// closure returns entry and the units that it needs, entry first.
func (p *Project) closure(entry *Unit) []*Unit { return p.closureOf([]*Unit{entry}, entry.Support) }

// closureOf returns roots and the units that they need, roots first. driven says that a driver starts the program.
func (p *Project) closureOf(roots []*Unit, driven bool) []*Unit {
	units := slices.Clone(roots)
	defined := map[string]bool{}
	take := func(u *Unit) {
		for _, name := range u.Defines {
			defined[u.Package+" "+name] = true
		}
	}
	for _, u := range roots {
		take(u)
	}
	for i := 0; i < len(units); i++ {
		user := units[i]
		for _, name := range user.Uses {
			if defined[user.Package+" "+name] {
				continue
			}
			if u := p.providerAmong(user, name, driven); u != nil && !defined[u.Package+" "+name] {
				take(u)
				if !slices.Contains(units, u) {
					units = append(units, u)
				}
			}
		}
	}
	return units
}

// Provider picks, among the units that define a name, the one that user means.
func (p *Project) Provider(user *Unit, name string) *Unit { return p.providerAmong(user, name, false) }

// providerAmong is provider. Under a course's driver, a student's file with a main provides functions too.
func (p *Project) providerAmong(user *Unit, name string, driven bool) *Unit {
	var best *Unit
	var bestRank []int
	for _, u := range p.Providers[name] {
		lastPart := u.Package[strings.LastIndex(u.Package, ".")+1:]
		isVisible := u.Package == user.Package || user.Words[lastPart]
		if !u.Language.LinksWith(user.Language) || !isVisible {
			continue
		}
		// Two programs do not share a function, however they name theirs.
		otherProgram := len(u.Mains) > 0 && (u.Support || !driven)
		if u.Language.LinksByName && otherProgram && !strings.HasPrefix(name, "#") {
			continue
		}
		rank := []int{
			OneIf(u.Package == user.Package), OneIf(u.Support), nearness(user.Path, u.Path),
			OneIf(u.Stem() == name), OneIf(!looksStray(u.Path)),
			OneIf(len(u.Mains) == 0 || !u.Language.LinksByName),
			copyNumber(u.Path),
		}
		if best == nil || slices.Compare(rank, bestRank) > 0 {
			best, bestRank = u, rank
		}
	}
	return best
}

// nearness is 0 for files in one folder, and falls with each step between their folders.
func nearness(a, b string) int {
	from, to := strings.Split(a, "/"), strings.Split(b, "/")
	for len(from) > 1 && len(to) > 1 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	return 2 - len(from) - len(to)
}

// OneIf is 1 for true and 0 for false, for counting and ranking.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
