//go:build !(js || windows || darwin || (cgo && orrery_alsa))

package oto

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestABuildWithoutALSANamesTheTag(t *testing.T) {
	d := New()
	assert.NoError(t, d.Err())
	d.Open(48000, func([]float32) {})
	assert.ErrorContains(t, d.Err(), "-tags orrery_alsa")
	assert.NoError(t, d.Close())
}
