package looks

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
)

var glassRules = []rule{
	{"ANearlyOpaqueModelShowsNearOverFar", nearlyOpaqueShowsNearOverFar},
	{"GlassIsRightFromEverySide", glassIsRightFromEverySide},
	{"RoundGlassShowsItsFrontOverItsBack", roundGlassShowsItsFront},
	{"InOnePlaneTheNewerIsOnTop", newerIsOnTop},
	{"SoftSpritesInOnePlaneDoNotFight", softSpritesDoNotFight},
}

func geometryOf(of renderer.Shape, segments int) *renderer.Geometry {
	key, _ := shape.Of(&renderer.MeshSpec{Shape: of, Segments: segments})
	t := key.Build()
	g := &renderer.Geometry{Indices: t.Indices}
	for _, v := range t.Vertices {
		g.Positions, g.Normals, g.UVs = append(g.Positions, v.Position), append(g.Normals, v.Normal), append(g.UVs, v.UV)
	}
	return g
}

func nearlyOpaqueShowsNearOverFar(s *scene) {
	for _, segments := range []int{8, 256} { // The second has too many triangles to sort.
		ball := geometryOf(renderer.Sphere, segments)
		for _, p := range ball.Positions {
			ball.Colors = append(ball.Colors, [4]float32{flag(p[2] > 0), flag(p[2] < 0), 0, 1})
		}
		img := painted(8, func(x, y int) color.NRGBA { return either(x+y == 0, color.NRGBA{255, 255, 255, 254}, white) })
		m, material := textured(ball, img, gltf.AlphaBlend)
		material.DoubleSided = true
		s.show(m, at(-80, 0, 0).Mul4(scaled(150)))
		s.show(m, at(80, 0, 0).Mul4(mgl64.HomogRotate3DY(math.Pi)).Mul4(scaled(150)))
		got := s.shot()
		s.near(rgb(red), got.mean(-80, 0, 30), 0.01, segments)
		s.near(rgb(green), got.mean(80, 0, 30), 0.01, segments)
		s.empty()
	}
}

func flag(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

// shard is a triangle of half-clear glass, in one of six colours.
type shard struct {
	corners [3]mgl64.Vec3
	tint    int
}

var tints = [6]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {0, 1, 1}, {1, 0, 1}}

// shards colours the triangles of a shape by their middles.
func shards(of renderer.Shape, segments int, transform mgl64.Mat4, tint func(mgl64.Vec3) int) (all []shard) {
	g := geometryOf(of, segments)
	for indices := range slices.Chunk(g.Indices, 3) {
		var c [3]mgl64.Vec3
		for i, index := range indices {
			p := g.Positions[index]
			c[i] = mgl64.TransformCoordinate(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}, transform)
		}
		all = append(all, shard{c, tint(c[0].Add(c[1]).Add(c[2]))})
	}
	return all
}

func plain(tint int) func(mgl64.Vec3) int { return func(mgl64.Vec3) int { return tint } }

func bySide(p mgl64.Vec3) (side int) {
	for axis := range p {
		if math.Abs(p[axis]) > math.Abs(p[side]) {
			side = axis
		}
	}
	return side + 3*int(flag(p[side] < 0))
}

func glassware() map[string][]shard {
	turned := func(angle float64) mgl64.Mat4 { return mgl64.HomogRotate3DY(angle).Mul4(scaled(2)) }
	return map[string][]shard{
		"cube": shards(renderer.Box, 0, scaled(2), bySide),
		"ring": shards(renderer.Torus, 16, scaled(2.2), bySide),
		"panes": slices.Concat(shards(renderer.Plane, 0, at(0, 0, 0.1).Mul4(scaled(3)), plain(0)),
			shards(renderer.Plane, 0, at(0.7, 0, -0.1).Mul4(scaled(2)), plain(1)), shards(renderer.Plane, 0, at(0, 0, -0.3).Mul4(scaled(3)), plain(0))),
		"nested": slices.Concat(shards(renderer.Box, 0, scaled(2), plain(0)), shards(renderer.Sphere, 12, at(0.3, 0.2, 0).Mul4(scaled(1.2)), plain(2))),
		"crossed": slices.Concat(shards(renderer.Plane, 0, scaled(2.4), plain(0)), shards(renderer.Plane, 0, turned(1), plain(1)),
			shards(renderer.Plane, 0, turned(2), plain(2)), shards(renderer.Sphere, 8, at(0.5, 0.4, 0.1), plain(3))),
		"crowded": slices.Concat(shards(renderer.Box, 0, scaled(2), plain(0)), shards(renderer.Sphere, 96, scaled(1.7), bySide)),
	}
}

// glassModel has one primitive with coloured vertices, or one for each colour.
func glassModel(all []shard, apart, doubleSided bool) modelmaker.Maker {
	var parts [len(tints)]renderer.Geometry
	for _, sh := range all {
		g, tint := &parts[sh.tint*int(flag(apart))], tints[sh.tint]
		for _, c := range sh.corners {
			g.Positions = append(g.Positions, mgl32.Vec3{float32(c[0]), float32(c[1]), float32(c[2])})
			g.Colors = append(g.Colors, [4]float32{float32(tint[0]), float32(tint[1]), float32(tint[2]), 1})
		}
	}
	m, material := modelmaker.New(), modelmaker.Unlit(1, 1, 1, 0.5)
	material.AlphaMode, material.DoubleSided = gltf.AlphaBlend, doubleSided
	for i := range parts {
		if len(parts[i].Positions) > 0 {
			m.Node(modelmaker.Root, gltf.Node{Mesh: m.Mesh(&parts[i], material)})
		}
	}
	return m
}

// trace returns the colour that a ray sees through shards.
func trace(ray renderer.Ray, all []shard, doubleSided bool) (seen mgl64.Vec3) {
	type hit struct {
		distance float64
		tint     int
	}
	var hits []hit
	for i := range all {
		c := &all[i].corners
		ab, ac, from := c[1].Sub(c[0]), c[2].Sub(c[0]), ray.Origin.Sub(c[0])
		p := ray.Direction.Cross(ac)
		det := ab.Dot(p)
		if u := from.Dot(p) / det; u >= 0 && u <= 1 && (det > 0 || doubleSided) {
			q := from.Cross(ab)
			if v, distance := ray.Direction.Dot(q)/det, ac.Dot(q)/det; v >= 0 && u+v <= 1 && distance > 0.1 {
				hits = append(hits, hit{distance, all[i].tint})
			}
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(b.distance, a.distance) })
	for _, h := range hits {
		seen = seen.Add(tints[h.tint]).Mul(0.5)
	}
	return seen
}

// wrongPixels compares a grid of pixels with traced rays, except where an edge crosses them.
func (s *scene) wrongPixels(all []shard, doubleSided bool, mirror float64) (wrong int) {
	img, step := s.shot(), 7+len(all)/400
	through := func(x, y float64) mgl64.Vec3 {
		ray := s.ScreenRay(mgl64.Vec2{width/2 + x, height/2 - y})
		ray.Origin[0], ray.Direction[0] = mirror*ray.Origin[0], mirror*ray.Direction[0]
		return trace(ray, all, doubleSided)
	}
	for y := -100; y < 100; y += step {
		for x := -101; x < 100; x += step {
			left, low := float64(x), float64(y)
			if want := through(left+0.5, low+0.51); want.Sub(img.at(x, y)).Len() > 0.03 &&
				want == through(left, low) && want == through(left+1, low) && want == through(left, low+1) && want == through(left+1, low+1) {
				wrong++
			}
		}
	}
	return wrong
}

func glassIsRightFromEverySide(s *scene) {
	cameras := []renderer.Camera{
		{Position: mgl64.Vec3{3, 2, 4}},
		{Position: mgl64.Vec3{-4.5, 1, -2}},
		{Position: mgl64.Vec3{1, -3, -4}, Projection: renderer.Orthographic, Height: 4},
		{Position: mgl64.Vec3{-0.8, 0.75, 0.8}, FieldOfView: 1.2}, // within the cubes
	}
	for name, all := range glassware() {
		for variant := range 8 {
			apart, doubleSided, mirror := variant&1 != 0, variant&2 != 0, float64(1-variant&4/2)
			s.show(glassModel(all, apart, doubleSided), mgl64.Scale3D(mirror, 1, 1))
			for _, camera := range cameras {
				s.ok(s.SetCamera(camera))
				assert.Zero(s.t, s.wrongPixels(all, doubleSided, mirror),
					"%s, apart %v, double-sided %v, X scaled by %v, from %v", name, apart, doubleSided, mirror, camera.Position)
			}
			s.empty()
		}
	}
}

func roundGlassShowsItsFront(s *scene) {
	img := painted(8, func(x, _ int) color.NRGBA {
		return either(x/2%3 == 0, color.NRGBA{G: 255, A: 255}, color.NRGBA{R: 255, A: 255})
	})
	material := renderer.Material{Picture: &renderer.Picture{Image: img}, DoubleSided: true, Transparency: 0.5}
	for _, of := range []renderer.Shape{renderer.Sphere, renderer.Cylinder, renderer.Cone, renderer.Capsule} {
		for x, flip := range map[float64]float64{-80: 1, 80: -1} {
			s.add(renderer.MeshSpec{Shape: of, Material: material}, at(x, 0, 0).Mul4(mgl64.Scale3D(100, 100, 100*flip)))
		}
		got := s.shot()
		for _, dx := range []int{-10, 10} {
			s.near(mgl64.Vec3{0.5, 0.25}, got.at(-80+dx, -5), 0.01, of)
			s.near(mgl64.Vec3{0.25, 0.5}, got.at(80+dx, -5), 0.01, of, "mirrored")
		}
		s.empty()
	}
}

func newerIsOnTop(s *scene) {
	pane := func(c renderer.Color) renderer.MeshHandle {
		return s.plane(100, renderer.Material{Color: c, Transparency: 0.5}, at(0, 0, 0))
	}
	gone, oldest := pane(blue), pane(red)
	s.add(renderer.MeshSpec{Shape: renderer.Disc, Diameter: 80, Material: renderer.Material{Color: green, Transparency: 0.5}}, at(0, 0, 0))
	s.DisposeMesh(gone)
	pane(blue)
	s.SetMeshVisible(oldest, false)
	s.SetMeshVisible(oldest, true)
	s.near(mgl64.Vec3{0.125, 0.25, 0.5}, s.shot().at(0, 0), 0.01)
}

func softSpritesDoNotFight(s *scene) {
	picture, tilt := &renderer.Picture{Image: leaf(10)}, mgl64.HomogRotate3DX(-1).Mul4(mgl64.HomogRotate3DY(0.3))
	s.plane(300, renderer.Material{Picture: picture, Color: red}, tilt)
	s.plane(170, renderer.Material{Picture: picture, Color: green}, tilt.Mul4(mgl64.HomogRotate3DZ(0.4)))
	for _, camera := range []renderer.Camera{flatCamera, {Position: mgl64.Vec3{30, 40, 300}}} {
		s.ok(s.SetCamera(camera))
		s.near(rgb(green), s.shot().mean(0, 0, 40), 0.001)
	}
}
