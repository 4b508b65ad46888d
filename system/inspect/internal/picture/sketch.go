package picture

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// A sketch has so many meshes at most. Once they have so many triangles, the rest are boxes.
const (
	mostMeshes    = 50_000
	mostTriangles = 400_000
)

// sketch is a copy of what a stage has in view, to paint on another goroutine.
type sketch struct {
	screen     image.Point
	view       stage.View
	background renderer.Color
	figures    []figure
}

type figure struct {
	*form
	pose                  stage.Pose
	look                  stage.Look
	doubleSided, mirrored bool
}

type form struct {
	vertices []shape.Vertex
	indices  []uint32
	colored  bool
}

func sketchOf(st *stage.Stage) *sketch {
	s := &sketch{view: *st.View(), background: st.Background()}
	s.screen.X, s.screen.Y = st.Size()
	type key struct {
		of    *shape.Triangles
		boxed bool
	}
	forms, room := map[key]*form{}, mostTriangles
	tints := map[*stage.Texture]mgl32.Vec4{nil: {1, 1, 1, 1}}
	for batch, h := range st.InView() {
		if len(s.figures) == mostMeshes {
			break
		}
		solid, _ := st.Solid(h) // what is in view is live
		if !batch.Geometry.Faced() || solid.Look.Opacity == 0 {
			continue
		}
		k := key{solid.Triangles, len(solid.Triangles.Indices)/3 > room}
		if forms[k] == nil {
			forms[k] = formOf(k.of, k.boxed)
		}
		tint, known := tints[batch.Texture]
		if !known {
			tint = meanOf(batch.Texture.Image)
			tints[batch.Texture] = tint
		}
		for i := range solid.Look.Color {
			solid.Look.Color[i] *= tint[i]
		}
		if batch.Blended() {
			solid.Look.Opacity *= tint[3]
		}
		room -= len(forms[k].indices) / 3
		s.figures = append(s.figures, figure{forms[k], solid.Pose, solid.Look, solid.DoubleSided, solid.Mirrored})
	}
	return s
}

// meanOf returns about the mean colour of a texture, in linear light, and its opacity. One that has not been read is white.
func meanOf(img *image.NRGBA) mgl32.Vec4 {
	if img == nil {
		return mgl32.Vec4{1, 1, 1, 1}
	}
	const taps = 16 // each way
	var sum mgl32.Vec4
	for i := range taps * taps {
		at := img.Rect.Min.Add(image.Pt((2*(i%taps)+1)*img.Rect.Dx()/(2*taps), (2*(i/taps)+1)*img.Rect.Dy()/(2*taps)))
		c := img.NRGBAAt(at.X, at.Y)
		linear := func(v uint8) float32 { return float32(srgb.Decode(float64(v) / 255)) }
		sum = sum.Add(mgl32.Vec4{linear(c.R), linear(c.G), linear(c.B), 1}.Mul(float32(c.A) / 255))
	}
	if sum[3] == 0 {
		return sum
	}
	return sum.Vec3().Mul(1 / sum[3]).Vec4(sum[3] / (taps * taps))
}

func formOf(t *shape.Triangles, boxed bool) *form {
	if !boxed {
		return &form{slices.Clone(t.Vertices), slices.Clone(t.Indices), t.Colored}
	}
	box := &form{indices: boxIndices}
	for _, corner := range boxOf(t) {
		box.vertices = append(box.vertices, shape.Vertex{Position: corner})
	}
	return box
}

// paint draws the figures flat-shaded, those that can be seen through last.
func (s *sketch) paint(size image.Point) *image.RGBA {
	c := newCanvas(size, s.background)
	slices.SortStableFunc(s.figures, func(a, b figure) int { return cmp.Compare(b.look.Opacity, a.look.Opacity) })
	right, up := s.view.Axes()
	sun, toClip := up.Add(right.Mul(0.4)).Sub(s.view.Forward.Mul(0.8)).Normalize(), s.view.Matrix()
	for i := range s.figures {
		f := &s.figures[i]
		toWorld := matrixOf(&f.pose)
		for corners := range slices.Chunk(f.indices[:len(f.indices)/3*3], 3) {
			var inWorld, inClip [3]mgl64.Vec4
			for k, index := range corners {
				inWorld[k] = toWorld.Mul4x1(affine.Widen(f.vertices[index].Position).Vec4(1))
				inClip[k] = toClip.Mul4x1(inWorld[k])
			}
			normal := inWorld[1].Sub(inWorld[0]).Vec3().Cross(inWorld[2].Sub(inWorld[0]).Vec3()).Normalize()
			gaze := s.view.Forward
			if !s.view.Orthographic {
				gaze = inWorld[0].Vec3().Sub(s.view.Eye)
			}
			away := normal.Dot(gaze) > 0
			if away != f.mirrored && !f.doubleSided {
				continue
			}
			if away {
				normal = normal.Mul(-1)
			}
			c.fill(inClip, f.shade(corners[0], normal.Dot(sun)), f.look.Opacity)
		}
	}
	return c.RGBA
}

// shade returns the colour of a triangle, in linear light.
func (f *figure) shade(vertex uint32, toSun float64) mgl32.Vec3 {
	color := f.look.Color
	for i := range color {
		if f.colored {
			color[i] *= f.vertices[vertex].Color[i]
		}
	}
	if lit := f.look.Shininess != 0; lit {
		color = color.Mul(float32(0.25 + 0.75*max(toSun, 0)))
	}
	return color.Add(f.look.Emissive)
}
