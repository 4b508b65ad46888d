package clip

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
)

func damaged(what string) error { return fmt.Errorf("the file is damaged: %s", what) }

// oggPage has its header, the sizes of the pieces of packets, and those pieces.
type oggPage []byte

const pageHeader = 27

func (p oggPage) continues() bool { return p[5]&1 != 0 }
func (p oggPage) begins() bool    { return p[5]&2 != 0 }
func (p oggPage) ends() bool      { return p[5]&4 != 0 }
func (p oggPage) sizes() []byte   { return p[pageHeader : pageHeader+int(p[pageHeader-1])] }
func (p oggPage) pieces() []byte  { return p[pageHeader+len(p.sizes()):] }

// sum returns the checksum that a page should have. Ogg's is the usual one with the bits in the other order.
func (p oggPage) sum() uint32 {
	turned := make([]byte, len(p))
	for i, b := range p {
		turned[i] = bits.Reverse8(b)
	}
	clear(turned[22:26])
	return bits.Reverse32(^crc32.Update(math.MaxUint32, crc32.IEEETable, turned))
}

// oggPages returns at least one page. Bytes after the end of the stream, such as a tag, are left out.
func oggPages(data []byte) (pages []oggPage, err error) {
	for ended := false; len(data) > 0; ended = pages[len(pages)-1].ends() {
		switch isPage := bytes.HasPrefix(data, []byte("OggS")); {
		case ended && !isPage:
			return pages, nil
		case len(data) < pageHeader || len(data) < pageHeader+int(data[pageHeader-1]):
			return nil, errCut
		case !isPage:
			return nil, damaged("a page is missing")
		case ended || len(pages) > 0 && oggPage(data).begins():
			return nil, errors.New("it has several streams; encode it as one")
		}
		size := len(data) - len(oggPage(data).pieces())
		for _, piece := range oggPage(data).sizes() {
			size += int(piece)
		}
		if size > len(data) {
			return nil, errCut
		}
		pages, data = append(pages, oggPage(data[:size])), data[size:]
	}
	return pages, nil
}

// checkOgg finds what the decoder would misread, or not survive.
func checkOgg(data []byte) error {
	pages, err := oggPages(data)
	if err != nil {
		return err
	}
	// The decoder takes the length from the last page, and looks at its checksum only on getting there.
	if last := pages[len(pages)-1]; last.sum() != little.Uint32(last[22:]) || pages[0].continues() {
		return damaged("its first or last page is wrong")
	}
	var packet []byte
	checks := []func([]byte) error{checkFormat, checkComments, checkSetup}
	for _, page := range pages {
		rest := page.pieces()
		for _, size := range page.sizes() {
			if packet, rest = append(packet, rest[:size]...), rest[size:]; size == 255 {
				continue
			}
			kind := byte(7 - 2*len(checks))
			body, ok := bytes.CutPrefix(packet, append([]byte{kind}, "vorbis"...))
			if !ok {
				return damaged("a header is missing")
			}
			if err := checks[0](body); err != nil || len(checks) == 1 {
				return err
			}
			packet, checks = packet[:0], checks[1:]
		}
	}
	return errCut
}
