package pattern

import (
	"bytes"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/netpbm"
)

// Format names a way to write a seed down.
type Format string

// The formats. Each is read, and all but Macrocell are written.
const (
	CountedPairs Format = "counted-pairs"
	Pairs        Format = "pairs"
	SizedPairs   Format = "sized-pairs"
	Picture      Format = "picture"
	SizedPicture Format = "sized-picture"
	RLE          Format = "rle"
	Cells        Format = "cells"
	Life105      Format = "life-1.05"
	Life106      Format = "life-1.06"
	Macrocell    Format = "macrocell"
	PBM          Format = "pbm"
	PGM          Format = "pgm"
	BinaryPBM    Format = "binary-pbm"
	BinaryPGM    Format = "binary-pgm"
)

// codec is all that the package knows of one format.
type codec struct {
	name Format
	// marked reports whether text declares itself to be in this format.
	marked func(text []byte) bool
	read   func(text []byte, o Options) (*Pattern, error)
	// readSheet stands in for marked and read in a list or a picture. Its results are those of a reading.
	readSheet func(s sheet, f Format, o Options) (*Pattern, error)
	write     func(b *engine.Board, o WriteOptions) ([]byte, error)
	// layers and dying say whether it holds three dimensions, and states past Alive.
	layers, dying bool
}

var codecs = []codec{
	{name: CountedPairs, readSheet: readList, write: writeCountedPairs, layers: true},
	{name: Pairs, readSheet: readList, write: writePairs, layers: true},
	{name: SizedPairs, readSheet: readList, write: writeSizedPairs, layers: true},
	{name: Picture, readSheet: readPicture, write: writePicture, layers: true},
	{name: SizedPicture, readSheet: readPicture, write: writeSizedPicture, layers: true},
	{name: RLE, marked: isRLE, read: readRLE, write: writeRLE, dying: true},
	{name: Cells, marked: isCells, read: readCells, write: writeCells},
	{name: Life105, marked: isLife105, read: readLife105, write: writeLife105},
	{name: Life106, marked: isLife106, read: readLife106, write: writeLife106},
	{name: Macrocell, marked: isMacrocell, read: readMacrocell},
	imageCodec(PBM, netpbm.Image{Max: 1}),
	imageCodec(PGM, netpbm.Image{Grey: true, Max: netpbm.White}),
	imageCodec(BinaryPBM, netpbm.Image{Binary: true, Max: 1}),
	imageCodec(BinaryPGM, netpbm.Image{Binary: true, Grey: true, Max: netpbm.White}),
}

// Formats lists every format.
func Formats() []Format {
	names := make([]Format, len(codecs))
	for i, c := range codecs {
		names[i] = c.name
	}
	return names
}

// WrittenFormats lists the formats that Write takes.
func WrittenFormats() []Format {
	var names []Format
	for _, c := range codecs {
		if c.write != nil {
			names = append(names, c.name)
		}
	}
	return names
}

func codecOf(f Format) (codec, error) {
	for _, c := range codecs {
		if c.name == f {
			return c, nil
		}
	}
	return codec{}, errorAt(0, 0, "unknown seed format %q; %s", string(f), message.Hint(string(f), Formats()))
}

// Options say what is known of a text before it is read.
type Options struct {
	// Format is empty to have the format recognised.
	Format Format
	// ZeroBased says that a list of pairs counts from 0.
	ZeroBased bool
	// Grid is where the pattern will go, or zero if that is unknown. It tells
	// a size from a cell, and pairs from triples.
	Grid engine.Grid
	// Inline marks a picture written in YAML, which strips leading spaces.
	// There a space only sets cells apart, and there are no titles.
	Inline bool
	// Glyphs has a character for each state of a rule that names its states, and is else "".
	Glyphs string
}

// bounded reports whether the grid is known to have a size.
func (o Options) bounded() bool { return !o.Grid.Infinite && o.Grid.Rows > 0 }

// cellNumbers is the most numbers that a cell or a size has on this grid.
func (o Options) cellNumbers() int { return 2 + min(o.Grid.Layers, 1) }

// Read parses the bytes of a seed file, which may be gzipped and in any
// encoding that textfile takes. Its errors are of type *Error.
func Read(data []byte, o Options) (*Pattern, error) {
	text, err := Unpack(data)
	if err != nil {
		return nil, err
	}
	if o.Inline && o.Format == "" {
		o.Format = Picture
	}
	p, err := readText(text, o)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func readText(text []byte, o Options) (*Pattern, error) {
	if o.Format == "" && isWireworldMCell(text) {
		return readRLE(mcellAsRLE(text), o)
	}
	if o.Glyphs != "" && (o.Format == "" || isPictureFormat(o.Format)) {
		return readInGlyphs(text, o)
	}
	c, err := codecFor(text, o.Format)
	if err != nil {
		return nil, err
	}
	if c.read != nil {
		return c.read(text, o)
	}
	s, err := splitSheet(text, o)
	if err != nil {
		return nil, err
	}
	if c.readSheet != nil {
		return c.readSheet(s, c.name, o)
	}
	return readUnmarked(s, o)
}

// codecFor returns the format that the user states or the text declares. It is zero if there is neither.
func codecFor(text []byte, stated Format) (codec, error) {
	if stated != "" {
		return codecOf(stated)
	}
	if err := refuseForeign(text); err != nil {
		return codec{}, err
	}
	for _, c := range codecs {
		if c.marked != nil && c.marked(text) {
			return c, nil
		}
	}
	return codec{}, nil
}

// foreign lists the pattern formats that lifecheck knows of but does not read.
var foreign = []struct{ mark, name string }{
	{"#MCell", "MCell (.mcl)"},
	{"#MCLife", "MCell (.mcl)"},
	{"3D version=", "RLE3 (.rle3)"},
	{"@RULE", "Golly's rule table (.rule)"},
}

func refuseForeign(text []byte) error {
	text = bytes.TrimLeft(text, " \t\n")
	for _, f := range foreign {
		if hasPrefixFold(text, f.mark) {
			return errorAt(0, 0,
				"lifecheck does not read the %s format; open the pattern in Golly and save it as RLE", f.name)
		}
	}
	if bytes.Contains(text[:min(len(text), 4*sniffBytes)], []byte("golly()")) {
		return errorAt(0, 0, "lifecheck does not run a Lua script; run it in Golly and save the pattern as RLE")
	}
	return nil
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}
