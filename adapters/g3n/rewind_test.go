//go:build cgo

package g3n

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

// yard is a scene with something of each kind, in the middle of a fade.
type yard struct {
	*world.World
	wall, ball, snake entity.Entity
}

func newYard(t *testing.T, r renderer.RendererAdapter) yard {
	t.Helper()
	w := world.New(world.WithRenderer(r), world.WithSeed(1))
	t.Cleanup(func() { assert.NoError(t, w.Close()) })
	require.NoError(t, w.Use(render.Plugin()))
	w.Spawn(render.Environment{}, render.Light{}, render.Orbit{Center: mgl64.Vec3{0, 1, 0}, Distance: 7, Pitch: 0.4, AutoRotate: 1})
	w.Spawn(transform.Static{}, render.Mesh{Shape: renderer.Ground, Width: 8, Depth: 8})
	y := yard{
		World: w,
		wall:  w.Spawn(transform.Static{}, transform.At(-2, 0.5, 0), render.Mesh{Material: renderer.Material{Color: renderer.Hex(0xff0000)}}),
		ball:  w.Spawn(transform.At(2, 0.5, 0), render.Mesh{Shape: renderer.Sphere}, render.Text{Text: "ball", Anchor: renderer.AtWorld(mgl64.Vec3{0, 1, 0})}),
		snake: w.Spawn(render.Model{Path: "serpent.glb"}, render.Animator{}),
	}
	entity.Get[render.Animator](y.snake).Play("Run", 1)
	for range 3 {
		require.NoError(t, w.Update(0.11))
	}
	return y
}

func TestARestoredFrameDrawsTheSamePicture(t *testing.T) {
	files := fstest.MapFS{"serpent.glb": {Data: modelmaker.Serpent(nil).GLB()}}
	r := open(t, WithHidden(), WithFS(files))
	y := newYard(t, r)
	picture := func() []byte { return must(r.Screenshot()).Pix }
	past, then := must(rewind.Take(y.World, nil)), picture()
	assert.Equal(t, must(rewind.Checksum(newYard(t, mock.New(mock.WithFS(files))).World)), must(rewind.Checksum(y.World)), "on the mock")

	y.ball.Destroy()
	entity.Remove[transform.Static](y.wall)
	y.wall.Add(transform.At(0, 2, 2), transform.Static{})
	y.Spawn(render.Light{Kind: renderer.PointLight, Position: mgl64.Vec3{0, 2, 0}})
	require.NoError(t, y.Simulate(0.2))
	require.NoError(t, y.Update(0.2))
	future, now := must(rewind.Take(y.World, nil)), picture()
	require.False(t, bytes.Equal(then, now))

	require.NoError(t, rewind.Restore(y.World, past))
	require.NoError(t, y.Update(0))
	assert.True(t, bytes.Equal(then, picture()), "backward")
	require.NoError(t, rewind.Restore(y.World, future))
	require.NoError(t, y.Update(0))
	assert.True(t, bytes.Equal(now, picture()), "forward")
}
