package transform_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// track is a world with fixed steps of a second, each of which moves every runner 1 along X.
type track struct {
	*worldtest.World
	t      *testing.T
	drawn  *transform.Interpolator
	runner entity.Entity
	inStep func() // runs once, at the end of the next step
}

func newTrack(t *testing.T) *track {
	t.Helper()
	k := &track{t: t}
	k.World = worldtest.Config{Options: []world.Option{world.WithFixedStep(1)}}.New(t,
		system.ForEach("run", entity.Query{Tags: []string{"runner"}}, world.FixedUpdate, func(e entity.Entity, dt float64) {
			entity.Get[transform.Transform](e).Position[0] += dt
			if fn := k.inStep; fn != nil {
				k.inStep = nil
				fn()
			}
		}))
	require.NoError(t, k.Use(transform.Plugin())) // after the game's system, which must not matter
	var err error
	k.drawn, err = world.Service[*transform.Interpolator](k.World.World)
	require.NoError(t, err)
	k.runner = k.spawn(0)
	return k
}

func (k *track) spawn(x float64) entity.Entity {
	return k.Spawn(transform.At(x, 0, 0), transform.Interpolated{}, entity.Tag("runner"))
}

// after plays a frame and returns where along X e is drawn.
func (k *track) after(dt float64, e entity.Entity) float64 {
	k.t.Helper()
	require.NoError(k.t, k.Update(dt))
	return k.drawn.WorldPosition(e).X()
}

func TestAnInterpolatedEntityIsDrawnBetweenItsLastTwoSteps(t *testing.T) {
	k := newTrack(t)

	assert.InDelta(t, 0.25, k.after(1.25, k.runner), 1e-9)
	assert.InDelta(t, 0.75, k.after(0.5, k.runner), 1e-9)
	assert.InDelta(t, 3.5, k.after(2.75, k.runner), 1e-9)
	near(t, mgl64.Vec3{4, 0, 0}, transform.WorldPosition(k.runner))
}

func TestInterpolationIsOptIn(t *testing.T) {
	k := newTrack(t)
	entity.Remove[transform.Interpolated](k.runner)

	assert.InDelta(t, 1, k.after(1.25, k.runner), 1e-9)
}

func TestChildrenFollowAnInterpolatedParent(t *testing.T) {
	k := newTrack(t)
	hat := k.Spawn(transform.At(10, 0, 0), entity.ChildOf(k.runner))

	assert.InDelta(t, 10.5, k.after(1.5, hat), 1e-9)
}

func TestRotationTakesTheShortWayAndScaleStartsFromItsDefault(t *testing.T) {
	k := newTrack(t)
	k.inStep = func() {
		tr := entity.Get[transform.Transform](k.runner)
		tr.RotateY(1.5 * math.Pi)
		tr.SetScale(3)
	}

	k.after(1.5, k.runner)

	near(t, mgl64.Vec3{1, 0, -1}.Normalize(), k.drawn.Local(k.runner).Forward())
	near(t, mgl64.Vec3{2, 2, 2}, k.drawn.Local(k.runner).Scale)
}

func TestANewEntityDoesNotSmearFromItsSlotsLastOwner(t *testing.T) {
	k := newTrack(t)
	k.after(1.25, k.runner)
	k.runner.Destroy()

	assert.InDelta(t, 1, k.after(0.25, k.spawn(1)), 1e-9)

	var born entity.Entity
	k.inStep = func() {
		born = k.spawn(0)
		entity.Get[transform.Transform](born).Position[0] = 50
	}
	require.NoError(t, k.Update(1))
	assert.InDelta(t, 50, k.drawn.WorldPosition(born).X(), 1e-9)
}

func TestATeleportDoesNotSmear(t *testing.T) {
	k := newTrack(t)
	k.inStep = func() { transform.Teleport(k.runner, mgl64.Vec3{100, 0, 0}) }

	assert.InDelta(t, 100, k.after(1.25, k.runner), 1e-9)
	assert.InDelta(t, 100, k.after(0.25, k.runner), 1e-9)
	assert.InDelta(t, 100.5, k.after(1, k.runner), 1e-9)
}

func TestTeleportGivesATransform(t *testing.T) {
	e := worldtest.New(t).Spawn()

	transform.Teleport(e, yAxis)

	near(t, yAxis, transform.WorldPosition(e))
}

func TestWhatIsSetOutsideTheStepsIsDrawnAsItStands(t *testing.T) {
	k := newTrack(t)
	tr := entity.Get[transform.Transform](k.runner)
	require.NoError(t, k.AddSystem(system.ForEach("aim", entity.Query{}, world.Update, func(entity.Entity, float64) {
		tr.Face(mgl64.Vec3{1, 0, 0})
	})))

	assert.InDelta(t, 0.25, k.after(1.25, k.runner), 1e-9)
	near(t, mgl64.Vec3{1, 0, 0}, k.drawn.Local(k.runner).Forward())

	tr.Position[0] = 40
	assert.InDelta(t, 40, k.after(0.25, k.runner), 1e-9)
}

func TestANewParentDoesNotSmear(t *testing.T) {
	k := newTrack(t)
	cart := k.Spawn(transform.At(100, 0, 0))
	k.inStep = func() {
		require.NoError(t, k.runner.SetParent(cart))
		entity.Get[transform.Transform](k.runner).Position[0] -= 100
	}

	assert.InDelta(t, 1, k.after(1.5, k.runner), 1e-9)
}

func TestAPauseFreezesThePicture(t *testing.T) {
	k := newTrack(t)
	k.after(1.25, k.runner)

	k.Pause()
	assert.InDelta(t, 0.25, k.after(3.5, k.runner), 1e-9)

	k.Resume()
	assert.InDelta(t, 0.5, k.after(0.25, k.runner), 1e-9)
}
