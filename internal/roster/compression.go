package roster

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/bodgit/sevenzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"
)

// maxDictionary bounds the memory that an archive's header can ask for. A dictionary
// need not be larger than what is unpacked.
const maxDictionary = maxBytes

type decompressor func(io.Reader) (io.Reader, error)

// compressions are those that a tar comes in.
var compressions = []struct {
	magic string
	open  decompressor
}{
	{"\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{"BZh", openBzip2},
	{"\xfd7zXZ", openXZ},
	{"\x28\xb5\x2f\xfd", openZstd},
}

// zipMethods are zip's methods besides Deflate, by their numbers in its specification.
var zipMethods = map[uint16]decompressor{12: openBzip2, 14: openZipLZMA, 93: openZstd, 95: openXZ}

func openBzip2(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }

func openXZ(r io.Reader) (io.Reader, error) {
	return xz.ReaderConfig{DictCap: maxDictionary}.NewReader(bufio.NewReader(r))
}

// openZstd asks for no goroutines, so that there is nothing to close.
func openZstd(r io.Reader) (io.Reader, error) {
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxDictionary))
}

// lzmaProperties is the length of LZMA's settings: one byte, then the dictionary's size.
const lzmaProperties = 5

func openZipLZMA(r io.Reader) (io.Reader, error) {
	const version = 4 // The packer's version and the length of the properties come first.
	header := make([]byte, version+lzmaProperties)
	if _, err := io.ReadFull(r, header); err != nil {
		return nil, err
	}
	return openLZMA(header[version:], math.MaxUint64, r)
}

// openLZMA puts the header of an .lzma file before a bare stream. The greatest size stands for an unknown one.
func openLZMA(properties []byte, size uint64, r io.Reader) (io.Reader, error) {
	if len(properties) != lzmaProperties {
		return nil, errors.New("it is damaged")
	}
	header := slices.Clone(properties)
	binary.LittleEndian.PutUint32(header[1:], min(binary.LittleEndian.Uint32(header[1:]), maxDictionary))
	header = binary.LittleEndian.AppendUint64(header, size)
	return lzma.NewReader(bufio.NewReader(io.MultiReader(bytes.NewReader(header), r)))
}

// limitSevenZip replaces the methods that would take as much memory or time as a header asks for.
var limitSevenZip = sync.OnceFunc(func() {
	const methodLZMA, methodLZMA2, methodPPMd, methodAES = "\x03\x01\x01", "\x21", "\x03\x04\x01", "\x06\xf1\x07\x01"
	for method, open := range map[string]func([]byte, uint64, io.Reader) (io.Reader, error){
		methodLZMA: openLZMA,
		methodLZMA2: func(_ []byte, size uint64, r io.Reader) (io.Reader, error) {
			dictionary := max(lzma.MinDictCap, int(min(size, maxDictionary)))
			return lzma.Reader2Config{DictCap: dictionary}.NewReader2(bufio.NewReader(r))
		},
		methodPPMd: func([]byte, uint64, io.Reader) (io.Reader, error) { return nil, errors.New("it uses PPMd") },
		methodAES:  func([]byte, uint64, io.Reader) (io.Reader, error) { return nil, errPassword },
	} {
		limited := func(p []byte, size uint64, in []io.ReadCloser) (io.ReadCloser, error) {
			r, err := open(p, size, in[0])
			return io.NopCloser(r), err
		}
		sevenzip.RegisterDecompressor([]byte(method), limited)
	}
})

// opened gives a decompressor's error at the first read, which is where archive/zip can take it.
func opened(r io.Reader, err error) io.ReadCloser {
	if err != nil {
		r = failedReader{err}
	}
	return io.NopCloser(r)
}

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }
