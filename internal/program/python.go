package program

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const pythonName = "Python"

func python() *language {
	return &language{
		name: pythonName, extensions: []string{".py", ".pyw", ".py3"}, tools: []string{"python3"}, debian: "python3",
		recent: release{3, 10},
		syntax: syntax{hashComments: true, tripleQuotes: true}, entryPoint: "a statement outside its functions and classes that calls them",
		script: true, signs: lazy.Regexp(`(?m)^(?:def \w+\(.*|for .+ in .+):[ \t\r]*$`),
		scan: scanPython, adapt: adaptPython, build: buildPython, excuse: excusePython,
		overhead: 16 << 20, sample: `print("ready")`,
	}
}

var moduleName = lazy.Regexp(`^[\pL_][\pL\d_]*$`)

func scanPython(u *unit) {
	ts := u.tokens
	u.defines = []string{u.stem()}
	if u.stem() == "__init__" {
		u.defines = []string{path.Base(u.dir())}
	}
	// statement is the first word of the line in hand, and outer that of the last unindented one.
	var statement, outer string
	var functions, called, decorators []string
	brackets := 0
	for i, t := range ts {
		previous := 0
		if i > 0 {
			previous = ts[i-1].end()
		}
		if gap := u.text[previous:t.start]; i == 0 || brackets == 0 && strings.Contains(gap, "\n") && ts.at(i-1) != `\` || ts.at(i-1) == ";" {
			statement = ts.at(i)
			if i == 0 || strings.HasSuffix(strings.TrimRight(gap, `"'`), "\n") {
				outer = statement
			}
		}
		switch text := ts.at(i); {
		case text == "(" || text == "[" || text == "{":
			brackets++
		case text == ")" || text == "]" || text == "}":
			brackets = max(brackets-1, 0)
		case t.kind != word:
		case statement == "import" || statement == "from":
			u.uses = append(u.uses, text)
		case ts.at(i-1) == "def" || ts.at(i-1) == "class":
			functions = append(functions, text)
		case statement == "@" && ts.at(i-1) == "@":
			// A decorator of the student's own may call what it decorates.
			decorators = append(decorators, text)
		case outer == "def" || outer == "@" || outer == "async" || outer == "class" && statement != "for":
		case ts.at(i+1) == "(":
			called = append(called, text)
			// Setting a constant, as in SIZE = int(...), starts nothing.
			if ts.at(i) == statement || !isAssignment(ts, i, statement) {
				u.starts = []start{{}}
			}
		case text == "print", text == outer && (text == "while" || text == "for"):
			u.starts = []start{{}}
		}
	}
	// A bracket that is never closed hides the rest, and is for Python to complain of.
	if brackets > 0 || shareWord(append(decorators, called...), functions) || shareWord(called, u.uses) && len(functions) == 0 {
		u.starts = []start{{}}
	}
}

// isAssignment reports whether the call at i is on the right of `name =`.
func isAssignment(ts tokens, i int, name string) bool {
	for back := i - 1; back > 0 && back > i-maxBracketed; back-- {
		if ts.are(back-1, name, "=") {
			return true
		}
	}
	return false
}

// pythonLibraries come with the Pythons that courses recommend, so a student may
// take them for granted. The want of any other module is the student's mistake.
var pythonLibraries = []string{"numpy", "scipy", "pandas", "matplotlib"}

// drawingLibraries do not fail where there is no screen, and draw unseen.
var drawingLibraries = []string{"matplotlib", "pygame"}

func adaptPython(b *builder, units []*unit) {
	b.add("python/sitecustomize.py", "python/sitecustomize.py")
	for _, name := range drawingLibraries {
		if slices.ContainsFunc(units, func(u *unit) bool { return slices.Contains(u.uses, name) }) {
			b.obstacles = append(b.obstacles, execution.Obstacle{Kind: execution.Window, Detail: name})
		}
	}
	for _, name := range pythonLibraries {
		if slices.ContainsFunc(units, func(u *unit) bool { return slices.Contains(u.uses, name) }) {
			b.recipe.Libraries = append(b.recipe.Libraries, name)
		}
	}
	b.allowBuffering(units, "system", "subprocess", "multiprocessing", "fork", "_exit", "buffer")
	b.recipe.Env = append(b.recipe.Env, "PYTHONPATH="+boxMark+"/"+ownFolder+"/python", "PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1")
}

func buildPython(ctx context.Context, b *builder, prog *program) error {
	// An IDE puts the project's folders on the path, wherever the script lies.
	folders := []string{"."}
	var names []string
	for _, u := range prog.units {
		names = append(names, argument(u.path))
		for dir := u.dir(); dir != "."; dir = path.Dir(dir) {
			if !slices.Contains(folders, dir) {
				folders = append(folders, dir)
			}
		}
	}
	search := pathList(folders)
	files := merge(filesOf(b.project.units), filesOf(prog.units))
	check, _ := standIn("python/check.py")
	inJupyter := prog.entry.notebook != nil
	if inJupyter {
		b.add(jupyterScript, jupyterScript)
		doubtNotebook(b, prog.entry)
	}
	if err := b.box.Write(merge(files, b.added)); err != nil {
		return err
	}
	absent, err := b.run(ctx, "python3", append([]string{"-I", "-B", "-X", "utf8", "-W", "ignore", "-c", string(check), search}, names...)...)
	if err != nil {
		return err
	}
	for line := range strings.Lines(absent) {
		use, module, _ := strings.Cut(strings.TrimSpace(line), " ")
		if use == "jupyter" {
			// A notebook that was saved as a script.
			inJupyter = true
			continue
		}
		if use == "python2" {
			b.obstacles.add(execution.OtherLanguage, "Python 2 (%s)", module)
			continue
		}
		parts := strings.Split(module, ".")
		if slices.ContainsFunc(parts, func(part string) bool { return !moduleName().MatchString(part) }) {
			continue
		}
		_, hasStandIn := standIn("python/modules/" + module + ".py")
		switch {
		case hasStandIn:
			b.add("modules/"+path.Join(parts...)+"/__init__.py", "python/modules/"+module+".py")
			b.note("supplied a stand-in for the module %s", module)
		case use == "unused":
			for i := range parts {
				b.add("modules/"+path.Join(parts[:i+1]...)+"/__init__.py", "python/unused.py")
			}
			b.note("ignored the import of %s, which is not installed and which the program does not use", module)
		case prog.entry.support && slices.Contains(prog.entry.uses, parts[0]):
			b.obstacles.add(execution.NoMain, "the course's %s does not find the module %s", prog.entry.origin, module)
		default:
			b.obstacles.add(execution.MissingLibrary, "%s", module)
		}
	}
	b.recipe.Env = append(b.recipe.Env, "LIFECHECK_MODULES="+search)
	entry := prog.entry
	if inJupyter {
		return b.launch("python3", files, b.add(jupyterScript, jupyterScript), entry.path)
	}
	if relativeImport().MatchString(entry.text) && entry.dir() != "." {
		b.note("ran %s as a module of its package", entry.origin)
		return b.launch("python3", files, "-m", strings.ReplaceAll(path.Join(entry.dir(), entry.stem()), "/", "."))
	}
	return b.launch("python3", files, argument(entry.path))
}

var relativeImport = lazy.Regexp(`(?m)^from\s+\.`)
