package locate

import (
	"slices"
	"strings"
)

// use is what a line does with a variable.
type use struct {
	line *line
	// sets is for "n = 0" and "for n in", and counts for "n += 1". Any other use reads.
	sets, counts, isIndexed bool
	// before and after are the nearest names on the line, or "".
	before, after string
}

func (u use) reads() bool { return !u.sets && !u.counts }

type variable struct {
	name string
	uses []use
	// partners are the names that are of a pair with it.
	partners []string
	// isGlobal says that it is a constant or a field, or is made outside every function.
	isGlobal bool
}

func (v *variable) isConstant() bool { return v.name == strings.ToUpper(v.name) }

// count counts the uses that a line could share in: all of a global's, or else those in its function.
func (v *variable) count(from *line, matches func(use) bool) (n int) {
	for _, u := range v.uses {
		if (v.isGlobal || u.line.function == from.function) && matches(u) {
			n++
		}
	}
	return n
}

var (
	// A name is a variable if one of these ever follows it.
	followsVariable = strings.Fields(`= := += -= ++ -- in of [ , ) ] ; : < <= >= ==`)
	declarers       = strings.Fields(`int long char bool boolean auto size_t let var const mut define`)
	arithmetic      = strings.Fields(`[ + - * % < <= > >= == === != !== += ++`)
)

func useAt(l *line, i int) use {
	// "for r, c in cells", "a, b = line.split()"
	end := i + 1
	for l.at(end) == "," || l.at(end) == ")" || l.at(end-1) == "," && isName(l.at(end)) {
		end++
	}
	if l.at(end) == "]" && (end > i+1 || l.at(i-1) == ",") {
		end++
	}
	isLooped := (l.at(end) == "in" || l.at(end) == "of") && l.count("for") > 0
	isScanned := l.at(i-1) == "&" || l.at(i-1) == ">>"
	isDeclared := slices.Contains(declarers, l.at(i-1)) || l.words == l.function
	return use{
		line: l, isIndexed: l.at(i+1) == "[", before: l.nextName(i, -1), after: l.nextName(i, 1),
		sets:   l.at(end) == "=" || l.at(end) == ":=" || isLooped || isScanned || isDeclared,
		counts: slices.Contains([]string{"+=", "-=", "++", "--"}, l.at(i+1)) || l.at(i-1) == "++",
	}
}

func (l *line) nextName(i, step int) string {
	for i += step; l.at(i) != ""; i += step {
		if isName(l.at(i)) {
			return l.at(i)
		}
	}
	return ""
}

// company gives the share of a use's two neighbours that the variable has on another line too.
func (v *variable) company(here use) (share float64) {
	for _, isSame := range []func(use) bool{
		func(u use) bool { return u.before == here.before && u.before != "" },
		func(u use) bool { return u.after == here.after && u.after != "" },
	} {
		if slices.ContainsFunc(v.uses, func(u use) bool { return u.line != here.line && isSame(u) }) {
			share += 0.5
		}
	}
	return share
}

// partnerOn returns a name on a line that is of a pair with the variable's, or "".
func (v *variable) partnerOn(l *line) string {
	for _, t := range l.terms {
		if slices.Contains(v.partners, t.text) {
			return t.text
		}
	}
	return ""
}

type variables []*variable

func variablesOf(lines []*line) variables {
	var all variables
	byName, isVariable := map[string]*variable{}, map[string]bool{}
	for _, l := range lines {
		for i, t := range l.terms {
			if !isName(t.text) || l.at(i+1) == "(" || slices.Contains(shapeless, t.text) {
				continue
			}
			v := byName[t.text]
			if v == nil {
				v = &variable{name: t.text}
				v.isGlobal = l.function == "" || v.isConstant() || l.at(i-1) == "."
				all, byName[t.text] = append(all, v), v
			}
			v.uses = append(v.uses, useAt(l, i))
			if i == len(l.terms)-1 || slices.Contains(followsVariable, l.at(i+1)) {
				isVariable[t.text] = true
			}
		}
	}
	all = slices.DeleteFunc(all, func(v *variable) bool { return !isVariable[v.name] })
	all = all[:min(len(all), maxVariables)]
	for _, v := range all {
		for _, other := range all {
			if v != other && arePartners(v.name, other.name) {
				v.partners = append(v.partners, other.name)
			}
		}
	}
	return all
}

const (
	// maxVariables is more than a file that is written by hand has.
	maxVariables = 200
	// nearLines on either side hold the names that a slip most often takes the place of.
	nearLines = 3
	// sightLines is how far off a name may be, but for the first few globals. maxNames bounds the edits of one term.
	sightLines, firstGlobals, maxNames = 15, 20, 40
)

// edits offers other names for term i: "c + dc" for "c + dr".
func (all variables) edits(l *line, i int) (edits []*edit) {
	at := slices.IndexFunc(all, func(v *variable) bool { return v.name == l.at(i) })
	if at < 0 || l.at(i+1) == "(" {
		return nil
	}
	for k, to := range all {
		inSight := to.isGlobal && k < firstGlobals || to.isWithin(sightLines, l)
		if k != at && inSight && len(edits) < maxNames {
			edits = append(edits, renaming(l, i, all[at], to))
		}
	}
	return edits
}

func (v *variable) isWithin(lines int, of *line) bool {
	return slices.ContainsFunc(v.uses, func(u use) bool { return abs(u.line.number-of.number) <= lines })
}

func renaming(l *line, i int, from, to *variable) *edit {
	var (
		here      = useAt(l, i)
		all       = func(use) bool { return true }
		counts    = func(u use) bool { return u.counts }
		isIndexed = func(u use) bool { return u.isIndexed }
		setsAbove = func(u use) bool { return u.sets && u.line.number <= l.number }
		partners  = slices.Contains(from.partners, to.name)
		isNumber  = slices.Contains(arithmetic, l.at(i-1)) || slices.Contains(arithmetic[1:], l.at(i+1))
	)
	isMisused := func(v *variable, others int) bool {
		if here.isIndexed {
			return v.count(l, isIndexed) <= others
		}
		return isNumber && v.count(l, isIndexed) > 0
	}
	e := newEdit(to.name, changesName)
	e.clues.set(putsPartner, partners)
	e.clues.set(putsMissingPartner, !partners && l.count(to.partnerOn(l)) > l.count(to.name))
	e.clues.set(takesPartnered, l.count(from.partnerOn(l)) >= l.count(from.name))
	e.clues[putsCompanion], e.clues[takesCompanion] = to.company(here), from.company(here)
	e.clues.set(repeatsName, to.name == here.before || to.name == here.after)
	e.clues.set(takesDoubled, l.count(from.name) > 1)
	e.clues.set(takesPairedTwice, partners && l.count(from.name) == l.count(to.name)+2)
	e.clues.set(takesLoner, from.count(l, all) == 1)
	e.clues.set(putsNeglected, from.count(l, all) >= to.count(l, all)+2 && to.count(l, all) > 0)
	e.clues.set(putsFromLine, l.count(to.name) > 0)
	e.clues.set(putsNearby, to.isWithin(nearLines, l))
	e.clues.set(putsOtherCase, from.isConstant() != to.isConstant())
	e.clues.set(putsOtherRole, isMisused(to, 0))
	e.clues.set(takesOtherRole, isMisused(from, 1))
	e.clues.set(putsOutOfSight, to.count(l, all) == 0)
	e.clues.set(readsUnset, !here.sets && to.count(l, setsAbove) == 0)
	e.clues.set(sparesUnset, !here.sets && from.count(l, setsAbove) == 0)
	e.clues.set(setsUnset, here.sets && to.count(l, setsAbove) == 0 && to.count(l, all) > 0)
	first := slices.IndexFunc(to.uses, func(u use) bool { return to.isGlobal || u.line.function == l.function })
	isReadFirst := first >= 0 && !to.uses[first].sets
	e.clues.set(setsBeforeRead, here.sets && isReadFirst && to.uses[first].line.number >= l.number)
	e.clues.set(leavesUnset, here.sets && from.count(l, setsAbove) == 1)
	e.clues.set(readsUnread, here.reads() && to.count(l, use.reads) == 0 && to.count(l, all) > 0)
	e.clues.set(readsUnreadCount, here.reads() && to.count(l, use.reads) == 0 && to.count(l, counts) > 0)
	e.clues.set(leavesUnread, here.reads() && from.count(l, use.reads) == 1)
	e.clues.set(countsUncounted, here.counts && to.count(l, counts) == 0 && from.count(l, counts) > 1)
	return e
}

func (l *line) count(text string) (n int) {
	for _, t := range l.terms {
		if t.text == text {
			n++
		}
	}
	return n
}

// pairs are what the names of two things that go together differ in.
var pairs = [][2]string{
	{"row", "col"}, {"row", "column"}, {"height", "width"}, {"r", "c"}, {"y", "x"}, {"i", "j"}, {"a", "b"}, {"h", "w"},
}

// arePartners reports whether two names are of a pair: "dr" and "dc", or "numRows" and "numCols".
func arePartners(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	return slices.ContainsFunc(pairs, func(pair [2]string) bool {
		return strings.ReplaceAll(a, pair[0], pair[1]) == strings.ReplaceAll(b, pair[0], pair[1])
	})
}
