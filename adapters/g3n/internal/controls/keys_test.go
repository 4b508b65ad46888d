//go:build cgo

package controls

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

func TestEveryKeyHasOneSource(t *testing.T) {
	sources := map[renderer.Key]int{}
	for _, key := range keys {
		sources[key]++
	}
	for _, key := range buttons {
		sources[key]++
	}
	sources[renderer.KeyIntlBackslash]-- // GLFW's name for it depends on the platform.
	for key := renderer.KeyA; key <= renderer.KeyF25; key++ {
		assert.Equal(t, 1, sources[key], key.String())
	}
	assert.Len(t, buttons, int(glfw.MouseButtonLast)+1)
}
