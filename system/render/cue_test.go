package render_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// The run's come a little later in its cycle, and its R lies beyond the wrap.
var footfalls = []render.Cue{
	{Clip: "walk", Time: 0.45, Name: "L"}, {Clip: "walk", Time: 0.95, Name: "R"},
	{Clip: "run", Time: 0.275, Name: "L"}, {Clip: "run", Time: 0.025, Name: "R"},
}

func cueNames(events []render.CueEvent) (names string) {
	for _, event := range events {
		names += event.Name
	}
	return names
}

func TestACueComesOnceInEachPass(t *testing.T) {
	cues := []render.Cue{{Clip: "walk", Time: 1, Name: "c"}, {Clip: "walk", Time: 0.5, Name: "b"}, {Clip: "walk", Name: "a"}}
	for _, c := range []struct {
		speed float64
		once  bool
		want  string
	}{
		{1.1, false, "abcabca"}, {-1.1, false, "acbacbac"}, {200.1, false, strings.Repeat("abc", 400) + "a"},
		{1, true, "abc"}, {500, true, "abc"}, {-1, true, "cba"},
	} {
		for _, rate := range []int{2, 60, 144} {
			for _, own := range []bool{false, true} {
				p := newPuppet(t, cues...)
				got := worldtest.Collect(p.w, render.AnimationCued)
				switch m := p.model(); {
				case own:
					m.Speed, m.Loop = c.speed, !c.once
					m.Play("walk")
				case c.once:
					motion := p.PlayOnce("walk", 0.3)
					if motion.Speed = c.speed; c.speed < 0 {
						motion.Phase = 1
					}
				default:
					p.Play("walk", 0.3).Speed = c.speed
				}
				for range 2 * rate {
					p.frame(1 / float64(rate))
				}
				assert.Equal(t, c.want, cueNames(*got), "%+v at %d, own %v", c, rate, own)
			}
		}
	}
}

func TestFeetFallInTurnHoweverABlendChanges(t *testing.T) {
	for _, speed := range []float64{1, -1} {
		p, random := newPuppet(t, footfalls...), rand.New(rand.NewPCG(1, 2))
		got, clips := worldtest.Collect(p.w, render.AnimationCued), map[string]bool{}
		for range 1800 {
			p.Blend(0, gaits(random.Float64())...).Speed = speed
			p.w.Step(1)
		}
		for _, event := range *got {
			clips[event.Clip] = true
		}
		assert.Len(t, clips, 2)
		assert.InDelta(t, 2*30/0.75, len(*got), 6)
		assert.NotRegexp(t, "LL|RR", cueNames(*got))
	}
}

func TestWhatFadesOutOrHasNoWeightGivesNoCue(t *testing.T) {
	p := newPuppet(t, footfalls...)
	got := worldtest.Collect(p.w, render.AnimationCued)
	p.model().Animation = "walk"
	p.Play("run", 0)
	p.Play("idle", 5)
	p.Layer("leg").Play("walk", 0)
	p.Layer("leg").Weight = 0
	p.w.Step(60)
	assert.Empty(t, *got)

	p.Layer("leg").Weight = 0.1
	p.w.Step(30)
	assert.Equal(t, []render.CueEvent{{Entity: p.entity.ID(), Layer: "leg", Cue: footfalls[0]}}, *got)
}
