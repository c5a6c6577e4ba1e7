package review

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// A student's written description is shown so that it can run nothing and fetch nothing.

// descriptionPolicy holds even where the description is opened outside its frame.
const descriptionPolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

func (s *Server) description(w http.ResponseWriter, r *http.Request) {
	f, files, err := s.requested(r)
	var inert string
	if err == nil {
		inert, err = inertPage(f, files)
	}
	w.Header().Set("Content-Security-Policy", descriptionPolicy)
	if err != nil {
		refuse(w, err)
		return
	}
	send(w, "text/html", inert)
}

// leadOut are the elements that lead to another document. No policy stops <link rel="preconnect">.
var leadOut = []string{"script", "link", "meta", "base", "iframe", "frame", "object", "embed", "template", "noscript"}

// inertPage drops what would make a browser so much as look up a host, and puts in the student's own pictures.
func inertPage(f fileset.File, files fileset.Set) (string, error) {
	text, err := textfile.Decode(f.Data)
	if err != nil {
		return "", err
	}
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return "", err
	}
	// room stops a page that shows one large picture a thousand times.
	room := maxRequest
	for _, n := range slices.Collect(root.Descendants()) {
		if n.Type == html.ElementNode && slices.Contains(leadOut, n.Data) {
			n.Parent.RemoveChild(n)
		}
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "href" })
		for i, a := range n.Attr {
			if a.Key == "src" && !strings.HasPrefix(a.Val, "data:") && room > 0 {
				n.Attr[i].Val = ownPicture(files, a.Val)
				room -= len(n.Attr[i].Val)
			}
		}
	}
	var out strings.Builder
	err = html.Render(&out, root)
	return out.String(), err
}

// ownPicture goes by a file's name alone, since a platform may flatten folders: src="C:\hw\Board%201.png".
func ownPicture(files fileset.Set, source string) string {
	if unescaped, err := url.PathUnescape(source); err == nil {
		source = unescaped
	}
	name := path.Base(strings.ReplaceAll(source, `\`, "/"))
	for _, f := range files {
		if strings.EqualFold(path.Base(f.Path), name) {
			return pictureURL(f.Data)
		}
	}
	return ""
}

const (
	maxPages = 20
	// pageSide, in pixels, is a page's longer side. It is enough to read small print by.
	pageSide = 1400
)

// pdfView has the pages drawn as pictures, in the sandbox. A browser's own viewer would run a PDF's scripts.
func (s *Server) pdfView(ctx context.Context, data []byte) fileView {
	const drawer, name = "pdftoppm", "description.pdf"
	if _, err := exec.LookPath(drawer); err != nil {
		return fileView{Note: "To read PDFs here, install Poppler (the package poppler-utils, or poppler)."}
	}
	run, err := s.desk.RunTool(ctx, drawer, program.Input{
		File: name, Data: data, Limits: sandbox.Limits{CPU: 20 * time.Second, Wall: time.Minute},
		Args: []string{"-png", "-scale-to", strconv.Itoa(pageSide), "-l", strconv.Itoa(maxPages), name, "page"},
	})
	if err != nil {
		return fileView{Note: fmt.Sprintf("The PDF could not be drawn: %v.", err)}
	}
	var v fileView
	for _, f := range run.Written {
		if picture := pictureURL(f.Data); picture != "" {
			v.Pictures = append(v.Pictures, picture)
		}
	}
	switch {
	case run.Ending != execution.Finished:
		v.Note = fmt.Sprintf("The PDF could not be drawn to its end (%s).", run.Status)
	case len(v.Pictures) == maxPages:
		v.Note = fmt.Sprintf("At most %d pages are shown.", maxPages)
	}
	return v
}

// documentParts names, for each word processor's extension, the part of its zip that holds the text.
var documentParts = map[string]string{".docx": "word/document.xml", ".odt": "content.xml"}

func documentView(data []byte, part string) fileView {
	text, err := documentText(data, part)
	if err != nil {
		return fileView{Note: message.Printable(fmt.Sprintf("The document could not be read: %v.", err))}
	}
	return fileView{Prose: message.Printable(text), Note: "This is the text alone, without pictures or layout."}
}

func documentText(data []byte, part string) (string, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", err
	}
	file, err := archive.Open(part)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	gaps := map[string]string{"p": "\n\n", "h": "\n\n", "br": "\n", "line-break": "\n", "tab": "\t", "s": " "}
	for decoder := xml.NewDecoder(io.LimitReader(file, maxShown)); err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		switch t := token.(type) {
		case xml.CharData:
			text.Write(t)
		case xml.EndElement:
			text.WriteString(gaps[t.Name.Local])
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return strings.TrimSpace(text.String()), errors.Join(err, file.Close())
}
