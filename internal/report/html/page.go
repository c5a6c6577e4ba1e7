package html

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
	"sync"

	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var (
	//go:embed page/*.html
	pageTemplates embed.FS
	//go:embed page/style.css
	styleSource string
	//go:embed page/boards.js
	boardsSource string
	//go:embed page/class.js
	classSource string
)

var parsedTemplates = sync.OnceValues(func() (*template.Template, error) {
	return template.New("").Funcs(template.FuncMap{
		"text":              message.Printable,
		"count":             message.Count[int],
		"drawn":             func(text string) bool { return strings.Contains(text, "\n  ") },
		"number":            wording.Number,
		"marks":             wording.Marks,
		"words":             wording.Verdict,
		"tone":              wording.ToneOf,
		"meaning":           wording.Meaning,
		"lead":              wording.DiagnosisLead,
		"alternatives":      wording.Alternatives,
		"sum":               wording.Sum,
		"finalSum":          wording.FinalSum,
		"comment":           wording.Comment,
		"partMarks":         wording.PartMarks,
		"rounding":          wording.Rounding,
		"kinds":             wording.KindsOf,
		"statistics":        wording.Statistics,
		"where":             wording.Place,
		"exampleLead":       wording.ExampleLead,
		"alternativesLead":  func() string { return wording.AlternativesLead },
		"heldLead":          func() string { return wording.HeldLead },
		"provisionalNotice": func() string { return wording.ProvisionalNotice },
		"orphanMessage":     func() string { return wording.OrphanMessage },
	}).ParseFS(pageTemplates, "page/*.html")
})

func execute[View any](name string, view View) ([]byte, error) {
	templates, err := parsedTemplates()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = templates.ExecuteTemplate(&out, name, view)
	return out.Bytes(), err
}

// Style returns the style sheet of the pages.
func Style() template.CSS { return template.CSS(asParsed(styleSource)) }

// BoardsScript returns the script that draws the boards of an account.
func BoardsScript() template.JS { return template.JS(asParsed(boardsSource)) }

// asParsed drops the carriage returns of a Windows checkout, as a browser does before it hashes a script.
func asParsed(source string) string { return strings.ReplaceAll(source, "\r", "") }

// page is all that the templates see.
type page struct {
	Title, Subtitle string
	Caveats         []string
	// At most one of Class and Student is set.
	Class   *classView
	Student *result.Student
	// Account is that of Student.
	Account template.HTML
	Checks  *checksView
	Skipped []string
	// SameCode has groups of ids.
	SameCode [][]string
	Gallery  *Gallery

	Policy string
	Style  template.CSS
	Script template.JS
}

// execute adds the style and the script, under a policy that lets the page run
// nothing else and fetch nothing.
func (p page) execute() ([]byte, error) {
	p.Style, p.Script = Style(), BoardsScript()
	if p.Class != nil {
		p.Script += template.JS(asParsed(classSource))
	}
	p.Policy = fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
		policyHash(string(p.Style)), policyHash(string(p.Script)))
	return execute("page.html", p)
}

func policyHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
