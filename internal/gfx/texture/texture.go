// Package texture reads PNG, JPEG and WebP files for the adapters.
//
//	img, err := texture.Load(files, "art/crate.png")
package texture

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"
	"io/fs"

	"github.com/orrery-ecs/orrery/internal/format/asset"
)

// MaxSide is the most pixels that a texture may have each way.
const MaxSide = 8192

// Load reads a texture from files, or if that is nil from the operating system.
func Load(files fs.FS, name string) (*image.NRGBA, error) {
	return asset.Load(files, name, "a texture", Decode)
}

// Size returns the size of a picture in pixels, from its header alone. It fails
// on a size that a texture cannot have.
func Size(data []byte) (image.Point, error) {
	size, _, err := header(data)
	return size, err
}

func header(data []byte) (size image.Point, format string, err error) {
	if isWebP(data) {
		format = "webp"
		if size, err = webpSize(data); err != nil {
			return size, format, fmt.Errorf("damaged webp file: %w", err)
		}
	} else {
		var config image.Config
		if config, format, err = image.DecodeConfig(bytes.NewReader(data)); err != nil {
			return size, format, fmt.Errorf("not a readable PNG or JPEG file: %w", err)
		}
		size = image.Pt(config.Width, config.Height)
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide {
		return image.Point{}, format, fmt.Errorf("it is %d by %d pixels; each side must be from 1 to %d", size.X, size.Y, MaxSide)
	}
	return size, format, nil
}

// Decode checks the size of a picture, and that the file can hold as much, before it takes
// memory for the pixels. Clear pixels keep their colour, which an opaque material of a model shows.
func Decode(data []byte) (*image.NRGBA, error) {
	return DecodePaced(data, func(int) error { return nil })
}

// Pause is called between short spells of work, with the number of the file's bytes that
// have been decoded since the last call. Its error ends the work.
type Pause func(read int) error

type pacedReader struct {
	io.Reader
	pause Pause
}

func (r pacedReader) Read(into []byte) (int, error) {
	n, err := r.Reader.Read(into)
	return n, cmp.Or(r.pause(n), err)
}

// DecodePaced is [Decode] for work in the background.
func DecodePaced(data []byte, pause Pause) (*image.NRGBA, error) {
	size, format, err := header(data)
	if err != nil {
		return nil, err
	}
	var decoded image.Image
	if isWebP(data) {
		decoded, err = decodeWebP(data, size, pause)
	} else if err = checkHeld(data, format, size, pause); err == nil {
		decoded, _, err = image.Decode(pacedReader{bytes.NewReader(data), pause})
	}
	if err != nil {
		return nil, fmt.Errorf("damaged %s file: %w", format, err)
	}
	if img, ok := decoded.(*image.NRGBA); ok {
		return Packed(img), nil
	}
	solid, ok := decoded.(interface{ Opaque() bool })
	img, opaque := image.NewNRGBA(image.Rectangle{Max: size}), ok && solid.Opaque()
	for y := 0; y < size.Y && err == nil; y++ {
		if opaque { // Its bytes are the same as RGBA, for which draw has fast paths.
			draw.Draw((*image.RGBA)(img), image.Rect(0, y, size.X, y+1), decoded, decoded.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
		} else {
			copyRow(img, decoded, y)
		}
		err = pause(0)
	}
	return img, err
}

func copyRow(to *image.NRGBA, from image.Image, y int) {
	for x := range to.Rect.Dx() {
		c := from.At(x, y)
		switch straight := c.(type) {
		case color.NRGBA64:
			c = color.NRGBA{uint8(straight.R >> 8), uint8(straight.G >> 8), uint8(straight.B >> 8), uint8(straight.A >> 8)}
		case color.NYCbCrA:
			r, g, b := color.YCbCrToRGB(straight.Y, straight.Cb, straight.Cr)
			c = color.NRGBA{r, g, b, straight.A}
		}
		to.Set(x, y, c)
	}
}

// Packed returns img, or a copy of it if its Pix holds more than its own pixels.
func Packed(img *image.NRGBA) *image.NRGBA {
	size := img.Rect.Size()
	if img.Stride == 4*size.X && len(img.Pix) == img.Stride*size.Y {
		return img
	}
	packed := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		copy(packed.Pix[y*packed.Stride:][:packed.Stride], img.Pix[y*img.Stride:])
	}
	return packed
}
