package roster

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// typedName is the file for what was typed into a text box. It has no extension,
// so that its language is told from its contents.
const typedName = "text-entry"

var (
	// keyboard undoes what an editor does to pasted code.
	keyboard = strings.NewReplacer("\u00a0", " ", "\u200b", "", "“", `"`, "”", `"`, "‘", "'", "’", "'")
	// startsAsHTML tells a receipt's "<p>import sys</p>" from plain text.
	startsAsHTML = lazy.Regexp(`^\s*<(?:p|div|pre|span|code|h\d|!--)\b`)
	endsLine     = lazy.Regexp(`^(?:p|div|pre|li|tr|h\d|blockquote)$`)
)

// typed replaces the pages that a platform wrote by what the student typed into them.
func (r *reader) typed(f form, pages fileset.Set) (files fileset.Set) {
	for _, page := range pages {
		if f == webLink {
			r.leaveLink(page.Path)
			continue
		}
		text, err := textfile.Decode(page.Data)
		isPage := f == receipt || extension(page.Path) == ".html"
		if err != nil || !isPage {
			files = append(files, page)
			continue
		}
		if f == receipt {
			text = typedText(text)
		}
		switch {
		case f == textBox || startsAsHTML().MatchString(text):
			text = pageText(text)
		case !strings.Contains(strings.TrimSpace(text), "\n") && !strings.Contains(text, "://"):
			text = "" // "There is no student submission text data for this assignment."
		}
		if strings.TrimSpace(text) != "" {
			r.note("saved what was typed into the text box as %s", typedName)
			files = append(files, fileset.File{Path: typedName, Data: []byte(keyboard.Replace(text))})
		}
	}
	return files
}

// pageText returns the text of a page, with its spaces as they were typed. It leaves out the heading that Canvas adds.
func pageText(page string) string {
	var text strings.Builder
	var inside string
	preformatted, afterBreak := false, false
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		t := tokens.Token()
		if t.Type == html.TextToken {
			data := t.Data
			if !preformatted {
				data = withoutLayout(data, afterBreak, inside)
			}
			isOwn := inside != "title" && inside != "style" && inside != "script"
			isHeading := inside == "h1" && text.Len() == 0
			if isOwn && !isHeading && data != "" {
				text.WriteString(data)
				afterBreak = false
			}
			continue
		}
		inside = ""
		if t.Type == html.StartTagToken {
			inside = t.Data
		}
		if t.Data == "pre" {
			preformatted = inside == "pre"
		}
		lineIsOpen := text.Len() > 0 && !strings.HasSuffix(text.String(), "\n")
		if t.Data == "br" || lineIsOpen && endsLine().MatchString(t.Data) {
			text.WriteByte('\n')
		}
		afterBreak = afterBreak || t.Data == "br"
	}
	return text.String()
}

// withoutLayout drops the line breaks that only lay out a page's source: after "<br>", between tags, and
// at the start of Canvas's "<div>".
func withoutLayout(text string, afterBreak bool, inside string) string {
	switch {
	case strings.Contains(text, "\n") && strings.Trim(text, " \t\n") == "":
		return ""
	case inside == "div" && strings.HasPrefix(text, "\n"):
		return strings.TrimLeft(text, " \t\n")
	case afterBreak:
		return strings.TrimPrefix(text, "\n")
	}
	return text
}
