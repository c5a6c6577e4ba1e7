package pattern

import (
	"bytes"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Format names a way to write a seed down.
type Format string

// The formats, each of which is both read and written.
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
)

// codec is all that the package knows of one format.
type codec struct {
	name Format
	// marked reports whether text declares itself to be in this format. It is
	// nil for the formats that are told apart by the shape of their data.
	marked func(text []byte) bool
	read   func(text []byte, o Options) (*Pattern, error)
	write  func(b *engine.Board, o WriteOptions) ([]byte, error)
	// layers and dying say whether it holds three dimensions, and states past Alive.
	layers, dying bool
}

var codecs = []codec{
	{name: CountedPairs, read: readList, write: writeCountedPairs, layers: true},
	{name: Pairs, read: readList, write: writePairs, layers: true},
	{name: SizedPairs, read: readList, write: writeSizedPairs, layers: true},
	{name: Picture, read: readPicture, write: writePicture, layers: true},
	{name: SizedPicture, read: readPicture, write: writeSizedPicture, layers: true},
	{name: RLE, marked: isRLE, read: readRLE, write: writeRLE, dying: true},
	{name: Cells, marked: isCells, read: readCells, write: writeCells},
	{name: Life105, marked: isLife105, read: readLife105, write: writeLife105},
	{name: Life106, marked: isLife106, read: readLife106, write: writeLife106},
}

// Formats lists every format.
func Formats() []Format {
	names := make([]Format, len(codecs))
	for i, c := range codecs {
		names[i] = c.name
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
}

// bounded reports whether the grid is known to have a size.
func (o Options) bounded() bool { return !o.Grid.Infinite && o.Grid.Rows > 0 }

// Read parses the bytes of a seed file, which may be gzipped and in any
// encoding that textfile takes. Its errors are of type *Error.
func Read(data []byte, o Options) (*Pattern, error) {
	text, err := Unpack(data)
	if err != nil {
		return nil, err
	}
	if o.Format != "" || o.Inline {
		if o.Format == "" {
			o.Format = Picture
		}
		c, err := codecOf(o.Format)
		if err != nil {
			return nil, err
		}
		return c.read(text, o)
	}
	if err := refuseForeign(text); err != nil {
		return nil, err
	}
	for _, c := range codecs {
		if c.marked != nil && c.marked(text) {
			return c.read(text, o)
		}
	}
	return readPlain(text, o)
}

// foreign lists the pattern formats that lifecheck knows of but does not read.
var foreign = []struct{ mark, name string }{
	{"[M2]", "macrocell (.mc)"},
	{"#MCell", "MCell (.mcl)"},
	{"#MCLife", "MCell (.mcl)"},
	{"3D version=", "RLE3 (.rle3)"},
	{"@RULE", "Golly's rule table (.rule)"},
}

func refuseForeign(text []byte) error {
	text = bytes.TrimLeft(text, " \t\n")
	for _, f := range foreign {
		if hasPrefixFold(text, f.mark) {
			return errorAt(0, 0, "lifecheck does not read the %s format; open the pattern in Golly and save it as RLE", f.name)
		}
	}
	if bytes.Contains(text[:min(len(text), 4096)], []byte("golly()")) {
		return errorAt(0, 0, "lifecheck does not run a Lua script; run it in Golly and save the pattern as RLE")
	}
	return nil
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}
