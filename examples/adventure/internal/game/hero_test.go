package game

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestTheHeroWalksIntoTheScreenAndRunsWithShift(t *testing.T) {
	y := newYard(t, system.Func("hero", moveHero))
	y.Spawn(render.Orbit{Yaw: math.Pi / 2}) // it looks along -X
	body := entity.Get[physics3d.Character](y.hero)
	heaviest := func() string {
		motions := entity.Get[render.Animator](y.hero).Motions
		return motions[len(motions)-1].Lead
	}

	y.Press(renderer.KeyW)
	y.Step(40)
	assert.InDelta(t, -walkSpeed, body.Moved.X(), 0.01)
	assert.InDelta(t, -1, entity.Get[transform.Transform](y.hero).Forward().X(), 0.01)
	assert.Equal(t, "walk", heaviest())

	y.Press(renderer.KeyLeftShift)
	y.Step(40)
	assert.InDelta(t, -runSpeed, body.Moved.X(), 0.01)
	assert.Equal(t, "run", heaviest())

	y.Release(renderer.KeyW)
	y.Step(40)
	assert.True(t, playing(y.hero, "idle"))
}

func TestTheHeroJumpsOnlyFromTheGround(t *testing.T) {
	y := newYard(t, system.Func("hero", moveHero))

	y.Tap(renderer.KeySpace)
	y.Step(10)
	assert.True(t, playing(y.hero, "jump"))
	y.Tap(renderer.KeySpace)
	y.Step(12)

	assert.InDelta(t, 1.2, transform.WorldPosition(y.hero).Y(), 0.1)
	assert.True(t, playing(y.hero, "fall"))
	assert.Equal(t, 1, mixerOf(t, y.World).Played("jump.wav"))
}

func TestEachFootfallIsHeard(t *testing.T) {
	y := newYard(t, system.Func("hero", moveHero))
	entity.Get[render.Animator](y.hero).Cues = []render.Cue{{Clip: "walk", Time: 0.15}, {Clip: "walk", Time: 0.45}}

	y.Press(renderer.KeyW)
	y.Step(75) // two strides

	assert.Equal(t, 4, mixerOf(t, y.World).Played("step.wav"))
}

func TestAHeroWhoFallsInTheLakeIsSentHome(t *testing.T) {
	y := newYard(t, system.Func("hero", moveHero))

	y.visit(40, 0)
	y.Step(30)

	assert.InDelta(t, 0, transform.WorldPosition(y.hero).Sub(home).Len(), 0.01)
	assert.Equal(t, 1, y.state().Falls)
	assert.Contains(t, notice(y.World), "swim")
}
