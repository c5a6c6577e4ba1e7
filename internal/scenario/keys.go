package scenario

import (
	"math"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario/template"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// This is the one table of keys. A new key is an entry here, the code that uses
// its value, and a row in docs/scenario.md.

type key = yamlform.Key

var (
	percentage = `^\s*[\d.,]+([eE][-+]?\d+)?\s*%?\s*$`

	textForm  = yamlform.ScalarOf("text", yamlform.AnyText, yamlform.ReadText)
	shellForm = yamlform.ScalarOf("a shell line", yamlform.AnyText, yamlform.ReadFilled)
	flagForm  = yamlform.ScalarOf("true or false", yamlform.FlagSchema, yamlform.ReadFlag)
	shareForm = yamlform.ScalarOf(yamlform.AShare, yamlform.NumberSchema("number", 0, 1, percentage),
		yamlform.ReadShare)
	weightForm = yamlform.ScalarOf("a number", yamlform.NumberSchema("number", 0, yamlform.MaxNumber, percentage),
		yamlform.ReadWeight)
	timeForm = yamlform.ScalarOf(yamlform.ATime, yamlform.Schema{Type: yamlform.Types{"string", "number"}},
		yamlform.ReadTime)
	localNameForm = yamlform.ScalarOf("a file name", yamlform.StringSchema(), readLocalName)
	templateForm  = yamlform.FreeText(yamlform.ScalarOf("text or a template", yamlform.AnyText, template.Parse))
	glyphForm     = yamlform.ScalarOf(`the text of one cell, such as "*"`,
		yamlform.Schema{Type: yamlform.Types{"string", "integer"}}, readGlyph)
	formatForm     = yamlform.WordForm(pattern.Formats()...)
	baseForm       = yamlform.ScalarOf("0 or 1", yamlform.NumberSchema("integer", 0, 1, `^0*[01]$`), readBase)
	lengthForm     = yamlform.WholeForm(1, maxCoordinate)
	coordinateForm = yamlform.WholeForm(-maxCoordinate, maxCoordinate)
	generationForm = yamlform.WholeForm(0, maxGenerations)
	pointForm      = yamlform.ListOf("[row, column], or [row, column, layer]", coordinateForm).Sized(2, 3)
	statNameForm   = yamlform.ScalarOf("a statistic, such as population or row 10",
		yamlform.StringSchema(statExamples()...), readStatName)
	countsForm = yamlform.ScalarOf("a count of neighbours, or a range such as 2-4",
		yamlform.NumberSchema("integer", 0, maxCount, countRangeForm), readCounts).OrList()

	pathForm = yamlform.PathForm()
)

var gridForm = yamlform.MapOf("a size such as 20x30 or 45",
	key{Name: "rows", Form: lengthForm, Required: true, Doc: "The number of rows."},
	key{Name: "columns", Alias: "cols", Form: lengthForm, Required: true, Doc: "The number of columns."},
	key{Name: "layers", Form: lengthForm, Doc: "The number of layers, for a grid in three dimensions."},
).Or(yamlform.ScalarOf("",
	yamlform.Schema{Type: yamlform.Types{"string", "integer"},
		Examples: []string{"20x20", "infinite"}}, readGrid)).ReplacedWhole()

var neighbourhoodForm = yamlform.MapOf("moore, von-neumann, hex, {shape, range} or {offsets}",
	key{Name: "shape", Form: shapes.Form(), Doc: "The shape. The default is moore."},
	key{Name: "range", Form: lengthForm, Doc: "How far the shape reaches. The default is 1."},
	key{Name: "offsets", Form: yamlform.ListOf("a list of [row, column] offsets", pointForm).Sized(1, 0),
		Doc: "Each neighbour's place, relative to the cell."},
).Or(shapes.Form()).ReplacedWhole()

var ruleForm = yamlform.MapOf("a rule such as B3/S23, or {born: [3], survives: [2, 3]}",
	key{Name: "born", Form: countsForm,
		Doc: "The numbers of live neighbours with which a dead cell comes alive."},
	key{Name: "survives", Form: countsForm,
		Doc: "The numbers of live neighbours with which a live cell stays alive."},
	key{Name: "states", Form: namedStatesForm.Or(yamlform.WholeForm(2, 256)),
		Doc: "Each state's name and glyph, the background first; or the number of states of a Generations rule."},
	key{Name: "transitions", Form: transitionsForm, Doc: "How named states change. The first that applies wins."},
).Or(yamlform.ScalarOf("", yamlform.StringSchema("B3/S23", "highlife"),
	readRule)).ReplacedWhole()

var seedForm = yamlform.MapOf("a map such as {pattern: glider} or {file: start.txt}",
	key{Name: "board", Form: yamlform.Picture,
		Doc: `A picture after "|", with "." for dead and "*" for alive, or lists of 0 and 1. ` +
			"It starts at the top left."},
	key{Name: "cells", Form: yamlform.ListOf("a list such as [[1, 2], [2, 3]]", pointForm),
		Doc: "The live cells, each as [row, column], from 1."},
	key{Name: "file", Form: pathForm, Doc: "A seed file. Its format is recognised."},
	key{Name: "format", Form: formatForm, Doc: "The file's format, where it has two readings."},
	key{Name: "base", Form: baseForm, Doc: "0 if the file or the cells count rows and columns from 0."},
	key{Name: "rle", Form: yamlform.ScalarOf("a pattern in RLE", yamlform.StringSchema(), yamlform.ReadFilled),
		Doc: "A pattern in run-length encoding. It is centred."},
	key{Name: "pattern",
		Form: yamlform.ScalarOf("a pattern's name",
			yamlform.StringSchema(pattern.Names()...), pattern.Named),
		Doc: "A built-in pattern. It is centred."},
	key{Name: "shape", Form: yamlform.WordForm(pattern.Shapes()...), Doc: "A figure that spans the grid."},
	key{Name: "random", Doc: "Random cells, the same for the same key on every machine.",
		Form: yamlform.MapOf("a map such as {cells: 100, key: 1}",
			key{Name: "cells", Form: yamlform.WholeForm(0, math.MaxInt64), Doc: "Exactly this many live cells."},
			key{Name: "density", Form: shareForm, Doc: "The chance that each cell is alive."},
			key{Name: "key", Form: yamlform.ScalarOf("any word or number", yamlform.AnyText, readKey), Required: true,
				Doc: "Any word or number. It chooses the board."},
			key{Name: "size", Form: gridForm,
				Doc: "The size of a patch to fill, instead of the whole grid. It is centred."},
		)},
	key{Name: "state", Form: stateNameForm, Doc: "The named state that all these cells take."},
	key{Name: "at", Form: pointForm, Doc: "Where the seed's top left corner goes, as [row, column]."},
).ReplacedWhole().OrList().Sized(1, 1000)

var outputForm = yamlform.MapOf("a map such as {show: each}",
	key{Name: "show",
		Form: yamlform.ListOf("last, each, all or a list of generations", generationRangeForm).Sized(1, 0).Or(showForm),
		Doc:  "The generations to print: last, each (1 to the last), all (0 to the last), or a list."},
	key{Name: "alive", Form: glyphForm, Doc: `The text of a live cell. The default is "*".`},
	key{Name: "dead", Form: glyphForm, Doc: `The text of a dead cell. The default is ".".`},
	key{Name: "dying", Form: glyphForm.OrList(),
		Doc: "The text of each further state of a Generations rule, in order."},
	key{Name: "age", Form: flagForm, Doc: "Print a live cell as its age, from 1 to 9."},
	key{Name: "ruler", Form: flagForm, Doc: "Number the columns and the rows."},
	key{Name: "header", Form: templateForm, Doc: "A template that is printed once, first."},
	key{Name: "title", Form: templateForm,
		Doc: "A template that is printed above each board. It also sees .Generation and .Population."},
	key{Name: "window", Doc: "The part of the grid to print.",
		Form: yamlform.MapOf("a map such as {top: 1, left: 1, rows: 20, columns: 40}",
			key{Name: "top", Form: coordinateForm, Doc: "The first row. The default is 1."},
			key{Name: "left", Form: coordinateForm, Doc: "The first column. The default is 1."},
			key{Name: "rows", Form: lengthForm, Doc: "The number of rows."},
			key{Name: "columns", Alias: "cols", Form: lengthForm, Doc: "The number of columns."},
		).OrNone()},
	key{Name: "stats", Doc: "The statistics to print under the last board.",
		Form: yamlform.MapOf("a statistic, or a map such as {of: population}",
			key{Name: "of", Form: statNameForm, Required: true, Doc: "The statistic."},
			key{Name: "label", Form: yamlform.FreeText(yamlform.ScalarOf("text", yamlform.AnyText, yamlform.ReadText)),
				Doc: `The text before the value. The default is like "Population: ".`},
			key{Name: "each", Form: flagForm, Doc: "Print it under every board."},
			key{Name: "pattern", Form: yamlform.ScalarOf("a regular expression", yamlform.StringSchema(), readCapture),
				Doc: "A regular expression with one capture, which finds the value in a program's output."},
		).Or(statNameForm).OrList().Sized(0, 1000)},
)

var expectedKeys = []key{
	{Name: "board", Form: yamlform.Picture, Doc: "The whole board, or the window, as a picture."},
	{Name: "stats", Doc: "The value of each statistic named.",
		Form: &yamlform.Form{What: "a map such as {population: 88}", Entries: &yamlform.Entries{
			Placeholder: "NAME", Name: spellStat, Pattern: statPattern(),
			Form: yamlform.ListOf("a value", coordinateForm).Sized(2, 3).Or(textForm),
		}}},
}

var expectForm = yamlform.MapOf("a map such as {stats: {population: 88}}", append(slices.Clone(expectedKeys),
	key{Name: "at", Doc: "What must hold at other generations.",
		Form: &yamlform.Form{What: "a map such as {0: {stats: {population: 5}}}", Entries: &yamlform.Entries{
			Placeholder: "GENERATION", Name: spellGeneration, Pattern: `^\d[\d,_ ]*([eE^]\+?\d+)?$`,
			Form: yamlform.MapOf("a map with board or stats", expectedKeys...),
		}}},
)...).OrNone()

var launchKeys = []key{
	{Name: "input", Doc: "The file that the program reads its start from.",
		Form: yamlform.MapOf("a map such as {file: life.txt, format: pairs}",
			key{Name: "file", Form: localNameForm, Doc: "The file's name."},
			key{Name: "format", Form: yamlform.WordForm(pattern.WrittenFormats()...), Displaces: []string{"template"},
				Doc: "The seed format that it is written in."},
			key{Name: "base", Form: baseForm, Doc: "0 if the format counts rows and columns from 0."},
			key{Name: "template", Form: templateForm, Displaces: []string{"format", "base"},
				Doc: "A template for its text, instead of a format."},
		).OrNone()},
	{Name: "args", Form: yamlform.ListOf(`a list such as ["{{.Input}}", "5"]`, templateForm),
		Doc: "The program's arguments, each a template."},
	{Name: "stdin", Form: templateForm, Doc: "A template for what is typed at the program."},
	{Name: "build", Form: shellForm, Doc: "A shell line that builds a submission."},
	{Name: "run", Form: shellForm, Doc: "A shell line that runs it."},
}

var programForm = yamlform.MapOf("a map such as {output: stdout}", slices.Concat(launchKeys, callKeys, []key{
	{Name: "output", Doc: "What is graded: stdout, a file of any name, or one file.",
		Form: yamlform.MapOf("stdout, file or {file: NAME}",
			key{Name: "file", Form: localNameForm, Required: true,
				Doc: "The name of the file that the program writes."},
		).Or(yamlform.WordForm(outputs...))},
	{Name: "languages", Form: yamlform.WordForm(languages...).OrList(),
		Doc: "The languages that students may use. A program in another is held."},
	{Name: "start", Form: yamlform.WordForm(starts...),
		Doc: "With own, the program chooses its start, and prints it as its first board."},
	{Name: "support", Form: pathForm.OrList(), Doc: "The course's own files and folders, put beside each submission."},
	{Name: "handout", Form: pathForm.OrList(),
		Doc: "The support files and folders that students may have. The handout leaves out the rest."},
	{Name: "overrides", Doc: "Changes for one student, by id or name.",
		Form: &yamlform.Form{What: "a map from a student to input, args, stdin, build or run",
			Entries: &yamlform.Entries{
				Placeholder: "STUDENT", Name: yamlform.ReadFilled,
				Form: yamlform.MapOf("a map with input, args, stdin, build or run", launchKeys...),
			}}},
	{Name: "limits", Doc: "Limits on one run.", Form: yamlform.MapOf("a map such as {time: 2s}",
		key{Name: "time", Form: timeForm, Doc: "CPU time. The default is 5s."},
		key{Name: "wall", Form: timeForm,
			Doc: "Time spent waiting. The default is five times the CPU time, and at least 10s."},
		key{Name: "memory", Form: yamlform.SizeForm(1<<20, 1<<40, "a size from 1MiB to 1024GiB, with its unit"),
			Doc: "Memory. The default is 512MiB."},
		key{Name: "output", Form: yamlform.SizeForm(1<<10, 1<<30, "a size from 1KiB to 1GiB, with its unit"),
			Doc: "Output. The default is 8MiB, or more for a long run."},
	)},
})...).OrNone()

var gradingForm = yamlform.MapOf("a map such as {weights: {board: 0.7, stats: 0.3}}",
	key{Name: "weights", Doc: "The shares of a case's points. They are scaled to add up to 1.",
		Form: yamlform.MapOf("a map such as {board: 0.7, stats: 0.3}",
			key{Name: "board", Form: weightForm, Doc: "For the right boards."},
			key{Name: "stats", Form: weightForm, Doc: "For the right statistics."},
			key{Name: "layout", Form: weightForm, Doc: "For the very text of the golden file."},
			key{Name: "extras", Form: weightForm, Doc: "For mentions, signed and deliverables."},
		)},
	key{Name: "mentions",
		Form: yamlform.FreeText(yamlform.ScalarOf("a regular expression", yamlform.AnyText,
			readRegexp)).OrList().Sized(0, 100), Doc: "Regular expressions that the graded output must match."},
	key{Name: "signed", Form: flagForm,
		Doc: "The output must hold the student's whole name, where the course platform gives one."},
	key{Name: "deliverables",
		Form: yamlform.ScalarOf(`a glob such as "*.{cpp,cc}"`, yamlform.StringSchema(), readGlob).OrList(),
		Doc: "Globs, each of which needs a handed-in file of its own that is not empty; " +
			"output stands for the saved output."},
	key{Name: "deductions", Doc: "The share of full marks that a diagnosed mistake costs, by its id or its kind.",
		Form: &yamlform.Form{What: "a map such as {update/in-place: 10%}", Entries: &yamlform.Entries{
			Placeholder: "MISTAKE", Name: spellMistake, Pattern: mistakePattern(), Form: shareForm,
		}}},
	key{Name: "rubric", Form: rubricForm, Doc: "What a person marks, in the marks file."},
	key{Name: "late", Form: lateForm, Doc: "What lateness costs."},
	key{Name: "feedback", Form: yamlform.WordForm(feedbacks...),
		Doc: "What students are told: their marks alone, their mistakes (the default), or the lines at fault too."},
)

// runKeys may stand at the top level and in a case.
var runKeys = []key{
	{Name: "grid", Form: gridForm,
		Doc: "The grid: 20x30 (rows x columns), 45 (square), infinite, infinite-3d, or {rows, columns, layers}."},
	{Name: "edges", Form: edges.Form(), Doc: "What lies beyond the grid. The default is dead."},
	{Name: "neighbourhood", Alias: "neighborhood", Form: neighbourhoodForm,
		Doc: "The cells that count as neighbours. The default is moore."},
	{Name: "rule", Form: ruleForm,
		Doc: "A rule string, a rule's name, or {born, survives}. The default is the seed's own rule, else B3/S23."},
	{Name: "update", Form: updates.Form(), Doc: "Whether all cells change at once, or in place, row by row."},
	{Name: "generations", Form: generationForm, Doc: "The number of generations to run."},
	{Name: "until",
		Form: yamlform.ScalarOf("stable, extinct or both",
			yamlform.StringSchema(stops...), readUntil).OrList(),
		Doc: "End sooner, on a board that is stable (equal to the next) or extinct."},
	{Name: "seed", Form: seedForm, Doc: "Generation 0. The items of a list are overlaid."},
	{Name: "output", Form: outputForm, Doc: "How the run is printed."},
	{Name: "expect", Form: expectForm, Doc: "What the engine must give at the end of the run."},
	{Name: "program", Form: programForm, Doc: "How a student's program is run. Without it nothing is graded."},
}

var caseForm = yamlform.MapOf("a map that starts with a name", append([]key{
	{Name: "name", Form: yamlform.ScalarOf("a short name", yamlform.AnyText, readName), Required: true,
		Doc: "The case's name: safe as a file name, and unique in any letter case."},
	{Name: "points", Form: pointsForm, Doc: "What the case is worth. The default is 1."},
	{Name: "hidden", Form: flagForm, Doc: "Show students only its name, verdict and points."},
}, yamlform.Shared(runKeys)...)...)

var fileForm = yamlform.MapOf("keys such as grid, generations and seed, one to a line", slices.Concat([]key{
	{Name: "version", Form: yamlform.ScalarOf("1", yamlform.NumberSchema("integer", 1, 1, `^0*1$`), readVersion),
		Doc: "The version of this file format: 1."},
	{Name: "name", Form: yamlform.FreeText(yamlform.ScalarOf("text", yamlform.AnyText, yamlform.ReadFilled)),
		Doc: "The assignment's name. The default is the file's."},
	{Name: "description", Form: textForm, Doc: "What the assignment asks, in a sentence or two."},
	{Name: "extends", Form: pathForm, Doc: "Another scenario file, whose keys this one overrides."},
}, runKeys, []key{
	{Name: "grading", Form: gradingForm, Doc: "How marks are given."},
	{Name: "submissions", Form: pathForm, Doc: "The class to grade: a folder, or a course platform's zip."},
	{Name: "marks", Form: pathForm, Doc: "The marks file: a CSV file of what a person decides."},
	{Name: "cases", Form: yamlform.ListOf(`a list whose items start with "- name: "`, caseForm).Sized(1, maxCases),
		Doc: "The runs to check and grade. Each may override the keys from grid to program."},
})...)

func readVersion(text string) (int64, error) {
	if n, err := yamlform.ReadWhole(strings.TrimSuffix(text, ".0")); err != nil || n != 1 {
		return 0, yamlform.NotA(text, "1, the only version that this lifecheck reads")
	}
	return 1, nil
}

func readBase(text string) (int64, error) {
	n, err := yamlform.WholeIn(0, 1)(text)
	if err != nil {
		return 0, yamlform.NotA(text, "0 or 1, the number of the first row and column")
	}
	return n, nil
}

// Schema returns the JSON Schema of a scenario file. It describes keys and
// words in their usual spelling; the loader also takes any letter case.
func Schema() []byte { return fileForm.JSONSchema("lifecheck scenario") }
