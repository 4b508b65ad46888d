package fontfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"sync"
	"weak"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

var (
	errDamaged  = errors.New("the file is damaged")
	errCutShort = errors.New("the file is cut short")
)

// inUse lets an adapter and a ruler share one copy of a font, which may take tens of megabytes.
var inUse = struct {
	sync.Mutex
	seed  maphash.Seed
	fonts map[content]weak.Pointer[font.Font]
}{seed: maphash.MakeSeed(), fonts: map[content]weak.Pointer[font.Font]{}}

type content struct {
	sum   uint64
	index int
}

// parse returns one of the fonts of a file. It is safe to share between goroutines.
func parse(data []byte, index int) (*font.Font, error) {
	key := content{maphash.Bytes(inUse.seed, data), index}
	inUse.Lock()
	defer inUse.Unlock()
	if f := inUse.fonts[key].Value(); f != nil {
		return f, nil
	}
	f, err := decode(data, index)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(inUse.fonts, func(_ content, f weak.Pointer[font.Font]) bool { return f.Value() == nil })
	inUse.fonts[key] = weak.Make(f)
	return f, nil
}

func decode(data []byte, index int) (f *font.Font, err error) {
	if err := checkLayout(data, index); err != nil {
		return nil, err
	}
	defer survive(&err)
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	has := func(table string) bool { return loaders[index].HasTable(opentype.MustNewTag(table)) }
	for _, table := range []string{"cmap", "head", "maxp", "hhea", "hmtx"} {
		if !has(table) {
			return nil, fmt.Errorf("%w: it has no table %s", errDamaged, table)
		}
	}
	if !has("glyf") && !has("CFF ") && !has("CFF2") {
		return nil, errors.New("it has no outlines; fonts of bitmaps, as many emoji fonts are, cannot be used")
	}
	if f, err = font.NewFont(loaders[index]); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	if _, ok := font.NewFace(f).GlyphDataOutline(0); !ok {
		return nil, fmt.Errorf("%w: its outlines cannot be read", errDamaged)
	}
	return f, nil
}

// survive, when deferred, turns a panic into an error. go-text trusts some of the offsets in a file.
func survive(err *error) {
	if recover() != nil {
		*err = fmt.Errorf("%w: its tables do not fit together", errDamaged)
	}
}

// checkLayout checks that a file has a font of that number, whose tables lie within it.
// go-text would allocate whatever they claim, and pass over most that it cannot read.
func checkLayout(data []byte, index int) error {
	const header, record = 12, 16
	size := uint64(len(data))
	number := func(at uint64) uint64 { return uint64(binary.BigEndian.Uint32(data[at:])) }
	start, count := uint64(0), uint64(1)
	switch string(data[:min(size, 4)]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "ttcf":
		if size < header || size < header+4*number(8) {
			return errCutShort
		}
		if count = number(8); uint64(index) < count {
			start = number(header + 4*uint64(index))
		}
	case "wOFF", "wOF2":
		return errors.New("it is a WOFF file; use the font's TTF or OTF")
	default:
		return errors.New("it is not a TTF, OTF or TTC file")
	}
	if uint64(index) >= count {
		return fmt.Errorf("it has no font #%d: they count from 0, and it has %d", index, count)
	}
	if size < start+header {
		return errCutShort
	}
	if string(data[start:start+4]) == "wOFF" {
		return fmt.Errorf("%w: a WOFF file lies inside it", errDamaged)
	}
	for table := range number(start+4) >> 16 {
		if at := start + header + record*table; size < at+record || size < number(at+8)+number(at+12) {
			return errCutShort
		}
	}
	return nil
}
