package oto

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAClosedDeviceMixesNoMore(t *testing.T) {
	d, calls := New(), 0
	d.setMix(func([]float32) { calls++ })
	assert.True(t, d.fill(nil))
	assert.NoError(t, d.Close())
	assert.False(t, d.fill(nil))
	assert.Equal(t, 1, calls)
}
