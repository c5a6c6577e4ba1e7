package judge

import (
	"bytes"
	"fmt"

	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/support/netpbm"
)

// withImagesDrawn turns the PBM and PGM images that output starts with into text, which is
// read as any other is. Their comments and whatever follows them are kept, for the statistics.
func withImagesDrawn(data []byte, form layout.Form) []byte {
	var text []byte
	for {
		image, rest, err := netpbm.Decode(bytes.TrimLeft(data, " \t\r\n"))
		if err != nil && text == nil {
			return data
		} else if err != nil {
			return append(text, data...)
		}
		for _, comment := range image.Comments {
			text = fmt.Appendln(text, comment)
		}
		text, data = append(appendImage(text, &image, cellSide(&image, form)), '\n'), rest
	}
}

// cellSide returns how many pixels wide a cell is. It is 1 unless the image is exactly a board, enlarged.
func cellSide(image *netpbm.Image, form layout.Form) int {
	side := image.Width / max(form.Columns, 1)
	if side < 2 || image.Width != side*form.Columns || image.Height != side*form.Rows {
		return 1
	}
	for i, pixel := range image.Pixels {
		top, left := i/image.Width/side*side, i%image.Width/side*side
		if pixel != image.Pixels[top*image.Width+left] {
			return 1
		}
	}
	return side
}

// greyGlyphs stand for the values between 0 and the highest, in the order met. The last
// is for all the rest, of which a board of two states has none.
const greyGlyphs = "ox+@%&?"

// appendImage draws 0 as a dead cell, and the highest value as a live one: black in PBM, white in PGM.
func appendImage(text []byte, image *netpbm.Image, side int) []byte {
	glyphs, greys := map[int]byte{0: '.', image.Max: '*'}, 0
	for row := 0; row < image.Height; row += side {
		for column := 0; column < image.Width; column += side {
			pixel := int(image.Pixels[row*image.Width+column])
			if glyphs[pixel] == 0 {
				glyphs[pixel] = greyGlyphs[min(greys, len(greyGlyphs)-1)]
				greys++
			}
			text = append(text, glyphs[pixel])
		}
		text = append(text, '\n')
	}
	return text
}
