package kernel

import (
	"math/bits"
	"runtime"
	"sync"

	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// A rowsFunc is a kernel: see [Rule.portableRows].
type rowsFunc func(dst, src []uint64, stride, words, rows int)

const (
	// batch is the number of rows that a kernel walks down at a time. Their cache
	// lines must still be there when it comes to the next column.
	batch = 32
	// depth is the number of generations for which a band stays in the cache.
	depth = 16
	// cacheWords is what one copy of a band may take of a core's own cache.
	cacheWords = 160 << 10 / 8
)

// Field is a bounded grid that is being stepped.
type Field struct {
	layout
	rows   int
	kernel rowsFunc
	// now and next have a row above and below the grid, for the edges.
	now, next []uint64
	// band is the height of the bands that a grid too large for the cache is cut into.
	band int
	// scratch has two buffers for each thread.
	scratch [][2][]uint64
}

// NewField returns a field with the live cells of seed.
func NewField(rule *Rule, edges raster.Edges, seed *raster.Raster) *Field {
	f := &Field{layout: newLayout(seed.Columns, edges), rows: seed.Rows, kernel: rule.fastestRows()}
	f.now, f.next = f.allocate(f.rows+2), f.allocate(f.rows+2)
	for row := range f.rows {
		f.deal(f.row(f.now, 1+row)[1:], seed, row)
	}
	f.closeSides(f.now)
	f.band = max(cacheWords/f.stride-2*depth, 8*depth)
	return f
}

func (f *Field) row(buffer []uint64, i int) []uint64 { return buffer[i*f.stride:][:f.stride] }

// Raster returns a copy of the cells.
func (f *Field) Raster() *raster.Raster {
	out := raster.New(f.rows, f.columns)
	for row := range f.rows {
		f.gather(out, row, f.row(f.now, 1+row)[1:])
	}
	return out
}

// Population counts the live cells.
func (f *Field) Population() int64 {
	n, long, short := 0, f.cells(0), f.cells(f.words)
	for row := range f.rows {
		words := f.row(f.now, 1+row)[1:][:f.words]
		for _, word := range words[:f.lastWord+1] {
			n += bits.OnesCount64(word & long)
		}
		for _, word := range words[f.lastWord+1:] {
			n += bits.OnesCount64(word & short)
		}
	}
	return int64(n)
}

// Step advances by n generations.
func (f *Field) Step(n int) {
	if f.rows >= 2*f.band && n >= depth/4 {
		f.stepBands(n)
		return
	}
	for range n {
		f.closeEnd(f.now, -1, -1)
		f.closeEnd(f.now, -1, f.rows)
		f.stepRows(f.next[f.stride:], f.now, f.rows)
		f.now, f.next = f.next, f.now
	}
}

// closeEnd fills a row just outside the grid, in a buffer that starts with the
// grid's row origin.
func (f *Field) closeEnd(buffer []uint64, origin, row int) {
	outside := f.row(buffer, row-origin)
	if from := f.edges.Source(row, f.rows); from >= 0 {
		copy(outside, f.row(buffer, from-origin))
		return
	}
	for i := range outside {
		outside[i] = f.edges.Fill()
	}
}

// stepRows steps some rows. The first is at the start of dst, and src starts with
// the one above it.
func (f *Field) stepRows(dst, src []uint64, rows int) {
	for top := 0; top < rows; top += batch {
		n := min(batch, rows-top)
		out := dst[top*f.stride:][:n*f.stride]
		f.kernel(out[1:], src[top*f.stride:], f.stride, f.words, n)
		f.closeSides(out)
	}
}

// A task is to advance the rows from top up to but not including bottom.
type task struct{ top, bottom, generations int }

// stepBands takes each band through several generations while it is in the
// cache. Bands do not depend on each other meanwhile, so threads share them out.
func (f *Field) stepBands(n int) {
	bands := (f.rows + f.band - 1) / f.band
	for len(f.scratch) < min(runtime.GOMAXPROCS(0), bands) {
		f.scratch = append(f.scratch, [2][]uint64{f.allocate(f.band + 2*depth), f.allocate(f.band + 2*depth)})
	}
	// Threads finish together if each has the same number of bands.
	bands = min(bands+len(f.scratch)-1-(bands-1)%len(f.scratch), f.rows)
	tasks := make(chan task, bands)
	defer close(tasks)
	var round sync.WaitGroup
	for _, scratch := range f.scratch {
		go func() {
			for t := range tasks {
				f.stepBand(t, scratch)
				round.Done()
			}
		}()
	}
	for ; n > 0; n -= depth {
		round.Add(bands)
		for i := range bands {
			tasks <- task{i * f.rows / bands, (i + 1) * f.rows / bands, min(n, depth)}
		}
		round.Wait()
		f.now, f.next = f.next, f.now
	}
}

// stepBand starts with as many rows above and below the band as there are
// generations to go, and loses one on each side in every generation.
func (f *Field) stepBand(t task, scratch [2][]uint64) {
	origin, end, bounded := t.top-t.generations, t.bottom+t.generations, f.edges != raster.Wrap
	src := scratch[t.generations%2]
	if origin >= 0 && end <= f.rows {
		src = f.now[(1+origin)*f.stride:]
	} else {
		for row := origin; row < end; row++ {
			copy(f.row(src, row-origin), f.row(f.now, 1+raster.Wrap.Source(row, f.rows)))
		}
	}
	for left := t.generations - 1; left >= 0; left-- {
		top, bottom := t.top-left, t.bottom+left
		if bounded && top <= 0 {
			top = 0
			f.closeEnd(src, origin, -1)
		}
		if bounded && bottom >= f.rows {
			bottom = f.rows
			f.closeEnd(src, origin, f.rows)
		}
		dst := scratch[left%2][(top-origin)*f.stride:]
		if left == 0 {
			dst = f.next[(1+top)*f.stride:]
		}
		f.stepRows(dst, src[(top-1-origin)*f.stride:], bottom-top)
		src = scratch[left%2]
	}
}
