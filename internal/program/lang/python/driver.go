package python

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

var driver = &build.Driver{Declares: declares, Build: buildDriver, Starter: starter}

func declares(u *source.Unit) (names []string) {
	for i, t := range u.Tokens {
		if u.Tokens.IsOneOf(i-1, "def", "class") || u.Tokens.Are(i+1, "=", "lambda") {
			names = append(names, t.Text)
		}
	}
	return names
}

// compiledDriver holds the driver and the student's modules as bytecode, so that a run compiles nothing.
const compiledDriver = source.OwnFolder + "/driver.bin"

// buildDriver has standins/calls_build.py choose the statements that the calls need, and compile them.
func buildDriver(ctx context.Context, b *build.Builder, prog *source.Program) error {
	settings := struct {
		Plan  call.Plan
		Names []string
		Files []string
	}{Plan: b.Submission.Calls, Names: b.Submission.Calls.Names()}
	for _, u := range prog.Units {
		settings.Files = append(settings.Files, u.Path)
	}
	plan, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	if prog.Entry.Notebook != nil {
		doubtNotebook(b, prog.Entry)
	}
	files := source.FilesOf(prog.Units)
	tools := fileset.Set{{Path: source.OwnFolder + "/plan.json", Data: plan}}
	for _, name := range []string{"calls_build.py", "calls_run.py", "jupyter.py"} {
		tools = append(tools, fileset.File{Path: source.OwnFolder + "/" + name, Data: b.StandIn(standIns, name)})
	}
	if err := b.Box.Write(fileset.Merge(files, tools)); err != nil {
		return err
	}
	findings, err := b.Run(ctx, "python3", "-I", "-B", "-X", "utf8", "-W", "ignore", source.OwnFolder+"/calls_build.py")
	if err != nil {
		return err
	}
	for line := range strings.Lines(findings) {
		switch finding, text, _ := strings.Cut(strings.TrimSpace(line), " "); finding {
		case "python2":
			b.Obstacles.Add(execution.OtherLanguage, "Python 2 (%s)", text)
		case "note":
			b.Note("%s", text)
		default:
			return fmt.Errorf("%w: %s", call.ErrDriver, findings)
		}
	}
	compiled, err := b.Made(func(name string) bool { return name == compiledDriver })
	if err != nil {
		return err
	}
	b.Recipe.Env = append(b.Recipe.Env, steadyEnv...)
	// The folder leaves the path first, so that a student's random.py or copy.py cannot take the library's place.
	const start = "import marshal, sys; sys.path[:] = filter(None, sys.path); " +
		"code, prepared = marshal.loads(open('" + compiledDriver + "', 'rb').read()); exec(code); main(prepared)"
	return b.Launch("python3", fileset.Merge(files, compiled), "-c", start)
}

func starter(o call.Outline) fileset.File {
	var parts []string
	for _, f := range o.Functions {
		parts = append(parts, definition("", f.Name, f, nil))
	}
	for _, class := range o.Classes {
		var members []string
		if len(class.Constructors) > 1 || len(class.Constructors[0].Parameters)+len(class.Fields) > 0 {
			members = append(members, definition("    ", "__init__", call.Longest(class.Constructors)[0], class.Fields))
		}
		for _, m := range call.Longest(class.Methods) {
			members = append(members, definition("    ", m.Name, m, nil))
		}
		parts = append(parts, "class "+class.Name+":\n"+strings.Join(members, "\n"))
	}
	head := fmt.Sprintf("# A board is a list of %s. %s\n", o.Cells.Items(), o.Cells.Legend(literal))
	return fileset.File{Path: "life.py", Data: []byte(strings.Join(append([]string{head}, parts...), "\n\n"))}
}

func definition(indent, name string, s call.Signature, fields []call.Parameter) string {
	var parameters []string
	if indent != "" {
		parameters = []string{"self"}
	}
	for i, p := range s.Parameters {
		if i >= len(s.Parameters)-s.Optional {
			p.Name += "=None"
		}
		parameters = append(parameters, p.Name)
	}
	text := fmt.Sprintf("%sdef %s(%s):\n", indent, name, strings.Join(parameters, ", "))
	if s.Returns != call.Nothing {
		text += fmt.Sprintf("%s    \"\"\"Returns %s.\"\"\"\n", indent, s.Returns)
	}
	for _, f := range fields {
		text += fmt.Sprintf("%s    self.%s = None  # %s\n", indent, f.Name, f.Type)
	}
	return text + indent + "    pass  # Write your code here.\n"
}

func literal(e call.Expr) string {
	if e.Kind == call.Boolean {
		return strings.ToUpper(e.Text[:1]) + e.Text[1:]
	}
	return e.String()
}
