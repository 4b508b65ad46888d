package texture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"

	"golang.org/x/image/vp8"
	"golang.org/x/image/vp8l"
)

// The chunks of a WebP file are read here, and only its frame goes to a decoder. Package webp would
// take memory by sizes that nothing has checked, and its init links it into every program.

const webpHead, chunkHead = 12, 8

func isWebP(data []byte) bool {
	return len(data) >= webpHead && string(data[:4]) == "RIFF" && string(data[8:webpHead]) == "WEBP"
}

// webpSize returns the size that the first chunk declares.
func webpSize(data []byte) (image.Point, error) {
	if len(data) >= webpHead+chunkHead {
		if size, ok := sizeIn(string(data[webpHead:][:4]), data[webpHead+chunkHead:]); ok {
			return size, nil
		}
	}
	return image.Point{}, errCutShort
}

func sizeIn(kind string, chunk []byte) (size image.Point, ok bool) {
	const side = 1<<14 - 1
	word := binary.LittleEndian.Uint32
	switch {
	case kind == "VP8X" && len(chunk) >= 10:
		return image.Pt(int(word(chunk[3:])>>8)+1, int(word(chunk[6:])>>8)+1), true
	case kind == "VP8 " && len(chunk) >= 10:
		return image.Pt(int(word(chunk[6:])&side), int(word(chunk[6:])>>16&side)), true
	case kind == "VP8L" && len(chunk) >= 5:
		return image.Pt(int(word(chunk[1:])&side)+1, int(word(chunk[1:])>>14&side)+1), true
	}
	return size, false
}

// decodeWebP holds the frame to the size in the file's header, since a decoder takes memory by the
// frame's own. A lossless frame of any size can be a few bytes.
func decodeWebP(data []byte, size image.Point, pause Pause) (image.Image, error) {
	word := binary.LittleEndian.Uint32
	var alpha []byte
	for rest := data[webpHead:]; len(rest) >= chunkHead && int64(word(rest[4:])) <= int64(len(rest)-chunkHead); {
		kind, chunk := string(rest[:4]), rest[chunkHead:][:word(rest[4:])]
		rest = rest[min(chunkHead+len(chunk)+len(chunk)%2, len(rest)):]
		switch frame, sized := sizeIn(kind, chunk); {
		case kind == "ANIM":
			return nil, errors.New("it is animated; save one frame")
		case kind == "ALPH":
			alpha = chunk
		case kind == "VP8X" || !sized:
		case kind == "VP8 " && (size.X/16)*(size.Y/16) > 8*len(chunk): // A block takes a bit at least.
			return nil, tooFewBytes(size, len(chunk))
		case frame != size:
			return nil, errors.New("its frame is not of the size that it declares")
		case kind == "VP8L":
			return vp8l.Decode(pacedReader{bytes.NewReader(chunk), pause})
		default:
			return decodeLossy(chunk, alpha, pause)
		}
	}
	return nil, errCutShort
}

func decodeLossy(frame, alpha []byte, pause Pause) (image.Image, error) {
	decoder := vp8.NewDecoder()
	decoder.Init(pacedReader{bytes.NewReader(frame), pause}, len(frame))
	if _, err := decoder.DecodeFrameHeader(); err != nil {
		return nil, err
	}
	img, err := decoder.DecodeFrame()
	if err != nil {
		return nil, err
	}
	widenRange(img)
	if len(alpha) == 0 {
		return img, nil
	}
	size := img.Rect.Size()
	plane, err := alphaResidues(alpha[0]&3, alpha[1:], size, pause)
	if err != nil {
		return nil, err
	}
	addPredictions(alpha[0]>>2&3, plane, size.X)
	return &image.NYCbCrA{YCbCr: *img, A: plane, AStride: size.X}, nil
}

// alphaResidues returns a byte for each pixel. Method 0 has them as they are, and method 1 as the green
// of a lossless frame that lacks its head.
func alphaResidues(method byte, packed []byte, size image.Point, pause Pause) ([]byte, error) {
	area := size.X * size.Y
	switch {
	case method > 1:
		return nil, errors.New("its alpha is compressed in an unknown way")
	case method == 0 && len(packed) < area:
		return nil, tooFewBytes(size, len(packed))
	case method == 0:
		return bytes.Clone(packed[:area]), nil
	}
	head := binary.LittleEndian.AppendUint32([]byte{0x2f}, uint32((size.X-1)|(size.Y-1)<<14))
	decoded, err := vp8l.Decode(io.MultiReader(bytes.NewReader(head), pacedReader{bytes.NewReader(packed), pause}))
	img, ok := decoded.(*image.NRGBA)
	if !ok || err != nil {
		return nil, errors.Join(errors.New("its alpha cannot be read"), err)
	}
	plane := make([]byte, area)
	for i := range plane {
		plane[i] = img.Pix[4*i+1]
	}
	return plane, nil
}

// addPredictions turns residues into values. The filters 1 to 3 predict from the left, from above, and from both.
func addPredictions(filter byte, plane []byte, width int) {
	for i := 1; i < len(plane) && filter != 0; i++ {
		switch first := i%width == 0; {
		case i < width, filter == 1 && !first:
			plane[i] += plane[i-1]
		case first, filter == 2:
			plane[i] += plane[i-width]
		default:
			plane[i] += byte(min(max(int(plane[i-1])+int(plane[i-width])-int(plane[i-width-1]), 0), 255))
		}
	}
}

// widenRange stretches a lossy WebP's samples, which have the range of video, to the
// full one that package image takes them to have.
func widenRange(img *image.YCbCr) {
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
