package looks

import (
	"math"
	"slices"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

var characterRules = []rule{
	{"ASkinLooksTheSameBentByTheDeviceOrTheCPU", skinsLookAlike},
	{"SkinsShareADrawAndKeepTheirOwnPoses", skinsShareADraw},
	{"ASkinCastsTheShadowOfItsPose", skinCasts},
	{"ASkinThatReachesIntoViewShows", skinReachesIntoView},
}

func (s *scene) load(m modelmaker.Maker) *model.Model {
	loaded, err := model.Load(fstest.MapFS{"m.glb": {Data: m.GLB()}}, "m.glb")
	s.ok(err)
	return loaded
}

func (s *scene) pose(m *model.Model, on renderer.Meshes, state model.State) *model.Instance {
	shown, err := m.Show(on, state)
	s.ok(err)
	return shown
}

// unlike counts the pixels that differ by more than rounding.
func (p shot) unlike(q shot) (count int) {
	for i := range width * height {
		if x, y := i%width-width/2, i/width-height/2; p.at(x, y).Sub(q.at(x, y)).Len() > 0.02 {
			count++
		}
	}
	return count
}

// bumpySerpent has a normal map that goes by its tangents.
func bumpySerpent() modelmaker.Maker {
	const vertices = 1728
	m := modelmaker.Serpent(&gltf.Material{PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: new(0.0)}})
	m.Materials[0].NormalTexture = &gltf.NormalTexture{Index: &m.Texture(modelmaker.Dot(204, 128, 230, 255)).Index}
	attributes := m.Meshes[0].Primitives[0].Attributes
	attributes[gltf.NORMAL] = m.Accessor(slices.Repeat([][3]float32{{0.6, 0, 0.8}}, vertices))
	attributes[gltf.TANGENT] = m.Accessor(slices.Repeat([][4]float32{{0, 1, 0, 1}}, vertices))
	return m
}

// The scene is a wrapper, so what is shown on it is bent by the CPU.
func skinsLookAlike(s *scene) {
	s.backdrop()
	s.shine(fromTheLeft)
	bare, place := s.shot(), at(0, -60, 30).Mul4(scaled(70))
	glass := modelmaker.Unlit(1, 0, 0, 0.5)
	glass.AlphaMode, glass.DoubleSided = gltf.AlphaBlend, true
	mirrored := modelmaker.Serpent(nil)
	mirrored.Nodes[10].Scale = [3]float64{-1, 1, 1}
	leaning := &renderer.Shader{Source: `void vertex(inout Vertex v) { v.position.y += 20.0 * v.local.x; }`}
	for name, c := range map[string]struct {
		modelmaker.Maker
		model.State
	}{
		"classic":             {modelmaker.Serpent(nil), model.State{Transform: place}},
		"in a mirror":         {modelmaker.Serpent(nil), model.State{Transform: place.Mul4(mgl64.Scale3D(-1, 1.2, 1))}},
		"with tangents":       {bumpySerpent(), model.State{Transform: place, PBR: true}},
		"with a shader":       {modelmaker.Serpent(nil), model.State{Transform: place, Shader: leaning}},
		"blended":             {modelmaker.Serpent(glass), model.State{Transform: place}},
		"with a mirror joint": {mirrored, model.State{Transform: place}},
	} {
		c.Animation, c.Time = "Run", 0.2
		loaded := s.load(c.Maker)
		portrait := func(on renderer.Meshes) shot {
			defer s.pose(loaded, on, c.State).Dispose()
			return s.shot()
		}
		want := portrait(s)
		assert.Greater(s.t, want.unlike(bare), 2000, name)
		assert.Less(s.t, want.unlike(portrait(s.RendererAdapter)), 20, name)
	}
}

func skinsShareADraw(s *scene) {
	banner := s.load(modelmaker.Banner())
	meter, ok := renderer.As[renderer.Meter](s.RendererAdapter)
	require.True(s.t, ok)
	state := func(i int, time float64) model.State {
		return model.State{Transform: at(float64(10*i-150), 0, 0).Mul4(mgl64.Scale3D(4, 30, 1)), Animation: "raise", Time: time}
	}
	var all []*model.Instance
	for round := range 4 {
		for range 10 { // The last ten are out of view.
			all = append(all, s.pose(banner, s.RendererAdapter, state(len(all), 0)))
		}
		all[round].Dispose()
		time := func(i int) float64 { return math.Mod(float64(i+round)*0.3, 1) }
		for i, one := range all {
			s.ok(one.Set(state(i, time(i))))
		}
		got := s.shot()
		assert.Equal(s.t, 1, meter.DrawStats().Calls)
		for i := round + 1; i < min(len(all), 30); i++ {
			top := int(30 + 60*time(i))
			s.near(rgb(blue), got.at(10*i-150, top-2), 0.01, round, i)
			s.near(grey(0), got.at(10*i-150, top+2), 0.01, round, i)
		}
	}
}

func skinCasts(s *scene) {
	s.backdrop()
	s.shine(fromTheLeft)
	state := model.State{Transform: at(-40, 0, 40).Mul4(scaled(20)), Animation: "raise"}
	shown := s.pose(s.load(modelmaker.Banner()), s.RendererAdapter, state)
	assert.Greater(s.t, s.shot().at(40, 45).X(), 0.3)
	state.Time = 1
	s.ok(shown.Set(state))
	s.near(grey(0), s.shot().at(40, 45), 0.01)
}

func skinReachesIntoView(s *scene) {
	state := model.State{Transform: at(0, -200, 0).Mul4(scaled(50)), Animation: "raise"}
	shown := s.pose(s.load(modelmaker.Banner()), s.RendererAdapter, state)
	s.near(grey(0), s.shot().at(0, -100), 0)
	state.Time = 1
	s.ok(shown.Set(state))
	s.near(rgb(blue), s.shot().at(0, -100), 0.01)
	_, hit := s.Pick(mgl64.Vec2{width / 2, height/2 + 100})
	assert.True(s.t, hit)
}
