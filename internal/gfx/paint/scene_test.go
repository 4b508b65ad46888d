package paint_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/device/devicetest"
	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

var (
	size  = image.Pt(stage.DefaultWidth, stage.DefaultHeight)
	glass = renderer.MeshSpec{Material: renderer.Material{Transparency: 0.5}}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// easel is a stage with a painter on a recording device.
type easel struct {
	*stage.Stage
	t       *testing.T
	device  *devicetest.Device
	painter *paint.Painter
	picture *paint.Offscreen
}

func newEasel(t *testing.T) *easel { return easelFor(t, stage.New()) }

func easelFor(t *testing.T, scene *stage.Stage) *easel {
	dev := devicetest.New(t)
	e := &easel{scene, t, dev, must(paint.New(dev, scene)), paint.NewOffscreen(dev, 4)}
	dev.Take()
	return e
}

// paint paints the stage as it stands, as a screenshot does.
func (e *easel) paint() devicetest.Log {
	require.NoError(e.t, e.painter.Paint(e.picture, size))
	return e.device.Take()
}

func (e *easel) frame() devicetest.Log {
	require.NoError(e.t, e.Draw())
	return e.paint()
}

func (e *easel) mesh(spec renderer.MeshSpec, position mgl64.Vec3) renderer.MeshHandle {
	h := must(e.CreateMesh(spec))
	e.SetMeshPosition(h, position)
	return h
}

func triangle() *renderer.Geometry {
	return &renderer.Geometry{Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}
}

// fill adds one of all that a painter draws: 3 solid draws and the lines, 1 transparent, and the HUD.
func (e *easel) fill() (meshes []renderer.MeshHandle) {
	picture := &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2))}
	for _, spec := range []renderer.MeshSpec{{}, {Geometry: triangle()}, {Material: renderer.Material{Picture: picture}}, glass} {
		meshes = append(meshes, e.mesh(spec, mgl64.Vec3{}))
	}
	must(e.CreateLight(renderer.LightSpec{Kind: renderer.PointLight}))
	must(e.CreateText(renderer.TextSpec{Text: "Orrery"}))
	must(e.CreateRect(renderer.RectSpec{Width: 10, Height: 10}))
	e.line()
	return meshes
}

func (e *easel) line() { e.DrawLine(mgl64.Vec3{}, mgl64.Vec3{1, 1, 1}, renderer.White) }

func instances(log devicetest.Log) (counts []int) {
	for _, draw := range log.Draws {
		counts = append(counts, draw.Instances)
	}
	return counts
}
