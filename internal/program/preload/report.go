package preload

import (
	"bytes"
	"encoding/binary"
	"time"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Report is what the library saw of a run.
type Report struct {
	// NotLoaded is set if the library never started.
	NotLoaded bool
	// Skipped is how much of the program's pauses was left out.
	Skipped time.Duration
	// Pausing is set if the run ended in a timed wait, and not in an endless loop of them.
	Pausing bool
	// Asked is set if the program read past the given standard input, and ReadToEnd if it came to the end.
	Asked, ReadToEnd bool
	Events           []Event
}

// Event is something that happened to a path, which is as the program gave it.
type Event struct {
	Kind EventKind
	Path string
}

// EventKind is the first byte of a record in the log.
type EventKind byte

// The kinds of event.
const (
	// ServedInput and ServedOutput are missing paths that were led to those files.
	ServedInput  EventKind = 'i'
	ServedOutput EventKind = 'o'
	// TurnedSlashes is a path that exists once its backslashes are slashes.
	TurnedSlashes EventKind = 's'
	// Stayed is a missing folder that the program tried to go to.
	Stayed EventKind = 'd'
	// Missed is any path outside the system's folders that was sought in vain, also by a runtime.
	Missed EventKind = 'm'
	// Paused has no path. Only Go's stand-in logs it, having no clock to move.
	Paused EventKind = 'p'
)

// state is the start of the struct run in c/preload.c.
type state struct {
	Skipped                                      time.Duration
	FirstPID, Waiting, Endless, Asked, ReadToEnd int32
}

// ReadReport finds the report among a run's files. What the program destroyed of it is left empty.
func ReadReport(files fileset.Set) Report {
	var r Report
	for _, f := range files {
		switch f.Path {
		case statePath:
			var s state
			if _, err := binary.Decode(f.Data, binary.NativeEndian, &s); err == nil {
				r.NotLoaded, r.Skipped = s.FirstPID == 0, s.Skipped
				r.Pausing = s.Waiting > 0 && s.Endless == 0
				r.Asked, r.ReadToEnd = s.Asked != 0, s.ReadToEnd != 0
			}
		case logPath:
			r.Events = readLog(f.Data)
		}
	}
	return r
}

// maxEvents is MAX_EVENTS in c/preload.c.
const maxEvents = 2000

func readLog(log []byte) (events []Event) {
	for record := range bytes.SplitSeq(log, []byte{0}) {
		if len(record) == 0 || len(events) == maxEvents {
			break
		}
		events = append(events, Event{EventKind(record[0]), string(record[1:])})
	}
	return events
}

// questionMark is question_mark in c/keyboard.c.
const questionMark = "\x00lifecheck: question\x00"

// CutQuestion returns a run's standard output without the library's mark, and
// what had been printed when the program first read past its given input.
func CutQuestion(marked []byte) (stdout, printed []byte) {
	before, after, found := bytes.Cut(marked, []byte(questionMark))
	if !found {
		return marked, nil
	}
	return bytes.Join([][]byte{before, after}, nil), before
}
