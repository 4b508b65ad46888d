package model_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

// wrapper is a game's own adapter.
type wrapper struct{ *stage.Stage }

func figures(s *stage.Stage) (all []*stage.Figure) {
	for _, b := range s.Batches() {
		all = append(all, b.Figures...)
	}
	return all
}

// flipper is a stretchy banner whose animation "flip" mirrors its top half way through.
func flipper() modelmaker.Maker {
	m := modelmaker.Banner().Stretchy()
	m.Animate("flip", 2, gltf.TRSScale, []float32{0, 1}, [][3]float32{{1, 1, 1}, {-1, 1, 1}})
	return m
}

func TestASkinThatTheStageBendsIsPickedAndMeasuredAsOnTheCPU(t *testing.T) {
	for _, m := range []modelmaker.Maker{modelmaker.Serpent(nil), flipper()} {
		loaded, err := read(m.GLB())
		require.NoError(t, err)
		stages, random := [2]*stage.Stage{stage.New(), stage.New()}, rand.New(rand.NewPCG(3, 4))
		var shown [2][3]*model.Instance
		for i, r := range []renderer.RendererAdapter{stages[0], wrapper{stages[1]}} {
			require.NoError(t, r.SetCamera(renderer.Camera{Position: mgl64.Vec3{0, 1, 6}, Target: mgl64.Vec3{0, 1, 0}}))
			for k := range shown[i] {
				shown[i][k], err = loaded.Show(r, model.State{Hidden: true})
				require.NoError(t, err)
			}
		}
		clips, hits, staged := append(loaded.Animations(), model.Animation{}), 0, 0
		for range 300 {
			k := random.IntN(3)
			state := model.State{
				Transform: mgl64.Translate3D(float64(k-1), 0, float64(random.IntN(2))+float64(k)/4), Time: float64(random.IntN(4)) / 3,
				Animation: clips[random.IntN(len(clips))].Name, Hidden: random.IntN(8) == 0, PBR: random.IntN(8) == 0,
			}
			if len(loaded.MorphTargets()) > 0 && random.IntN(2) == 0 {
				state.Morphs = weights("wide", float64(random.IntN(2)))
			}
			var bounds [2][2]mgl64.Vec3
			for i := range shown {
				require.NoError(t, shown[i][k].Set(state))
				require.NoError(t, stages[i].Draw())
				bounds[i][0], bounds[i][1] = shown[i][k].Bounds()
			}
			require.Equal(t, bounds[1], bounds[0])
			for range 10 {
				point := mgl64.Vec2{340 + 600*random.Float64(), 720 * random.Float64()}
				want, hit := stages[1].Pick(point)
				got, _ := stages[0].Pick(point)
				if require.Equal(t, want, got); hit {
					hits++
				}
			}
			for _, f := range figures(stages[0]) {
				staged++
				assert.False(t, slices.ContainsFunc(f.Bent().Positions, func(v [3]float32) bool {
					return v[0] < f.Min[0] || v[1] < f.Min[1] || v[2] < f.Min[2] || v[0] > f.Max[0] || v[1] > f.Max[1] || v[2] > f.Max[2]
				}), "a vertex lies outside the bounds for culling")
			}
			require.Empty(t, figures(stages[1]), "a wrapper is not passed by")
		}
		assert.Greater(t, hits, 100)
		assert.Greater(t, staged, 300)
	}
}

func TestTheCPUBendsWhatAGraphicsCardWouldDrawOtherwise(t *testing.T) {
	staged := func(m modelmaker.Maker, animation string, time float64) bool {
		loaded, err := read(m.GLB())
		require.NoError(t, err)
		s := stage.New()
		_, err = loaded.Show(s, model.State{Animation: animation, Time: time})
		require.NoError(t, err)
		return len(figures(s)) > 0
	}
	pulled := func(weights [4]float32) modelmaker.Maker {
		m := modelmaker.Banner()
		attributes := m.Meshes[0].Primitives[0].Attributes
		attributes["JOINTS_1"], attributes["WEIGHTS_1"] = m.Accessor(make([][4]uint8, 4)), m.Accessor([][4]float32{weights, {}, {}, {}})
		return m
	}
	glass := modelmaker.Unlit(1, 1, 1, 0.5)
	glass.AlphaMode = gltf.AlphaBlend

	assert.True(t, staged(flipper(), "flip", 0.25))
	assert.False(t, staged(flipper(), "flip", 0.75))
	assert.True(t, staged(pulled([4]float32{1, 1, 1}), "raise", 1))
	assert.False(t, staged(pulled([4]float32{1, 1, 1, 1}), "raise", 1))
	assert.False(t, staged(modelmaker.Serpent(glass), "Run", 0.25))
}
