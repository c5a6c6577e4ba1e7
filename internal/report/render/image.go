package render

import (
	"fmt"
	"image"
	"image/color"

	"github.com/lifecheck/lifecheck/engine"
)

// MaxPixels is the limit on the pixels of an image, or of all frames of an animation.
const MaxPixels = 1 << 28

const (
	paperInk = iota
	lineInk
	aliveInk
	dyingInks = 8
)

// Sizes in pixels.
const (
	// screenSide is a picture's longer side that fits on a laptop.
	screenSide = 800
	// maxScale keeps a tiny grid from filling the screen.
	maxScale = 24
	// minLinedScale is the smallest cell that grid lines do not crowd out.
	minLinedScale = 6
)

// palette has the paper, the grid lines, the live cells, and then ever paler
// inks for older and dying cells.
var palette = func() color.Palette {
	p := color.Palette{
		paperInk: color.RGBA{0xff, 0xff, 0xff, 0xff},
		lineInk:  color.RGBA{0xe2, 0xe6, 0xea, 0xff},
		aliveInk: color.RGBA{0x1b, 0x26, 0x38, 0xff},
	}
	for i := range uint8(dyingInks) {
		p = append(p, color.RGBA{0x3a + 20*i, 0x7c + 13*i, 0xd8 + 4*i, 0xff})
	}
	return p
}()

func inkOf(state engine.State) uint8 {
	if state == engine.Dead {
		return paperInk
	}
	return aliveInk + min(uint8(state-engine.Alive), dyingInks)
}

// Scale returns a size for the cells of a grid, in pixels, that suits a screen.
func Scale(g engine.Grid) int { return min(max(screenSide/max(g.Rows, g.Columns), 1), maxScale) }

// Image draws a flat, bounded board with cells of scale by scale pixels.
func Image(b *engine.Board, scale int) (*image.Paletted, error) {
	g := b.Grid()
	line := 0
	if scale >= minLinedScale {
		line = 1
	}
	if float64(g.Rows)*float64(g.Columns)*float64(scale)*float64(scale) > MaxPixels {
		return nil, fmt.Errorf(
			"the picture is past the limit of %d pixels; use a smaller --scale or a window", MaxPixels)
	}
	img := image.NewPaletted(image.Rect(0, 0, g.Columns*scale+line, g.Rows*scale+line), palette)
	for i := range line * len(img.Pix) {
		if i/img.Stride%scale == 0 || i%img.Stride%scale == 0 {
			img.Pix[i] = lineInk
		}
	}
	for p, state := range b.Cells() {
		ink := inkOf(state)
		for y := line; y < scale; y++ {
			for x := line; x < scale; x++ {
				img.SetColorIndex(p.Column*scale+x, p.Row*scale+y, ink)
			}
		}
	}
	return img, nil
}
