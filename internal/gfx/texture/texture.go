// Package texture reads PNG and JPEG files for the adapters.
//
//	img, err := texture.Loader(files)("art/crate.png")
package texture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io/fs"

	"github.com/orrery-ecs/orrery/internal/format/asset"
)

// MaxSide is the most pixels that a texture may have each way.
const MaxSide = 8192

// Loader returns a function that reads textures from files, or if that is nil
// from the operating system.
func Loader(files fs.FS) func(name string) (*image.NRGBA, error) {
	return func(name string) (*image.NRGBA, error) { return asset.Load(files, name, "a texture", Decode) }
}

// Size returns the size of a picture in pixels, from its header alone. It fails
// on a size that a texture cannot have.
func Size(data []byte) (image.Point, error) {
	size, _, err := header(data)
	return size, err
}

func header(data []byte) (size image.Point, format string, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return size, format, fmt.Errorf("not a readable PNG or JPEG file: %w", err)
	}
	if min(config.Width, config.Height) < 1 || max(config.Width, config.Height) > MaxSide {
		return size, format, fmt.Errorf("it is %d by %d pixels; each side must be from 1 to %d", config.Width, config.Height, MaxSide)
	}
	return image.Pt(config.Width, config.Height), format, nil
}

// Decode checks the size of a picture, and that the file can hold as much, before it takes
// memory for the pixels. Clear pixels keep their colour, which an opaque material of a model shows.
func Decode(data []byte) (*image.NRGBA, error) {
	size, format, err := header(data)
	if err != nil {
		return nil, err
	}
	var decoded image.Image
	if err = checkHeld(data, format, size); err == nil {
		decoded, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("damaged %s file: %w", format, err)
	}
	if img, ok := decoded.(*image.NRGBA); ok {
		return Packed(img), nil
	}
	img := image.NewNRGBA(image.Rectangle{Max: size})
	if solid, ok := decoded.(interface{ Opaque() bool }); ok && solid.Opaque() {
		// Opaque pixels have the same bytes as RGBA, for which draw has fast paths.
		draw.Draw((*image.RGBA)(img), img.Rect, decoded, decoded.Bounds().Min, draw.Src)
		return img, nil
	}
	for y := range size.Y {
		for x := range size.X {
			c := decoded.At(x, y)
			if deep, ok := c.(color.NRGBA64); ok {
				c = color.NRGBA{uint8(deep.R >> 8), uint8(deep.G >> 8), uint8(deep.B >> 8), uint8(deep.A >> 8)}
			}
			img.Set(x, y, c)
		}
	}
	return img, nil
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
