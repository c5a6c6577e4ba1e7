package judge

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// checkExtras returns the share of the extras that are there, and a sentence for
// each of the others. missingFiles are the sentences for the deliverables.
func (r *caseRun) checkExtras(w Work, missingFiles []string) (float64, []string) {
	g := w.Grading
	asked := len(g.Mentions) + len(g.Deliverables)
	var text string
	if w.mustSign() || len(g.Mentions) > 0 {
		text = r.output.text.String()
	}
	var lacks []string
	for _, mention := range g.Mentions {
		if mention.MatchString(text) {
			continue
		}
		const lead = "The output lacks a text that the assignment asks for"
		if example := r.Key.Mention(mention); example != "" {
			lacks = append(lacks, fmt.Sprintf(`%s, such as "%s".`, lead, example))
		} else {
			lacks = append(lacks, lead+". Read the assignment again for what must be printed.")
		}
	}
	if w.mustSign() {
		asked++
		if !w.isSigned(text) {
			lacks = append(lacks, "The output does not hold your whole name. Print it as the course platform has it.")
		}
	}
	lacks = slices.Concat(lacks, missingFiles)
	if asked == 0 {
		return 1, nil
	}
	return float64(asked-len(lacks)) / float64(asked), lacks
}

// mustSign is false where no name is known, or only a number.
func (w Work) mustSign() bool {
	return w.Grading.Signed && slices.ContainsFunc(w.Authors, isName)
}

func isName(author string) bool { return strings.ContainsFunc(author, unicode.IsLetter) }

// isSigned reports whether an output has the whole name of any one author.
func (w Work) isSigned(text string) bool {
	return slices.ContainsFunc(w.Authors, func(name string) bool { return findSignature(text, name).whole })
}
