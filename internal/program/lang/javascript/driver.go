package javascript

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

var driver = &build.Driver{Declares: declares, Build: buildDriver, Starter: starter}

func declares(u *source.Unit) (names []string) {
	ts := u.Tokens
	for i, t := range ts {
		closing := ts.Closing(i + 1)
		isMethod := closing > 0 && ts.At(closing+1) == "{"
		// tick = function (board) {, or tick: (board) => {, or tick = board => {
		isFunction := ts.IsOneOf(i+2, "function", "(", "class") || ts.Are(i+3, "=", ">")
		if isMethod || ts.At(i-1) == "class" || ts.IsOneOf(i+1, "=", ":") && isFunction {
			names = append(names, t.Text)
		}
	}
	return names
}

// preparedFile holds the plan, and then the student's modules too.
const preparedFile = source.OwnFolder + "/prepared.json"

// buildDriver has standins/calls_build.cjs choose the statements that the calls need.
func buildDriver(ctx context.Context, b *build.Builder, prog *source.Program) error {
	type file struct{ Path, Text string }
	settings := struct {
		Plan    call.Plan
		Names   []string
		Classes []call.Class
		Files   []file
	}{Plan: b.Submission.Calls, Names: b.Submission.Calls.Names(), Classes: b.Submission.Calls.Outline().Classes}
	for _, u := range prog.Units {
		settings.Files = append(settings.Files, file{u.Path, u.Text})
	}
	plan, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	const prepare = source.OwnFolder + "/calls_build.cjs"
	script := b.StandIn(standIns, "calls_build.cjs")
	tools := fileset.Set{{Path: preparedFile, Data: plan}, {Path: prepare, Data: script}}
	if err := b.Box.Write(tools); err != nil {
		return err
	}
	// The option opens up the parser that Node has for its own use.
	failure, err := b.Run(ctx, "node", "--expose-internals", "--no-warnings", prepare)
	if err != nil {
		return err
	}
	if failure != "" {
		return fmt.Errorf("%w: %s", call.ErrDriver, failure)
	}
	prepared, err := b.Made(func(name string) bool { return name == preparedFile })
	if err != nil {
		return err
	}
	return b.Launch("node", prepared, b.Supply("calls_run.cjs", standIns, "calls_run.cjs"))
}

func starter(o call.Outline) fileset.File {
	parts := []string{fmt.Sprintf("// A board is an array of %s. %s\n", o.Cells.Items(),
		o.Cells.Legend(call.Expr.String))}
	for _, f := range o.Functions {
		parts = append(parts, definition("", "function "+f.Name, f, nil))
	}
	for _, class := range o.Classes {
		members := []string{definition("  ", "constructor", call.Longest(class.Constructors)[0], class.Fields)}
		for _, m := range call.Longest(class.Methods) {
			members = append(members, definition("  ", m.Name, m, nil))
		}
		parts = append(parts, "class "+class.Name+" {\n"+strings.Join(members, "\n")+"}\n")
	}
	return fileset.File{Path: "life.js", Data: []byte(strings.Join(parts, "\n"))}
}

func definition(indent, head string, s call.Signature, fields []call.Parameter) string {
	var parameters, lines []string
	for _, p := range s.Parameters {
		parameters = append(parameters, p.Name)
	}
	if s.Returns != call.Nothing {
		lines = append(lines, fmt.Sprintf("// Returns %s.", s.Returns))
	}
	lines = append(lines, head+"("+strings.Join(parameters, ", ")+") {")
	for _, f := range fields {
		lines = append(lines, fmt.Sprintf("  this.%s = null; // %s", f.Name, f.Type))
	}
	lines = slices.Concat(lines, []string{"  // Write your code here.", "}"})
	return indent + strings.Join(lines, "\n"+indent) + "\n"
}
