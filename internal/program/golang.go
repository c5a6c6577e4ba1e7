package program

import (
	"context"
	"fmt"
	goversion "go/version"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const goName = "Go"

func golang() *language {
	return &language{
		name: goName, extensions: []string{".go"}, tools: []string{"go"}, debian: "golang-go",
		recent: release{1, 19},
		syntax: syntax{backquotes: true}, entryPoint: "a func main in package main",
		signs: lazy.Regexp(`(?m)^func main\(\)`),
		scan:  scanGo, adapt: adaptGo, build: buildGo, excuse: excuseGo, overhead: 16 << 20,
		sample: "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(\"ready\") }\n",
	}
}

func scanGo(u *unit) {
	ts := u.tokens
	if ts.at(0) != "package" || strings.HasSuffix(u.path, "_test.go") {
		return
	}
	u.pkg = ts.at(1)
	// group is the keyword before the open parenthesis, as in "const (".
	group, brackets := "", 0
	for i, t := range ts {
		switch text := ts.at(i); {
		case t.depth > 0:
		case text == "(":
			if brackets++; brackets == 1 {
				group = ts.at(i - 1)
			}
		case text == ")":
			brackets--
		case ts.are(i-1, "func", "main", "(") && u.pkg == "main":
			u.starts = []start{{}}
		case t.kind != word:
		case brackets == 0 && (slices.Contains([]string{"func", "type", "var", "const", ","}, ts.at(i-1)) || ts.at(i-1) == ")" && ts.at(i+1) == "(" && text != "func"),
			brackets == 1 && slices.Contains([]string{"type", "var", "const"}, group) && strings.Contains(u.text[ts[i-1].end():t.start], "\n"):
			u.defines = append(u.defines, text)
		}
	}
	for w := range u.words {
		u.uses = append(u.uses, w)
	}
	slices.Sort(u.uses)
}

func goImports(u *unit) (imports []string) {
	imports = slices.Clone(goStandInImports) // readEmbedded needs os too.
	inside := false
	for i, t := range u.tokens {
		switch text := u.tokens.at(i); {
		case text == "import":
			inside = true
		case text == "func" || text == "type" || text == "var" || text == "const":
			return imports
		case inside && t.kind == quoted:
			imports = append(imports, t.text)
		}
	}
	return imports
}

// goKeyboard declares a reader of standard input that stops at the end of each line.
const goKeyboard = `type %[1]s struct{}; func (%[1]s) Read(to []byte) (int, error) { for i := range to { ` +
	`if n, err := os.Stdin.Read(to[i : i+1]); n == 0 { return i, err }; if to[i] == 10 { return i + 1, nil } }; return len(to), nil }; `

// typeLines keeps a buffered reader that may be made again for each prompt from taking the answers to all.
func typeLines(u *unit) {
	ts, name := u.tokens, fmt.Sprintf("lifecheckKeyboard%d", crc32.ChecksumIEEE([]byte(u.path)))
	firstFunction, function, found := -1, "", false
	several := strings.Count(u.text, "os.Stdin") > 1
	for i, t := range ts {
		switch {
		case ts.at(i) == "func" && t.depth == 0 && t.start > 0 && u.text[t.start-1] == '\n':
			if function = ts.at(i + 1); firstFunction < 0 {
				firstFunction = t.start
			}
		case firstFunction >= 0 && ts.are(i-4, "bufio", ".") && ts.are(i-1, "(", "os", ".", "Stdin") &&
			(function != "main" || t.depth > 1 || several):
			u.replace(i, i+2, name+"{}")
			found = true
		}
	}
	if found {
		u.insert(firstFunction, fmt.Sprintf(goKeyboard, name))
		u.note("passed standard input a line at a time, since the program may open it more than once")
	}
}

func adaptGo(b *builder, units []*unit) {
	for _, u := range units {
		typeLines(u)
		if b.driven && !u.support {
			dropGoMain(u)
		}
		b.readEmbedded(u)
		b.watchGo(u, anyHas(units, "go"))
	}
}

// dropGoMain makes the student's main give way to the course's.
func dropGoMain(u *unit) {
	for i := range u.tokens {
		if u.tokens.are(i-1, "func", "main", "(") {
			u.replace(i, i, "_")
		}
	}
}

// goBuild drives Go's compiler and linker itself. The go command would need a
// build cache: an empty one takes many seconds to fill, and one that a student's
// build can write to could change a classmate's program.
type goBuild struct {
	*builder
	goInstall
	prog *program
	// archives maps the import paths of the student's packages to what was compiled.
	archives map[string]string
	standard []string
	steps    [][]string
}

func buildGo(ctx context.Context, b *builder, prog *program) error {
	install, err := b.tools.goInstall(ctx)
	if err != nil {
		return err
	}
	// Every file of the folder belongs to the package; failing that, those that main needs.
	needed := slices.DeleteFunc(slices.Clone(prog.units), func(u *unit) bool {
		otherProgram := u != prog.entry && len(u.starts) > 0
		return u.pkg != "main" || otherProgram && (u.support || !b.driven)
	})
	whole := slices.Clone(needed)
	for _, u := range b.project.units {
		if u.language == prog.entry.language && u.pkg == "main" && u.dir() == prog.entry.dir() && len(u.starts) == 0 && !slices.Contains(whole, u) {
			whole = append(whole, u)
		}
	}
	compile := func(units []*unit) error {
		g := &goBuild{builder: b, goInstall: install, prog: prog, archives: map[string]string{}}
		g.plan("main", units)
		return g.execute(ctx)
	}
	err = compile(whole)
	if _, rejected := complaint(err); rejected && len(needed) < len(whole) {
		if err = compile(needed); err == nil {
			for _, u := range whole[len(needed):] {
				b.note("left out %s, which the program does not use", u.origin)
			}
		}
	}
	if err != nil {
		return err
	}
	return b.launchNative()
}

const goImportConfig = ownFolder + "/importcfg"

// plan adds the steps that compile a package, after those of the packages that it imports.
func (g *goBuild) plan(importPath string, units []*unit) {
	archive := fmt.Sprintf("%s/own%d.a", ownFolder, len(g.archives))
	g.archives[importPath] = archive
	step := []string{"compile", "-p", importPath, "-o", archive, "-pack", "-dwarf=false", "-importcfg", goImportConfig, "-trimpath", g.box.Path(), "-lang", g.languageVersion()}
	for _, u := range units {
		if !slices.Contains(g.prog.units, u) {
			g.adapt([]*unit{u})
			g.prog.units = append(g.prog.units, u)
		}
		step = append(step, argument(u.path))
		for _, name := range goImports(u) {
			if g.isStandard(name) {
				g.standard = append(g.standard, name)
			} else if own := g.packageFor(name); len(own) > 0 && g.archives[name] == "" {
				g.plan(name, own)
			}
		}
	}
	g.steps = append(g.steps, step)
}

// packageFor returns the files of the folder whose path ends most like an import path.
func (g *goBuild) packageFor(importPath string) (units []*unit) {
	best := 1
	for _, u := range g.project.units {
		if u.language != g.prog.entry.language || u.pkg == "" || u.pkg == "main" {
			continue
		}
		want, have := strings.Split(importPath, "/"), strings.Split(u.dir(), "/")
		score := one(u.pkg == path.Base(importPath))
		for n := 1; n <= min(len(want), len(have)) && want[len(want)-n] == have[len(have)-n]; n++ {
			score += 2
		}
		if score > best {
			best, units = score, nil
		}
		if score == best && (len(units) == 0 || units[0].dir() == u.dir()) {
			units = append(units, u)
		}
	}
	return units
}

var goDirective = lazy.Regexp(`(?m)^go\s+(1\.\d+)`)

// languageVersion is go.mod's, which decides what a loop variable is, unless the installed Go is older.
func (g *goBuild) languageVersion() string {
	for _, f := range g.project.data {
		if m := goDirective().FindSubmatch(f.Data); path.Base(f.Path) == "go.mod" && m != nil && goversion.IsValid("go"+string(m[1])) && goversion.Compare("go"+string(m[1]), g.version) < 0 {
			return "go" + string(m[1])
		}
	}
	return g.version
}

func (g *goBuild) execute(ctx context.Context) error {
	library, err := g.tools.goLibrary(ctx, g.standard)
	if err != nil {
		return err
	}
	var files fileset.Set
	var config []byte
	for name, at := range library {
		data, err := os.ReadFile(at)
		if err != nil {
			return fmt.Errorf("cannot read Go's build cache: %w", err)
		}
		files = append(files, fileset.File{Path: fmt.Sprintf("%s/std%d.a", ownFolder, len(files)), Data: data})
		config = fmt.Appendf(config, "packagefile %s=%s\n", name, files[len(files)-1].Path)
	}
	for name, archive := range g.archives {
		config = fmt.Appendf(config, "packagefile %s=%s\n", name, archive)
	}
	if err := g.write(g.prog.units, append(files, fileset.File{Path: goImportConfig, Data: config})...); err != nil {
		return err
	}
	link := []string{"link", "-s", "-w", "-buildmode=exe", "-importcfg", goImportConfig, "-o", nativeProgram, g.archives["main"]}
	for _, argv := range append(g.steps, link) {
		argv[0] = filepath.Join(g.toolDir, argv[0])
		if _, err := g.command(ctx, sandbox.Command{Argv: argv, ReadOnly: []string{g.toolDir}}); err != nil {
			return err
		}
	}
	// Emptied, the library need not be read back with the program.
	for i := range files {
		files[i].Data = nil
	}
	return g.box.Write(files)
}
