package model_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func layer(bone string, samples ...model.Sample) *model.Mix {
	return &model.Mix{Layers: []model.Layer{{Bone: bone, Samples: samples}}}
}

func TestAMixBlendsMorphWeights(t *testing.T) {
	in, _ := show(t, modelmaker.Banner().Stretchy())
	grown := model.Sample{Animation: "grow", Time: 1, Weight: 0.5}
	near(t, mgl64.Vec3{2, 1.5}, corner(t, in, model.State{Mix: layer("", grown)}))
	near(t, mgl64.Vec3{2.5, 1.75}, corner(t, in, model.State{Animation: "grow", Time: 0.5, Mix: layer("", grown)}))
	near(t, mgl64.Vec3{2, 2.5}, corner(t, in, model.State{Mix: layer("", grown, model.Sample{Animation: "raise", Time: 1, Weight: 0.5})}))
	near(t, mgl64.Vec3{1, 1}, corner(t, in, model.State{Mix: layer("top", grown)}))
	near(t, mgl64.Vec3{1, 1.5}, corner(t, in, model.State{Mix: layer("", grown), Morphs: weights("wide", 0)}))
}

func TestAMixTurnsTheShortWay(t *testing.T) {
	m := modelmaker.Puppet()
	m.Animate("left", 1, gltf.TRSRotation, []float32{0}, [][4]float32{{0, 0.99, 0, 0.141}})
	m.Animate("right", 1, gltf.TRSRotation, []float32{0}, [][4]float32{{0, -0.99, 0, 0.141}})
	in, _ := show(t, m)
	state := model.State{Transform: mgl64.Translate3D(0, 5, 0), Mix: layer("", model.Sample{Animation: "left", Weight: 3}, model.Sample{Animation: "right", Weight: 3})}
	require.NoError(t, in.Set(state))
	hand, _ := in.Node("hand")
	near(t, mgl64.Vec3{-1, 6}, hand.Col(3).Vec3())

	unshown, err := in.Model().Node("hand", state)
	require.NoError(t, err)
	assert.Equal(t, hand, unshown)
}

func TestABadMixChangesNothing(t *testing.T) {
	in, _ := show(t, modelmaker.Puppet())
	require.NoError(t, in.Set(model.State{Mix: layer("", model.Sample{Animation: "idle", Weight: 1})}))
	want, _ := in.Node("hand")
	for part, mix := range map[string]*model.Mix{
		`no animation "fly"`: layer("", model.Sample{Animation: "fly"}),
		`no node "wing"`:     layer("wing"),
		"weight -1":          layer("", model.Sample{Animation: "run", Weight: -1}),
		"time NaN":           layer("", model.Sample{Animation: "run", Time: math.NaN()}),
		`no node "a"`:        {Turns: map[string]mgl64.Quat{"a": {}, "b": {}}},
		`turn of "leg"`:      {Turns: map[string]mgl64.Quat{"leg": {W: math.Inf(1)}}},
	} {
		assert.ErrorContains(t, in.Set(model.State{Mix: mix}), part)
		_, err := in.Model().Node("hand", model.State{Mix: mix})
		assert.ErrorContains(t, err, part)
		got, _ := in.Node("hand")
		assert.Equal(t, want, got)
	}
}
