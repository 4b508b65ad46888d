package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestWhatComesToRestBelowAStaticRootEndsWhereItStands(t *testing.T) {
	for name, between := range map[string]bool{"the mesh": false, "its parent": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, system.ForEach("fall", entity.Query{Required: entity.Types(transform.Interpolated{})}, world.FixedUpdate,
				func(e entity.Entity, _ float64) { e.Add(transform.At(0, 1, 0)) }))
			root := w.Spawn(transform.Static{})
			rubble := w.Spawn(transform.Transform{}, transform.Interpolated{}, entity.ChildOf(root))
			if between {
				rubble = w.Spawn(entity.ChildOf(rubble))
			}
			rubble.Add(cube)

			require.NoError(t, w.Update(1.5*w.FixedStep()))
			w.Step(2)

			near(t, yAxis, w.Mock.Meshes()[0].Position())
			entity.Get[render.Mesh](rubble).Width = 2
			assert.Empty(t, sent(w), "it is asleep by now")
		})
	}
}

func TestAFinishThatIsEditedAsItsMeshTurnsStaticIsSent(t *testing.T) {
	w := newWorld(t)
	finish := &renderer.PBR{}
	e := w.Spawn(render.Mesh{Material: renderer.Material{PBR: finish}})
	w.Step(1)

	finish.Roughness = 0.5
	e.Add(transform.Static{})

	assert.Equal(t, []string{"SetMeshMaterial"}, sent(w))
}

func TestAStaticMeshFollowsItsParentWithoutSendingItsMaterial(t *testing.T) {
	w := newWorld(t)
	ship, finish := w.Spawn(transform.Transform{}), &renderer.PBR{}
	w.Spawn(transform.Static{}, render.Mesh{Material: renderer.Material{PBR: finish}}, entity.ChildOf(ship))
	sail := func() []string {
		entity.Get[transform.Transform](ship).Position[0]++
		return sent(w)
	}
	w.Step(1)

	assert.Equal(t, []string{"SetMeshTransform"}, sail())
	finish.Roughness = 0.5
	assert.Equal(t, []string{"SetMeshMaterial", "SetMeshTransform"}, sail())
	assert.Equal(t, []string{"SetMeshTransform"}, sail())
}

func TestAFinishThatWasEditedIsSentOnceWhenItsMeshIsStaticNoMore(t *testing.T) {
	w := newWorld(t)
	finish := &renderer.PBR{}
	e := w.Spawn(transform.Static{}, render.Mesh{Material: renderer.Material{PBR: finish}})
	w.Step(1)
	finish.Roughness = 0.5
	w.Step(1)

	entity.Remove[transform.Static](e)

	assert.Equal(t, []string{"SetMeshMaterial"}, sent(w))
	assert.Empty(t, sent(w))
}
