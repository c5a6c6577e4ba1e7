package sandbox

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// diskInterval is how often a running program's folders are measured.
const diskInterval = 50 * time.Millisecond

// diskUsage is what a box's folders hold.
type diskUsage struct {
	files int
	bytes int64
	// oversize counts the files that are larger than the limit on output.
	oversize int
	tooDeep  bool
}

// measure gives up once it has seen more than most files.
func (b *Box) measure(l Limits, most int) diskUsage {
	var used diskUsage
	enough := errors.New("enough")
	// Any other error comes of the program changing its folders under the walk,
	// and the next measure puts it right.
	err := walk(b.outer, func(e entry) error {
		used.files++
		if used.files > most {
			return enough
		}
		if e.Mode().IsRegular() {
			used.bytes += e.Size()
			if e.Size() > l.Output {
				used.oversize++
			}
		}
		return nil
	})
	used.tooDeep = errors.Is(err, errTooDeep)
	return used
}

// diskBreach holds a program to account only for what it has added.
func (b *Box) diskBreach(before diskUsage, l Limits) breach {
	now := b.measure(l, before.files+maxFiles)
	switch {
	case now.oversize > before.oversize:
		return overFileSize
	case now.bytes-before.bytes > l.disk():
		return overDisk
	case now.files-before.files > maxFiles:
		return overFiles
	case now.tooDeep && !before.tooDeep:
		return overDepth
	}
	return noBreach
}

// outOfSpace reports whether a write of the run may have failed for want of room. The
// free space does not show a quota, so it also tries a write of its own.
func (b *Box) outOfSpace(o Outcome) bool {
	// A program that ignored the error has left the quota full, and a block will not fit.
	size := 4 << 10
	if o.Ending == execution.Failed {
		size = minFree
	}
	if diskFull(b.outer) {
		return true
	}
	file, err := os.CreateTemp(b.outer, "space")
	if err == nil {
		_, err = file.Write(make([]byte, size))
		err = errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	return errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.ENOSPC)
}

// watchDisk returns at the first breach, or with none when ctx ends.
func (b *Box) watchDisk(ctx context.Context, before diskUsage, j job) breach {
	for {
		select {
		case <-ctx.Done():
			return noBreach
		case <-time.After(j.interval(diskInterval)):
			if found := b.diskBreach(before, j.Limits); found != noBreach {
				return found
			}
		}
	}
}
