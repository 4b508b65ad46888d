//go:build cgo

package desktop

import (
	"image"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlySizesThatARequestWillReplaceArePassedOver(t *testing.T) {
	a, b, c, start := image.Pt(1, 1), image.Pt(2, 2), image.Pt(3, 3), time.Now()
	for name, rule := range map[string]struct {
		asked, seen []image.Point
		outdated    []bool
	}{
		"granted late":           {[]image.Point{b}, []image.Point{a, a, b}, []bool{true, true, false}},
		"altered":                {[]image.Point{b}, []image.Point{a, c}, []bool{true, false}},
		"granted, then undone":   {[]image.Point{b}, []image.Point{b, a}, []bool{false, false}},
		"two in a row":           {[]image.Point{b, c}, []image.Point{a, b, c}, []bool{true, true, false}},
		"there and back":         {[]image.Point{b, a}, []image.Point{a, b, a}, []bool{true, true, false}},
		"the size it has anyway": {[]image.Point{a}, []image.Point{a}, []bool{false}},
	} {
		var r requests
		for _, size := range rule.asked {
			r.add(a, size, start)
		}
		for i, size := range rule.seen {
			assert.Equal(t, rule.outdated[i], r.outdate(size, start), "%s, at %d", name, i)
		}
	}
}

func TestRefusedRequestsDoNotPileUp(t *testing.T) {
	var r requests
	fixed, now := image.Pt(1, 1), time.Now()
	for width := range 10_000 {
		now = now.Add(answerTime / 10)
		r.add(fixed, image.Pt(width+2, 2), now)
	}
	assert.LessOrEqual(t, len(r.passed), 10)
	assert.False(t, r.outdate(fixed, now.Add(answerTime)))
}

func TestAShrunkWindowFitsAndKeepsItsShape(t *testing.T) {
	usual := image.Pt(1280, 720)
	assert.Equal(t, usual, shrunk(usual, image.Pt(1920, 1080), 1.5))
	assert.Equal(t, image.Pt(1184, 666), shrunk(usual, image.Pt(1900, 1000), 1.5))
	for side := 100; side < 2000; side++ {
		for _, scale := range []float64{1, 1.25, 1.5, 1.75, 2} {
			pixels := scaled(shrunk(usual, image.Pt(side, 2100-side), scale), scale)
			assert.True(t, pixels.X <= side && pixels.Y <= 2100-side, "%v at %v in %d", pixels, scale, side)
		}
	}
}
