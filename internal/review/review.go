// Package review serves the page on which a person finishes the grading: they settle held marks, give
// the rubric's points, try programs again with other settings, and download the gradebooks.
//
// It decides no mark. It writes cells of the marks file, with a journal of them, and overrides of the scenario,
// so that a plain regrade gives what the page showed. It answers only this machine, and only with its token.
package review

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Class is what is reviewed.
type Class struct {
	// Graded is the whole class, and Scenarios are those on which it was graded.
	Graded    *result.Result
	Scenarios []*scenario.Scenario
	Desk      *grade.Desk
	// MarksFile is the path of a marks file, which must exist.
	MarksFile string
}

// Server is the review of one class.
type Server struct {
	desk *grade.Desk
	// sameCode has the groups of students with the same code. groupOf numbers each member's group from 1.
	sameCode [][]string
	groupOf  map[string]int

	// mutex guards the rest. It is not held while a program runs.
	mutex sync.Mutex
	marks *marksFile
	// scenarios are by their File in the result.
	scenarios map[string]*scenarioFile
	// located has what the search for lines has found, for each student who has had one.
	located map[string][]fault
}

// New reads the marks file and the scenarios. Its errors are the user's to fix.
func New(c Class) (*Server, error) {
	s := &Server{
		desk: c.Desk, sameCode: c.Graded.SameCode, groupOf: map[string]int{},
		scenarios: map[string]*scenarioFile{}, located: map[string][]fault{},
	}
	var err error
	if s.marks, err = openMarks(c.MarksFile, c.Graded); err != nil {
		return nil, err
	}
	for i, group := range s.sameCode {
		for _, id := range group {
			s.groupOf[id] = i + 1
		}
	}
	for _, graded := range c.Scenarios {
		file, err := openScenario(graded)
		if err != nil {
			return nil, err
		}
		s.scenarios[file.name()] = file
	}
	return s, nil
}

// Listen opens a port that only this machine can reach. Port 0 stands for any that is free.
func Listen(ctx context.Context, port int) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("%w; give another --port, or leave it out", err)
	}
	return listener, nil
}

// Serve tells ready the page's address, and serves until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener, ready func(url string)) error {
	gate := newGate(listener.Addr().String(), s.routes())
	server := &http.Server{
		Handler: gate, ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	ready(gate.url())
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	// A save that has begun is finished. A browser's spare connection, on which nothing comes, is not waited for.
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer stop()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
