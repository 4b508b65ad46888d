//go:build cgo

package g3nnode_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/g3nnode"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// probe is a node that counts its disposals.
type probe struct {
	core.Node
	disposed int
}

func (p *probe) Dispose() { p.disposed++ }

func newProbe() *probe {
	p := &probe{}
	p.Init(p)
	return p
}

func newWorld(t *testing.T) *worldtest.World {
	t.Helper()
	w := worldtest.New(t)
	require.NoError(t, w.Use(g3nnode.Plugin()))
	return w
}

func place(node core.INode) (at math32.Vector3) {
	node.GetNode().WorldPosition(&at)
	return at
}

func TestANodeGoesWithItsEntity(t *testing.T) {
	w := newWorld(t)
	node := core.NewNode()
	ship := w.Spawn(g3nnode.Tie{Node: node}, transform.At(1, 2, 3))

	w.Step(1)
	var at math32.Vector3
	node.WorldPosition(&at)
	assert.Equal(t, math32.Vector3{X: 1, Y: 2, Z: 3}, at)

	ship.SetActive(false)
	w.Step(1)
	assert.False(t, node.Parent().Visible())

	ship.SetActive(true)
	w.Step(1)
	assert.True(t, node.Parent().Visible())

	ship.Destroy()
	w.Step(1)
	assert.Nil(t, node.Parent())
}

func TestANodeHasTheWholePoseOfAHierarchy(t *testing.T) {
	w := newWorld(t)
	node := core.NewNode()
	node.SetPosition(0, 0, 1)
	stretched := transform.At(5, 0, 0)
	stretched.Scale = mgl64.Vec3{3, 1, 1}
	parent := w.Spawn(stretched)
	child := w.Spawn(g3nnode.Tie{Node: node}, transform.At(0, 1, 0).Rotated(mgl64.Vec3{0, 1, 0}, math.Pi/4), entity.ChildOf(parent))
	for range 3 {
		w.Step(1)
		node.UpdateMatrixWorld()
		want, got := transform.WorldMatrix(child).Mul4(mgl64.Translate3D(0, 0, 1)), node.MatrixWorld()
		assert.InDeltaSlice(t, want[:], got[:], 1e-5, "the shear too")
		entity.Get[transform.Transform](parent).RotateZ(1)
	}
}

func TestANodeIsInterpolated(t *testing.T) {
	w := newWorld(t)
	node := core.NewNode()
	e := w.Spawn(g3nnode.Tie{Node: node}, transform.At(0, 0, 0), transform.Interpolated{})
	require.NoError(t, w.AddSystem(system.ForEach("Walk", entity.Query{}, world.FixedUpdate, func(e entity.Entity, _ float64) {
		entity.Get[transform.Transform](e).Position[0]++
	})))
	require.NoError(t, w.Update(2.5/60))
	assert.InDelta(t, 2, transform.WorldPosition(e).X(), 1e-9)
	assert.InDelta(t, 1.5, place(node).X, 1e-4)
}

func TestOnlyAnOwnedNodeIsDisposedOfAndOnlyOnce(t *testing.T) {
	for name, leave := range map[string]func(*worldtest.World, entity.Entity){
		"destroyed":    func(_ *worldtest.World, e entity.Entity) { e.Destroy() },
		"untied":       func(_ *worldtest.World, e entity.Entity) { entity.Remove[g3nnode.Tie](e) },
		"replaced":     func(_ *worldtest.World, e entity.Entity) { entity.Get[g3nnode.Tie](e).Node = core.NewNode() },
		"a nil mesh":   func(_ *worldtest.World, e entity.Entity) { entity.Get[g3nnode.Tie](e).Node = (*probe)(nil) },
		"world closed": func(w *worldtest.World, _ entity.Entity) { require.NoError(t, w.Close()) },
		"destroyed while inactive": func(w *worldtest.World, e entity.Entity) {
			e.SetActive(false)
			w.Step(1)
			e.Destroy()
		},
	} {
		for frames := range 2 {
			for owned, want := range map[bool]int{true: 1, false: 0} {
				w, node, part := newWorld(t), newProbe(), newProbe()
				node.Add(part)
				e := w.Spawn(g3nnode.Tie{Node: node, Owned: owned})
				w.Step(frames)
				leave(w, e)
				if name != "world closed" {
					w.Step(2)
				}
				assert.Equal(t, []int{want, want}, []int{node.disposed, part.disposed}, "%s after %d frames", name, frames)
				assert.Nil(t, node.Parent(), name)
			}
		}
	}
}

func TestANodeCanPassToAnotherEntity(t *testing.T) {
	w, node := newWorld(t), newProbe()
	first := w.Spawn(g3nnode.Tie{Node: node, Owned: true})
	w.Step(1)
	first.Destroy()
	w.Spawn(g3nnode.Tie{Node: node, Owned: true}, transform.At(4, 0, 0))
	w.Step(1)
	assert.Zero(t, node.disposed)
	assert.EqualValues(t, 4, place(node).X)
}

func TestASharedNodeIsReportedOnce(t *testing.T) {
	w, node := newWorld(t), newProbe()
	first := w.Spawn(g3nnode.Tie{Node: node}, transform.At(1, 0, 0))
	w.Spawn(g3nnode.Tie{Node: node}, transform.At(2, 0, 0))
	require.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "make a node for each")
	w.Step(2)
	assert.EqualValues(t, 1, place(node).X)
	first.Destroy()
	w.Step(1)
	assert.EqualValues(t, 2, place(node).X)
}

// Crate is what a save knows of a crate.
type Crate struct{ Size float32 }

// Dresser makes the node of each crate, be that new or loaded.
type Dresser struct{ system.Base }

func (*Dresser) Query() entity.Query { return entity.Query{Required: entity.Types(Crate{})} }

func (*Dresser) OnEntityAdded(e entity.Entity) {
	e.Add(g3nnode.Tie{Node: newCrate(entity.Get[Crate](e).Size), Owned: true})
}

func newCrate(size float32) *probe {
	node := newProbe()
	node.SetScale(size, size, size)
	return node
}

func TestFilesLeaveTheNodeOutAndAHookBringsItBack(t *testing.T) {
	w := newWorld(t)
	require.NoError(t, entity.Register(w.Store(), "Tie", Crate{}), "the bare name is the game's")
	require.NoError(t, w.AddSystem(&Dresser{}))
	crate := w.Spawn(Crate{Size: 2}, transform.At(3, 0, 0))
	require.NoError(t, crate.SetName("crate"))
	w.Step(1)
	before := entity.Get[g3nnode.Tie](crate).Node.(*probe)

	var scene, saved bytes.Buffer
	require.NoError(t, scenefile.Write(w.World, &scene))
	assert.Contains(t, scene.String(), "g3nnode.Tie")
	require.NoError(t, save.Write(w.World, &saved))
	require.NoError(t, save.Read(w.World, &saved))
	w.Step(1)

	crate = w.Find("crate")
	after := entity.Get[g3nnode.Tie](crate).Node
	assert.Equal(t, 1, before.disposed)
	assert.NotSame(t, before, after)
	assert.EqualValues(t, 3, place(after).X)
}

func TestAQuietFrameAllocatesNothing(t *testing.T) {
	w := newWorld(t)
	for range 100 {
		w.Spawn(g3nnode.Tie{Node: core.NewNode()}, transform.At(1, 0, 0))
	}
	w.Step(2)
	assert.Zero(t, testing.AllocsPerRun(10, func() { _ = w.Update(0.01) }))
}

func TestANodeIsHiddenWithItsEntityOrAnAncestor(t *testing.T) {
	w := newWorld(t)
	require.NoError(t, w.Use(render.Plugin()))
	node, ship := newProbe(), w.Spawn()
	gun := w.Spawn(g3nnode.Tie{Node: node, Owned: true}, entity.ChildOf(ship))
	for _, e := range []entity.Entity{gun, ship} {
		e.Add(render.Hidden{})
		w.Step(1)
		assert.False(t, node.Parent().Visible())

		entity.Remove[render.Hidden](e)
		w.Step(1)
		assert.True(t, node.Parent().Visible())
	}
	assert.Zero(t, node.disposed)
}
