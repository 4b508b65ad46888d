package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestPlayOnceMayBeCalledInEveryFrame(t *testing.T) {
	p := newPuppet(t, footfalls...)
	ended, cued := worldtest.Collect(p.w, render.AnimationEnded), worldtest.Collect(p.w, render.AnimationCued)
	for range 90 {
		p.PlayOnce("walk", 0.2)
		p.w.Step(1)
	}
	assert.True(t, p.Ended())
	assert.Len(t, *ended, 1)
	assert.Equal(t, "LR", cueNames(*cued))

	end := p.at("hand")
	p.Stop(0.2)
	assert.Zero(t, p.PlayOnce("walk", 0.2).Phase, "after Stop it starts anew")
	near(t, end, p.at("hand"))
	p.w.Step(61)
	p.PlayOnce("walk", 0.2).Phase = 0
	p.w.Step(61)
	assert.Len(t, *ended, 3)
	assert.Equal(t, "LRLRLR", cueNames(*cued))
}

func TestALayerStaysGoodAsOthersAreAdded(t *testing.T) {
	for _, a := range []render.Animator{{}, {Layers: []render.Layer{{Bone: "spine"}}}} {
		upper := a.Layer("spine")
		for _, bone := range "abcdefg" {
			a.Layer(string(bone))
		}
		assert.Same(t, &a.Layers[0], upper)
	}
}

func TestCharactersThatAreSpawnedFromOneValueShareNothing(t *testing.T) {
	p := busy(t)
	twin := p.w.Spawn(*p.model(), *p.Animator)
	third := p.w.Spawn(entity.NewPrefab(*p.model(), *p.Animator))
	p.w.Step(5)
	want := entity.Get[render.Animator](third)
	require.Equal(t, want, p.Animator)

	other := entity.Get[render.Animator](twin)
	other.Blend(0, gaits(1)...)
	other.Layer("spine").Motions[0].Clips[0].Weight = 0
	other.Cues[0].Name = "other"
	clear(other.Turns)
	assert.Equal(t, want, p.Animator)
}
