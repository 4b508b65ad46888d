package paint_test

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/renderer"
)

// white returns a picture of one row.
func white(alphas ...byte) *renderer.Picture {
	img := image.NewNRGBA(image.Rect(0, 0, len(alphas), 1))
	for i, alpha := range alphas {
		copy(img.Pix[4*i:], []byte{255, 255, 255, alpha})
	}
	return &renderer.Picture{Image: img}
}

func (e *easel) fillWithEveryFeature() {
	sharp := white(0, 255)
	sharp.NoMipmaps = true
	for _, material := range []renderer.Material{
		{Picture: white(0, 255)},
		{Picture: sharp},
		{Picture: white(9, 255), DoubleSided: true},
		{Picture: white(9, 255), AlphaCutoff: 0.5, Transparency: 0.01},
		{Transparency: 0.01, DoubleSided: true},
	} {
		e.mesh(renderer.MeshSpec{Shape: renderer.Cylinder, Material: material}, mgl64.Vec3{100})
	}
}

func TestOpaqueMeshesPayForNoHoles(t *testing.T) {
	e := newEasel(t)
	e.mesh(renderer.MeshSpec{}, mgl64.Vec3{})
	e.mesh(renderer.MeshSpec{Material: renderer.Material{Picture: white(255), AlphaCutoff: 0.035}}, mgl64.Vec3{})
	draws := e.frame().Draws
	require.Len(t, draws, 2)
	for _, draw := range draws {
		assert.NotRegexp(t, `#define (CUT_OUT|STIPPLED|TWICE|CORES|CAPPED)`, draw.Source)
	}
}

func TestCutOutsAndRoundGlassStayInstanced(t *testing.T) {
	e, leaf := newEasel(t), white(0, 99, 255)
	for i := range 100 {
		e.mesh(renderer.MeshSpec{Material: renderer.Material{Picture: leaf, AlphaCutoff: 0.5}}, mgl64.Vec3{})
		e.mesh(renderer.MeshSpec{Material: renderer.Material{Transparency: 0.5, DoubleSided: true}}, mgl64.Vec3{0, 0, -3 * float64(i)})
	}
	assert.Equal(t, []int{100, 200}, instances(e.frame()))
}

func TestEachCutoffHasItsMipmapsOnlyWhileItIsUsed(t *testing.T) {
	e, material := newEasel(t), renderer.Material{Picture: white(10, 100, 200, 250, 255)}
	h, live := e.mesh(renderer.MeshSpec{}, mgl64.Vec3{}), map[int]bool{}
	for cutoff, share := range map[uint8]byte{1: 255, 100: 204, 101: 153, 255: 51} {
		material.AlphaCutoff = float64(cutoff) / 255
		require.NoError(t, e.SetMeshMaterial(h, material))
		levels := e.frame().Draws[0].Textures[0].Levels
		assert.InDelta(t, share, levels[len(levels)-1][3], 1)
		live[e.device.Live()] = true
	}
	assert.Len(t, live, 1)
}

func TestAShaderThatIsRefusedLaterIsReportedOnceAndTheRestIsDrawn(t *testing.T) {
	e := newEasel(t)
	e.mesh(renderer.MeshSpec{}, mgl64.Vec3{})
	e.frame()
	e.mesh(renderer.MeshSpec{Material: renderer.Material{Picture: white(0, 255)}}, mgl64.Vec3{})
	e.device.Refuse = refuseOnly(0)
	require.ErrorIs(t, e.painter.Paint(e.picture, size), errDriver)
	e.device.Take()
	assert.Len(t, e.frame().Draws, 1)
}

func ball(segments int) *renderer.Geometry {
	key, _ := shape.Of(&renderer.MeshSpec{Shape: renderer.Sphere, Segments: segments})
	t := key.Build()
	g := &renderer.Geometry{Indices: t.Indices}
	for _, v := range t.Vertices {
		g.Positions = append(g.Positions, v.Position)
	}
	return g
}

func (e *easel) nest(segments int) {
	for _, scale := range []float64{3, 2} {
		h := e.mesh(renderer.MeshSpec{Geometry: ball(segments), Material: renderer.Material{Transparency: 0.5, DoubleSided: true}}, mgl64.Vec3{})
		e.SetMeshTransform(h, mgl64.Scale3D(scale, scale, scale))
	}
}

func TestSortedTrianglesTakeFewDrawsAndAreSentOnce(t *testing.T) {
	for segments, most := range map[int]int{32: 3, 96: 256} {
		e := newEasel(t)
		e.nest(segments)
		first, second := e.frame(), e.frame()
		assert.LessOrEqual(t, len(first.Draws), most)
		assert.Zero(t, second.Uploaded)
		indices := 0
		for _, draw := range second.Draws {
			indices += len(draw.Indices) / 4
		}
		assert.Equal(t, 2*len(ball(segments).Indices), indices, "each triangle is drawn once")
	}
}

func TestMeshesWithTooManyTrianglesAreDrawnWholeWithTheirBacksFirst(t *testing.T) {
	e := newEasel(t)
	e.nest(256)
	draws := e.frame().Draws
	require.Len(t, draws, 2)
	assert.True(t, strings.Contains(draws[0].Source, "#define TWICE"))
}
