package report

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/report/ci"
	"github.com/lifecheck/lifecheck/internal/report/gradebook"
	"github.com/lifecheck/lifecheck/internal/report/html"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Kind names a report.
type Kind string

// format is one kind of report.
type format struct {
	kind Kind
	help string
	// example is a path that suits the kind.
	example string
	// bare says that the kind alone stands for kind=example.
	bare bool
	// gradebook says that the report must hold the whole class on every case.
	gradebook bool
	// ofStudents says that there is nothing to write where nobody was graded.
	ofStudents bool
	// platform is set where the report fills in that platform's export.
	platform result.Platform
	// check tests a path that is more than a file to replace, and so cannot be "-".
	check  func(path string) error
	render func(r *result.Result, path string) (output, error)
}

// output is a report that is ready to be written.
type output struct {
	// data goes to the request's path, unless it is nil.
	data []byte
	// files go into the folder at the request's path.
	files []file
	notes []string
}

type file struct {
	name string
	data []byte
}

var formats = []format{
	{
		kind: "json", help: "the whole result, from which merge makes any other report",
		example: "result.json", render: renderJSON,
	},
	{
		kind: "html", help: "one page for the instructor, which works offline",
		example: "report.html", render: oneFile(html.Report),
	},
	{
		kind: "feedback", help: "a folder with a page for each student",
		example: "feedback", ofStudents: true, check: checkFolder, render: renderFeedback,
	},
	{
		kind: "csv", help: "a spreadsheet with a row for each student",
		example: "grades.csv", gradebook: true, ofStudents: true, render: oneFile(gradebook.Spreadsheet),
	},
	{
		kind: MarksFile, help: "a blank marks file, for a rubric, lateness and your own decisions",
		example: "marks.csv", gradebook: true, ofStudents: true, render: renderMarksFile,
	},
	exportFormat(result.Canvas, "canvas.csv",
		"fills in the gradebook that you exported from Canvas, or makes a new file"),
	exportFormat(result.Moodle, "WORKSHEET.csv", "fills in the grading worksheet that you downloaded from Moodle"),
	exportFormat(result.Brightspace, "EXPORT.csv", "fills in the grades that you exported from Brightspace"),
	exportFormat(result.Blackboard, "EXPORT.csv", "fills in the Grade Center file that you downloaded from Blackboard"),
	{
		kind: "moodle-feedback", help: "a zip of feedback pages, for Moodle's bulk upload",
		example: "feedback.zip", ofStudents: true, render: oneFile(html.MoodleZip),
	},
	{
		kind: "junit", help: "JUnit XML, for GitLab, Jenkins and other CI servers",
		example: "junit.xml", render: oneFile(ci.JUnit),
	},
	{
		kind: "github", help: "annotations for GitHub Actions, at the line that failed",
		example: standardOutput, bare: true, render: oneFile(ci.GitHub),
	},
	{
		kind: "gradescope", help: "Gradescope's results.json, for one submission",
		example: "results.json", bare: true, render: oneFile(ci.Gradescope),
	},
}

// oneFile adapts a report that is one file, made from the result alone.
func oneFile(render func(*result.Result) ([]byte, []string, error)) func(*result.Result, string) (output, error) {
	return func(r *result.Result, _ string) (output, error) {
		data, notes, err := render(r)
		return output{data: data, notes: notes}, err
	}
}

// Kinds lists every kind of report.
func Kinds() []Kind {
	kinds := make([]Kind, len(formats))
	for i, f := range formats {
		kinds[i] = f.kind
	}
	return kinds
}

// Help says in one line what the report is.
func (k Kind) Help() string {
	f, _ := k.format()
	return f.help
}

func (k Kind) format() (format, error) {
	i := slices.IndexFunc(formats, func(f format) bool { return f.kind == k })
	if i < 0 {
		return format{}, fmt.Errorf("unknown report %q; %s", k, message.Hint(string(k), Kinds()))
	}
	return formats[i], nil
}
