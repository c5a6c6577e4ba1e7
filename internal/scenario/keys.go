package scenario

import (
	"math"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/pattern"
)

// This is the one table of keys. A new key is an entry here, the code that uses
// its value, and a row in docs/scenario.md.

var (
	anyText    = schema{Type: types{"string", "number", "boolean"}}
	onlyString = schema{Type: types{"string"}}
	percentage = `^\s*[\d.,]+([eE][-+]?\d+)?\s*%?\s*$`

	textForm       = scalarOf("text", anyText, readText)
	shellForm      = scalarOf("a shell line", anyText, readFilled)
	flagForm       = scalarOf("true or false", flagSchema, readFlag)
	shareForm      = scalarOf(aShare, numbers("number", 0, 1, percentage), readShare)
	weightForm     = scalarOf("a number", numbers("number", 0, maxNumber, percentage), readWeight)
	timeForm       = scalarOf(aTime, schema{Type: types{"string", "number"}}, readTime)
	localNameForm  = scalarOf("a file name", onlyString, readLocalName)
	pictureForm    = scalarOf("a picture", anyText, readText)
	templateForm   = printed(scalarOf("text or a template", anyText, parseTemplate))
	glyphForm      = scalarOf(`the text of one cell, such as "*"`, schema{Type: types{"string", "integer"}}, readGlyph)
	formatForm     = wordForm(pattern.Formats()...)
	baseForm       = scalarOf("0 or 1", numbers("integer", 0, 1, `^0*[01]$`), readBase)
	lengthForm     = wholeForm(1, maxCoordinate)
	coordinateForm = wholeForm(-maxCoordinate, maxCoordinate)
	generationForm = wholeForm(0, maxGenerations)
	pointForm      = listOf("[row, column], or [row, column, layer]", coordinateForm).sized(2, 3)
	statNameForm   = scalarOf("a statistic, such as population or row 10", schema{Type: types{"string"}, Examples: statExamples()}, readStatName)
	countsForm     = scalarOf("a count of neighbours, or a range such as 2-4", numbers("integer", 0, maxCount, countRangeForm), readCounts).orList()

	pathForm = func() *form {
		f := scalarOf("the path of a file", onlyString, readFilled)
		f.scalar.path = true
		return f
	}()
)

var gridForm = mapOf("a size such as 20x30 or 45",
	key{name: "rows", form: lengthForm, required: true, doc: "The number of rows."},
	key{name: "columns", alias: "cols", form: lengthForm, required: true, doc: "The number of columns."},
	key{name: "layers", form: lengthForm, doc: "The number of layers, for a grid in three dimensions."},
).or(scalarOf("", schema{Type: types{"string", "integer"}, Examples: []string{"20x20", "infinite"}}, readGrid)).replacedWhole()

var neighbourhoodForm = mapOf("moore, von-neumann, hex, {shape, range} or {offsets}",
	key{name: "shape", form: shapes.form(), doc: "The shape. The default is moore."},
	key{name: "range", form: lengthForm, doc: "How far the shape reaches. The default is 1."},
	key{name: "offsets", form: listOf("a list of [row, column] offsets", pointForm).sized(1, 0), doc: "Each neighbour's place, relative to the cell."},
).or(shapes.form()).replacedWhole()

var ruleForm = mapOf("a rule such as B3/S23, or {born: [3], survives: [2, 3]}",
	key{name: "born", form: countsForm, required: true, doc: "The numbers of live neighbours with which a dead cell comes alive."},
	key{name: "survives", form: countsForm, required: true, doc: "The numbers of live neighbours with which a live cell stays alive."},
	key{name: "states", form: wholeForm(2, 256), doc: "The number of states, dead and alive included, for a Generations rule."},
).or(scalarOf("", schema{Type: types{"string"}, Examples: []string{"B3/S23", "highlife"}}, readRule)).replacedWhole()

var seedForm = mapOf("a map such as {pattern: glider} or {file: start.txt}",
	key{name: "board", form: pictureForm, doc: `A picture after "|", with "." for dead and "*" for alive. It starts at the top left.`},
	key{name: "cells", form: listOf("a list such as [[1, 2], [2, 3]]", pointForm), doc: "The live cells, each as [row, column], from 1."},
	key{name: "file", form: pathForm, doc: "A seed file. Its format is recognised."},
	key{name: "format", form: formatForm, doc: "The file's format, where it has two readings."},
	key{name: "base", form: baseForm, doc: "0 if the file or the cells count rows and columns from 0."},
	key{name: "rle", form: scalarOf("a pattern in RLE", onlyString, readFilled), doc: "A pattern in run-length encoding. It is centred."},
	key{name: "pattern", form: scalarOf("a pattern's name", schema{Type: types{"string"}, Examples: pattern.Names()}, pattern.Named), doc: "A built-in pattern. It is centred."},
	key{name: "shape", form: wordForm(pattern.Shapes()...), doc: "A figure that spans the grid."},
	key{name: "random", doc: "Random cells, the same for the same key on every machine.", form: mapOf("a map such as {cells: 100, key: 1}",
		key{name: "cells", form: wholeForm(0, math.MaxInt64), doc: "Exactly this many live cells."},
		key{name: "density", form: shareForm, doc: "The chance that each cell is alive."},
		key{name: "key", form: scalarOf("any word or number", anyText, readKey), required: true, doc: "Any word or number. It chooses the board."},
		key{name: "size", form: gridForm, doc: "The size of a patch to fill, instead of the whole grid. It is centred."},
	)},
	key{name: "at", form: pointForm, doc: "Where the seed's top left corner goes, as [row, column]."},
).replacedWhole().orList().sized(1, 1000)

var outputForm = mapOf("a map such as {show: each}",
	key{name: "show", form: listOf("last, each, all or a list of generations", generationRangeForm).sized(1, 0).or(showForm),
		doc: "The generations to print: last, each (1 to the last), all (0 to the last), or a list."},
	key{name: "alive", form: glyphForm, doc: `The text of a live cell. The default is "*".`},
	key{name: "dead", form: glyphForm, doc: `The text of a dead cell. The default is ".".`},
	key{name: "dying", form: glyphForm.orList(), doc: "The text of each further state of a Generations rule, in order."},
	key{name: "age", form: flagForm, doc: "Print a live cell as its age, from 1 to 9."},
	key{name: "ruler", form: flagForm, doc: "Number the columns and the rows."},
	key{name: "header", form: templateForm, doc: "A template that is printed once, first."},
	key{name: "title", form: templateForm, doc: "A template that is printed above each board. It also sees .Generation and .Population."},
	key{name: "window", doc: "The part of the grid to print.", form: mapOf("a map such as {top: 1, left: 1, rows: 20, columns: 40}",
		key{name: "top", form: coordinateForm, doc: "The first row. The default is 1."},
		key{name: "left", form: coordinateForm, doc: "The first column. The default is 1."},
		key{name: "rows", form: lengthForm, doc: "The number of rows."},
		key{name: "columns", alias: "cols", form: lengthForm, doc: "The number of columns."},
	).orNone()},
	key{name: "stats", doc: "The statistics to print under the last board.", form: mapOf("a statistic, or a map such as {of: population}",
		key{name: "of", form: statNameForm, required: true, doc: "The statistic."},
		key{name: "label", form: printed(scalarOf("text", anyText, readText)), doc: `The text before the value. The default is like "Population: ".`},
		key{name: "each", form: flagForm, doc: "Print it under every board."},
		key{name: "pattern", form: scalarOf("a regular expression", onlyString, readCapture), doc: "A regular expression with one capture, which finds the value in a program's output."},
	).or(statNameForm).orList().sized(0, 1000)},
)

var expectedKeys = []key{
	{name: "board", form: pictureForm, doc: "The whole board, or the window, as a picture."},
	{name: "stats", doc: "The value of each statistic named.", form: &form{what: "a map such as {population: 88}", entries: &entries{
		placeholder: "NAME", name: spellStat, pattern: statPattern(), form: listOf("a value", coordinateForm).sized(2, 3).or(textForm),
	}}},
}

var expectForm = mapOf("a map such as {stats: {population: 88}}", append(slices.Clone(expectedKeys),
	key{name: "at", doc: "What must hold at other generations.", form: &form{what: "a map such as {0: {stats: {population: 5}}}", entries: &entries{
		placeholder: "GENERATION", name: spellGeneration, pattern: `^\d[\d,_ ]*([eE^]\+?\d+)?$`, form: mapOf("a map with board or stats", expectedKeys...),
	}}},
)...).orNone()

var launchKeys = []key{
	{name: "input", doc: "The file that the program reads its start from.", form: mapOf("a map such as {file: life.txt, format: pairs}",
		key{name: "file", form: localNameForm, doc: "The file's name."},
		key{name: "format", form: formatForm, displaces: []string{"template"}, doc: "The seed format that it is written in."},
		key{name: "base", form: baseForm, doc: "0 if the format counts rows and columns from 0."},
		key{name: "template", form: templateForm, displaces: []string{"format", "base"}, doc: "A template for its text, instead of a format."},
	).orNone()},
	{name: "args", form: listOf(`a list such as ["{{.Input}}", "5"]`, templateForm), doc: "The program's arguments, each a template."},
	{name: "stdin", form: templateForm, doc: "A template for what is typed at the program."},
	{name: "build", form: shellForm, doc: "A shell line that builds a submission."},
	{name: "run", form: shellForm, doc: "A shell line that runs it."},
}

var programForm = mapOf("a map such as {output: stdout}", slices.Concat(launchKeys, []key{
	{name: "output", doc: "What is graded: stdout, a file of any name, or one file.", form: mapOf("stdout, file or {file: NAME}",
		key{name: "file", form: localNameForm, required: true, doc: "The name of the file that the program writes."},
	).or(wordForm(outputs...))},
	{name: "support", form: pathForm.orList(), doc: "The course's own files and folders, put beside each submission."},
	{name: "handout", form: pathForm.orList(), doc: "The support files and folders that students may have. The handout leaves out the rest."},
	{name: "overrides", doc: "Changes for one student, by id or name.", form: &form{what: "a map from a student to input, args, stdin, build or run", entries: &entries{
		placeholder: "STUDENT", name: readFilled, form: mapOf("a map with input, args, stdin, build or run", launchKeys...),
	}}},
	{name: "limits", doc: "Limits on one run.", form: mapOf("a map such as {time: 2s}",
		key{name: "time", form: timeForm, doc: "CPU time. The default is 5s."},
		key{name: "wall", form: timeForm, doc: "Time spent waiting. The default is five times the CPU time, and at least 10s."},
		key{name: "memory", form: sizeForm(1<<20, 1<<40, "a size from 1MiB to 1024GiB, with its unit"), doc: "Memory. The default is 512MiB."},
		key{name: "output", form: sizeForm(1<<10, 1<<30, "a size from 1KiB to 1GiB, with its unit"), doc: "Output. The default is 8MiB, or more for a long run."},
	)},
})...).orNone()

var gradingForm = mapOf("a map such as {weights: {board: 0.7, stats: 0.3}}",
	key{name: "weights", doc: "The shares of a case's points. They are scaled to add up to 1.", form: mapOf("a map such as {board: 0.7, stats: 0.3}",
		key{name: "board", form: weightForm, doc: "For the right boards."},
		key{name: "stats", form: weightForm, doc: "For the right statistics."},
		key{name: "layout", form: weightForm, doc: "For the very text of the golden file."},
		key{name: "extras", form: weightForm, doc: "For mentions, signed and deliverables."},
	)},
	key{name: "mentions", form: printed(scalarOf("a regular expression", anyText, readRegexp)).orList().sized(0, 100), doc: "Regular expressions that the graded output must match."},
	key{name: "signed", form: flagForm, doc: "The output must hold the student's whole name, where the course platform gives one."},
	key{name: "deliverables", form: scalarOf(`a glob such as "*.{cpp,cc}"`, onlyString, readGlob).orList(), doc: "Globs, each of which needs a handed-in file of its own that is not empty; output stands for the saved output."},
	key{name: "deductions", doc: "The share of full marks that a diagnosed mistake costs, by its id or its kind.", form: &form{what: "a map such as {update/in-place: 10%}", entries: &entries{
		placeholder: "MISTAKE", name: spellMistake, pattern: mistakePattern(), form: shareForm,
	}}},
)

// runKeys may stand at the top level and in a case.
var runKeys = []key{
	{name: "grid", form: gridForm, doc: "The grid: 20x30 (rows x columns), 45 (square), infinite, or {rows, columns, layers}."},
	{name: "edges", form: edges.form(), doc: "What lies beyond the grid. The default is dead."},
	{name: "neighbourhood", alias: "neighborhood", form: neighbourhoodForm, doc: "The cells that count as neighbours. The default is moore."},
	{name: "rule", form: ruleForm, doc: "A rule string, a rule's name, or {born, survives}. The default is the seed's own rule, else B3/S23."},
	{name: "update", form: updates.form(), doc: "Whether all cells change at once, or in place, row by row."},
	{name: "generations", form: generationForm, doc: "The number of generations to run."},
	{name: "until", form: scalarOf("stable, extinct or both", schema{Type: types{"string"}, Examples: stops}, readUntil).orList(), doc: "End sooner, on a board that is stable (equal to the next) or extinct."},
	{name: "seed", form: seedForm, doc: "Generation 0. The items of a list are overlaid."},
	{name: "output", form: outputForm, doc: "How the run is printed."},
	{name: "expect", form: expectForm, doc: "What the engine must give at the end of the run."},
	{name: "program", form: programForm, doc: "How a student's program is run. Without it nothing is graded."},
}

var caseForm = mapOf("a map that starts with a name", append([]key{
	{name: "name", form: scalarOf("a short name", anyText, readName), required: true, doc: "The case's name: safe as a file name, and unique in any letter case."},
	{name: "points", form: scalarOf("a number", numbers("number", 0, maxNumber, `^[\d.,]+$`), readNumber), doc: "What the case is worth. The default is 1."},
	{name: "hidden", form: flagForm, doc: "Show students only its name, verdict and points."},
}, shared(runKeys)...)...)

var fileForm = mapOf("keys such as grid, generations and seed, one to a line", slices.Concat([]key{
	{name: "version", form: scalarOf("1", numbers("integer", 1, 1, `^0*1$`), readVersion), doc: "The version of this file format: 1."},
	{name: "name", form: printed(scalarOf("text", anyText, readFilled)), doc: "The assignment's name. The default is the file's."},
	{name: "description", form: textForm, doc: "What the assignment asks, in a sentence or two."},
	{name: "extends", form: pathForm, doc: "Another scenario file, whose keys this one overrides."},
}, runKeys, []key{
	{name: "grading", form: gradingForm, doc: "How marks are given."},
	{name: "submissions", form: pathForm, doc: "The class to grade: a folder, or a course platform's zip."},
	{name: "cases", form: listOf(`a list whose items start with "- name: "`, caseForm).sized(1, maxCases), doc: "The runs to check and grade. Each may override the keys from grid to program."},
})...)

func readVersion(text string) (int64, error) {
	if n, err := readWhole(strings.TrimSuffix(text, ".0")); err != nil || n != 1 {
		return 0, notA(text, "1, the only version that this lifecheck reads")
	}
	return 1, nil
}

func readBase(text string) (int64, error) {
	n, err := wholeIn(0, 1)(text)
	if err != nil {
		return 0, notA(text, "0 or 1, the number of the first row and column")
	}
	return n, nil
}
