package texture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
)

// checkHeld refuses a file that cannot hold the pixels which its header declares.
// Go's decoders take the memory for all of them before they read the first.
func checkHeld(data []byte, format string, size image.Point, pause Pause) error {
	switch format {
	case "png":
		return checkPNG(data, size, pause)
	case "jpeg":
		return checkJPEG(data, size)
	}
	return nil // The program has registered a format of its own.
}

var errCutShort = fmt.Errorf("it is cut short: %w", io.ErrUnexpectedEOF)

func tooFewBytes(size image.Point, held int) error {
	return fmt.Errorf("it declares %d by %d pixels, which its %d bytes of them do not hold", size.X, size.Y, held)
}

// pngChannels is indexed by colour type.
var pngChannels = [...]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}

func checkPNG(data []byte, size image.Point, pause Pause) error {
	const signature, head, checksum = 8, 8, 4
	var pixels []io.Reader
	var held int
	var bitsPerPixel int64
	for rest, kind := data[signature:], ""; kind != "IEND"; {
		if len(rest) < head+checksum || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-head-checksum) {
			return fmt.Errorf("%w; it declares %d by %d pixels", errCutShort, size.X, size.Y)
		}
		chunk := rest[head:][:binary.BigEndian.Uint32(rest)]
		kind, rest = string(rest[4:head]), rest[head+len(chunk)+checksum:]
		switch {
		case kind == "IHDR" && bitsPerPixel == 0: // Reading the size has checked the first.
			bitsPerPixel = int64(chunk[8]) * pngChannels[chunk[9]]
		case kind == "IDAT" && len(chunk) > 0:
			pixels, held = append(pixels, bytes.NewReader(chunk)), held+len(chunk)
		}
	}
	// Unpacking twice costs time, so a file that risks little for its size is spared it.
	const smallPicture, pixelsPerByte = 512 * 512, 8
	area := int64(size.X * size.Y)
	if area <= smallPicture || area <= pixelsPerByte*int64(held) {
		return nil
	}
	unpacked, err := zlib.NewReader(io.MultiReader(pixels...))
	if err == nil {
		_, err = io.CopyN(io.Discard, pacedReader{unpacked, func(int) error { return pause(0) }}, area*bitsPerPixel/8+int64(size.Y))
	}
	if err != nil {
		return tooFewBytes(size, held)
	}
	return nil
}

// maxScans bounds the work of a progressive JPEG, where a few bytes make a pass over the
// whole picture. Encoders write about ten.
const maxScans = 256

func checkJPEG(data []byte, size image.Point) error {
	const (
		stuffed, fill              = 0x00, 0xff
		firstFrame, lastFrame      = 0xc0, 0xc2
		firstRestart, lastRestart  = 0xd0, 0xd7
		endOfImage, startOfScan    = 0xd9, 0xda
		markerSize, sizeOfItsCount = 2, 2
	)
	var blocks, scans, held int
	for rest := data[markerSize:]; ; {
		at := bytes.IndexByte(rest, fill)
		if at < 0 || at+markerSize > len(rest) {
			return errCutShort
		}
		marker := rest[at+1]
		if scans > 0 {
			held += at + 1
		}
		if marker == fill {
			rest = rest[at+1:]
			continue
		}
		rest = rest[at+markerSize:]
		switch {
		case marker == stuffed, marker >= firstRestart && marker <= lastRestart:
			continue
		case marker == endOfImage && blocks > 8*held: // A block takes a bit at least.
			return tooFewBytes(size, held)
		case marker == endOfImage:
			return nil
		case len(rest) < sizeOfItsCount || int(binary.BigEndian.Uint16(rest)) > len(rest):
			return errCutShort
		}
		segment := rest[:binary.BigEndian.Uint16(rest)]
		rest = rest[len(segment):]
		if marker >= firstFrame && marker <= lastFrame {
			blocks = max(blocks, jpegBlocks(segment, size))
		} else if marker == startOfScan {
			if scans++; scans > maxScans {
				return errors.New("it has too many scans; save it again")
			}
		}
	}
}

// jpegBlocks returns a number of blocks of 8 by 8 samples that a frame has at least.
func jpegBlocks(frame []byte, size image.Point) int {
	const firstSampling, perComponent = 9, 3
	samples, across, down := 0, 1, 1
	for i := firstSampling; i < len(frame); i += perComponent {
		h, v := int(frame[i]>>4), int(frame[i]&15)
		samples, across, down = samples+h*v, max(across, h), max(down, v)
	}
	return size.X / (8 * across) * (size.Y / (8 * down)) * min(samples, 64)
}
