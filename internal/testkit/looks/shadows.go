package looks

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

var shadowRules = []rule{
	{"EveryKindOfLightCastsShadows", everyLightCasts},
	{"APointLightCastsAllWays", pointLightCastsAllWays},
	{"WhatCastsAndWhatReceives", whatCasts},
	{"ShadowsShowNoAcne", noAcne},
	{"ASunlitCornerHasNoSeam", noSeam},
	{"AShadowTouchesItsCaster", noGaps},
	{"ShadowsStandStillAsTheCameraMoves", noShimmer},
	{"TheSunOfAnEnvironmentCastsNearAndFar", sunCastsNearAndFar},
}

var chalky = renderer.Material{Color: greyOf(0.6), Specular: renderer.Black}

func (s *scene) backdrop() renderer.MeshHandle {
	return s.put(renderer.MeshSpec{Shape: renderer.Plane, Width: 1000, Height: 1000, Material: chalky}, at(0, 0, 0))
}

// fromTheLeft throws the shadow of what is 40 before the backdrop 80 to its right.
var fromTheLeft = renderer.LightSpec{Direction: mgl64.Vec3{2, 0, -1}, Shadows: true}

func everyLightCasts(s *scene) {
	s.backdrop()
	s.card(chalky, at(-40, 0, 40))
	h, from := s.shine(fromTheLeft), mgl64.Vec3{-440, 0, 240}
	for _, kind := range []renderer.LightKind{renderer.DirectionalLight, renderer.SpotLight, renderer.PointLight} {
		spec := fromTheLeft
		spec.Kind, spec.Position, spec.Range, spec.Shadows = kind, from, 3000, false
		s.ok(s.SetLight(h, spec))
		without := s.shot()
		spec.Shadows = true
		s.ok(s.SetLight(h, spec))
		got := s.shot()
		assert.Greater(s.t, without.at(40, 0).X(), 0.3, kind)
		s.near(grey(0), got.at(40, 0), 0.01, kind, "in the shadow")
		s.near(without.at(40, 60), got.at(40, 60), 0.005, kind, "beside it")
		soft := 0
		for y := range 60 {
			if share := got.light(40, y).X() / without.light(40, y).X(); share > 0.05 && share < 0.95 {
				soft++
			}
		}
		assert.NotZero(s.t, soft, "%v: its edge is soft", kind)
	}
}

func pointLightCastsAllWays(s *scene) {
	s.shine(renderer.LightSpec{Kind: renderer.PointLight, Range: 30, Shadows: true})
	s.put(renderer.MeshSpec{Shape: renderer.Sphere, Diameter: 0.5}, at(0, 0, 0)) // its bulb
	room := chalky
	room.DoubleSided = true
	s.put(renderer.MeshSpec{Shape: renderer.Sphere, Diameter: 20, Material: room}, at(0, 0, 0))
	for _, way := range []mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 1, 1}, {-1, 0, 1}} {
		way = way.Normalize()
		s.ok(s.SetCamera(renderer.Camera{Position: way.Mul(4), Target: way.Mul(10)}))
		h := s.put(renderer.MeshSpec{Shape: renderer.Sphere, Diameter: 0.4}, at(way.Mul(2).Elem()))
		got := s.shot()
		s.near(grey(0), got.mean(0, 0, 30), 0.01, "behind a ball towards", way)
		assert.Greater(s.t, got.at(100, 0).X(), 0.4, "beside it, towards %v", way)
		s.DisposeMesh(h)
	}
}

func whatCasts(s *scene) {
	floor := s.backdrop()
	s.shine(fromTheLeft)
	lit, holed := s.shot().at(0, 0), chalky
	holed.Picture = sideBySide(white, color.NRGBA{})
	for name, c := range map[string]struct {
		spec        renderer.MeshSpec
		left, right bool
	}{
		"a solid":        {renderer.MeshSpec{}, true, true},
		"a cut-out":      {renderer.MeshSpec{Material: holed}, true, false},
		"thick glass":    {renderer.MeshSpec{Material: renderer.Material{Transparency: 0.2}}, true, true},
		"thin glass":     {renderer.MeshSpec{Material: renderer.Material{Transparency: 0.8}}, false, false},
		"a spark":        {renderer.MeshSpec{Material: renderer.Material{Additive: true}}, false, false},
		"what is hidden": {renderer.MeshSpec{Hidden: true}, false, false},
		"NoShadow":       {renderer.MeshSpec{NoShadow: true}, false, false},
	} {
		c.spec.Shape, c.spec.Width, c.spec.Height = renderer.Plane, 60, 60
		// Two instances, of which the second is out of view.
		one, other := s.put(c.spec, at(-40, 50, 40)), s.put(c.spec, at(-360, -50, 200))
		got := s.shot()
		for _, y := range []int{50, -50} {
			s.near(lit.Mul(float64(flag(!c.left))), got.at(25, y), 0.01, name, y)
			s.near(lit.Mul(float64(flag(!c.right))), got.at(55, y), 0.01, name, y)
		}
		s.DisposeMesh(one)
		s.DisposeMesh(other)
	}
	s.card(chalky, at(-40, 0, 40))
	s.ok(s.SetMesh(floor, renderer.MeshSpec{Shape: renderer.Plane, Width: 1000, Height: 1000, Material: chalky, Unshadowed: true}))
	s.near(lit, s.shot().at(40, 0), 0.01, "Unshadowed")
}

func (s *scene) ground() {
	s.put(renderer.MeshSpec{Shape: renderer.Ground, Width: 400, Depth: 400, Material: chalky}, at(0, 0, 0))
}

// mostApart returns the largest difference in red between two pictures.
func mostApart(a, b shot) (most float64) {
	for i := 0; i < len(a.Pix); i += 4 {
		most = max(most, math.Abs(float64(a.Pix[i])-float64(b.Pix[i]))/255)
	}
	return most
}

// What stands alone must look the same with shadows as without.
func noAcne(s *scene) {
	s.ok(s.SetCamera(renderer.Camera{Position: mgl64.Vec3{0, 1.5, 4}}))
	s.shine(renderer.LightSpec{Kind: renderer.HemisphericLight, Intensity: 0.2, GroundColor: renderer.White})
	h := s.shine(headOn)
	for name, place := range map[string]func(){
		"ground": s.ground,
		"ball":   func() { s.put(renderer.MeshSpec{Shape: renderer.Sphere, Diameter: 2.5, Material: chalky}, at(0, 0, 0)) },
		"box":    func() { s.put(renderer.MeshSpec{Material: chalky}, mgl64.HomogRotate3DY(0.5).Mul4(scaled(2))) },
	} {
		place()
		for i, way := range []mgl64.Vec3{{-1, -3, -1}, {1, -0.1, -0.3}, {-1, -1, -0.5}, {0.4, -0.3, 1}, {-1, -0.4, 0}} {
			spec := renderer.LightSpec{Direction: way, Position: way.Normalize().Mul(-5), Range: 20}
			spec.Kind = [...]renderer.LightKind{renderer.DirectionalLight, renderer.DirectionalLight, renderer.SpotLight, renderer.PointLight}[i%4]
			if name == "ground" { // However low the light, acne must be bright enough to see.
				spec.Intensity = -1 / way.Normalize().Y()
			}
			s.ok(s.SetLight(h, spec))
			without := s.shot()
			// The pixels of the small map are as large on this screen as the default's on a large one.
			for _, size := range []int{0, 256} {
				spec.Shadows, spec.ShadowSize = true, size
				s.ok(s.SetLight(h, spec))
				assert.Less(s.t, mostApart(without, s.shot()), 0.04, "a %s under a %v light from %v, size %d", name, spec.Kind, way, size)
			}
		}
		s.empty()
	}
}

func noSeam(s *scene) {
	s.ok(s.SetCamera(renderer.Camera{Position: mgl64.Vec3{1, 2, 4}}))
	s.ground()
	s.put(renderer.MeshSpec{Width: 40, Height: 10, Material: chalky}, at(0, 5, -0.5))
	sun := renderer.LightSpec{Direction: mgl64.Vec3{-0.75, -1, -0.6}}
	h := s.shine(sun)
	without := s.shot()
	sun.Shadows = true
	s.ok(s.SetLight(h, sun))
	assert.Less(s.t, mostApart(without, s.shot()), 0.04)
}

func noGaps(s *scene) {
	s.ok(s.SetCamera(renderer.Camera{Position: mgl64.Vec3{0, 5, 5}}))
	s.ground()
	h := s.shine(headOn)
	for name, wall := range map[string]renderer.MeshSpec{"thin": {Shape: renderer.Plane}, "thick": {Depth: 0.3}} {
		wall.Width, wall.Height, wall.Material = 4, 2, chalky
		standing := s.put(wall, at(0, 1, -wall.Depth/2))
		for _, way := range []mgl64.Vec3{{0.2, -2, 1}, {0.2, -1, 1}, {0.2, -0.3, 1}} {
			s.ok(s.SetLight(h, renderer.LightSpec{Direction: way, Shadows: true}))
			got, leak := s.shot(), 0.0
			for y := -8; y < 4; y++ {
				leak += got.light(0, y).X() / got.light(140, y).X()
			}
			assert.Less(s.t, leak, 0.5, "pixels of light under a %s wall, with the sun along %v", name, way)
		}
		s.DisposeMesh(standing)
	}
}

// A camera that moves by whole pixels of the screen, which are not whole ones of a shadow
// map, must see the same shadow moved.
func noShimmer(s *scene) {
	s.backdrop()
	s.card(chalky, at(-40, 0, 40).Mul4(mgl64.HomogRotate3DZ(0.4)))
	coarse := fromTheLeft
	coarse.ShadowSize = 64
	s.shine(coarse)
	first := s.shot()
	for _, step := range []int{1, 3, 8} {
		camera, way := flatCamera, mgl64.Vec3{float64(step), float64(step), 0}
		camera.Position, camera.Target = camera.Position.Add(way), way
		s.ok(s.SetCamera(camera))
		got, most := s.shot(), 0.0
		for i := range 90 * 100 {
			x, y := 5+i%90, i/90-50
			most = max(most, math.Abs(first.light(x, y).X()-got.light(x-step, y-step).X()))
		}
		assert.Less(s.t, most, 0.01, "after a move of %d", step)
	}
}

func sunCastsNearAndFar(s *scene) {
	e := plainLight
	e.NoSunShadows = false
	s.surround(e)
	s.ok(s.SetCamera(renderer.Camera{Position: mgl64.Vec3{0, 0.5, 0}, Target: mgl64.Vec3{0, 0.5, -1}}))
	s.shine(renderer.LightSpec{Direction: mgl64.Vec3{0, -1, -1}})
	for i, away := range []float64{2, 5, 15, 45, 95} { // Each is a wall, and the roof that shades its upper half.
		size := away / 8
		x := float64(i-2) * 1.2 * size
		s.put(renderer.MeshSpec{Shape: renderer.Plane, Width: size, Height: 2 * size, Material: chalky}, at(x, 0.5, -away))
		s.put(renderer.MeshSpec{Shape: renderer.Ground, Width: size, Depth: size, Material: chalky}, at(x, 0.5+size, size/2-away))
	}
	got := s.shot()
	for i := range 5 {
		s.near(grey(0), got.light(43*(i-2), 15), 0.005, "under roof", i)
		s.near(grey(0.42), got.light(43*(i-2), -15), 0.02, "below its shadow", i)
	}
	s.surround(plainLight)
	s.near(grey(0.42), s.shot().light(0, 15), 0.02, "with NoSunShadows")
}
