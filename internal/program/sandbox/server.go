package sandbox

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Server is a confined program that stays alive, and answers each line of its standard input
// with a line of its standard output. It takes one question at a time.
type Server struct {
	// Box is the folder that it runs in.
	Box *Box

	questions *io.PipeWriter
	answers   *io.PipeReader
	lines     *bufio.Reader
	stop      context.CancelFunc
	ended     chan struct{}
	closing   sync.Once
}

// Serve starts a command in a box, which the server then owns. The command's limits are
// for its whole life. Closing the sandbox ends it.
func (b *Box) Serve(c Command) *Server {
	ctx, stop := context.WithCancel(context.Background())
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	s := &Server{
		Box: b, questions: questions, answers: answers, lines: bufio.NewReader(answers),
		stop: stop, ended: make(chan struct{}),
	}
	b.sandbox.servers.Store(s, nil)
	c.conversation = &conversation{stdin, stdout}
	go func() {
		defer close(s.ended)
		o, err := b.Run(ctx, c)
		why := errors.Join(errors.New("the server has ended: "+o.Status+" "+o.LastWords()), err)
		stdin.CloseWithError(why)
		stdout.CloseWithError(why)
	}()
	return s
}

// Ask sends a line, and returns the line that answers it. If ctx ends first, so does the server.
func (s *Server) Ask(ctx context.Context, line string) (string, error) {
	defer context.AfterFunc(ctx, s.interrupt)()
	if _, err := io.WriteString(s.questions, line+"\n"); err != nil {
		return "", err
	}
	answer, err := s.lines.ReadString('\n')
	return strings.TrimRight(answer, "\r\n"), err
}

func (s *Server) interrupt() {
	s.stop()
	closeQuietly(s.questions)
	closeQuietly(s.answers)
}

// EmptyBox removes every file from the server's folder.
func (s *Server) EmptyBox() error {
	entries, err := os.ReadDir(s.Box.Dir)
	for _, entry := range entries {
		err = errors.Join(err, removeTree(filepath.Join(s.Box.Dir, entry.Name())))
	}
	return err
}

// Close ends the server and removes its box.
func (s *Server) Close() (err error) {
	s.closing.Do(func() {
		s.interrupt()
		<-s.ended
		s.Box.sandbox.servers.Delete(s)
		err = s.Box.Close()
	})
	return err
}

// conversation takes the place of a command's Stdin and of its outcome's Stdout.
type conversation struct {
	stdin  io.Reader
	stdout io.Writer
}

func (s *Sandbox) closeServers() (err error) {
	for server := range s.servers.Range {
		err = errors.Join(err, server.(*Server).Close())
	}
	return err
}
