package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

// drainDelay is how long the pipes may stay open after a run. Only a process
// that escaped, as one can under None, holds them at all.
const drainDelay = 2 * time.Second

// streams feeds a program its input and collects what it prints.
type streams struct {
	// theirs are the program's ends: standard input, output and error.
	theirs, ours [3]*os.File
	readers      sync.WaitGroup
	stdout       head
	stderr       headAndTail
}

// newStreams calls onOverflow once standard output passes limit.
func newStreams(c Command, limit int64, onOverflow func()) (*streams, error) {
	s := &streams{stdout: head{limit: limit, full: onOverflow}}
	for i := range s.ours {
		r, w, err := os.Pipe()
		if err != nil {
			s.finish()
			return nil, err
		}
		if i == 0 {
			r, w = w, r
		}
		s.ours[i], s.theirs[i] = r, w
	}
	talk := cmp.Or(c.conversation, &conversation{bytes.NewReader(c.Stdin), &s.stdout})
	go func() {
		// A program need not read its input.
		_, _ = io.Copy(s.ours[0], talk.stdin)
		closeQuietly(s.ours[0])
	}()
	s.readers.Go(func() { drain(talk.stdout, s.ours[1]) })
	s.readers.Go(func() { drain(&s.stderr, s.ours[2]) })
	return s, nil
}

// drain copies until the pipe ends. Past the read deadline it takes what the
// pipe still holds, since a busy machine may not have let it read in time.
func drain(w io.Writer, pipe *os.File) {
	if _, err := io.Copy(w, pipe); errors.Is(err, os.ErrDeadlineExceeded) {
		_ = pipe.SetReadDeadline(time.Now().Add(drainDelay))
		const largestPipe = 1 << 20 // Linux lets a program enlarge a pipe to this.
		_, _ = io.CopyN(w, pipe, largestPipe)
	}
}

// finish is called when the program has ended. After it the output is complete.
func (s *streams) finish() {
	for i := range s.ours {
		closeQuietly(s.theirs[i])
		_ = s.ours[i].SetReadDeadline(time.Now().Add(drainDelay))
	}
	s.readers.Wait()
	for _, f := range s.ours {
		closeQuietly(f)
	}
}

// head keeps the first limit bytes written to it.
type head struct {
	data  []byte
	limit int64
	over  bool
	full  func()
}

func (h *head) Write(p []byte) (int, error) {
	room := min(int64(len(p)), h.limit-int64(len(h.data)))
	h.data = append(h.data, p[:room]...)
	if room < int64(len(p)) && !h.over {
		h.over = true
		h.full()
	}
	return len(p), nil
}

// headAndTail keeps maxStderr bytes: the start, where a compiler's first error
// is, and the end, where a crash is told.
type headAndTail struct {
	start, end []byte
	total      int64
}

const (
	halfStderr = maxStderr / 2
	gap        = "\n[lifecheck left out the middle of this text]\n"
)

func (h *headAndTail) Write(p []byte) (int, error) {
	h.total += int64(len(p))
	room := min(len(p), halfStderr-len(h.start))
	h.start = append(h.start, p[:room]...)
	h.end = append(h.end, p[room:]...)
	if len(h.end) > 2*halfStderr {
		h.end = append(h.end[:0], h.end[len(h.end)-halfStderr:]...)
	}
	return len(p), nil
}

func (h *headAndTail) bytes() []byte {
	if h.total <= maxStderr {
		return append(h.start, h.end...)
	}
	return slices.Concat(h.start, []byte(gap), h.end[len(h.end)-halfStderr+len(gap):])
}
