package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

// leastOverlap is high enough to notice that only one side is anti-aliased.
const leastOverlap = 0.98

// comparePictures fails unless Orrery and plain g3n draw their cubes on the same
// pixels. It writes the pictures to the folder, if one is named.
func comparePictures(s scene, folder string) (share float64, err error) {
	var pictures [2]*image.RGBA
	jobs := [2]job{{Scene: s, Driver: llvmpipe}, {Scene: s, Driver: llvmpipe, Plain: true}}
	err = withWorkers(jobs, func(workers [2]*worker) error {
		for i, name := range []string{"orrery", "plain"} {
			r, err := ask(workers[i], request{Picture: true})
			if err == nil && folder != "" {
				err = writePNG(filepath.Join(folder, fmt.Sprintf("%s-%dx%d.png", name, s.Width, s.Height)), r.Picture)
			}
			if err != nil {
				return err
			}
			pictures[i] = r.Picture
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	if share = overlap(pictures[0], pictures[1]); share < leastOverlap {
		err = fmt.Errorf("the two pictures share only %.0f%% of their cubes' pixels; see them with -pictures", 100*share)
	}
	return share, err
}

// overlap returns the pixels that show a cube in both pictures, as a share of those
// that do in either. Shades are not compared, since g3n lights in gamma space.
func overlap(a, b *image.RGBA) float64 {
	if a.Rect != b.Rect {
		return 0
	}
	both, either := 0, 0
	for i := 0; i < len(a.Pix); i += 4 {
		inA, inB := a.Pix[i] > 0, b.Pix[i] > 0
		if inA && inB {
			both++
		}
		if inA || inB {
			either++
		}
	}
	return float64(both) / float64(max(either, 1))
}

func writePNG(path string, picture image.Image) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o644)
}
