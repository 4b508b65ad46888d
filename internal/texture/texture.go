// Package texture reads PNG and JPEG files for the adapters.
//
//	img, err := texture.Loader(files)("art/crate.png")
package texture

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io/fs"
	"os"
	"path"
)

// maxSide is the most pixels that a texture may have each way.
const maxSide = 8192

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

// Decode checks the size of a picture before it takes memory for the pixels.
func Decode(data []byte) (*image.NRGBA, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("not a readable PNG or JPEG file: %w", err)
	}
	if min(config.Width, config.Height) < 1 || max(config.Width, config.Height) > maxSide {
		return nil, fmt.Errorf("it is %d by %d pixels; each side must be from 1 to %d", config.Width, config.Height, maxSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged %s file: %w", format, err)
	}
	img := image.NewNRGBA(image.Rect(0, 0, config.Width, config.Height))
	draw.Draw(img, img.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return img, nil
}
