package review

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/lifecheck/lifecheck/internal/output/screen"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// runView is the whole of one run.
type runView struct {
	Name    string   `json:"name"`
	Status  string   `json:"status"`
	Streams []stream `json:"streams"`
}

// stream is a text that went into a run or came out of it.
type stream struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	Given bool   `json:"given"`
}

func (s *Server) runs(r *http.Request) ([]runView, error) {
	id, views := idOf(r), []runView{}
	if _, err := s.handedIn(id); err != nil {
		return nil, err
	}
	for _, work := range s.work(id) {
		more, err := s.runsOn(r.Context(), id, s.scenario(work.Scenario))
		if err != nil {
			return nil, err
		}
		views = append(views, more...)
	}
	return views, nil
}

func (s *Server) runsOn(ctx context.Context, id string, graded *scenario.Scenario) ([]runView, error) {
	runs, err := s.desk.Runs(ctx, id, graded)
	views := make([]runView, len(runs))
	for i, run := range runs {
		v := runView{Name: run.Case.Name, Status: cmp.Or(run.Status, "finished"), Streams: []stream{}}
		v.add("Arguments", []byte(strings.Join(run.Given.Args, "\n")), true)
		v.add("Standard input", []byte(run.Given.Stdin), true)
		v.add("Given "+run.Given.InputFile, run.Given.Input, true)
		v.add("Printed", run.Stdout, false)
		v.add("Standard error", run.Stderr, false)
		for _, f := range run.Written {
			v.add("Wrote "+f.Path, f.Data, false)
		}
		views[i] = v
	}
	return views, err
}

// maxShown is the default limit on a program's output, so only a runaway program's is cut.
const maxShown = 8 << 20

func (v *runView) add(title string, data []byte, given bool) {
	if len(data) == 0 {
		return
	}
	if len(data) > maxShown {
		title, data = fmt.Sprintf("%s (the first %s)", title, message.Size(maxShown)), data[:maxShown]
	}
	text := strings.Join(screen.Read(data).Plain, "\n")
	v.Streams = append(v.Streams, stream{message.Printable(title), message.Printable(text), given})
}
