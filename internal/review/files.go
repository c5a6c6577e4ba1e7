package review

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// fileView is a file in the form that suits it. At most one of the forms is set.
type fileView struct {
	Lines []line `json:"lines,omitempty"`
	Prose string `json:"prose,omitempty"`
	// Pictures are data URLs.
	Pictures []string `json:"pictures,omitempty"`
	// IsPage says that the file is to be shown in a frame, from /description.
	IsPage bool `json:"isPage,omitempty"`
	// Note says what is not shown.
	Note string `json:"note,omitempty"`
}

var errNewFiles = errors.New("the files have changed since they were graded; start lifecheck review again")

// handedIn refuses files that are not those that were graded, so that no mark is given for the wrong ones.
func (s *Server) handedIn(id string) (fileset.Set, error) {
	files, digest, err := s.desk.Files(id)
	if err != nil {
		return nil, err
	}
	if graded := digestOf(s.work(id)); graded != "" && graded != digest {
		return nil, errNewFiles
	}
	return files, nil
}

var (
	pageExtensions     = []string{".html", ".htm", ".xhtml"}
	documentExtensions = []string{".pdf", ".docx", ".odt", ".md"}
)

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// readingOrder puts the code first, then the descriptions, then the rest.
func readingOrder(files fileset.Set) (all, sources []string) {
	var descriptions, others []string
	for _, f := range files {
		switch {
		case program.IsSource(f.Path):
			sources = append(sources, f.Path)
		case slices.Contains(slices.Concat(pageExtensions, documentExtensions), extensionOf(f.Path)):
			descriptions = append(descriptions, f.Path)
		default:
			others = append(others, f.Path)
		}
	}
	return append([]string{}, slices.Concat(sources, descriptions, others)...), append([]string{}, sources...)
}

// requested returns the file that a request names, and the set that it is in.
func (s *Server) requested(r *http.Request) (fileset.File, fileset.Set, error) {
	files, err := s.handedIn(idOf(r))
	name := r.URL.Query().Get("path")
	// JSON has made the name valid UTF-8 on its way to the page.
	i := slices.IndexFunc(files, func(f fileset.File) bool { return string([]rune(f.Path)) == name })
	if i < 0 {
		return fileset.File{}, nil, cmp.Or(err, fmt.Errorf("%s was not handed in", message.Quote(name)))
	}
	return files[i], files, nil
}

func (s *Server) file(r *http.Request) (fileView, error) {
	f, _, err := s.requested(r)
	if err != nil {
		return fileView{}, err
	}
	extension, picture := extensionOf(f.Path), pictureURL(f.Data)
	switch {
	case slices.Contains(pageExtensions, extension):
		return fileView{IsPage: true}, nil
	case bytes.HasPrefix(f.Data, []byte("%PDF-")):
		return s.pdfView(r.Context(), f.Data), nil
	case documentParts[extension] != "":
		return documentView(f.Data, documentParts[extension]), nil
	case picture != "":
		return fileView{Pictures: []string{picture}}, nil
	}
	return textView(f), nil
}

// maxLines keeps the page quick. It is ten times the longest program that a course is likely to see.
const maxLines = 20_000

func textView(f fileset.File) fileView {
	text, err := textfile.Decode(f.Data)
	if err != nil {
		return fileView{Note: "This is not text, and cannot be shown here."}
	}
	if text == "" {
		return fileView{Note: "The file is empty."}
	}
	var v fileView
	code, tokens := program.Tokens(f)
	if tokens != nil {
		text = code
	}
	lines := strings.SplitAfterN(text[:min(len(text), maxShown)], "\n", maxLines+1)
	shown := strings.Join(lines[:min(len(lines), maxLines)], "")
	if len(shown) < len(text) {
		v.Note = "Only the start of this long file is shown."
		tokens = nil
	}
	v.Lines = coloured(shown, tokens)
	return v
}

// pictureURL returns a data URL, or "" for a file that is not a picture of a kind that can hold no script.
func pictureURL(data []byte) string {
	kind := http.DetectContentType(data)
	if !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, kind) {
		return ""
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data)
}

// original sends a file to be saved, and never to be shown.
func (s *Server) original(w http.ResponseWriter, r *http.Request) {
	f, _, err := s.requested(r)
	if err != nil {
		refuse(w, err)
		return
	}
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(f.Path)})
	w.Header().Set("Content-Disposition", disposition)
	send(w, "application/octet-stream", string(f.Data))
}
