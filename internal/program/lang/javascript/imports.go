package javascript

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// nodeStandIns are the packages from npm that beginners read the keyboard and colour cells with.
var nodeStandIns = []string{"prompt-sync", "readline-sync", "chalk"}

func adapt(b *build.Builder, units []*source.Unit) {
	if source.AnyHas(units, "question") {
		b.Recipe.Env = append(b.Recipe.Env, "LIFECHECK_QUESTIONS=1")
	}
	console := b.Supply("console.cjs", standIns, "console.cjs")
	b.Recipe.Env = append(b.Recipe.Env, `NODE_OPTIONS=--no-warnings --require "./`+console+`"`)
	for _, u := range units {
		for i := range u.Tokens {
			if !u.Tokens.ImportsAt(i) {
				continue
			}
			to := resolveImport(b, u, i)
			isWritable := to != "" && !strings.ContainsAny(to, "\"'`\\\n")
			if relative, err := filepath.Rel(u.Dir(), to); isWritable && err == nil {
				u.Replace(i, i, "./"+filepath.ToSlash(relative))
			}
		}
	}
}

// resolveImport returns the file that the import at i should name, or "" to leave it.
func resolveImport(b *build.Builder, u *source.Unit, i int) string {
	name := u.Tokens[i].Text
	if slices.Contains(nodeStandIns, name) {
		u.Note("supplied a stand-in for the package %s", name)
		return b.Supply(name+".cjs", standIns, name+".cjs")
	}
	if dropUnusedPackage(u, i) {
		u.Note("ignored the import of %s, which is not installed and which the program does not use", name)
		return ""
	}
	own := b.Project.Provider(u, moduleKey(name))
	if own == nil || !strings.HasPrefix(name, ".") || path.Ext(name) == ".json" {
		if isAbsentModule(b.Project, name) {
			b.Obstacles.Add(execution.MissingLibrary, "%s", name)
		}
		return ""
	}
	meant := path.Join(u.Dir(), name)
	sought := []string{meant}
	if !isModule(u) {
		sought = append(sought, meant+".js", meant+"/index.js")
	}
	isSought := func(other *source.Unit) bool { return slices.Contains(sought, other.Path) }
	if slices.ContainsFunc(b.Project.Units, isSought) {
		return ""
	}
	u.Note("%s imports %s; used %s", u.Origin, name, own.Origin)
	return own.Path
}

// nodeModules are those of Node's own that a beginner might import.
var nodeModules = strings.Fields(`assert buffer child_process console constants crypto events fs http https module
	net os path perf_hooks process readline stream timers tty url util worker_threads`)

// isAbsentModule reports whether an import names neither one of Node's modules nor a file that is here.
func isAbsentModule(p *source.Project, name string) bool {
	top, _, _ := strings.Cut(name, "/")
	if strings.HasPrefix(name, "node:") || slices.Contains(nodeModules, top) {
		return false
	}
	return !slices.ContainsFunc(p.Data, func(f fileset.File) bool { return path.Base(f.Path) == path.Base(name) })
}

// dropUnusedPackage removes the import of the package named at i, if nothing uses
// what it gives, and reports whether it did. An editor adds these unasked.
func dropUnusedPackage(u *source.Unit, i int) bool {
	ts := u.Tokens
	name, _, _ := strings.Cut(ts[i].Text, "/")
	isPath := name == "" || name[0] == '.' || strings.Contains(name, ":")
	if isPath || slices.Contains(nodeModules, name) {
		return false
	}
	first, end := i-2, ts[i].End()+1
	endsStatement := ts.At(i+2) == ";" || ts.Is(i+2, source.Word)
	if ts.Are(i-3, "=", "require", "(") && ts.At(i+1) == ")" && endsStatement {
		first, end = i-4, ts[i+1].End()
	} else if ts.At(i-1) != "from" || end > len(u.Text) {
		return false
	}
	var bound []string
	for ; !slices.Contains([]string{"import", "const", "let", "var"}, ts.At(first)); first-- {
		if ts.Is(first, source.Word) && !ts.IsOneOf(first, "as", "export") && first > i-source.MaxBracketed {
			bound = append(bound, regexp.QuoteMeta(ts.At(first)))
		} else if !slices.Contains([]string{"{", "}", ",", ":", "*", "as"}, ts.At(first)) {
			return false
		}
	}
	// The text is searched, since a template can use a name too.
	start := ts[first].Start
	uses, err := regexp.Compile(`(?:^|[^\w$])(?:` + strings.Join(bound, "|") + `)(?:$|[^\w$])`)
	if err != nil || uses.MatchString(u.Text[:start]) || uses.MatchString(u.Text[end:]) {
		return false
	}
	u.Splice(start, end, ";")
	return true
}
