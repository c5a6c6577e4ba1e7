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
	// Only one program by itself has a Path, and that is how students check their own work.
	if m.Edit != nil && m.At != nil && m.At.Path == "" {
		s.say("Proven by changing `%s` to `%s`.", inert.Line(m.Edit.From), inert.Line(m.Edit.To))
	}
}

// fault tells the line of a crash, a memory error or a compiler's error.
func (s sheet) fault(diagnosis *result.Diagnosis, d Depth) {
	if diagnosis != nil && diagnosis.At != nil {
		s.place(diagnosis.At, d)
		s.say("%s", diagnosis.Cause)
	}
}
