package render_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// loadIt loads an entity "It" with these components, and then a "Hero" at 1, 0, 0.
func loadIt(w *worldtest.World, components string) error {
	_, err := scenefile.Load(w.World, strings.NewReader(`{"entities": {
		"It": {"components": {`+components+`}},
		"Hero": {"components": {"Transform": {"Position": [1, 0, 0]}}}}}`), scenefile.Strict())
	return err
}

func written(t *testing.T, components string) (*worldtest.World, entity.Entity) {
	t.Helper()
	w := newWorld(t)
	require.NoError(t, loadIt(w, components))
	w.Step(1)
	return w, w.Find("It")
}

func TestAMeshPrimitiveBecomesAMesh(t *testing.T) {
	unitBox := func(material renderer.Material) render.Mesh {
		return render.Mesh{Width: 1, Height: 1, Depth: 1, Material: material}
	}
	for fields, want := range map[string]render.Mesh{
		``:                                     unitBox(renderer.Material{}),
		`"height": 0, "visible": false`:        {Width: 1, Height: 1e-6, Depth: 1, Hidden: true},
		`"primitive": "sphere"`:                {Shape: renderer.Sphere, Diameter: 1, Segments: 32},
		`"primitive": "sphere", "radius": 2`:   {Shape: renderer.Sphere, Diameter: 4, Segments: 32},
		`"primitive": "sphere", "segments": 1`: {Shape: renderer.Sphere, Diameter: 1, Segments: 3},
		`"primitive": "cylinder"`:              {Shape: renderer.Cylinder, Diameter: 1, Height: 1, Segments: 24},
		`"primitive": "capsule", "height": 2`:  {Shape: renderer.Capsule, Diameter: 1, Height: 2, Segments: 24},
		`"primitive": "ground", "depth": 9`:    {Shape: renderer.Ground, Width: 1, Depth: 9},
		`"primitive": "ground", "height": 8`:   {Shape: renderer.Ground, Width: 1, Depth: 8},
		`"primitive": "plane"`:                 {Shape: renderer.Plane, Width: 1, Height: 1},
		`"primitive": "torus"`:                 {Shape: renderer.Torus, Diameter: 1, Thickness: 0.3, Segments: 24},

		`"primitive": "disc", "radius": 3, "diameter": 1`: {Shape: renderer.Disc, Diameter: 6, Segments: 24},
		`"primitive": "cylinder", "diameterTop": 2`:       {Shape: renderer.Cylinder, Diameter: 1, DiameterTop: 2, DiameterBottom: 1, Height: 1, Segments: 24},
		`"primitive": "cylinder", "diameterBottom": 0`:    {Shape: renderer.Cone, Diameter: 1, DiameterTop: 1, Height: 1, Segments: 24},

		`"color": [0, 0, 0]`:       unitBox(renderer.Material{Color: renderer.Black}),
		`"material": {"alpha": 0}`: unitBox(renderer.Material{Transparency: 1}),
		`"color": [0, 1, 0], "material": {"diffuseColor": [1, 0, 0], "specularColor": [0, 0, 0], "emissiveColor": [1, 1, 1]}`: unitBox(
			renderer.Material{Color: red, Specular: renderer.Black, Emissive: renderer.White}),
	} {
		_, it := written(t, `"MeshPrimitive": {`+fields+`}`)
		assert.Equal(t, want, *entity.Get[render.Mesh](it), fields)
	}
}

func TestAMeshPrimitiveTurnsByYawPitchAndRoll(t *testing.T) {
	_, it := written(t, `"MeshPrimitive": {"position": {"x": 1, "y": 2, "z": 3}, "rotation": [0.3, 0.5, 0.7]}`)

	want := mgl64.Translate3D(1, 2, 3).Mul4(mgl64.HomogRotate3DY(0.5)).Mul4(mgl64.HomogRotate3DX(0.3)).Mul4(mgl64.HomogRotate3DZ(0.7))
	got := transform.WorldMatrix(it)
	assert.InDeltaSlice(t, want[:], got[:], 1e-12)
}

func TestLightShorthandsHaveTheirDefaultsAndAreOffAtZero(t *testing.T) {
	for text, want := range map[string]renderer.LightSpec{
		`"DirectionalLight": {}`:                         {Direction: mgl64.Vec3{-1, -3, -1}, Intensity: 0.8},
		`"DirectionalLight": {"intensity": 0}`:           {Direction: mgl64.Vec3{-1, -3, -1}, Off: true},
		`"HemisphericLight": {"groundColor": [1, 0, 0]}`: {Kind: renderer.HemisphericLight, Direction: yAxis, Intensity: 0.3, GroundColor: red},
		`"PointLight": {"position": [0, 1, 0]}`:          {Kind: renderer.PointLight, Position: yAxis, Intensity: 1, Range: 10},
		`"PointLight": {"range": 0}`:                     {Kind: renderer.PointLight, Intensity: 1, Off: true},
	} {
		w, _ := written(t, text)
		assert.Equal(t, want, w.Mock.Lights()[0].Spec, text)
	}
}

func TestAnArcCameraStandsAtAlphaAndBetaWithinItsLimits(t *testing.T) {
	at := func(alpha, beta, distance float64) mgl64.Vec3 {
		return mgl64.Vec3{math.Cos(alpha) * math.Sin(beta), math.Cos(beta), math.Sin(alpha) * math.Sin(beta)}.Mul(distance)
	}
	for fields, want := range map[string]mgl64.Vec3{
		``:                                     at(math.Pi/2, math.Pi/3, 15),
		`"alpha": 0, "beta": 1, "distance": 7`: at(0, 1, 7),
		`"beta": 0, "distance": 0`:             at(math.Pi/2, 0.1, 5),
		`"beta": 3, "distance": 99`:            at(math.Pi/2, math.Pi/2-0.1, 50),
		`"autoRotate": true`:                   at(math.Pi/2+0.5*tick, math.Pi/3, 15),

		`"beta": 3, "maxBeta": 1.5707963267948966`:    at(math.Pi/2, math.Pi/2, 15),
		`"target": "Hero", "targetOffset": [0, 2, 0]`: at(math.Pi/2, math.Pi/3, 15).Add(mgl64.Vec3{1, 2, 0}),
	} {
		w, _ := written(t, `"ArcCamera": {`+fields+`}`)
		got := w.Mock.Camera().Position
		assert.InDeltaSlice(t, want[:], got[:], 1e-4, fields)
	}
}

func TestAnArcCameraCanStayAndIgnoreTheMouse(t *testing.T) {
	w, _ := written(t, `"ArcCamera": {"target": "Hero", "follow": false, "controlsEnabled": false}`)
	before := w.Mock.Camera()

	w.Find("Hero").Add(transform.At(9, 0, 0))
	scroll(w, 3)

	near(t, mgl64.Vec3{1, 0, 0}, before.Target)
	assert.Equal(t, before, w.Mock.Camera())
}

func TestABadShorthandIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		`"MeshPrimitive": {"primitive": "teapot"}`: `unknown primitive "teapot"`,
		`"MeshPrimitive": {"radius": -1}`:          "radius is -1",
		`"PointLight": {"intensity": -2}`:          "intensity is -2",
		`"ArcCamera": {"distance": -3}`:            "distance is -3",
	} {
		w := newWorld(t)
		assert.ErrorContains(t, loadIt(w, text), want)
		assert.Zero(t, w.EntityCount())
	}
}
