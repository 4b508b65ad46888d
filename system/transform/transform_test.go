package transform_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var yAxis = mgl64.Vec3{0, 1, 0}

func near(t *testing.T, want, got mgl64.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-9, "want %v, got %v", want, got)
}

func TestTheZeroTransformIsTheIdentity(t *testing.T) {
	var zero transform.Transform

	assert.Equal(t, mgl64.Ident4(), zero.Matrix())
	near(t, mgl64.Vec3{0, 0, -1}, zero.Forward())
	near(t, mgl64.Vec3{1, 0, 0}, zero.Right())
	near(t, yAxis, zero.Up())
}

func TestATransformScalesThenRotatesThenMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vec := func() mgl64.Vec3 { return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	for range 100 {
		p, q, s := vec(), mgl64.Quat{W: random.NormFloat64(), V: vec()}, vec()

		got := transform.Transform{Position: p, Rotation: q, Scale: s}.Matrix()

		want := mgl64.Translate3D(p.Elem()).Mul4(q.Normalize().Mat4()).Mul4(mgl64.Scale3D(s.Elem()))
		assert.InDeltaSlice(t, want[:], got[:], 1e-9)
	}
}

func TestRotationsAddUpAboutTheParentsAxes(t *testing.T) {
	var tr transform.Transform

	tr.RotateY(math.Pi / 2)
	near(t, mgl64.Vec3{-1, 0, 0}, tr.Forward())
	tr.RotateZ(math.Pi / 2)
	near(t, mgl64.Vec3{0, -1, 0}, tr.Forward())
	tr.RotateX(math.Pi / 2)
	near(t, mgl64.Vec3{0, 0, -1}, tr.Forward())
	near(t, mgl64.Vec3{0, 0, 1}, tr.Rotated(mgl64.Vec3{0, 7, 0}, math.Pi).Forward())
	assert.Equal(t, tr, tr.Rotated(mgl64.Vec3{}, 1))
}

func TestLookAtTurnsForwardToTheTargetAndStaysLevel(t *testing.T) {
	from := transform.At(1, 2, 3)
	for _, way := range []mgl64.Vec3{{1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {-3, 2, 5}, {0, 4, 0}, {0, -4, 0}} {
		looking := from.LookingAt(from.Position.Add(way))

		near(t, way.Normalize(), looking.Forward())
		assert.InDelta(t, 0, looking.Right().Y(), 1e-9)
		assert.Greater(t, looking.Up().Y(), -1e-9)
	}
	assert.Equal(t, from, from.LookingAt(from.Position))
}

func TestShrinkingToNothingDoesNotSpringBack(t *testing.T) {
	assert.InDelta(t, 0, transform.Transform{}.Scaled(0).Matrix()[0], 1e-6)
}

func TestTransformsComposeThroughBareAndInactiveParents(t *testing.T) {
	w := worldtest.New(t)
	root := w.Spawn(transform.At(10, 0, 0).Rotated(yAxis, math.Pi/2).Scaled(2))
	bare := w.Spawn(entity.ChildOf(root))
	leaf := w.Spawn(transform.At(1, 0, 0), entity.ChildOf(bare))
	root.SetActive(false)

	near(t, mgl64.Vec3{10, 0, 0}, transform.WorldPosition(bare))
	near(t, mgl64.Vec3{10, 0, -2}, transform.WorldPosition(leaf))

	entity.Get[transform.Transform](root).Translate(yAxis)
	near(t, mgl64.Vec3{10, 1, -2}, transform.WorldPosition(leaf))

	root.Destroy()
	assert.Equal(t, mgl64.Ident4(), transform.WorldMatrix(leaf))
}
