package pattern

import (
	"bytes"
	"fmt"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/netpbm"
)

// In an image a dead cell is 0, and a live one the highest value: black in PBM, white in PGM.

// imageCodec returns the codec of one kind of image. It reads the plain and the binary form alike.
func imageCodec(name Format, kind netpbm.Image) codec {
	return codec{
		name:   name,
		marked: netpbm.Starts,
		read:   func(data []byte, o Options) (*Pattern, error) { return readImage(data, o.Format, kind) },
		write:  func(b *engine.Board, o WriteOptions) ([]byte, error) { return writeImage(b, o.imageKind(name, kind)) },
	}
}

// imageKind returns the header that a style has learnt, or else the format's own.
func (o WriteOptions) imageKind(f Format, own netpbm.Image) netpbm.Image {
	if o.Style != nil && o.Style.image != nil && isImageIn(o.Style.image, f) {
		return *o.Style.image
	}
	return own
}

// isImageIn reports whether an image is in a format. PBM and PGM stand for their binary forms too.
func isImageIn(m *netpbm.Image, f Format) bool {
	if m.Grey {
		return f == PGM || f == BinaryPGM && m.Binary
	}
	return f == PBM || f == BinaryPBM && m.Binary
}

func readImage(data []byte, stated Format, kind netpbm.Image) (*Pattern, error) {
	m, rest, err := netpbm.Decode(data)
	p := &Pattern{Format: PBM, Rows: m.Height, Columns: m.Width, framed: true}
	if m.Grey {
		p.Format = PGM
	}
	switch {
	case err != nil:
		return nil, errorAt(0, 0, "%v", err)
	case stated != "" && m.Grey != kind.Grey:
		return nil, errorAt(0, 0, "this image is %s, not %s; remove the key \"format\"", p.Format, stated)
	case hasMoreThanComments(rest):
		return nil, errorAt(0, 0, "the image is %d wide and %d high, but more follows its last pixel; "+
			"correct its size, or keep one image in the file", m.Width, m.Height)
	}
	for i := 0; i < len(m.Pixels); {
		s := span{row: int32(i / m.Width), column: int32(i % m.Width), state: engine.Alive}
		for bit := range min(64, m.Width-int(s.column)) {
			pixel := int(m.Pixels[i])
			if pixel != 0 && pixel != m.Max {
				return nil, errorAt(0, 0, "the pixel in %s is %d, a grey; use 0 for a dead cell and %d for a live one",
					m.Where(i), pixel, m.Max)
			}
			s.bits |= uint64(min(pixel, 1)) << bit
			i++
		}
		if err := p.add(s); err != nil {
			return nil, err
		}
	}
	m.Pixels = nil
	p.image = &m
	return p, nil
}

func hasMoreThanComments(text []byte) bool {
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && line[0] != '#' {
			return true
		}
	}
	return false
}

// writeImage gives m the board's size and cells.
func writeImage(b *engine.Board, m netpbm.Image) ([]byte, error) {
	frame, err := frameOf(b)
	if err != nil {
		return nil, err
	}
	m.Width, m.Height = frame.Max.Column+1, frame.Max.Row+1
	if m.Width > netpbm.MaxPixels/m.Height {
		return nil, fmt.Errorf("the image would pass the limit of %d pixels; use rle", netpbm.MaxPixels)
	}
	m.Pixels = make([]uint16, m.Width*m.Height)
	for cell := range b.Cells() {
		m.Pixels[cell.Row*m.Width+cell.Column] = uint16(m.Max)
	}
	return m.Encode(), nil
}
