package mock_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestQuadsAreCopiedAndKeptForOneFrame(t *testing.T) {
	r := mock.New()
	r.Record()
	glow, cutOut := renderer.QuadStyle{Additive: true}, renderer.QuadStyle{AlphaCutoff: 0.5}
	quads := []renderer.Quad{{Color: renderer.White}}
	require.NoError(t, r.DrawQuads(glow, quads))
	quads[0].Color = renderer.Black
	require.NoError(t, errors.Join(r.DrawQuads(cutOut, quads), r.Draw()))

	assert.Equal(t, []mock.Quad{{Quad: quads[0], Style: cutOut}, {Quad: renderer.Quad{Color: renderer.White}, Style: glow}}, r.Quads())
	assert.Len(t, r.Calls(), 3)
	require.NoError(t, r.Draw())
	assert.Empty(t, r.Quads())
}

func TestQuadsOfABadStyleAreRefused(t *testing.T) {
	r := mock.New()
	for _, style := range []renderer.QuadStyle{{Facing: 9}, {AlphaCutoff: 2}, {Picture: &renderer.Picture{}}} {
		assert.ErrorIs(t, r.DrawQuads(style, make([]renderer.Quad, 1)), renderer.ErrInvalidSpec)
	}
	assert.Empty(t, r.Quads())
	require.NoError(t, r.Close())
	assert.ErrorIs(t, r.DrawQuads(renderer.QuadStyle{}, nil), renderer.ErrClosed)
}
