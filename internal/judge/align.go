package judge

import (
	"encoding/binary"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/output/layout"
)

// boardKey checks printed boards against a Key.
type boardKey struct {
	*answer.Key
	// needsProof refuses boards under a layout that no live cell has shown.
	needsProof bool
	// generations lists, for the fingerprint of each true generation, when it occurs.
	generations map[string][]int64
}

func fingerprint(pictures []*engine.Board) string {
	var text []byte
	for layer, picture := range pictures {
		for p, state := range picture.Cells() {
			for _, n := range [...]int{layer, p.Row, p.Column, int(state)} {
				text = binary.AppendUvarint(text, uint64(n))
			}
		}
	}
	return string(text)
}

// occurrences returns the generations, ascending, whose board the frame is.
func (k *boardKey) occurrences(f frame) []int64 {
	if k.generations == nil {
		k.generations = map[string][]int64{}
		known := k.History
		if known == nil {
			known = k.Shown
		}
		for _, right := range known {
			id := fingerprint(right.Pictures)
			k.generations[id] = append(k.generations[id], right.Generation)
		}
	}
	if f.flaw != "" {
		return nil
	}
	return k.generations[fingerprint(f.pictures)]
}

// frames groups the pictures by generation, counting from the last.
func (k *boardKey) frames(r layout.Reading) []frame {
	layers := len(k.Final.Pictures)
	if layers == 0 {
		return nil
	}
	var frames []frame
	for i := len(r.Boards) % layers; i < len(r.Boards); i += layers {
		f := frame{pictures: r.Boards[i : i+layers]}
		for j := i; j < i+layers && f.flaw == ""; j++ {
			f.flaw = r.Flaws[j]
		}
		frames = append(frames, f)
	}
	return frames
}

// match says whether the printed frames are right.
type match struct {
	right bool
	// at has, if they are, the index of the frame that stands for each shown generation.
	at []int
}

// alignment is one way to pair the frames, from some point to the end, with true generations.
type alignment struct {
	// wanted is the index in Shown of the next board to be found, going back.
	wanted int
	// latest is the highest generation that an earlier frame may be.
	latest int64
	found  *link
}

// link is a list of the frames that stand for shown generations. Alignments share their tails.
type link struct {
	frame int
	next  *link
}

// maxAlignments bounds the work on runs that repeat themselves, where many alignments fit.
const maxAlignments = 64

// match works back from the last frame. A board may be several generations at once,
// so it follows every alignment that is still possible.
func (k *boardKey) match(r layout.Reading) match {
	if len(k.Final.Pictures) == 0 {
		return match{right: true}
	}
	frames, last := k.frames(r), len(k.Shown)-1
	lacksProof := r.Unproven && k.needsProof
	if len(frames) == 0 || lacksProof || !frames[len(frames)-1].is(k.Shown[last]) {
		return match{}
	}
	alignments := []alignment{{last - 1, k.Shown[last].Generation, &link{frame: len(frames) - 1}}}
	for i := len(frames) - 2; i >= 0 && len(alignments) > 0 && alignments[0].wanted >= 0; i-- {
		alignments = k.extend(alignments, frames[i], i)
	}
	if len(alignments) == 0 || alignments[0].wanted >= 0 {
		return match{}
	}
	m := match{right: true}
	for l := alignments[0].found; l != nil; l = l.next {
		m.at = append(m.at, l.frame)
	}
	return m
}

// extend takes the alignments, which are ordered by wanted, one frame further back.
func (k *boardKey) extend(alignments []alignment, f frame, index int) []alignment {
	occurs := k.occurrences(f)
	var next []alignment
	keep := func(a alignment) {
		if n := len(next) - 1; n < 0 || next[n].wanted != a.wanted {
			next = append(next, a)
		} else if a.latest > next[n].latest {
			next[n] = a
		}
	}
	for _, a := range alignments {
		wanted := k.Shown[a.wanted].Generation
		if _, found := slices.BinarySearch(occurs, wanted); found {
			keep(alignment{a.wanted - 1, wanted, &link{index, a.found}})
		}
		if n, _ := slices.BinarySearch(occurs, a.latest+1); n > 0 && occurs[n-1] >= wanted {
			keep(alignment{a.wanted, occurs[n-1], a.found})
		} else if k.History == nil && f.flaw == "" && a.latest-wanted > 1 {
			// The generations in between are not known, so it may be one of them.
			keep(a)
		}
	}
	return next[:min(len(next), maxAlignments)]
}
