package review

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestSourceIsColouredAndKeptWhole(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ text, want string }{
		"a.c": {
			"#include <a.h>\r\n/* two\r\nlines */ int n = f(\"\", 12);\r\n",
			"keyword(#include )string(<a.h>)\ncomment(/* two)\n" +
				"comment(lines */ )keyword(int) n = call(f)(string(\"\"), number(12));",
		},
		"a.py":  {"x = '''a\nb''' # c\n\ny = 'd", "x = string('''a)\nstring(b''')comment( # c)\n\ny = string('d)"},
		"a.txt": {"if \x1b # plain\n", `if \x1b # plain`},
	} {
		var lines []string
		for _, l := range textView(fileset.File{Path: name, Data: []byte(test.text)}).Lines {
			var text string
			for _, p := range l {
				if p.Colour != plain {
					p.Text = fmt.Sprintf("%s(%s)", p.Colour, p.Text)
				}
				text += p.Text
			}
			lines = append(lines, text)
		}
		if got := strings.Join(lines, "\n"); got != test.want {
			t.Errorf("%s:\n%s\nwant:\n%s", name, got, test.want)
		}
	}
}

// twoPages has no table of offsets, which readers rebuild.
const twoPages = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R /OpenAction <</S /JavaScript /JS (app.alert(1))>>>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R 4 0 R] /Count 2 /MediaBox [0 0 200 10]>> endobj
3 0 obj <</Type /Page /Parent 2 0 R>> endobj
4 0 obj <</Type /Page /Parent 2 0 R>> endobj
trailer <</Root 1 0 R>>
`

func TestDescriptionsBecomePicturesOrText(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "pdftoppm")
	c := newCourse(t, "id\n")
	c.write("class/ann/about.pdf", twoPages)
	c.write("class/ann/broken.pdf", "%PDF-1.4\n")
	var document bytes.Buffer
	archive := zip.NewWriter(&document)
	const body = `<w:body><w:p><w:t>One &amp;</w:t><w:tab/><w:t>two</w:t></w:p><w:p><w:t>Three</w:t></w:p></w:body>`
	c.must(archive.AddFS(fstest.MapFS{"word/document.xml": {Data: []byte(body)}}))
	c.must(archive.Close())
	c.write("class/ann/about.docx", document.String())
	c.write("class/ann/about.html", `<img src="C:\hw\My%20Board.gif">`)
	c.write("class/ann/my board.gif", "GIF89a")
	c = c.serve()

	if v := answerTo[fileView](c, "file?id=ann&path=about.pdf", ""); len(v.Pictures) != 2 || v.Note != "" {
		t.Errorf("the PDF has %d pictures, and the note %q", len(v.Pictures), v.Note)
	}
	if v := answerTo[fileView](c, "file?id=ann&path=broken.pdf", ""); !strings.Contains(v.Note, "could not be drawn") {
		t.Errorf("the broken PDF has the note %q", v.Note)
	}
	if v := answerTo[fileView](c, "file?id=ann&path=about.docx", ""); v.Prose != "One &\ttwo\n\nThree" {
		t.Errorf("the document reads %q", v.Prose)
	}
	if _, page := c.ask("description?id=ann&path=about.html", ""); !strings.Contains(page, "gif;base64,R0lGODlh") {
		t.Errorf("the page lacks its picture: %s", page)
	}
}
