package program

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

func javaScript() *language {
	return &language{
		name: "JavaScript", extensions: []string{".js", ".mjs", ".cjs"}, tools: []string{"node"}, debian: "nodejs",
		recent: release{18, 0},
		syntax: syntax{backquotes: true}, entryPoint: "a statement outside its functions and classes that calls them",
		script: true, signs: lazy.Regexp(`\bconsole\.log\(`),
		scan: scanJavaScript, adapt: adaptJavaScript, build: buildJavaScript, excuse: excuseJavaScript,
		overhead: 128 << 20,
		heap: func(limit int64) []string {
			return []string{fmt.Sprintf("--max-old-space-size=%d", min(max(limit>>20, 16), 1<<20))}
		},
		sample: `console.log("ready");`,
	}
}

// importsAt reports whether the token at i names a module.
func importsAt(ts tokens, i int) bool {
	return ts.is(i, quoted) && (ts.at(i-1) == "from" || ts.at(i-1) == "import" || ts.are(i-2, "require", "(") || ts.are(i-2, "import", "("))
}

func moduleKey(name string) string {
	if languageOf(name) != nil {
		return strings.ToLower(stemOf(name))
	}
	return strings.ToLower(path.Base(name))
}

func scanJavaScript(u *unit) {
	ts := u.tokens
	if u.defines = []string{moduleKey(u.path)}; u.stem() == "index" {
		u.defines = append(u.defines, moduleKey(u.dir()))
	}
	for i, t := range ts {
		if importsAt(ts, i) && strings.HasPrefix(t.text, ".") {
			u.uses = append(u.uses, moduleKey(t.text))
		}
		declares := ts.at(i-2) == "function" || ts.at(i-1) == "function" || ts.at(i-1) == "require" || ts.at(i-1) == "async"
		if t.depth == 0 && ts.at(i) == "(" && !declares && (ts.is(i-1, word) || ts.at(i-1) == ")") || t.depth == 0 && ts.are(i, "try", "{") {
			u.starts = []start{{}}
		}
	}
	// A brace that is never closed hides the rest, and is for Node to complain of.
	if len(ts) > 0 && ts[len(ts)-1].depth > 0 {
		u.starts = []start{{}}
	}
}

// nodeStandIns are the packages from npm that beginners read the keyboard and colour cells with.
var nodeStandIns = []string{"prompt-sync", "readline-sync", "chalk"}

func adaptJavaScript(b *builder, units []*unit) {
	if anyHas(units, "question") {
		b.recipe.Env = append(b.recipe.Env, "LIFECHECK_QUESTIONS=1")
	}
	b.recipe.Env = append(b.recipe.Env, `NODE_OPTIONS=--no-warnings --require "./`+b.add("console.cjs", "javascript/console.cjs")+`"`)
	for _, u := range units {
		for i, t := range u.tokens {
			if !importsAt(u.tokens, i) {
				continue
			}
			var to string
			if slices.Contains(nodeStandIns, t.text) {
				to = b.add(t.text+".cjs", "javascript/"+t.text+".cjs")
				u.note("supplied a stand-in for the package %s", t.text)
			} else if dropUnusedPackage(u, i) {
				u.note("ignored the import of %s, which is not installed and which the program does not use", t.text)
			} else if own := b.project.provider(u, moduleKey(t.text)); own != nil && strings.HasPrefix(t.text, ".") && path.Ext(t.text) != ".json" {
				meant := path.Join(u.dir(), t.text)
				if slices.ContainsFunc(b.project.units, func(other *unit) bool {
					return other.path == meant || !isModule(u) && (other.path == meant+".js" || other.path == meant+"/index.js")
				}) {
					continue
				}
				to = own.path
				u.note("%s imports %s; used %s", u.origin, t.text, own.origin)
			} else if isAbsentModule(b.project, t.text) {
				b.obstacles.add(execution.MissingLibrary, "%s", t.text)
			}
			if relative, err := filepath.Rel(u.dir(), to); to != "" && err == nil && !strings.ContainsAny(to, "\"'`\\\n") {
				u.replace(i, i, "./"+filepath.ToSlash(relative))
			}
		}
	}
}

// nodeModules are those of Node's own that a beginner might import.
var nodeModules = strings.Fields("assert buffer child_process console constants crypto events fs http https module net os path perf_hooks process readline stream timers tty url util worker_threads")

// isAbsentModule reports whether an import names neither one of Node's modules nor a file that is here.
func isAbsentModule(p *project, name string) bool {
	top, _, _ := strings.Cut(name, "/")
	if strings.HasPrefix(name, "node:") || slices.Contains(nodeModules, top) {
		return false
	}
	return !slices.ContainsFunc(p.data, func(f fileset.File) bool { return path.Base(f.Path) == path.Base(name) })
}

// dropUnusedPackage removes the import of the package named at i, if nothing uses
// what it gives, and reports whether it did. An editor adds these unasked.
func dropUnusedPackage(u *unit, i int) bool {
	ts := u.tokens
	name, _, _ := strings.Cut(ts[i].text, "/")
	if name == "" || name[0] == '.' || strings.Contains(name, ":") || slices.Contains(nodeModules, name) {
		return false
	}
	first, end := i-2, ts[i].end()+1
	if ts.are(i-3, "=", "require", "(") && ts.at(i+1) == ")" && (ts.at(i+2) == ";" || ts.is(i+2, word)) {
		first, end = i-4, ts[i+1].end()
	} else if ts.at(i-1) != "from" || end > len(u.text) {
		return false
	}
	var bound []string
	for ; !slices.Contains([]string{"import", "const", "let", "var"}, ts.at(first)); first-- {
		if ts.is(first, word) && ts.at(first) != "as" && ts.at(first) != "export" && first > i-maxBracketed {
			bound = append(bound, regexp.QuoteMeta(ts.at(first)))
		} else if !slices.Contains([]string{"{", "}", ",", ":", "*", "as"}, ts.at(first)) {
			return false
		}
	}
	// The text is searched, since a template can use a name too.
	start := ts[first].start
	uses, err := regexp.Compile(`(?:^|[^\w$])(?:` + strings.Join(bound, "|") + `)(?:$|[^\w$])`)
	if err != nil || uses.MatchString(u.text[:start]) || uses.MatchString(u.text[end:]) {
		return false
	}
	u.edits = append(u.edits, edit{start, end, ";" + strings.Repeat("\n", strings.Count(u.text[start:end], "\n"))})
	return true
}

var moduleSyntax = lazy.Regexp(`(?m)^\s*(?:import\s*[\w{*"']|export\s)|\bimport\.meta\b`)

func isModule(u *unit) bool {
	return u.hasAny("import", "export") && moduleSyntax().MatchString(u.text)
}

func buildJavaScript(ctx context.Context, b *builder, prog *program) error {
	files := merge(filesOf(b.project.units), filesOf(prog.units))
	// Node takes the kind of a .js file from a package.json, which students seldom hand in.
	for _, u := range prog.units {
		manifest := path.Join(u.dir(), "package.json")
		if path.Ext(u.path) != ".js" || slices.Contains(paths(files), manifest) {
			continue
		}
		if isModule(u) {
			files = merge(files, fileset.Set{{Path: manifest, Data: []byte(`{"type": "module"}`)}})
			u.note("ran %s as an ES module", u.origin)
		} else if u.words["require"] || u.words["exports"] {
			files = merge(files, fileset.Set{{Path: manifest, Data: []byte(`{"type": "commonjs"}`)}})
		}
	}
	if err := b.box.Write(merge(b.project.data, files)); err != nil {
		return err
	}
	for _, u := range prog.units {
		if _, err := b.run(ctx, "node", "--check", argument(u.path)); err != nil {
			if said, ok := complaint(err); ok {
				// The rest is a trace of Node's own workings.
				said, _, _ = strings.Cut(said, "\n    at ")
				return &rejection{message: said}
			}
			return err
		}
	}
	return b.launch("node", files, argument(prog.entry.path))
}
