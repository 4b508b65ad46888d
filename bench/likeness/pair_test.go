package main

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheModelsPixelsCount(t *testing.T) {
	ours, theirs := image.NewRGBA(image.Rect(0, 0, 9, 9)), image.NewRGBA(image.Rect(0, 0, 9, 9))
	p := pair{ours, theirs}
	assert.Equal(t, 1.0, p.difference(), "two empty pictures prove nothing")

	ours.Set(0, 0, color.White)
	theirs.Set(0, 0, color.White)
	assert.Zero(t, p.difference())

	ours.Set(1, 0, color.White)
	theirs.Set(2, 0, color.White)
	theirs.Set(3, 0, color.Black)
	assert.Equal(t, 0.5, p.difference(), "what only one of them shows counts too")
}
