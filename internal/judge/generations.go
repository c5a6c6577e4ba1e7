package judge

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// numberedFrame is a printed frame, with the generation that it stands for.
type numberedFrame struct {
	frame
	generation int64
}

// numberFrames numbers the frames by their order alone, as the program meant them.
func (r *caseRun) numberFrames(frames []frame) []numberedFrame {
	if len(frames) == 0 {
		return nil
	}
	if short := r.stopsShort(frames); short != nil {
		return short
	}
	var (
		shown, last = r.Key.Shown, lastShown(r.Key).Generation
		count       = int64(len(frames))
		fromStart   = r.isStart(frames[0])
		all         []numberedFrame
	)
	switch {
	case len(frames) == len(shown):
		for i, f := range frames {
			all = append(all, numberedFrame{f, shown[i].Generation})
		}
	case !r.isConsecutive() && count < last:
		// These are too few to be every generation, so they are meant as the shown ones.
		if fromStart && shown[0].Generation > 0 {
			all, frames = append(all, numberedFrame{frames[0], 0}), frames[1:]
		}
		for i, f := range frames[:min(len(frames), len(shown))] {
			all = append(all, numberedFrame{f, shown[i].Generation})
		}
	default:
		first := int64(1)
		hasOneExtra := count == last+1 && !slices.Contains(r.boards.occurrences(frames[0]), 1)
		if fromStart || hasOneExtra {
			first = 0
		}
		for i, f := range frames {
			all = append(all, numberedFrame{f, first + int64(i)})
		}
		// Where one board is asked for, the last one printed is the answer.
		if len(shown) == 1 {
			before := max(min(count-1, last-first), 0)
			all = append(all[:before], numberedFrame{frames[count-1], last})
		}
	}
	return all
}

// stopsShort numbers frames that are true generations, in order, and end before the last one
// required. Otherwise it returns nil, as it does for the only board of a run that ended by
// itself, which is that run's answer.
func (r *caseRun) stopsShort(frames []frame) []numberedFrame {
	isAnswer := len(frames) == 1 && r.Run.Ending == execution.Finished
	if isAnswer || frames[len(frames)-1].is(lastShown(r.Key)) {
		return nil
	}
	var all []numberedFrame
	next := int64(0)
	for _, f := range frames {
		occurs := r.boards.occurrences(f)
		i, _ := slices.BinarySearch(occurs, next)
		if i == len(occurs) || occurs[i] >= lastShown(r.Key).Generation {
			return nil
		}
		all, next = append(all, numberedFrame{f, occurs[i]}), occurs[i]+1
	}
	return all
}

// isConsecutive reports whether the case skips no generation between those that it shows.
func (r *caseRun) isConsecutive() bool {
	shown := r.Key.Shown
	return shown[len(shown)-1].Generation-shown[0].Generation == int64(len(shown)-1)
}
