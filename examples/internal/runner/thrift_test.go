package runner_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

// shown is what the tests ask of the runner's mock.
type shown interface {
	Frames() int
	Lines() []mock.Line
	Quads() []mock.Quad
	Lights() []mock.Light
	Environment() *renderer.Environment
}

// afterRun plays ten frames, and then calls look.
func afterRun(t *testing.T, example runner.Example, flag string, look func(shown)) {
	t.Helper()
	example.Summary = func(w *world.World) []string {
		look(w.Renderer().(shown))
		return nil
	}
	got := run(t.Context(), example, "-frames", "10", flag)
	require.Zero(t, got.code, got.stderr)
}

func TestStillDrawsOnlyTheLastFrame(t *testing.T) {
	example := eachFrame(func(w *world.World) {
		w.Renderer().DrawLine(mgl64.Vec3{}, mgl64.Vec3{float64(w.Frame()), 0, 0}, renderer.White)
		quads, _ := renderer.As[renderer.Quads](w.Renderer())
		assert.NoError(t, quads.DrawQuads(renderer.QuadStyle{}, make([]renderer.Quad, 1)))
	})
	afterRun(t, example, "-still", func(r shown) {
		assert.Equal(t, 1, r.Frames())
		assert.Len(t, r.Quads(), 1)
		require.Len(t, r.Lines(), 1)
		assert.Equal(t, 10.0, r.Lines()[0].To.X())
	})
}

func TestFastLeavesOutShadowsAndBloom(t *testing.T) {
	example := runner.Example{Name: "demo", Setup: func(w *world.World) error {
		w.Spawn(render.Environment{Bloom: 1, Exposure: 2}, render.Light{Shadows: true})
		return w.Use(render.Plugin())
	}}
	afterRun(t, example, "-fast", func(r shown) {
		assert.Equal(t, &renderer.Environment{Exposure: 2, NoSunShadows: true}, r.Environment())
		assert.False(t, r.Lights()[0].Spec.Shadows)
	})
	afterRun(t, example, "-fast=false", func(r shown) {
		assert.Equal(t, &renderer.Environment{Exposure: 2, Bloom: 1}, r.Environment())
		assert.True(t, r.Lights()[0].Spec.Shadows)
	})
}
