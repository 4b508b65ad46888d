package main

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMissIsReportedAsOne(t *testing.T) {
	var met, missed strings.Builder

	printSize(&met, 3_500_000)
	printRace(&met, 10, results{times: [...]float64{5, 10, 1}})
	printSize(&missed, 3_600_000)
	printRace(&missed, 10, results{times: [...]float64{6, 10, 1}})

	assert.NotContains(t, met.String(), "missed")
	assert.Contains(t, missed.String(), "| 3.60 | 3.5, **missed** |")
	assert.Contains(t, missed.String(), "| 6.00 / 10.00 | 0.6 | 0.5, **missed** |")
}

func TestPicturesOverlapOnlyWhereBothShowACube(t *testing.T) {
	with := func(columns ...int) image.Image {
		picture := image.NewRGBA(image.Rect(0, 0, 4, 1))
		for _, x := range columns {
			picture.Set(x, 0, color.White)
		}
		return picture
	}

	assert.Equal(t, 0.5, overlap(with(0, 1), with(1)))
	assert.Zero(t, overlap(with(), with()), "two contenders that draw nothing do not agree")
}
