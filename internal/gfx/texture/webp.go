package texture

import (
	"encoding/binary"
	"errors"
	"image"
)

// checkWebP holds the frame to the size in the file's header, since the decoder takes
// memory by the frame's own. A lossless frame of any size can be a few bytes.
func checkWebP(data []byte, size image.Point) error {
	const fileHead, head, lossyHead, losslessHead, side = 12, 8, 10, 5, 1<<14 - 1
	word := binary.LittleEndian.Uint32
	for rest := data[fileHead:]; len(rest) >= head && int64(word(rest[4:])) <= int64(len(rest)-head); {
		kind, chunk := string(rest[:4]), rest[head:][:word(rest[4:])]
		rest = rest[min(head+len(chunk)+len(chunk)%2, len(rest)):]
		var frame image.Point
		switch {
		case kind == "ANIM":
			return errors.New("it is animated; save one frame")
		case kind == "VP8 " && len(chunk) >= lossyHead:
			if blocks := (size.X / 16) * (size.Y / 16); blocks > 8*len(chunk) { // A block takes a bit at least.
				return tooFewBytes(size, len(chunk))
			}
			frame = image.Pt(int(word(chunk[6:])&side), int(word(chunk[6:])>>16&side))
		case kind == "VP8L" && len(chunk) >= losslessHead:
			frame = image.Pt(int(word(chunk[1:])&side)+1, int(word(chunk[1:])>>14&side)+1)
		default:
			continue
		}
		if frame != size {
			return errors.New("its frame is not of the size that it declares")
		}
		return nil
	}
	return errCutShort
}

// widenRange stretches a lossy WebP's samples, which have the range of video, to the
// full one that package image takes them to have.
func widenRange(decoded image.Image) {
	img, ok := decoded.(*image.YCbCr)
	if withAlpha, has := decoded.(*image.NYCbCrA); has {
		img, ok = &withAlpha.YCbCr, true
	}
	if !ok {
		return
	}
	stretch := func(plane []byte, from, to, span float32) {
		var wide [256]byte
		for i := range wide {
			wide[i] = byte(min(max((float32(i)-from)*255/span+to+0.5, 0), 255))
		}
		for i, sample := range plane {
			plane[i] = wide[sample]
		}
	}
	stretch(img.Y, 16, 0, 219)
	stretch(img.Cb, 128, 128, 224)
	stretch(img.Cr, 128, 128, 224)
}
