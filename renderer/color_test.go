package renderer_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

func TestAColourWithAMissingOrEndlessPartIsRefused(t *testing.T) {
	for _, text := range []string{"[1, null, 0]", "[1e39, 0, 0]"} {
		assert.ErrorContains(t, json.Unmarshal([]byte(text), new(renderer.Color)), "is not a colour", text)
	}
}

func TestTimesScalesTheLight(t *testing.T) {
	assert.InDelta(t, 0.7354, renderer.White.Times(0.5).R, 1e-4)
	assert.InDelta(t, 0.25, renderer.RGB(0.25, 0, 0).Times(8).Times(1.0/8).R, 1e-6)
	assert.Equal(t, renderer.Black, renderer.White.Times(0))
	assert.Equal(t, renderer.Color{R: 16, G: 16, B: 16}, renderer.White.Times(1e9), "a spec still takes it")
}
