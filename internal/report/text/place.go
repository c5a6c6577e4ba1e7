package text

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/result"
)

// place writes "At Life.java:37:" and that line. A full account marks it among the lines around it.
func (s sheet) place(p *result.Place, d Depth) {
	if p == nil {
		return
	}
	s.say("At %s:", inert.Line(p.String()))
	width := len(strconv.Itoa(p.Line + len(p.Source)))
	for _, l := range p.Source {
		switch {
		case d == Full && l.Line == p.Line:
			s.quote(fmt.Sprintf("> %*d  %s", width, l.Line, inert.Line(l.Text)))
		case d == Full:
			s.quote(fmt.Sprintf("  %*d  %s", width, l.Line, inert.Line(l.Text)))
		case l.Line == p.Line:
			s.quote(inert.Line(strings.TrimSpace(l.Text)))
		}
	}
}

func (s sheet) mistakeLine(m result.Mistake, d Depth) {
	s.place(m.At, d)
	s.edit(m.At, m.Edit)
}

func (s sheet) edit(at *result.Place, e *result.Edit) {
	// Only one program by itself has a Path, and that is how students check their own work.
	if e != nil && at != nil && at.Path == "" {
		s.say("Proven by changing `%s` to `%s`.", inert.Line(e.From), inert.Line(e.To))
	}
}

// fault tells the lines of a crash, a memory error, a compiler's error and the slips.
func (s sheet) fault(diagnosis *result.Diagnosis, d Depth) {
	for _, f := range diagnosis.Faults() {
		s.place(f.At, d)
		s.say("%s", f.Cause)
		s.edit(f.At, f.Edit)
	}
}
