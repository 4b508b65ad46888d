package physics2d_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestACollidersPlaceIsItsEntitysWhateverScalesFlip(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 48 {
		plane, shape, kind := physics2d.Plane(i%2), allShapes[i/2%4], physics2d.Kind(i/8%3)
		l := newLab(t, physics2d.WithPlane(plane), weightless)
		onPlane := func(v vec) (p mgl64.Vec3) {
			p[0], p[1+plane] = v[0], v[1]
			return p
		}
		placed := func(v vec) transform.Transform {
			return transform.Transform{Position: onPlane(v)}.Rotated(onPlane(vec{1, 0}).Cross(onPlane(vec{0, 1})), random.Float64())
		}
		shape.Offset = vec{1, 2}
		root := l.Spawn(placed(vec{3, 1}))
		owner := l.Spawn(placed(vec{1, 2}), body{Kind: kind, Velocity: vec{1, 0}, AngularVelocity: 2}, shape, entity.ChildOf(root))
		part := l.Spawn(placed(vec{9, 0}), shape, entity.ChildOf(owner))
		check := func() {
			for _, e := range []entity.Entity{owner, part} {
				found := func(v vec) []entity.Entity {
					p := mgl64.TransformCoordinate(onPlane(v.Add(shape.Offset)), transform.WorldMatrix(e))
					return l.AtPoint(vec{p[0], p[1+plane]}, filter{})
				}
				require.Equal(t, []entity.Entity{e}, found(vec{0.2, -0.3}), "case %d", i)
				require.Equal(t, shape.Shape != physics2d.Polygon, len(found(vec{0.2, 0.3})) == 1, "case %d", i)
			}
		}
		for range 20 {
			flipped := pose([]entity.Entity{root, owner, part}[random.IntN(3)])
			for axis := range flipped.Scale {
				flipped.Scale[axis] = float64(1 - 2*random.IntN(2))
			}
			check()
			l.Step(3)
			check()
		}
		assert.Equal(t, [2]float64{1, 2}, [2]float64{bodyOf(owner).Velocity[0], bodyOf(owner).AngularVelocity})
	}
}

func TestAWalkerThatTurnsRoundStaysOnItsFeet(t *testing.T) {
	for _, shape := range allShapes {
		l := newLab(t)
		l.floor()
		shape.Frictionless = true
		e := l.at(0, 0.5, body{FixedRotation: true, Velocity: vec{1, 0}}, shape)
		l.at(0, -0.5, collider{Width: 0.2, Height: 0.2, Sensor: true}, entity.ChildOf(e))

		for i := range 120 {
			pose(e).Scale = mgl64.Vec3{float64(1 - i/7%2*2), 1, 1}
			l.Step(1)
			near(t, vec{float64(i+1) * dt, 0.5}, place(e), 0.006)
		}

		assert.Zero(t, pose(e).Rotation.V)
		assert.Len(t, l.log, 2, "its contact and its overlap go on")
	}
}
