package game

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

// post puts a guard on the Z axis, facing -Z.
func (y yard) post(z float64) (entity.Entity, *Guard) {
	e := y.Spawn(walker("guard.glb"), transform.At(0, 0, z), Guard{Post: mgl64.Vec3{0, 0, z}, Reach: 20, Eyes: y.Spawn(render.Mesh{}).ID()})
	return e, entity.Get[Guard](e)
}

func mark(guard entity.Entity) string { return entity.Get[render.Text](guard).Text }

func TestAGuardSeesOnlyWhatIsNearAheadAndInTheOpen(t *testing.T) {
	y := newYard(t, &guards{})
	y.Spawn(transform.At(2, 1.5, 7), physics3d.Collider{Width: 1.5, Height: 3, Depth: 0.5})
	for _, c := range []struct {
		where string
		x, z  float64
		seen  bool
	}{
		{"ahead", 0, 0, true}, {"a little aside", -4, 4, true}, {"too far", 0, -4, false},
		{"beside", -5, 9, false}, {"behind", 0, 13, false}, {"behind a wall", 4, 4, false},
	} {
		y.visit(c.x, c.z)
		e, guard := y.post(10)
		y.Step(2)
		assert.Equal(t, c.seen, guard.Alert > 0, c.where)
		e.Destroy()
	}
}

func TestAGuardStaresThenChasesThenCatches(t *testing.T) {
	y := newYard(t, &guards{})
	e, guard := y.post(8)
	eyes := &entity.Get[render.Mesh](y.Entity(guard.Eyes)).Material.Color

	y.Step(30)
	assert.Equal(t, "?", mark(e))
	assert.InDelta(t, 8, transform.WorldPosition(e).Z(), 0.01)
	unsure := *eyes

	y.Step(60)
	assert.Equal(t, "!", mark(e))
	assert.NotEqual(t, unsure, *eyes)
	assert.Less(t, transform.WorldPosition(e).Z(), 7.0)
	assert.Zero(t, y.state().Falls)

	y.Step(90)
	assert.Equal(t, 1, y.state().Falls)
	assert.InDelta(t, 0, transform.WorldPosition(y.hero).Sub(home).Len(), 0.01)
	assert.Equal(t, 1, mixerOf(t, y.World).Played("alarm.wav"))
}

func TestAGuardSearchesWhereItLastSawTheHeroAndThenForgets(t *testing.T) {
	y := newYard(t, &guards{})
	e, guard := y.post(8)
	y.Step(60)

	y.visit(25, 25)
	y.Step(150)
	assert.True(t, guard.Chasing)
	assert.InDelta(t, 0, transform.WorldPosition(e).Z(), 0.6)

	y.Step(40)
	assert.False(t, guard.Chasing)
	assert.Empty(t, mark(e))
}

func TestAGuardChasesNoFartherThanItsReach(t *testing.T) {
	y := newYard(t, &guards{})
	e, guard := y.post(8)
	guard.Reach = 4

	y.Step(240)

	assert.InDelta(t, 4, transform.WorldPosition(e).Z(), 0.6)
	assert.Zero(t, y.state().Falls)
}

func TestAGuardWalksItsRouteRoundAndRound(t *testing.T) {
	y := newYard(t, &guards{})
	e, guard := y.post(-20)
	guard.Route = []mgl64.Vec3{{2, 0, -20}, {-2, 0, -20}}

	for _, x := range []float64{1.5, -1.5, 1.5} {
		for next, frames := guard.Next, 0; guard.Next == next && frames < 200; frames++ {
			y.Step(1)
		}
		assert.InDelta(t, x, transform.WorldPosition(e).X(), 0.1)
	}
}
