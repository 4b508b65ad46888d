package looks

import (
	"bytes"
	"image/color"
	"image/jpeg"
	"math"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

var skyRules = []rule{
	{"APanoramaIsSeenReflectedAndLights", panoramaIsSeenAndLights},
	{"APanoramaMayBeAPNGOrAJPEG", panoramaOfBytes},
	{"ThePlainSkyFollowsTheSun", plainSkyFollowsTheSun},
	{"FogGrowsWithDistance", fogGrows},
	{"ExposureAndToneMapping", exposureAndTones},
}

// afterRules need the frame to themselves, in linear light.
var afterRules = []rule{
	{"OnlyWhatIsBrighterThanWhiteBlooms", brightBlooms},
	{"AnEnvironmentBlendsInLinearLight", blendsInLight},
	{"EffectsRunInOrderUnderTheHUD", effectsRunInOrder},
}

// compass is red towards +X, green towards +Y and blue towards -Z.
func compass(way mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{max(way.X(), 0), max(way.Y(), 0), max(-way.Z(), 0)}
}

func (s *scene) lookTowards(way mgl64.Vec3) shot {
	s.ok(s.SetCamera(renderer.Camera{Target: way}))
	return s.shot()
}

func panoramaIsSeenAndLights(s *scene) {
	e := s.underPanorama(compass)
	s.shine(renderer.LightSpec{Off: true})
	s.ball(renderer.Material{Color: renderer.White, PBR: &renderer.PBR{Metallic: 1}}, -50, 0)
	s.ball(renderer.Material{Color: renderer.White, PBR: &renderer.PBR{Roughness: 1}}, 50, 0)
	got := s.shot()
	s.near(grey(0), got.light(0, 0), 0, "a hidden sky")
	s.near(rgb(red), got.light(-50+21, 0), 0.1, "in the mirror's right")
	s.near(rgb(green), got.light(-50, 21), 0.1, "in its top")
	s.near(mgl64.Vec3{0.21, 0.21, 0}, got.light(50, 0), 0.03, "the front of the chalk")
	s.near(mgl64.Vec3{0.55, 0.21, 0.05}, got.light(50+24, 0), 0.04, "its right")

	e.Sky.Turn = math.Pi / 2 // Now red is at -Z, and blue at -X.
	s.surround(e)
	got = s.shot()
	s.near(rgb(blue), got.light(-50-22, 0), 0.1, "turned, in the mirror's left")
	s.near(mgl64.Vec3{0.05, 0.21, 0.55}, got.light(50-25, 0), 0.04, "turned, the left of the chalk")

	e.Sky.Hidden, e.Sky.NoLight, e.Sky.Exposure = false, true, -1
	s.surround(e)
	got = s.shot()
	s.near(grey(0), got.light(50, 0), 0.005, "a sky that gives no light")
	s.empty()
	for _, way := range []mgl64.Vec3{{0, 0, -1}, {-1, 0, 0}, {0, 0.6, 0.8}, {1, 0, 0}} {
		s.near(compass(mgl64.Vec3{-way.Z(), way.Y(), way.X()}).Mul(0.5), s.lookTowards(way).light(0, 0), 0.02, "towards", way)
	}
	got = s.lookTowards(mgl64.Vec3{0, 0, -1})
	assert.Greater(s.t, got.light(-100, 0).Z(), got.light(100, 0).Z()+0.1, "-X is on the left")
	assert.Greater(s.t, got.light(0, 100).Y(), got.light(0, -100).Y()+0.1, "+Y is up")
}

func panoramaOfBytes(s *scene) {
	img := painted(32, func(_, y int) color.NRGBA { return either(y < 16, color.NRGBA{60, 120, 200, 255}, black) })
	var data bytes.Buffer
	s.ok(jpeg.Encode(&data, img, &jpeg.Options{Quality: 100}))
	s.files["sky.jpg"] = &fstest.MapFile{Data: data.Bytes()}
	for _, name := range []string{s.file("sky.png", img), "sky.jpg"} {
		s.surround(renderer.Environment{Sky: renderer.Sky{Panorama: name}, ToneMapping: renderer.ToneClip})
		got := s.lookTowards(mgl64.Vec3{1, 0, 0})
		s.near(mgl64.Vec3{60, 120, 200}.Mul(1.0/255), got.at(0, 100), 0.02, name)
		s.near(grey(0), got.at(0, -100), 0.03, name)
	}
}

func plainSkyFollowsTheSun(s *scene) {
	s.surround(renderer.Environment{})
	up, north := mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 0.02, -1}
	sun := s.shine(renderer.LightSpec{Direction: mgl64.Vec3{-1, -1, 0}})
	zenith := s.lookTowards(up).at(0, 0)
	assert.Greater(s.t, zenith.Z(), zenith.X()+0.3, "a day is blue")
	s.near(grey(1), s.lookTowards(mgl64.Vec3{1, 1, 0}).at(0, 0), 0.02, "the sun")

	s.ok(s.SetLight(sun, renderer.LightSpec{Direction: mgl64.Vec3{-1, -0.01, 0}}))
	horizon := s.lookTowards(north).at(0, 0)
	assert.Greater(s.t, horizon.X(), horizon.Z()+0.2, "dusk is red")
	s.ok(s.SetLight(sun, renderer.LightSpec{Direction: mgl64.Vec3{-1, 1, 0}}))
	s.near(grey(0.1), s.lookTowards(up).at(0, 0), 0.1, "night is dark")

	s.surround(renderer.Environment{Sky: renderer.Sky{Zenith: green, Horizon: blue, Ground: red}, ToneMapping: renderer.ToneClip})
	s.near(rgb(green), s.lookTowards(up).light(0, 0), 0.03, "a zenith of one's own")
	s.near(rgb(blue), s.lookTowards(north).light(0, 0), 0.1, "a horizon")
	s.near(rgb(red), s.lookTowards(mgl64.Vec3{-1, -2, 0}).light(0, 0), 0.03, "a ground")
}

func fogGrows(s *scene) {
	e := plainLight
	e.Fog = renderer.Fog{Density: 0.01, Start: 100, Color: blue}
	s.surround(e)
	for i, away := range []float64{90, 200, 900} {
		s.plane(60, renderer.Material{Color: red}, at(float64(80*i-80), 40, 500-away))
	}
	s.plane(60, renderer.Material{Color: red, Additive: true}, at(0, -40, 300))
	got := s.shot()
	s.near(rgb(red), got.light(-80, 40), 0.01, "before its start")
	s.near(mgl64.Vec3{0.37, 0, 0.63}, got.light(0, 40), 0.02, "within it")
	s.near(rgb(blue), got.light(80, 40), 0.01, "far off")
	s.near(mgl64.Vec3{0.37, 0, 0}, got.light(0, -40), 0.02, "a spark only fades")

	s.empty()
	s.surround(renderer.Environment{Fog: renderer.Fog{Density: 0.05}})
	s.add(renderer.MeshSpec{Width: 100, Height: 20, Material: renderer.Material{Color: red}}, at(0, 0, -300))
	got = s.lookTowards(mgl64.Vec3{0, 0, -1})
	s.near(got.at(-100, 0), got.at(0, 0), 0.02, "what is lost in the fog looks like the sky beside it")
}

func exposureAndTones(s *scene) {
	e, teal := plainLight, renderer.Hex(0x3090a0)
	e.ToneMapping, e.Exposure = renderer.ToneNeutral, 1
	s.surround(e)
	s.SetClearColor(teal)
	s.plane(60, renderer.Material{Color: greyOf(0.25)}, at(-80, 0, 0))
	s.plane(60, renderer.Material{Color: greyOf(0.5)}, at(0, 0, 0))
	s.plane(60, renderer.Material{Color: red.Times(4)}, at(80, 0, 0))
	got := s.shot()
	// These are worked out from Khronos's definition.
	s.near(grey(0.46), got.light(-80, 0), 0.01, "below the knee")
	s.near(grey(0.869), got.light(0, 0), 0.01, "white")
	s.near(mgl64.Vec3{0.992, 0.508, 0.508}, got.light(80, 0), 0.01, "a bright red")
	s.near(rgb(teal), got.at(0, 80), 0.005, "the clear colour stays")
}

func brightBlooms(s *scene) {
	e := plainLight
	s.surround(e)
	s.plane(20, renderer.Material{Color: green}, at(-90, 0, 0))
	s.plane(20, renderer.Material{Color: red.Times(10)}, at(90, 0, 0))
	s.near(grey(0), s.shot().at(105, 0), 0, "without bloom")
	e.Bloom = 0.5
	s.surround(e)
	got := s.shot()
	s.near(grey(0), got.at(-105, 0), 0.02, "beside what is only as bright as white")
	near, far := got.light(105, 0).X(), got.light(130, 0).X()
	assert.Greater(s.t, near, max(2*far, 0.3))
	assert.Greater(s.t, far, 0.01)
	assert.InDelta(s.t, near, got.light(90, 15).X(), 0.25*near, "it spreads all ways alike")
}

func blendsInLight(s *scene) {
	s.surround(plainLight)
	s.plane(60, renderer.Material{Color: renderer.White, Transparency: 0.5}, at(0, 0, 0))
	s.near(grey(0.5), s.shot().light(0, 0), 0.01)
}
