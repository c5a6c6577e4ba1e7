package render

import (
	"image"
	"image/color"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/result"
)

// namedPalette takes the place of an Image's own where states are not stages of dying, and so
// need colours that are far apart. The first three are Wireworld's customary blue, red and yellow.
var namedPalette = color.Palette{
	palette[paperInk], palette[lineInk],
	color.RGBA{0x00, 0x5a, 0xc8, 0xff}, color.RGBA{0xd5, 0x3e, 0x00, 0xff}, color.RGBA{0xf0, 0xc8, 0x30, 0xff},
	color.RGBA{0x00, 0x9e, 0x73, 0xff}, color.RGBA{0xcc, 0x79, 0xa7, 0xff}, color.RGBA{0x6c, 0xc4, 0xf0, 0xff},
	color.RGBA{0x7a, 0x4a, 0x1e, 0xff}, color.RGBA{0x90, 0x90, 0x90, 0xff}, palette[aliveInk],
}

// letterSide is the side in pixels of the smallest cell that holds a letter.
const letterSide = 14

// NamedImage is Image for a rule of named states. Each has a colour, and a key below the board names them.
// Cells that are large enough show their glyphs, of which the font has only those of ASCII.
func NamedImage(b *engine.Board, scale int, states []result.State) (*image.Paletted, error) {
	const gap, line = 4, letterSide + 4
	board, err := Image(b, scale)
	if err != nil {
		return nil, err
	}
	size, entryWidth := board.Rect.Max, 0
	for _, state := range states {
		entryWidth = max(entryWidth, letterSide+4*gap+len(state.Name)*basicfont.Face7x13.Advance)
	}
	perLine := max(size.X/entryWidth, 1)
	lines := (len(states) + perLine - 1) / perLine
	img := image.NewPaletted(image.Rect(0, 0, max(size.X, entryWidth), size.Y+gap+lines*line), namedPalette)
	for y := range size.Y {
		copy(img.Pix[y*img.Stride:], board.Pix[y*board.Stride:][:size.X])
	}
	for p, state := range b.Cells() {
		if corner := image.Pt(p.Column*scale+1, p.Row*scale+1); scale >= letterSide {
			drawCell(img, corner, scale-1, state, states[state].Glyph)
		}
	}
	for i, state := range states {
		corner := image.Pt(gap+i%perLine*entryWidth, size.Y+gap+i/perLine*line)
		drawCell(img, corner, letterSide, engine.State(i), state.Glyph)
		write(img, corner.Add(image.Pt(letterSide+gap, 0)), palette[aliveInk], state.Name)
	}
	return img, nil
}

// drawCell draws a square in a state's colour, with its glyph in the middle.
func drawCell(img *image.Paletted, corner image.Point, side int, state engine.State, glyph string) {
	ground := inkOf(state)
	for i := range side * side {
		img.SetColorIndex(corner.X+i%side, corner.Y+i/side, ground)
	}
	ink := palette[aliveInk]
	if grey := color.GrayModel.Convert(namedPalette[ground]).(color.Gray); grey.Y < 0x80 {
		ink = palette[paperInk]
	}
	if face := basicfont.Face7x13; len(glyph) == 1 {
		write(img, corner.Add(image.Pt((side-face.Width)/2, (side-face.Height)/2)), ink, glyph)
	}
}

func write(img *image.Paletted, corner image.Point, ink color.Color, text string) {
	face := basicfont.Face7x13
	pen := font.Drawer{Dst: img, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(corner.X, corner.Y+face.Ascent)}
	pen.DrawString(text)
}
