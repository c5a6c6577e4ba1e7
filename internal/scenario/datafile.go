package scenario

import (
	"bytes"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/netpbm"
)

// settleInputs gives programs the course's own data files as they are, and has every
// other input written in the style of the first, since one program must read them all.
func (l *loader) settleInputs() {
	byFormat := map[pattern.Format][]*caseDraft{}
	for _, d := range l.drafts {
		if d.Program != nil && d.Program.InputFormat != "" {
			byFormat[d.Program.InputFormat] = append(byFormat[d.Program.InputFormat], d)
		}
	}
	for _, format := range pattern.Formats() {
		l.settleFormat(byFormat[format])
	}
}

func (l *loader) settleFormat(drafts []*caseDraft) {
	// Students write for the files that they have seen.
	allHidden := !slices.ContainsFunc(drafts, func(d *caseDraft) bool { return !d.Hidden })
	var style *pattern.Style
	for _, d := range drafts {
		if !d.seedIsInput() || d.Hidden && !allHidden {
			continue
		}
		d.Seed.File, d.Seed.Format = l.readable(d.built.file), d.Program.InputFormat
		if style == nil {
			style = l.learnStyle(d)
		}
	}
	for _, d := range drafts {
		d.Program.InputStyle = style
		if d.Seed.File == nil {
			l.checkWritable(d)
			l.noteRewritten(d)
		}
	}
}

// seedInInputFormat reports whether the seed is one file, unmoved, in the program's format.
// Named states are always written afresh, since a style knows only two.
func (d *caseDraft) seedInInputFormat() bool {
	r, p := d.built.file, d.Program
	if d.Automaton.Rule.Table != nil {
		return false
	}
	return r != nil && r.IsIn(p.InputFormat) && r.zeroBased == p.ZeroBased
}

// seedIsInput reports whether the seed's file says all that the program's input must.
func (d *caseDraft) seedIsInput() bool {
	if !d.seedInInputFormat() {
		return false
	}
	r, g := d.built.file, d.Automaton.Grid
	sized := r.Format == pattern.SizedPicture || r.Format == pattern.SizedPairs || r.IsImage()
	switch {
	case g.Infinite:
		return true
	case r.Format == pattern.Picture && r.Ragged:
		return r.Rows == g.Rows
	case r.Format == pattern.Picture || sized:
		return r.Rows == g.Rows && r.Columns == g.Columns
	}
	return true
}

// readable returns a file's bytes, or its text where the usual ways to read a file
// would stumble on how it is stored.
func (l *loader) readable(r *seedPattern) []byte {
	if bytes.Equal(r.data, r.text) || bytes.Equal(bytes.ReplaceAll(r.data, []byte("\r\n"), []byte("\n")), r.text) {
		return r.data
	}
	if netpbm.StartsBinary(r.text) {
		l.note("%s: programs get this image decompressed; hand out that copy", r.path)
		return r.text
	}
	l.note("%s: programs get its text as plain UTF-8, since few could read it as it is stored "+
		"(compressed, in another encoding, or with a byte order mark, CR line ends or a Ctrl-Z); "+
		"save it so, and hand out that copy", r.path)
	return r.text
}

// learnStyle tells the instructor of the first line that the style would write otherwise.
func (l *loader) learnStyle(d *caseDraft) *pattern.Style {
	r, o := d.built.file, d.writeOptions()
	o.Style = pattern.StyleOf(d.Seed.File, r.Pattern, d.Seed.Board, o)
	if o.Style.Traits().WordsAbove {
		l.note("%s: every input starts with the words above this file's cells, so programs must pass over them; "+
			"if students do not expect that, remove them", r.path)
	}
	written, err := pattern.Write(r.Format, d.Seed.Board, o)
	if err != nil || bytes.Equal(written, d.Seed.File) {
		return o.Style
	}
	// The empty line after the last keeps the search within both.
	own := append(strings.SplitAfter(string(d.Seed.File), "\n"), "")
	made := append(strings.SplitAfter(string(written), "\n"), "")
	i := 0
	for own[i] == made[i] {
		i++
	}
	l.note("%s:%d: programs get this file as it is, but other inputs cannot follow its style: "+
		"it has %s where lifecheck would write %s; make its lines alike, or use program.input.template",
		r.path, i+1, message.Quote(own[i]), message.Quote(made[i]))
	return o.Style
}

// noteRewritten tells of a file that looks like the program's input, and reaches it
// changed by more than white space.
func (l *loader) noteRewritten(d *caseDraft) {
	if !d.seedInInputFormat() {
		return
	}
	r := d.built.file
	input, err := d.inputFile()
	switch {
	case err != nil || slices.EqualFunc(bytes.Fields(input), bytes.Fields(r.text), bytes.Equal):
	case d.seedIsInput():
		l.note("%s: programs get these cells in the style of the visible cases' input, which students have seen; "+
			"to keep this file's style, use a file like it in a visible case", r.path)
	default:
		l.note("%s: this is not the whole %s grid, so programs get its cells written afresh; "+
			"to give them the file itself, make the sizes agree", r.path, d.Automaton.Grid)
	}
}
