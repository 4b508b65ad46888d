package renderertest

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

var meshPixelRules = []rule{
	{"ARedBoxIsRedWhereWorldToScreenSays", redBoxIsRed},
	{"MeshesArePickedExactlyWhereTheirPixelsAre", pickedWherePixelsAre},
	{"LikeMeshesKeepTheirOwnColoursAndPlaces", likeMeshesStayApart},
	{"TransparentMeshesBlendFarToNear", transparencyIsSorted},
	{"TexturesStandUprightInTheirOwnColours", texturesStandUpright},
	{"TextureAlphaIsHonoured", textureAlphaIsHonoured},
	{"VertexColoursAndEditsShow", vertexEditsShow},
	{"LinesLastOneFrame", linesLastOneFrame},
}

func redBoxIsRed(t *testing.T, r subject) {
	r.SetClearColor(renderer.Black)
	r.mesh(renderer.MeshSpec{Width: 0.2, Height: 0.2, Depth: 0.2, Material: renderer.Material{Color: red}}, 1.5, 1, 0)
	point, _ := r.WorldToScreen(mgl64.Vec3{1.5, 1, 0})
	img := r.shot()

	c, box := img.at(point[0], point[1]), img.ink()
	assert.Greater(t, c.R, float32(0.5))
	assert.Less(t, max(c.G, c.B), float32(0.2))
	assert.InDelta(t, point[0], float64(box.Min.X+box.Max.X)/2, 1.5)
	assert.InDelta(t, point[1], float64(box.Min.Y+box.Max.Y)/2, 1.5)
}

func pickedWherePixelsAre(t *testing.T, r subject) {
	r.SetClearColor(renderer.Black)
	colors := map[renderer.MeshHandle]renderer.Color{0: {}}
	for shape := renderer.Box; shape <= renderer.Torus; shape++ {
		n, column, row := float64(shape), float64(shape%3), float64(shape/3)
		c := renderer.RGB(column/2, row/2, 1)
		h := r.mesh(renderer.MeshSpec{Shape: shape, Segments: 12, Material: unlit(c)}, 0, 0, 0)
		mirror := float64(1 - 2*int(shape%2))
		r.SetMeshTransform(h, mgl64.Translate3D(1.2*(column-1), 1.2*(row-1), 0).
			Mul4(mgl64.HomogRotate3DX(0.5+n/2)).Mul4(mgl64.Scale3D(1.2*mirror, 0.9, 1)))
		colors[h] = c
	}
	for _, projection := range []renderer.Projection{renderer.Perspective, renderer.Orthographic} {
		r.ok(r.SetCamera(renderer.Camera{Projection: projection, Height: 5}))
		img := r.shot()
		pick := func(x, y int, dx, dy float64) renderer.MeshHandle {
			hit, _ := r.Pick(mgl64.Vec2{(float64(x) + dx) / img.ratio, (float64(y) + dy) / img.ratio})
			return hit.Mesh
		}
		step, wrong, seen := max(int(2*img.ratio), 1), 0, map[renderer.MeshHandle]int{}
		for y := 0; y < img.Rect.Dy(); y += step {
			for x := 0; x < img.Rect.Dx(); x += step {
				h := pick(x, y, 0.5, 0.5)
				if pick(x, y, 0, 0) != h || pick(x, y, 1, 0) != h || pick(x, y, 0, 1) != h || pick(x, y, 1, 1) != h {
					continue // An edge crosses the pixel, which anti-aliasing may blend.
				}
				seen[h]++
				got, want := img.pixel(x, y), colors[h]
				if (mgl64.Vec3{float64(got.R - want.R), float64(got.G - want.G), float64(got.B - want.B)}).Len() > 0.02 {
					wrong++
				}
			}
		}
		assert.Len(t, seen, len(colors), "every shape is in view")
		assert.LessOrEqual(t, wrong, 2, "only the tip of a corner can enter a pixel unnoticed")
	}
}

func likeMeshesStayApart(_ *testing.T, r subject) {
	r.flat()
	first := r.mesh(renderer.MeshSpec{Material: unlit(red)}, -2, 0, 0)
	second := r.mesh(renderer.MeshSpec{Material: unlit(green)}, 0, 0, 0)
	third := r.mesh(renderer.MeshSpec{Height: 3, Material: unlit(blue)}, 2, 0, 0)
	expect := func(left, middle, right renderer.Color) {
		r.t.Helper()
		img := r.shot()
		img.expect(centreX-80, centreY, left)
		img.expect(centreX, centreY, middle)
		img.expect(centreX+80, centreY-50, right)
	}
	expect(red, green, blue)
	r.DisposeMesh(first)
	expect(renderer.Black, green, blue)
	r.ok(r.SetMeshMaterial(second, unlit(renderer.Hex(0x4080c0))))
	expect(renderer.Black, renderer.Hex(0x4080c0), blue)
	r.SetMeshPosition(third, mgl64.Vec3{-2, 0, 0})
	expect(blue, renderer.Hex(0x4080c0), renderer.Black)
	r.SetMeshVisible(second, false)
	expect(blue, renderer.Black, renderer.Black)
}

func transparencyIsSorted(t *testing.T, r subject) {
	r.flat()
	glass := func(shape renderer.Shape, c renderer.Color, z float64) renderer.MeshHandle {
		return r.mesh(renderer.MeshSpec{Shape: shape, Material: renderer.Material{Color: c, Unlit: true, Transparency: 0.5}}, 0, 0, z)
	}
	moved := glass(renderer.Plane, red, 2)
	glass(renderer.Plane, blue, 0)
	glass(renderer.Disc, green, 1)
	c := r.shot().at(centreX, centreY)
	assert.True(t, c.R > c.G && c.G > c.B && c.B > 0.1, "the nearest is strongest, got %v", c)

	r.SetMeshPosition(moved, mgl64.Vec3{0, 0, -1})
	c = r.shot().at(centreX, centreY)
	assert.True(t, c.G > c.B && c.B > c.R && c.R > 0.1, "the nearest is strongest, got %v", c)

	r.mesh(renderer.MeshSpec{Material: unlit(blue)}, 0, 0, 4)
	r.mesh(renderer.MeshSpec{Material: renderer.Material{Color: red, Unlit: true, Additive: true}}, 0, 0, 6)
	r.shot().expect(centreX, centreY, renderer.RGB(1, 0, 1))
}

func texturesStandUpright(_ *testing.T, r subject) {
	r.flat()
	h := r.mesh(renderer.MeshSpec{}, 0, 0, 0)
	for _, path := range []string{"art/quarters.png", "art/quarters.jpg"} {
		for _, shape := range []renderer.Shape{renderer.Plane, renderer.Box, renderer.Disc} {
			spec := textured(path)
			spec.Shape, spec.Diameter = shape, 4
			r.ok(r.SetMesh(h, spec))
			img := r.shot()
			img.expect(centreX-40, centreY-40, red)
			img.expect(centreX+40, centreY-40, green)
			img.expect(centreX-40, centreY+40, blue)
			img.expect(centreX+40, centreY+40, renderer.Hex(0x808080))
		}
	}
	r.ok(r.SetMeshMaterial(h, renderer.Material{Texture: "art/quarters.png", TextureRepeat: mgl64.Vec2{2, 2}, Unlit: true}))
	r.shot().expect(centreX+20, centreY+20, red)
}

func textureAlphaIsHonoured(t *testing.T, r subject) {
	r.flat()
	h := r.mesh(textured("art/cutout.png"), 0, 0, 1)
	r.mesh(renderer.MeshSpec{Width: 5, Height: 5, Material: unlit(blue)}, 0, 0, -1)
	img := r.shot()
	img.expect(centreX-40, centreY-40, red)
	img.expect(centreX+40, centreY-40, blue)

	r.ok(r.SetMesh(h, textured("art/veil.png")))
	c := r.shot().at(centreX+40, centreY-40)
	assert.True(t, min(c.R, c.B) > 0.45 && max(c.R, c.B) < 0.8, "half red and half blue, got %v", c)
}

func vertexEditsShow(t *testing.T, r subject) {
	r.flat()
	g := triangle()
	r.mesh(renderer.MeshSpec{Geometry: g, Material: renderer.Material{Unlit: true}}, 0, 0, 0)
	r.shot().expect(centreX, centreY, renderer.RGB(0.8, 0.8, 0.8))

	g.Colors = [][4]float32{{0, 1, 0, 1}, {0, 1, 0, 1}, {0, 1, 0, 1}}
	g.Positions = [][3]float32{{1, -1, 0}, {3, -1, 0}, {2, 1, 0}}
	r.ok(r.UpdateGeometry(g))
	img := r.shot()
	img.expect(centreX, centreY, renderer.Black)
	img.expect(centreX+80, centreY, green)

	g.Colors = [][4]float32{{0, 1, 0, 0.5}, {0, 1, 0, 0.5}, {0, 1, 0, 0.5}}
	r.ok(r.UpdateGeometry(g))
	assert.InDelta(t, 0.6, r.shot().at(centreX+80, centreY).G, 0.2, "half transparent")
}

func linesLastOneFrame(t *testing.T, r subject) {
	r.flat()
	r.mesh(renderer.MeshSpec{Width: 4, Material: unlit(renderer.Black)}, 2, 1, 2)
	r.DrawLine(mgl64.Vec3{-2, 1, 0}, mgl64.Vec3{2, 1, 0}, green)
	line := r.shot().ink()
	assert.True(t, line.In(image.Rect(centreX-81, centreY-42, centreX+1, centreY-38)), "the box hides half, got %v", line)
	assert.Greater(t, line.Dx(), 77)
	assert.True(t, r.shot().ink().Empty())
}
