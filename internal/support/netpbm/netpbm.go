// Package netpbm reads and writes PBM and PGM images, plain and binary. It knows
// nothing of what the pixels stand for.
//
// An image is its magic number (P1 or P4 for PBM, P2 or P5 for PGM), its width, its
// height and, in PGM, its highest value. White space sets these apart, and "#" starts
// a comment. The pixels follow row by row: as decimal numbers in P1 and P2, and as
// bytes, after one white space character, in P4 and P5.
package netpbm

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

// MaxPixels bounds an image.
const MaxPixels = 1 << 26

// White is the usual highest value of a PGM, and the most that a binary pixel of one byte holds.
const White = 255

// Image is a rectangle of pixels.
type Image struct {
	// Grey tells PGM from PBM.
	Grey, Binary  bool
	Width, Height int
	// Max is the highest value that a pixel may have: white in PGM, and 1, black, in PBM.
	Max int
	// Comments are those of the header, each with its "#".
	Comments []string
	// Packed says that nothing sets the pixels of a plain PBM's row apart.
	Packed bool
	Pixels []uint16
}

// Starts reports whether data opens with a magic number and then a width, as a title such as "P1 Life" does not.
func Starts(data []byte) bool {
	if len(data) < 3 || data[0] != 'P' {
		return false
	}
	s := scanner{rest: data[2:]}
	_, hasWidth := s.number(1)
	return bytes.IndexByte([]byte("1245"), data[1]) >= 0 && !isDigit(data[2]) && hasWidth
}

// StartsBinary reports whether data opens as an image that is not text.
func StartsBinary(data []byte) bool { return Starts(data) && data[1] >= '4' }

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Decode returns the image that data opens with, and what follows it.
func Decode(data []byte) (m Image, rest []byte, err error) {
	if !Starts(data) {
		return m, nil, errors.New("a PBM or PGM image starts with P1, P2, P4 or P5, and then its width")
	}
	m = Image{Grey: data[1] == '2' || data[1] == '5', Binary: StartsBinary(data), Max: 1}
	s := &scanner{rest: data[2:]}
	if err := m.readHeader(s); err != nil {
		return m, nil, err
	}
	if m.Binary {
		err = m.readBinary(s)
	} else {
		err = m.readPlain(s)
	}
	return m, s.rest, err
}

type scanner struct {
	rest     []byte
	comments []string
}

// maxComments is more than any header has, and keeps a file of nothing else small in memory.
const maxComments = 100

// skip passes over white space and comments.
func (s *scanner) skip() {
	for len(s.rest) > 0 && (isSpace(s.rest[0]) || s.rest[0] == '#') {
		end := 1
		if s.rest[0] == '#' {
			for end < len(s.rest) && s.rest[end] != '\n' && s.rest[end] != '\r' {
				end++
			}
			if len(s.comments) < maxComments {
				s.comments = append(s.comments, string(s.rest[:end]))
			}
		}
		s.rest = s.rest[end:]
	}
}

// maxDigits keeps a number within an int of 32 bits.
const maxDigits = 9

// number reads up to so many digits, and reports whether there was one.
func (s *scanner) number(digits int) (n int, ok bool) {
	s.skip()
	for ; digits > 0 && len(s.rest) > 0 && isDigit(s.rest[0]); digits-- {
		n, ok, s.rest = 10*n+int(s.rest[0]-'0'), true, s.rest[1:]
	}
	return n, ok
}

func (m *Image) readHeader(s *scanner) error {
	type field struct {
		name  string
		value *int
		most  int
	}
	fields := []field{{"width", &m.Width, MaxPixels}, {"height", &m.Height, MaxPixels}}
	if m.Grey {
		fields = append(fields, field{"highest value", &m.Max, 1<<16 - 1})
	}
	for _, f := range fields {
		n, _ := s.number(maxDigits)
		if n < 1 || n > f.most {
			return fmt.Errorf("the image's header must give its %s, from 1 to %d", f.name, f.most)
		}
		*f.value = n
	}
	m.Comments = s.comments
	if m.Width > MaxPixels/m.Height {
		return fmt.Errorf("the image is past the limit of %d pixels", MaxPixels)
	}
	return nil
}

func (m *Image) cutShort() error {
	return fmt.Errorf("the image is %d wide and %d high, but ends before its last pixel", m.Width, m.Height)
}

func (m *Image) add(value int) error {
	if value > m.Max {
		return fmt.Errorf("the pixel in %s is %d, over the highest value, %d", m.Where(len(m.Pixels)), value, m.Max)
	}
	m.Pixels = append(m.Pixels, uint16(value))
	return nil
}

// Where names the place of a pixel, counted from 1.
func (m *Image) Where(i int) string {
	return fmt.Sprintf("row %d, column %d", i/m.Width+1, i%m.Width+1)
}

func (m *Image) readPlain(s *scanner) error {
	digits := 1
	if m.Grey {
		digits = maxDigits
	}
	m.Pixels = make([]uint16, 0, min(m.Width*m.Height, len(s.rest)))
	for i := range m.Width * m.Height {
		value, ok := s.number(digits)
		switch {
		case !ok && len(s.rest) == 0:
			return m.cutShort()
		case !ok:
			return fmt.Errorf("the pixel in %s is not a number", m.Where(i))
		case i == 0 && len(s.rest) > 0:
			m.Packed = isDigit(s.rest[0])
		}
		if err := m.add(value); err != nil {
			return err
		}
	}
	return nil
}

// rowBytes is the length of a binary row.
func (m *Image) rowBytes() int {
	switch {
	case !m.Grey:
		return (m.Width + 7) / 8
	case m.Max > White:
		return 2 * m.Width
	}
	return m.Width
}

func (m *Image) readBinary(s *scanner) error {
	size := m.rowBytes() * m.Height
	// A header that is written as text on Windows ends in CRLF. Only the length tells that LF from a pixel.
	if len(s.rest) == size+2 && bytes.HasPrefix(s.rest, []byte("\r\n")) {
		s.rest = s.rest[1:]
	}
	switch {
	case len(s.rest) <= size:
		return m.cutShort()
	case !isSpace(s.rest[0]):
		return errors.New("the image's header must end with a line break")
	}
	raster := s.rest[1:]
	s.rest, m.Pixels = raster[size:], make([]uint16, 0, m.Width*m.Height)
	for row := range m.Height {
		line := raster[row*m.rowBytes():]
		for column := range m.Width {
			if err := m.add(m.unpack(line, column)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Image) unpack(line []byte, column int) int {
	switch {
	case !m.Grey:
		return int(line[column/8] >> (7 - column%8) & 1)
	case m.Max > White:
		return int(line[2*column])<<8 | int(line[2*column+1])
	}
	return int(line[column])
}

// Encode returns the image as a file. A plain one has a line for each row.
func (m *Image) Encode() []byte {
	magic := 1
	if m.Grey {
		magic++
	}
	if m.Binary {
		magic += 3
	}
	data := fmt.Appendf(nil, "P%d\n", magic)
	for _, comment := range m.Comments {
		data = fmt.Appendln(data, comment)
	}
	data = fmt.Appendln(data, m.Width, m.Height)
	if m.Grey {
		data = fmt.Appendln(data, m.Max)
	}
	for i, pixel := range m.Pixels {
		if m.Binary {
			data = m.appendBinary(data, pixel, i%m.Width)
		} else {
			data = m.appendPlain(data, pixel, i%m.Width)
		}
	}
	return data
}

func (m *Image) appendPlain(data []byte, pixel uint16, column int) []byte {
	if column > 0 && !m.Packed {
		data = append(data, ' ')
	}
	data = strconv.AppendUint(data, uint64(pixel), 10)
	if column == m.Width-1 {
		data = append(data, '\n')
	}
	return data
}

func (m *Image) appendBinary(data []byte, pixel uint16, column int) []byte {
	switch {
	case m.Max > White:
		return append(data, byte(pixel>>8), byte(pixel))
	case m.Grey:
		return append(data, byte(pixel))
	case column%8 == 0:
		data = append(data, 0)
	}
	data[len(data)-1] |= byte(pixel) << (7 - column%8)
	return data
}
