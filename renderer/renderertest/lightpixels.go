package renderertest

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

var lightPixelRules = []rule{
	{"ABareSceneShowsAWellLitBox", bareSceneIsLit},
	{"ADirectionalLightLightsWhatFacesIt", directionalLight},
	{"AHemisphericLightBlendsSkyAndGround", hemisphericLight},
	{"PointAndSpotLightsHaveTheirReach", localLights},
	{"EmissiveShowsInTheDark", emissiveShows},
}

var matt = renderer.Material{Color: renderer.RGB(0.6, 0.6, 0.6), Specular: renderer.Black}

func bareSceneIsLit(t *testing.T, r subject) {
	r.mesh(renderer.MeshSpec{}, 0, 0, 0)
	r.DisposeLight(r.light(renderer.LightSpec{Off: true}))
	img := r.shot()
	face := func(x, y, z float64) float32 {
		point, _ := r.WorldToScreen(mgl64.Vec3{x, y, z})
		return img.at(point[0], point[1]).G
	}
	top, front, side := face(0, 0.5, 0), face(0, 0, 0.5), face(0.5, 0, 0)
	assert.True(t, top > front+0.04 && front > side+0.04 && side > img.at(2, 2).G+0.2,
		"the faces stand out from each other and the background, got %v, %v and %v", top, front, side)
}

func directionalLight(_ *testing.T, r subject) {
	r.flat()
	r.mesh(renderer.MeshSpec{Material: matt}, 0, 0, 0)
	r.SetMeshTransform(r.mesh(renderer.MeshSpec{Material: matt}, 0, 0, 0), mgl64.Translate3D(2, 0, 0).Mul4(mgl64.Scale3D(-1, 1, 3)))
	r.SetMeshTransform(r.mesh(renderer.MeshSpec{Shape: renderer.Plane, Material: matt}, 0, 0, 0),
		mgl64.Translate3D(-2, 0, 0).Mul4(mgl64.Scale3D(-1, 1, -1)))
	h := r.light(renderer.LightSpec{Direction: mgl64.Vec3{0, 0, -5}, Color: renderer.RGB(1, 1, 0)})
	img := r.shot()
	img.expect(centreX, centreY, renderer.RGB(0.6, 0.6, 0))
	img.expect(centreX+80, centreY, renderer.RGB(0.6, 0.6, 0)) // mirrored
	img.expect(centreX-80, centreY, renderer.RGB(0.6, 0.6, 0)) // seen from the back

	r.ok(r.SetLight(h, renderer.LightSpec{Direction: mgl64.Vec3{0, 0, 1}}))
	r.shot().expect(centreX, centreY, renderer.Black)
}

func hemisphericLight(t *testing.T, r subject) {
	r.flat()
	r.mesh(renderer.MeshSpec{Shape: renderer.Sphere, Diameter: 4, Material: matt}, 0, 0, 0)
	r.light(renderer.LightSpec{Kind: renderer.HemisphericLight, Color: blue, GroundColor: red})
	img := r.shot()
	top, bottom := img.at(centreX, centreY-70), img.at(centreX, centreY+70)
	assert.Greater(t, top.B, 2*top.R)
	assert.Greater(t, bottom.R, 2*bottom.B)
}

func localLights(t *testing.T, r subject) {
	r.flat()
	r.mesh(renderer.MeshSpec{Shape: renderer.Plane, Width: 8, Height: 6, Material: matt}, 0, 0, 0)
	r.light(renderer.LightSpec{Kind: renderer.PointLight, Color: red, Position: mgl64.Vec3{-2, 0, 0.5}, Range: 1.8})
	r.light(renderer.LightSpec{
		Kind: renderer.SpotLight, Color: green, Position: mgl64.Vec3{2, 0, 2}, Direction: mgl64.Vec3{0, 0, -1},
	})
	img := r.shot()
	assert.Greater(t, img.at(centreX-80, centreY).R, img.at(centreX-80, centreY+40).R+0.1)
	assert.Greater(t, img.at(centreX-80, centreY+40).R, float32(0.1))
	img.expect(centreX-80, centreY+75, renderer.Black)
	assert.Greater(t, img.at(centreX+80, centreY+25).G, float32(0.4))
	img.expect(centreX+80, centreY+50, renderer.Black)
}

func emissiveShows(_ *testing.T, r subject) {
	r.flat()
	r.light(renderer.LightSpec{Off: true})
	r.mesh(renderer.MeshSpec{Material: renderer.Material{Emissive: renderer.Hex(0xff8020)}}, 0, 0, 0)
	r.mesh(renderer.MeshSpec{}, 2, 0, 0)
	img := r.shot()
	img.expect(centreX, centreY, renderer.Hex(0xff8020))
	img.expect(centreX+80, centreY, renderer.Black)
}
