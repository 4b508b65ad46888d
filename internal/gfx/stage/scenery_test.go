package stage_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

func lampsOf(t *testing.T, sky renderer.Sky, lights ...renderer.LightSpec) []stage.Source {
	s, lighting := stage.New(), &stage.Lighting{}
	require.NoError(t, s.SetEnvironment(&renderer.Environment{Sky: sky}))
	for _, light := range lights {
		_, err := s.CreateLight(light)
		require.NoError(t, err)
	}
	s.Lighting(lighting)
	return lighting.Lamps
}

func TestAPanoramaThatLightsGetsNoSecondSun(t *testing.T) {
	assert.Len(t, lampsOf(t, renderer.Sky{}), 1)
	assert.Empty(t, lampsOf(t, renderer.Sky{Panorama: "a.hdr"}))
	assert.Len(t, lampsOf(t, renderer.Sky{Panorama: "a.hdr", NoLight: true}), 1)
}

func TestTheSunGoesOutBelowTheHorizonOfAPlainSky(t *testing.T) {
	level, below := renderer.LightSpec{Direction: mgl64.Vec3{1, 0, 0}}, renderer.LightSpec{Direction: mgl64.Vec3{1, 1, 0}}
	assert.InDelta(t, 1, lampsOf(t, renderer.Sky{}, level)[0].Color[0], 1e-6)
	assert.Zero(t, lampsOf(t, renderer.Sky{}, below)[0].Color)
	assert.InDelta(t, 1, lampsOf(t, renderer.Sky{NoLight: true}, below)[0].Color[0], 1e-6, "space has no horizon")
}
