package headless_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/headless"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestItPicksMeshesWithoutReadingTheirTextures(t *testing.T) {
	r := headless.New()
	h, err := r.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Texture: "absent.png"}})
	require.NoError(t, err)
	require.NoError(t, r.Draw())
	width, height := r.Size()
	hit, _ := r.Pick(mgl64.Vec2{float64(width) / 2, float64(height) / 2})
	assert.Equal(t, h, hit.Mesh)
}

func TestItIsCheapToMake(t *testing.T) {
	assert.LessOrEqual(t, testing.AllocsPerRun(10, func() { headless.New() }), 1.0)
}
