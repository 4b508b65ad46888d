//go:build cgo

package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"github.com/g3n/engine/graphic"
	"github.com/go-gl/mathgl/mgl64"
)

// newSky paints a dusk. g3n reads the faces of a skybox only from files.
func newSky() (sky *graphic.Skybox, err error) {
	dir, err := os.MkdirTemp("", "orrery-sky")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	for name, direction := range map[string]func(u, v float64) mgl64.Vec3{
		"side":   func(u, v float64) mgl64.Vec3 { return mgl64.Vec3{u, -v, 1} },
		"top":    func(u, v float64) mgl64.Vec3 { return mgl64.Vec3{u, 1, v} },
		"bottom": func(u, v float64) mgl64.Vec3 { return mgl64.Vec3{u, -1, v} },
	} {
		var file bytes.Buffer
		if err := png.Encode(&file, paintFace(direction)); err != nil {
			return nil, err
		}
		if err := os.WriteFile(filepath.Join(dir, name+".png"), file.Bytes(), 0o600); err != nil {
			return nil, err
		}
	}
	return graphic.NewSkybox(graphic.SkyboxData{
		DirAndPrefix: dir + string(filepath.Separator), Extension: "png",
		Suffixes: [6]string{"side", "side", "top", "bottom", "side", "side"},
	})
}

// paintFace takes the direction in which a place on the face lies, from -1 to 1 each way.
func paintFace(direction func(u, v float64) mgl64.Vec3) image.Image {
	const side = 512
	face := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		c := dusk(direction((2*float64(x)+1)/side-1, (2*float64(y)+1)/side-1).Normalize()).Mul(255)
		face.SetRGBA(x, y, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
	}
	return face
}

// dusk is the same at each quarter turn, so one picture serves all four sides.
func dusk(toward mgl64.Vec3) mgl64.Vec3 {
	glow, night := mgl64.Vec3{0.98, 0.58, 0.42}, mgl64.Vec3{0.1, 0.14, 0.36}
	haze, ground := mgl64.Vec3{0.27, 0.2, 0.35}, mgl64.Vec3{0.06, 0.07, 0.13}
	mix := func(a, b mgl64.Vec3, share float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(mgl64.Clamp(share, 0, 1))) }
	around := math.Atan2(toward.X(), toward.Z())
	ridge := 0.03 + 0.018*math.Sin(12*around) + 0.008*math.Sin(28*around+1)
	air := mix(night, glow, math.Exp(-9*toward.Y()))
	land := mix(ground, haze, math.Exp(10*(toward.Y()-0.05)))
	return mix(land, air, 0.5+(toward.Y()-ridge)*200)
}
