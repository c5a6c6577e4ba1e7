package golang

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// The driver is a package that works by reflection. A generated main, in the student's package, hands it
// all that the student declared, so no signature can keep it from compiling.
const driverPackage = "lifecheck/driver"

var driverImports = strings.Fields("bufio fmt os reflect runtime strconv strings")

// member is a function, a method or a type of the student's.
type member struct {
	name string
	// code gives a function as a value, or a nil pointer to a type.
	code      string
	signature string
	isMethod  bool
}

// membersOf leaves out what is generic, since that is no value until it has its types.
func membersOf(u *source.Unit) (members []member) {
	text, files := u.Text, token.NewFileSet()
	if u.Tokens.At(0) != "package" {
		text = "package main; " + text
	}
	// A syntax error is left for the compiler to report.
	file, _ := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if file == nil || strings.HasSuffix(u.Path, "_test.go") {
		return nil
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.TypeSpec:
			_, isInterface := n.Type.(*ast.InterfaceType)
			if n.TypeParams == nil && !isInterface && n.Name.Name != "_" {
				members = append(members, member{name: n.Name.Name, code: "(*" + n.Name.Name + ")(nil)"})
			}
		case *ast.FuncDecl:
			if m, ok := function(n); ok {
				from, to := files.Position(n.Pos()).Offset, files.Position(n.Type.End()).Offset
				m.signature = strings.Join(strings.Fields(text[from:max(from, to)]), " ")
				members = append(members, m)
			}
		case *ast.File, *ast.GenDecl:
			return true
		}
		return false
	})
	return members
}

func function(f *ast.FuncDecl) (_ member, ok bool) {
	name := f.Name.Name
	if f.Recv == nil || len(f.Recv.List) == 0 {
		return member{name: name, code: name}, f.Type.TypeParams == nil && !slices.Contains(unnameable, name)
	}
	receiver := f.Recv.List[0].Type
	if pointer, isPointer := receiver.(*ast.StarExpr); isPointer {
		receiver = pointer.X
	}
	owner, isPlain := receiver.(*ast.Ident)
	return member{name: name, code: fmt.Sprintf("(*%s).%s", owner, name), isMethod: true}, isPlain && name != "_"
}

var unnameable = []string{"main", "init", "_"}

func declares(u *source.Unit) (names []string) {
	for _, m := range membersOf(u) {
		// The function NewLife is how Go makes a Life.
		names = append(names, m.name, strings.TrimPrefix(call.Fold(m.name), "new"))
	}
	return names
}

func buildDriver(ctx context.Context, b *build.Builder, prog *source.Program) error {
	install, err := findInstallation(ctx, b.Tools)
	if err != nil {
		return err
	}
	wordsWithMain := map[*source.Unit]map[string]bool{}
	for _, u := range prog.Units {
		implyHead(u)
		wordsWithMain[u] = u.Words
	}
	b.TakeCalledUnits(prog, declares)
	// Other packages come in by their imports.
	prog.Units = slices.DeleteFunc(prog.Units, func(u *source.Unit) bool { return u.Package != prog.Entry.Package })
	var members []member
	var declared []string
	for _, u := range prog.Units {
		members, declared = append(members, membersOf(u)...), append(declared, declares(u)...)
		dropImportsOfMain(u, wordsWithMain[u])
		dropMain(u)
		if u.Tokens.Is(1, source.Word) {
			u.Replace(1, 1, "main")
		}
	}
	b.Adapt(prog.Units)
	driver, err := compiledDriver(ctx, b.Tools, install)
	if err != nil {
		return err
	}
	if err := b.Write(nil, driver); err != nil {
		return err
	}
	g := &compilation{
		Builder: b, installation: install, prog: prog,
		archives: map[string]string{driverPackage: driver.Path}, standard: slices.Clone(driverImports),
	}
	g.plan("main", prog.Units, b.AddData("calls.go", mainFile(members)))
	if err := g.execute(ctx); err != nil {
		return err
	}
	b.Added = fileset.Merge(b.Added, fileset.Set{
		{Path: call.PlanFile, Data: b.Submission.Calls.WithoutWrappers(declared).Listing()},
	})
	return b.LaunchNative()
}

// compiledDriver compiles the driver's package once for all students.
func compiledDriver(ctx context.Context, tools *build.Toolbox, install installation) (fileset.File, error) {
	name := archiveName(0)
	data, err := build.Once(tools, driverPackage, func() ([]byte, error) {
		return tools.MakeClean(name, func(b *build.Builder) error {
			g := &compilation{
				Builder: b, installation: install, prog: &source.Program{},
				archives: map[string]string{}, standard: slices.Clone(driverImports),
			}
			g.plan(driverPackage, nil,
				b.Supply("driver.go", standIns, "driver/driver.go.txt"),
				b.Supply("values.go", standIns, "driver/values.go.txt"))
			return g.execute(ctx)
		})
	})
	// A CompileError must not get out, since it would be taken for the student's.
	if failure, failed := errors.AsType[*build.CompileError](err); failed {
		err = fmt.Errorf("%w: %s", call.ErrDriver, build.Capped(failure.Message))
	}
	return fileset.File{Path: name, Data: data}, err
}

func mainFile(members []member) []byte {
	text := fmt.Appendf(nil, "package main\n\nimport lifecheckDriver %q\n\n", driverPackage)
	text = append(text, "func main() {\n\tlifecheckDriver.Main([]lifecheckDriver.Member{\n"...)
	for _, m := range members {
		text = fmt.Appendf(text, "\t\t{%q, %q, %t, %s},\n", m.name, m.signature, m.isMethod, m.code)
	}
	return append(text, "\t})\n}\n"...)
}

// impliedImports are those that sites such as LeetCode make for a solution.
var impliedImports = strings.Fields("bytes fmt maps math slices sort strconv strings")

// implyHead supplies the package clause and the imports of a file that has none.
func implyHead(u *source.Unit) {
	if u.Tokens.At(0) == "package" {
		return
	}
	head := "package main; "
	for _, name := range impliedImports {
		if !u.Words["import"] && u.Words[name] && strings.Contains(u.Text, name+".") {
			head += fmt.Sprintf("import %q; ", name)
		}
	}
	u.Prepend(head)
}

// dropImportsOfMain takes out the imports that only the emptied main used, since Go allows no unused one.
func dropImportsOfMain(u *source.Unit, wordsWithMain map[string]bool) {
	ts, used := u.Tokens, map[string]bool{}
	for i := range ts {
		used[ts.At(i)] = used[ts.At(i)] || ts.At(i+1) == "."
	}
	for i, t := range ts {
		if ts.IsOneOf(i, "func", "type", "var", "const") {
			return
		}
		if t.Kind != source.Quoted {
			continue
		}
		name, start := path.Base(strings.TrimSuffix(t.Text, "/v2")), t.Start-len(`"`)
		if ts.Is(i-1, source.Word) && ts.At(i-1) != "import" {
			name, start = ts.At(i-1), ts[i-1].Start
		}
		if wordsWithMain[name] && !used[name] {
			u.Splice(start, min(t.End()+len(`"`), len(u.Text)), `_ "os"`)
		}
	}
}
