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
	"os"
	"path"
)

// MaxSide is the most pixels that a texture may have each way.
const MaxSide = 8192

// Loader returns a function that reads textures from files, or if that is nil
// from the operating system.
func Loader(files fs.FS) func(name string) (*image.NRGBA, error) {
	read := os.ReadFile
	if files != nil {
		read = func(name string) ([]byte, error) { return fs.ReadFile(files, path.Clean(name)) }
	}
	return func(name string) (*image.NRGBA, error) {
		data, err := read(name)
		if err != nil {
			return nil, err
		}
		return Decode(data)
	}
}

// Size returns the size of a picture in pixels, from its header alone. It fails
// on a size that a texture cannot have.
func Size(data []byte) (image.Point, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return image.Point{}, fmt.Errorf("not a readable PNG or JPEG file: %w", err)
	}
	if min(config.Width, config.Height) < 1 || max(config.Width, config.Height) > MaxSide {
		return image.Point{}, fmt.Errorf("it is %d by %d pixels; each side must be from 1 to %d", config.Width, config.Height, MaxSide)
	}
	return image.Pt(config.Width, config.Height), nil
}

// Decode checks the size of a picture before it takes memory for the pixels.
// Clear pixels keep their colour, which an opaque material of a model shows.
func Decode(data []byte) (*image.NRGBA, error) {
	size, err := Size(data)
	if err != nil {
		return nil, err
	}
	decoded, format, err := image.Decode(bytes.NewReader(data))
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
