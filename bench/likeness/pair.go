package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"

	"github.com/go-gl/mathgl/mgl64"
)

// pair is one shot by each. Ours is on black, and theirs on nothing.
type pair struct{ ours, theirs image.Image }

// at returns how far the colours of a pixel differ, and whether either shows the model there.
func (p pair) at(x, y int) (apart mgl64.Vec3, onModel bool) {
	r, g, b, _ := p.ours.At(x, y).RGBA()
	r2, g2, b2, covered := p.theirs.At(x, y).RGBA()
	part := func(a, b uint32) float64 { return float64(max(a, b)-min(a, b)) / 0xffff }
	return mgl64.Vec3{part(r, r2), part(g, g2), part(b, b2)}, covered > 0 || r+g+b > 0
}

// difference is 1 if neither shows anything.
func (p pair) difference() float64 {
	size, sum, count := p.ours.Bounds().Size(), 0.0, 0.0
	for i := range size.X * size.Y {
		if apart, onModel := p.at(i%size.X, i/size.X); onModel {
			sum, count = sum+apart[0]+apart[1]+apart[2], count+3
		}
	}
	if count == 0 {
		return 1
	}
	return sum / count
}

func writeSheet(name string, pairs [2]pair) error {
	sheet := image.NewRGBA(image.Rect(0, 0, 3*side, len(pairs)*side))
	for row, p := range pairs {
		for i := range side * side {
			x, y := i%side, i/side
			apart, _ := p.at(x, y)
			part := func(k int) uint8 { return uint8(255 * min(4*apart[k], 1)) }
			theirs := color.RGBAModel.Convert(p.theirs.At(x, y)).(color.RGBA)
			theirs.A = 255
			for column, c := range [...]color.Color{p.ours.At(x, y), theirs, color.RGBA{part(0), part(1), part(2), 255}} {
				sheet.Set(column*side+x, row*side+y, c)
			}
		}
	}
	var data bytes.Buffer
	if err := png.Encode(&data, sheet); err != nil {
		return err
	}
	return os.WriteFile(name, data.Bytes(), 0o644)
}
