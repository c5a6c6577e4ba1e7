package source

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// Narrow leaves a Callable program with the units that its calls need, and so without backups and tests.
// It returns the roots: the Entry, and the likeliest unit for each name that the Entry does not declare.
func (p *Project) Narrow(prog *Program, declares func(*Unit) []string) (roots []*Unit) {
	declared := map[*Unit][]string{}
	for _, u := range prog.Units {
		for _, name := range declares(u) {
			declared[u] = append(declared[u], call.Fold(name))
		}
	}
	roots = []*Unit{prog.Entry}
	for _, name := range p.Submission.Calls.Names() {
		hasIt := func(u *Unit) bool { return slices.Contains(declared[u], call.Fold(name)) }
		canJoin := func(u *Unit) bool { return hasIt(u) && !slices.ContainsFunc(roots, u.clashesWith) }
		if at := slices.IndexFunc(prog.Units, canJoin); at >= 0 && !slices.ContainsFunc(roots, hasIt) {
			roots = append(roots, prog.Units[at])
		}
	}
	prog.Units = p.closureOf(roots, true)
	return roots
}

// clashesWith reports whether two units define one name, as a file and its backup do.
func (u *Unit) clashesWith(other *Unit) bool {
	return u.Package == other.Package && ShareWord(u.Defines, other.Defines)
}

// mainBody returns the indexes of the braces around the body of the unit's first main that has code in it.
func (u *Unit) mainBody() (open, end int, found bool) {
	ts := u.Tokens
	for i := range ts {
		if len(u.Mains) == 0 || !ts.Are(i, "main", "(") || !ts.IsOneOf(i-1, "void", "int", "func") {
			continue
		}
		open = ts.Closing(i+1) + 1
		for ts.Is(open, Word) || ts.IsOneOf(open, ",", ".") { // throws IOException, Error
			open++
		}
		if ts.At(open) != "{" || ts.At(open+1) == "}" {
			continue
		}
		length := slices.IndexFunc(ts[open+1:], func(t Token) bool { return t.Depth == ts[open].Depth })
		return open, open + 1 + length, length >= 0
	}
	return 0, 0, false
}

// EmptyMain takes the code out of a student's main, which a driver does not run and which may call what
// was never written. It must come before any edit.
func (u *Unit) EmptyMain() {
	open, end, found := u.mainBody()
	if !found || u.Support {
		return
	}
	text := []byte(u.Text)
	for i := u.Tokens[open].End(); i < u.Tokens[end].Start; i++ {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
	u.Text = string(text)
	u.scan()
}

// Prepend puts code at the start of the unit's first line, as if the student had. It must come before any edit.
func (u *Unit) Prepend(code string) {
	u.Text = code + u.Text
	u.scan()
}

// DoubtMain returns an obstacle for each variable outside main that main sets, since the functions may
// rely on it: `int rows; int main() { scanf("%d", &rows); }`.
func (u *Unit) DoubtMain() (doubts Obstacles) {
	open, end, found := u.mainBody()
	if !found || u.Support {
		return nil
	}
	ts := u.Tokens
	outer, brackets := map[string]bool{}, 0
	for i, t := range ts {
		brackets += OneIf(ts.At(i) == "(") - OneIf(ts.At(i) == ")")
		if t.Kind == Word && brackets == 0 && t.Depth == ts[open].Depth && ts.At(i+1) != "(" {
			outer[t.Text] = true
		}
	}
	for i := open; i < end; i++ {
		isAssigned := ts.IsOneOf(i-1, ";", "{", "}", ")") && ts.At(i+1) == "="
		isRead := ts.Are(i-2, ",", "&") || ts.Are(i-2, ">", ">") && ts.IsOneOf(i+1, ";", ">")
		if outer[ts.At(i)] && (isAssigned || isRead) {
			doubts.Add(execution.NoMain, "main in %s, which is not run, sets %s", u.Origin, ts.At(i))
		}
	}
	return doubts
}
