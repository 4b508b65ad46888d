package render_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func (p puppet) every(phase world.Phase, do func(dt float64)) {
	query := entity.Query{Tags: []string{"hero"}}
	p.entity.AddTag("hero")
	require.NoError(p.t, p.w.AddSystem(system.ForEach(phase.String(), query, phase, func(_ entity.Entity, dt float64) { do(dt) })))
}

func TestAnAttachmentIsDrawnAtItsBoneInEveryFrame(t *testing.T) {
	p := newPuppet(t)
	p.entity.Add(transform.Interpolated{}, transform.At(1, 2, 3).Scaled(2))
	p.model().FaceForward = true
	p.Play("run", 0.3)
	// A box in the hand of a puppet in the hand.
	rider := p.w.Spawn(render.Model{Path: "puppet.glb", Animation: "walk", Loop: true}, render.Attachment{Bone: "hand"}, entity.ChildOf(p.entity))
	offset := transform.At(0, 0, 1).Rotated(mgl64.Vec3{1, 1, 0}, 1)
	offset.Scale = mgl64.Vec3{1, -2, 3}
	p.w.Spawn(render.Mesh{Shape: renderer.Sphere}, transform.Interpolated{}, render.Attachment{Bone: "hand", Offset: offset}, entity.ChildOf(rider))
	p.every(world.FixedUpdate, func(dt float64) {
		entity.Get[transform.Transform](p.entity).Position[0] += dt
		entity.Get[transform.Transform](p.entity).RotateY(dt)
	})
	p.every(world.Render, func(float64) { p.Turn("spine", mgl64.QuatRotate(float64(p.w.Frame()), mgl64.Vec3{1, 0, 0})) })
	check := func() {
		meshes := p.w.Mock.Meshes()
		ball := meshes[slices.IndexFunc(meshes, func(m mock.Mesh) bool { return m.Spec.Geometry == nil })].Transform
		riding := puppet{nil, t, p.w, rider}
		want := riding.node("hand").Mul4(offset.Matrix())
		assert.InDeltaSlice(t, want[:], ball[:], 1e-9)
		hand, hips := p.node("hand"), riding.node("hips")
		assert.InDeltaSlice(t, hand[:], hips[:], 1e-9)
	}
	for frame := range 60 {
		p.frame([]float64{1.0 / 60, 1.0 / 144, 0.04}[frame/20])
		check()
	}
	p.w.Pause()
	p.Play("idle", 0)
	entity.Get[render.Model](rider).Time = 0.123
	p.w.Step(1)
	check()
}

func TestGameplayFindsAnAttachmentAtItsBoneInEveryPhase(t *testing.T) {
	p := newPuppet(t)
	p.entity.Add(transform.At(1, 2, 3))
	p.Play("run", 0)
	sword := p.w.Spawn(render.Attachment{Bone: "hand"}, entity.ChildOf(p.entity))
	for phase := world.BeforeUpdate; phase <= world.Render; phase++ {
		p.every(phase, func(dt float64) {
			near(t, p.at("hand"), transform.WorldPosition(sword))
			p.Turn("hips", mgl64.QuatRotate(p.w.Elapsed()+float64(phase), mgl64.Vec3{0, 1, 0}))
		})
	}
	for range 30 {
		p.frame(0.011)
		near(t, p.at("hand"), transform.WorldPosition(sword))
	}
}

func TestAFixedStepSeesTheSamePoseAtAnyFrameRate(t *testing.T) {
	const steps = 120
	for _, plain := range []bool{false, true} {
		play := func(dts ...float64) (seen []mgl64.Mat4) {
			p := newPuppet(t)
			p.model().Animation, p.model().Loop = "run", true
			if plain {
				entity.Remove[render.Animator](p.entity)
			}
			sword := p.w.Spawn(render.Attachment{Bone: "hand"}, entity.ChildOf(p.entity))
			p.every(world.FixedUpdate, func(float64) {
				switch seen = append(seen, transform.WorldMatrix(sword)); {
				case plain:
				case len(seen) == 10:
					p.Play("idle", 0.3)
				case len(seen) == 15:
					p.Layer("spine").PlayOnce("attack", 0.1)
				case len(seen) > 20:
					p.Blend(0.3, gaits(float64(len(seen))/steps)...)
				}
			})
			for i := 0; len(seen) < steps; i++ {
				p.frame(dts[i%len(dts)])
			}
			return seen[:steps]
		}
		want := play(1.0 / 60)
		assert.NotEqual(t, want[0], want[1])
		for _, dts := range [][]float64{{1.0 / 30}, {1.0 / 144}, {0.003, 0.05, 0, 0.021, 0.2}} {
			assert.Equal(t, want, play(dts...), dts)
		}
	}
}

func TestFramesBetweenStepsAreSmooth(t *testing.T) {
	p := newPuppet(t)
	p.Play("walk", 0)
	for frame := 1; frame < 144; frame++ {
		p.frame(1.0 / 144)
		assert.InDelta(t, float64(frame)/144, p.at("leg").Z(), 1e-6)
	}
}
