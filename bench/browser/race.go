package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// contenders are those of race.html, Orrery first. A target is for Orrery's time over theirs.
var contenders = [...]struct {
	name, title string
	target      float64
}{
	{"orrery", "Orrery", 0},
	{"meshes", "three.js, one Mesh each", 0.5},
	{"instanced", "three.js, InstancedMesh", 0},
}

const (
	warmUpFrames = 60 // for the browser to optimise both JavaScript and WebAssembly
	turnFrames   = 10
	leastOverlap = 0.98
	patience     = 20 * time.Minute
)

type results struct {
	browser string
	overlap float64
	times   [len(contenders)]float64 // in milliseconds
}

// race returns the contenders' median times. Each has a browser of its own, and they
// take turns, so that a slow spell of the machine hits all.
func race(ctx context.Context, dir string, rounds int, pictures string) (r results, err error) {
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()

	var tabs [len(contenders)]*tab
	for i, c := range contenders {
		fmt.Fprintln(os.Stderr, c.title)
		if tabs[i], err = openTab(ctx, server.URL, c.name); err != nil {
			return r, fmt.Errorf("%s: %w", c.title, err)
		}
		defer tabs[i].close()
		if _, err := tabs[i].play(warmUpFrames); err != nil {
			return r, fmt.Errorf("%s: %w", c.title, err)
		}
	}
	if r.overlap, err = comparePictures(tabs[:], pictures); err != nil {
		return r, err
	}
	var samples [len(contenders)][]float64
	for range rounds {
		for i, t := range tabs {
			took, err := t.play(turnFrames)
			if err != nil {
				return r, fmt.Errorf("%s: %w", contenders[i].title, err)
			}
			samples[i] = append(samples[i], took)
		}
	}
	for i := range r.times {
		r.times[i] = median(samples[i])
	}
	r.browser, err = tabs[0].product()
	return r, err
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// comparePictures fails unless all draw their cubes on the same pixels as the first.
// It writes the pictures to the folder, if one is named.
func comparePictures(tabs []*tab, folder string) (least float64, err error) {
	pictures := make([]image.Image, len(tabs))
	least = 1
	for i, t := range tabs {
		file, err := t.picture()
		if err == nil && folder != "" {
			err = os.WriteFile(filepath.Join(folder, contenders[i].name+".png"), file, 0o644)
		}
		if err == nil {
			pictures[i], err = png.Decode(bytes.NewReader(file))
		}
		if err != nil {
			return 0, err
		}
		least = min(least, overlap(pictures[0], pictures[i]))
	}
	if least < leastOverlap {
		err = fmt.Errorf("the pictures share only %.0f%% of their cubes' pixels; see them with -pictures", 100*least)
	}
	return least, err
}

// overlap returns the pixels that show a cube in both pictures, as a share of those
// that do in either. Shades are not compared, since the two light differently.
func overlap(a, b image.Image) float64 {
	if a.Bounds() != b.Bounds() {
		return 0
	}
	const faint = 0x2000 // the page bleeds a little into the pixels beside a cube
	both, either := 0, 0
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			redA, _, _, _ := a.At(x, y).RGBA()
			redB, _, _, _ := b.At(x, y).RGBA()
			if redA > faint && redB > faint {
				both++
			}
			if redA > faint || redB > faint {
				either++
			}
		}
	}
	return float64(both) / float64(max(either, 1))
}
