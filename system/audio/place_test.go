package audio_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestASoundComesFromItsSideOfTheCamera(t *testing.T) {
	w := newStudio(t)
	camera := w.Spawn(render.Camera{}, transform.At(0, 0, 0))
	cart := w.Spawn(transform.At(5, 0, 0))
	w.Spawn(audio.Sound("flat.wav").Within(20), entity.ChildOf(cart))
	w.listen(2)
	assert.Greater(t, w.right.last(), 4*w.left.last())

	entity.Get[transform.Transform](camera).RotateY(math.Pi)
	w.listen(2)
	assert.Greater(t, w.left.last(), 4*w.right.last())
	assert.InDelta(t, level*w.mixer.Voices()[0].Left, w.left.last(), 1e-3)
	assert.Less(t, w.left.jump(), click)
}

func TestASoundDiesAwayBetweenNearAndRange(t *testing.T) {
	for distance, want := range map[float64]float64{0: 1, 2: 1, 7: 0.25, 12: 0, 100: 0} {
		w := newStudio(t)
		w.Spawn(render.Camera{}, transform.At(0, 0, distance))
		source := audio.Sound("flat.wav").Within(12)
		source.Near = 2
		audio.PlayAt(w.World.World, source, mgl64.Vec3{})
		assert.InDelta(t, want*level, w.listen(2).last(), 1e-3, distance)
	}
}

func TestAListenerHasTheCamerasFacingUnlessItAsks(t *testing.T) {
	w := newStudio(t)
	w.Spawn(render.Camera{}, transform.At(0, 0, 500))
	hero := w.Spawn(audio.Listener{}, transform.At(0, 0, 0).Rotated(mgl64.Vec3{0, 1, 0}, math.Pi).Scaled(3))
	audio.PlayAt(w.World.World, audio.Sound("flat.wav"), mgl64.Vec3{3, 0, 0})
	w.Step(1)
	first := w.mixer.Voices()[0]
	assert.Greater(t, first.Right, first.Left)

	hero.Add(audio.Listener{OwnFacing: true})
	w.Step(1)
	assert.InDelta(t, first.Right, w.mixer.Voices()[0].Left, 1e-9)
}

func TestTheCapKeepsPriorityThenMusicThenTheLoudestAndNewest(t *testing.T) {
	w := newStudio(t, audio.WithVoices(3))
	old := w.play(audio.Sound("flat.wav").Louder(0.5))
	w.listen(1)
	line := audio.Sound("flat.wav").Louder(0.1)
	line.Priority = 1
	w.play(audio.Sound("flat.wav").Louder(0.4))
	fresh, music, speech := w.play(audio.Sound("flat.wav").Louder(0.5)), w.Spawn(audio.Sound("flat.wav").Looped().Louder(0.2)), w.play(line)

	assert.InDelta(t, 0.8*level, w.listen(2).last(), 1e-3)
	assert.Equal(t, []entity.ID{speech.ID(), music.ID(), fresh.ID()}, w.heard())
	speech.Destroy()
	w.listen(1)
	assert.Contains(t, w.heard(), old.ID())
}

func TestASourceWithNoVoiceGoesOnInSilence(t *testing.T) {
	w := newStudio(t, audio.WithVoices(1))
	w.Spawn(audio.Sound("clock.wav").Louder(0.5))
	w.play(audio.Sound("flat.wav"))
	w.listen(30)
	assert.Zero(t, w.mixer.Played("clock.wav"))
	assert.InDelta(t, 0.5*0.15, w.listen(60).last(), 1e-3)
}

func TestTheCapHoldsWhenTheGameOutrunsTheDevice(t *testing.T) {
	w := newStudio(t, audio.WithVoices(2))
	for range 10 {
		w.play(audio.Sound("tick.wav").Louder(0.1))
		w.Step(1)
	}
	left, _ := w.speaker.take(perFrame)
	assert.InDelta(t, 0.2*level, left.peak(), 2e-3)
}

func TestTheCapMustBePositive(t *testing.T) {
	assert.ErrorContains(t, world.New().Use(audio.Plugin(audio.WithVoices(0))), "WithVoices got 0")
}
