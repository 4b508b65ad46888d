package render_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var midScreen = mgl64.Vec2{640, 360}

func take(t testing.TB, w *world.World) *rewind.Snapshot {
	t.Helper()
	s, err := rewind.Take(w, nil)
	require.NoError(t, err)
	return s
}

func checksum(t testing.TB, w *world.World) uint64 {
	t.Helper()
	sum, err := rewind.Checksum(w)
	require.NoError(t, err)
	return sum
}

func simulate(t testing.TB, w *worldtest.World, frames int) {
	t.Helper()
	for range frames {
		require.NoError(t, w.Simulate(tick))
	}
}

// heard returns what the renderer is told during fn, sorted.
func heard(w *worldtest.World, fn func()) (methods []string) {
	w.Mock.Record()
	fn()
	for _, call := range w.Mock.Calls() {
		if call.Method != "Poll" && call.Method != "Draw" {
			methods = append(methods, call.Method)
		}
	}
	slices.Sort(methods)
	return methods
}

// goBack restores s and draws it, with no time passing.
func goBack(t testing.TB, w *worldtest.World, s *rewind.Snapshot) (methods []string) {
	t.Helper()
	return heard(w, func() {
		require.NoError(t, rewind.Restore(w.World, s))
		require.NoError(t, w.Update(0))
	})
}

func TestTheRendererHearsOnlyWhatARestoreChanges(t *testing.T) {
	w := newRewindWorld(t, 0)
	w.Spawn(everything, render.Environment{}, render.Model{Path: "puppet.glb"})
	moved, painted, killed := w.Spawn(cube), w.Spawn(cube), w.Spawn(cube, render.Text{Text: "back"})
	w.Step(2)
	before, then := take(t, w.World), allShown(w.Mock)
	require.Empty(t, goBack(t, w, before))

	entity.Get[transform.Transform](moved).Position[0]++
	entity.Get[render.Mesh](painted).Material.Color = red
	killed.Destroy()
	w.Spawn(render.Light{})
	w.Step(1)
	after, now := take(t, w.World), allShown(w.Mock)

	assert.Equal(t, []string{"CreateMesh", "CreateText", "DisposeLight", "SetMeshMaterial", "SetMeshPosition", "SetMeshTransform"}, goBack(t, w, before))
	assert.Equal(t, then, allShown(w.Mock))
	assert.Equal(t, []string{"CreateLight", "DisposeMesh", "DisposeText", "SetMeshMaterial", "SetMeshPosition"}, goBack(t, w, after))
	assert.Equal(t, now, allShown(w.Mock))
}

func TestASimulatedFrameSendsOnlyTheCamera(t *testing.T) {
	w := newRewindWorld(t, 0)
	w.Spawn(render.Orbit{AutoRotate: 1})
	props := entity.NewPrefab(cube, render.Light{}, render.Text{}, render.Rect{}, render.Model{Path: "puppet.glb", Animation: "walk"})
	old := w.Spawn(props)
	w.Step(1)
	require.NoError(t, w.AddSystem(system.Func("churn", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			old.Destroy()
			old = w.Spawn(props, render.Environment{}, render.ClearColor{Color: red}, render.Effect{Shader: grey()})
		})
		return nil
	})))
	w.Spawn(render.ClearColor{})

	assert.Equal(t, []string{"SetCamera", "SetCamera", "SetCamera"}, heard(w, func() { simulate(t, w, 3) }))
	w.Step(1)
	assert.Len(t, w.Mock.Calls("CreateMesh"), 2, "what came and went unseen was never made")
	assert.Len(t, w.Mock.LiveHandles(), 5)
}

func TestARollbackThatChangesNothingSendsOneFrame(t *testing.T) {
	w := newWorld(t, system.ForEach("drift", entity.Query{Required: entity.Types(transform.Transform{})}, world.Update, func(e entity.Entity, dt float64) {
		entity.Get[transform.Transform](e).Position[0] += dt
	}))
	w.Spawn(cube)
	w.Step(1)
	past := take(t, w.World)
	w.Step(8)

	assert.Equal(t, []string{"SetMeshPosition"}, heard(w, func() {
		require.NoError(t, rewind.Restore(w.World, past))
		simulate(t, w, 8)
		w.Step(1)
	}))
}

func TestAPickFindsTheFrameBeforeThoughThatWasSimulatedOrRestored(t *testing.T) {
	for name, look := range map[string]any{"mesh": render.Mesh{}, "model": render.Model{Path: "slider.glb"}} {
		w := newRewindWorld(t, 0)
		w.Spawn(render.Camera{Position: mgl64.Vec3{0, 0, 10}})
		target := w.Spawn(transform.At(9, 0, 0), look)
		var hits []bool
		require.NoError(t, w.AddSystem(system.Func("flicker", func(s *system.Setup) error {
			s.On(world.Update, func(float64) {
				entity.Get[transform.Transform](target).Position[0] = float64(w.Frame() % 2 * 9)
				if w.Frame() > 2 {
					hit, _ := render.Pick(w.World, midScreen)
					hits = append(hits, hit.Entity == target)
				}
			})
			return nil
		})))
		simulate(t, w, 2)
		inView := take(t, w.World)
		simulate(t, w, 2)
		w.Step(1)
		require.NoError(t, rewind.Restore(w.World, inView))
		w.Step(2)

		assert.Equal(t, []bool{true, false, true, true, false}, hits, name)
	}
}

func TestWhatWasNotYetDrawnIsNotPickedAfterARestore(t *testing.T) {
	w := newRewindWorld(t, 0)
	w.Spawn(cube, render.Model{Path: "slider.glb"}, transform.Static{})
	w.Spawn(render.Camera{Position: mgl64.Vec3{0, 0, 10}})
	start, ray := take(t, w.World), w.Renderer().ScreenRay(midScreen)
	w.Step(1)

	require.NoError(t, rewind.Restore(w.World, start))

	_, found := render.Pick(w.World, midScreen)
	assert.False(t, found)
	assert.Equal(t, ray, w.Renderer().ScreenRay(midScreen))
	w.Step(1)
	_, found = render.Pick(w.World, midScreen)
	assert.True(t, found)
}

func TestWhatIsStaticShowsItsRestoredValuesAndTheRestSleepsOn(t *testing.T) {
	w := newRewindWorld(t, 0)
	level, metal := w.Spawn(transform.Static{}, transform.Transform{}), &renderer.PBR{}
	group := w.Spawn(entity.ChildOf(level))
	w.Spawn(cube, entity.ChildOf(group))
	w.Spawn(render.Mesh{Material: renderer.Material{PBR: metal}}, entity.ChildOf(level))
	statue := w.Spawn(render.Model{Path: "slider.glb"}, entity.ChildOf(level))
	var rocks []entity.Entity
	for range 500 {
		rocks = append(rocks, w.Spawn(cube, entity.ChildOf(level)))
	}
	w.Step(2)
	before, then := take(t, w.World), allShown(w.Mock)
	group.Add(transform.At(0, 5, 0))
	entity.Get[render.Mesh](rocks[7]).Material.Color, entity.Get[render.Model](statue).Tint, metal.Metallic = red, red, 1
	markAgain(level)
	w.Step(2)
	after, now := take(t, w.World), allShown(w.Mock)

	assert.Len(t, goBack(t, w, before), 4)
	assert.Equal(t, then, allShown(w.Mock))
	assert.Len(t, goBack(t, w, after), 4)
	assert.Equal(t, now, allShown(w.Mock))

	// An edit that nobody announces shows only if the level is walked.
	entity.Get[render.Mesh](rocks[8]).Width = 3
	assert.Empty(t, goBack(t, w, take(t, w.World)))
}

func TestAStaticModelThatIsRevivedPlaysAtItsOwnSpeed(t *testing.T) {
	w := newRewindWorld(t, 0)
	w.Spawn(transform.Static{}, render.Model{Path: "slider.glb"})
	e := w.Spawn(render.Model{Path: "slider.glb", Animation: "slide"})
	w.Step(1)
	past := take(t, w.World)
	e.Destroy()

	require.NoError(t, rewind.Restore(w.World, past))
	w.Step(1)

	assert.InDelta(t, 2*tick, entity.Get[render.Model](e).Time, 1e-12)
}

func TestTheHUDKeepsItsOrderThroughARestore(t *testing.T) {
	w := newStaged(t)
	a, b := w.Spawn(render.Text{Text: "a"}), w.Spawn(render.Text{Text: "b"})
	w.Spawn(render.Text{Text: "c"})
	w.hud()
	past := take(t, w.World)
	a.Destroy()
	entity.Remove[render.Text](b)
	b.Add(render.Text{Text: "b"})
	require.Equal(t, []string{"c", "b"}, w.hud())
	later := take(t, w.World)

	require.NoError(t, rewind.Restore(w.World, past))
	assert.Equal(t, []string{"a", "b", "c"}, w.hud())
	require.NoError(t, rewind.Restore(w.World, later))
	assert.Equal(t, []string{"c", "b"}, w.hud())
}

func TestFadesCuesAndEndsRepeatAfterARestore(t *testing.T) {
	p := newPuppet(t, render.Cue{Clip: "run", Time: 0.2, Name: "step"})
	sword := p.w.Spawn(render.Attachment{Bone: "hand"}, entity.ChildOf(p.entity))
	var trace []string
	render.AnimationCued.On(p.w.Events(), func(cue render.CueEvent) { trace = append(trace, cue.Name) })
	render.AnimationEnded.On(p.w.Events(), func(entity.ID) { trace = append(trace, "ended") })
	p.Play("walk", 0)
	p.frame(0.1)
	p.Play("run", 0.4)
	p.Layer("spine").PlayOnce("attack", 0.2)
	p.frame(0.025)
	past, hand := take(t, p.w.World), p.at("hand")
	play := func(frame func(float64) error) []string {
		trace = nil
		for range 60 {
			require.NoError(t, frame(0.013))
			trace = append(trace, fmt.Sprint(transform.WorldMatrix(sword)))
		}
		return trace
	}
	want := play(p.w.Update)
	require.Subset(t, want, []string{"step", "ended"})
	p.entity.Destroy()

	require.NoError(t, rewind.Restore(p.w.World, past))

	assert.Equal(t, hand, p.at("hand"), "at once")
	assert.Equal(t, want, play(func(dt float64) error { return p.w.Simulate(dt) }))
}

func TestARollbackReportsNoFaultAgain(t *testing.T) {
	w := newRewindWorld(t, 0)
	past := take(t, w.World)
	play := func() {
		require.NoError(t, rewind.Restore(w.World, past))
		w.Spawn(render.Mesh{Width: -1}, render.Model{Path: "absent.glb"}, render.Attachment{})
		w.Spawn(render.Model{Path: "puppet.glb"}, render.Animator{Cues: []render.Cue{{Clip: "fly"}}}, render.Preload{Paths: []string{"gone.glb"}, Frames: 1})
		_ = w.Simulate(tick) // The handler has the errors.
		w.Step(2)
	}
	err := w.CatchErrors(play)
	for _, kind := range []string{"mesh", "model", "attachment", "animator", "preload"} {
		require.ErrorContains(t, err, "the "+kind+" of")
	}

	assert.NoError(t, w.CatchErrors(play))
	assert.ErrorContains(t, w.CatchErrors(func() { w.Spawn(render.Mesh{Width: -1}); w.Step(1) }), "the mesh of", "that is another")
}

func TestAPacedPreloadGoesOnFromWhereItWas(t *testing.T) {
	w := newRewindWorld(t, 0)
	e := w.Spawn(render.Preload{Paths: []string{"puppet.glb"}, Frames: 4})
	w.Step(1)
	past := take(t, w.World)
	entity.Get[render.Preload](e).Paths = []string{"slider.glb"}
	w.Step(5)

	require.NoError(t, rewind.Restore(w.World, past))
	simulate(t, w, 1)

	share, _ := render.Preloaded(w.World, e)
	assert.InDelta(t, 0.5, share, 0)
}

func TestNoRendererGoesIntoAChecksum(t *testing.T) {
	onMock, onStage := newWorld(t), newStaged(t)
	_, err := onStage.stage.CreateMesh(renderer.MeshSpec{}) // so that the handles differ
	require.NoError(t, err)
	onMock.Spawn(everything, transform.Interpolated{})
	onStage.Spawn(everything, transform.Interpolated{})

	for range 3 {
		require.NoError(t, onMock.Simulate(0.02))
		require.NoError(t, onStage.Update(0.02))
	}

	assert.Equal(t, checksum(t, onStage.World), checksum(t, onMock.World))
}

func TestAFrameThatAHistoryHoldsIsSeenAsItWas(t *testing.T) {
	w := newWorld(t)
	history, err := rewind.NewHistory(w.World, 1<<20)
	require.NoError(t, err)
	target := w.Spawn(cube)
	w.Spawn(render.Orbit{Target: target.ID(), Lag: 0.5, AutoRotate: 1})
	w.Step(1)
	target.Add(transform.At(9, 0, 0))
	w.Step(2)
	then := allShown(w.Mock)
	w.Step(5)

	history.Pause()
	require.NoError(t, history.Seek(3))
	w.Step(2)

	assert.Equal(t, then, allShown(w.Mock))
}

func TestTheModelThatStoodInForABadFileComesBack(t *testing.T) {
	w := newRewindWorld(t, 0)
	e := w.Spawn(render.Model{Path: "slider.glb"})
	simulate(t, w, 1)
	entity.Get[render.Model](e).Path = "absent.glb"
	require.Error(t, w.CatchErrors(func() { w.Step(1) }))
	require.Len(t, w.Mock.Meshes(), 1)
	past, then := take(t, w.World), allShown(w.Mock)
	e.Destroy()
	w.Step(1)

	goBack(t, w, past)

	assert.Equal(t, then, allShown(w.Mock))
}

func TestAFinishThatOnlyAPickSentIsTakenBack(t *testing.T) {
	w, metal := newWorld(t), &renderer.PBR{}
	e := w.Spawn(render.Mesh{Material: renderer.Material{PBR: metal}})
	w.Step(1)
	past := take(t, w.World)
	metal.Metallic, entity.Get[render.Mesh](e).Width = 1, 2
	simulate(t, w, 1)
	render.Pick(w.World, midScreen)
	metal.Metallic = 0

	assert.Equal(t, []string{"SetMeshMaterial"}, sent(w))
	assert.Equal(t, []string{"SetMesh"}, goBack(t, w, past))
}

func TestSceneChangesAreUndoneAndDoneAgain(t *testing.T) {
	w := newRewindWorld(t, 0)
	scene := func(name string, parts ...any) world.Scene {
		return world.Scene{Name: name, Enter: func(w *world.World) error { w.Spawn(parts...); return nil }}
	}
	require.NoError(t, w.AddScene(scene("day", everything, render.Environment{}), scene("night", render.Model{Path: "puppet.glb"}, transform.Static{})))
	w.Spawn(cube, world.Persistent{})
	var snapshots []*rewind.Snapshot
	var screens [][]string
	for _, name := range []string{"day", "night"} {
		require.NoError(t, w.SwitchScene(name))
		w.Step(2)
		snapshots, screens = append(snapshots, take(t, w.World)), append(screens, allShown(w.Mock))
	}

	for i, s := range snapshots {
		goBack(t, w, s)
		assert.Equal(t, screens[i], allShown(w.Mock))
		assert.Len(t, w.Mock.Calls("CreateMesh"), 1, "the persistent one stays")
	}
}

func TestAWarmRollbackAllocatesNothing(t *testing.T) {
	p := newPuppet(t)
	p.Play("walk", 0)
	p.w.Spawn(render.Mesh{}, render.Attachment{Bone: "hand"}, entity.ChildOf(p.entity))
	p.w.Spawn(everything, transform.Interpolated{})
	p.w.Spawn(cube, transform.Static{})
	p.w.Step(2)
	past := take(t, p.w.World)

	assert.Zero(t, testing.AllocsPerRun(5, func() {
		_ = rewind.Restore(p.w.World, past) // The handler has any error.
		_ = p.w.Simulate(tick)
		_ = p.w.Update(tick)
	}))
}

func TestClosingAfterSimulatedFramesLeaksNothing(t *testing.T) {
	w := newRewindWorld(t, 0)
	e := w.Spawn(everything, render.Model{Path: "puppet.glb"})
	w.Step(1)
	require.NoError(t, w.AddSystem(system.Func("end", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { e.Destroy() })
		return nil
	})))
	simulate(t, w, 1)
	require.Len(t, w.Mock.LiveHandles(), 5)

	require.NoError(t, w.Close())

	assert.Empty(t, w.Mock.LiveHandles())
}

func TestARestoreLeavesAloneTheSystemsThatAreOffOrGone(t *testing.T) {
	for _, stop := range []func(*world.World, world.System) bool{
		(*world.World).RemoveSystem,
		func(w *world.World, s world.System) bool { return w.SetSystemEnabled(s, false) },
	} {
		w := newRewindWorld(t, 0)
		w.Spawn(render.Model{Path: "slider.glb"}, cube, transform.Static{})
		w.Step(1)
		require.True(t, stop(w.World, w.System(render.CameraSystem)))
		require.True(t, stop(w.World, w.System(render.ModelSystem)))
		require.True(t, w.SetSystemEnabled(w.System(render.MeshSystem), false))
		w.Spawn(render.Orbit{}, cube, render.Model{Path: "slider.glb"})
		w.Step(1)

		assert.Equal(t, []string{"Pick"}, heard(w, func() {
			require.NoError(t, rewind.Restore(w.World, take(t, w.World)))
			render.Pick(w.World, mgl64.Vec2{})
		}))
		require.True(t, w.RemoveSystem(w.System(render.MeshSystem)))
		assert.Empty(t, goBack(t, w, take(t, w.World)))
	}
}

func TestWhatOnlyOneMachineShowsCanBeLeftOutOfAChecksum(t *testing.T) {
	type local struct{}
	play := func(lagging bool) *world.World {
		w := newWorld(t)
		notice, player := w.Spawn(local{}), w.Spawn(cube)
		if lagging {
			notice.Add(render.Text{Text: "waiting"}, render.Light{})
			player.Add(render.Rect{})
		}
		w.Spawn(render.Text{Text: "score"})
		if w.Step(1); lagging {
			notice.Add(render.Mesh{})
		}
		return w.World
	}
	a, b := play(false), play(true)
	opts := []rewind.Option{rewind.WithoutEntities[local](), rewind.Without[render.Rect]()}
	sumA, errA := rewind.Checksum(a, opts...)
	sumB, errB := rewind.Checksum(b, opts...)
	require.NoError(t, errors.Join(errA, errB))

	assert.Equal(t, sumA, sumB)
	assert.Empty(t, rewind.Diff(take(t, a), take(t, b), opts...))
}
