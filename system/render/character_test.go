package render_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// puppet is a [modelmaker.Puppet] in a world of its own.
type puppet struct {
	*render.Animator
	t      *testing.T
	w      *worldtest.World
	entity entity.Entity
}

func newPuppetWorld(t *testing.T) *worldtest.World {
	files := fstest.MapFS{"puppet.glb": {Data: modelmaker.Puppet().GLB()}}
	return worldtest.Config{Mock: []mock.Option{mock.WithFS(files)}, Plugins: []world.Plugin{render.Plugin()}}.New(t)
}

func newPuppet(t *testing.T, cues ...render.Cue) puppet {
	w := newPuppetWorld(t)
	e := w.Spawn(transform.Transform{}, render.Model{Path: "puppet.glb"}, render.Animator{Cues: cues})
	require.NoError(t, e.SetName("Pip"))
	return puppet{entity.Get[render.Animator](e), t, w, e}
}

func (p puppet) model() *render.Model { return entity.Get[render.Model](p.entity) }

func (p puppet) node(name string) mgl64.Mat4 {
	shown, err := render.ModelOf(p.w.World, p.entity)
	require.NoError(p.t, err)
	m, ok := shown.Node(name)
	require.True(p.t, ok)
	return m
}

func (p puppet) at(name string) mgl64.Vec3 { return p.node(name).Col(3).Vec3() }

func (p puppet) frame(dt float64) { require.NoError(p.t, p.w.Update(dt)) }

func gaits(run float64) []render.Clip {
	return []render.Clip{{Name: "walk", Weight: 1 - run}, {Name: "run", Weight: run}}
}

func TestFadesMakeNoJumpThoughTheyInterruptEachOther(t *testing.T) {
	largestStep := func(fade, rate float64) (largest float64) {
		p := newPuppet(t)
		p.model().Animation, p.model().Loop = "walk", true
		last := p.at("hand")
		for frame := range int(2 * rate) {
			if every := int(rate / 12); frame%every == 0 && frame < int(rate) {
				p.Play([]string{"idle", "run", "walk", "run", "idle"}[frame/every%5], fade)
			} else if frame == int(1.5*rate) {
				p.Stop(fade)
			}
			p.frame(1 / rate)
			largest, last = max(largest, p.at("hand").Sub(last).Len()), p.at("hand")
		}
		assert.Empty(t, p.Motions)
		return largest
	}
	assert.Greater(t, largestStep(0, 60), 0.9, "a cut")
	assert.Less(t, largestStep(0.3, 60), 0.1)
	assert.Less(t, largestStep(0.3, 240), 0.1)
}

func TestAFadeTakesItsTimeAndPlayMayBeCalledInEveryFrame(t *testing.T) {
	p := newPuppet(t)
	p.Play("walk", 0)
	for frame := 1; frame <= 40; frame++ {
		p.Play("idle", 0.5)
		p.w.Step(1)
		assert.InDelta(t, min(float64(frame)/30, 1), p.at("hips").Y(), 1e-9)
	}
	assert.Len(t, p.Motions, 1)
	assert.True(t, p.Playing("idle"))
	assert.False(t, p.Playing("walk"))

	for i := range 100 {
		p.Play([]string{"walk", "run"}[i%2], 1)
	}
	assert.Len(t, p.Motions, 2, "what never showed is not kept")
}

func TestABlendKeepsItsClipsInStep(t *testing.T) {
	p := newPuppet(t)
	p.Blend(0, gaits(0.5)...)
	p.w.Step(15) // a third of 0.75 s
	assert.InDelta(t, 0.5*1/3+0.5*3/3, p.at("leg").Z(), 1e-6)

	p.Blend(1, gaits(0)...).Speed = 0
	p.w.Step(15)
	assert.InDelta(t, 1.0/3, p.at("leg").Z(), 1e-6, "a weight and a speed of 0 are 0")
	p.Blend(1, render.Clip{Name: "walk", Weight: 2}, render.Clip{Name: "run", Weight: 6})
	assert.InDelta(t, 0.25/3+0.75, p.at("leg").Z(), 1e-6)
	p.Blend(1, render.Clip{Name: "walk"}, render.Clip{Name: "run"})
	assert.Zero(t, p.at("leg").Z())
	assert.InDelta(t, 1.0/3, p.Play("run", 0.2).Phase, 1e-9, "a clip that already plays goes on")
}

func TestALayerMovesOnlyItsBonesAndEnds(t *testing.T) {
	p := newPuppet(t)
	ended := worldtest.Collect(p.w, render.AnimationEnded)
	reach := func() float64 { return p.at("hand").Sub(p.at("spine")).Len() }
	p.Play("walk", 0)
	p.w.Step(15)
	upper := p.Layer("spine")
	upper.PlayOnce("attack", 0)
	p.w.Step(15)
	assert.InDelta(t, 0.5, p.at("leg").Z(), 1e-6)
	near(t, mgl64.Vec3{2 * math.Cos(0.5), 1 + 2*math.Sin(0.5)}, p.at("hand"))
	assert.False(t, upper.Ended())

	p.w.Step(30)
	assert.True(t, upper.Ended())
	assert.Equal(t, []entity.ID{p.entity.ID()}, *ended)
	for _, weight := range []float64{0, 0.25, 1} {
		upper.Weight = weight
		assert.InDelta(t, 1+2*weight, reach(), 1e-6)
	}
	upper.Stop(0.5)
	p.w.Step(15)
	assert.InDelta(t, 2, reach(), 1e-6)
}

func TestATurnGoesByTheEntitysAxes(t *testing.T) {
	for _, forward := range []bool{false, true} {
		p := newPuppet(t)
		p.model().FaceForward = forward
		p.Play("walk", 0)
		p.w.Step(10)
		spine, arm, turn := p.at("spine"), p.at("hand").Sub(p.at("spine")), mgl64.QuatRotate(1, mgl64.Vec3{0.6, 0, 0.8})
		p.Turn("spine", turn)
		near(t, spine.Add(turn.Rotate(arm)), p.at("hand"))
	}
}

func TestAnAnimatorLeavesTheModelsOwnAnimationAsItLooks(t *testing.T) {
	with, without := newPuppet(t), newPuppet(t)
	entity.Remove[render.Animator](without.entity)
	for _, p := range []puppet{with, without} {
		*p.model() = render.Model{Path: "puppet.glb", Animation: "walk", Speed: 1.5}
	}
	ended := worldtest.Collect(with.w, render.AnimationEnded)
	for range 144 {
		with.frame(1.0 / 144)
		without.frame(1.0 / 144)
		near(t, without.at("hand"), with.at("hand"))
	}
	assert.Len(t, *ended, 1)
}

func TestAPausedModelHoldsEveryClockAndSendsNothing(t *testing.T) {
	p := newPuppet(t)
	p.Play("walk", 1)
	p.w.Step(10)
	p.model().Paused = true
	p.frame(0.007)
	assert.Empty(t, sent(p.w))
}

func TestEachMistakeIsToldOnceAndTheRestGoesOn(t *testing.T) {
	nan := math.NaN()
	p := newPuppet(t, render.Cue{Clip: "atack"}, render.Cue{Clip: "walk", Time: 9, Name: "late"})
	p.Blend(0, render.Clip{Name: "walk", Weight: 1}, render.Clip{Name: "Run", Weight: 1}, render.Clip{Name: "idle", Weight: nan})
	p.Layer("spin").Play("attack", 0)
	p.Layer("hand").PlayOnce("attack", 0).Speed = nan
	p.Layer("hips").Weight = nan
	p.Turn("leg", mgl64.Quat{W: nan})
	p.Turn("hnad", mgl64.QuatIdent())
	p.w.Spawn(render.Attachment{Bone: "legs"}, entity.ChildOf(p.entity))
	p.w.Spawn(render.Attachment{Bone: "leg", Offset: transform.At(nan, 0, 0)}, entity.ChildOf(p.entity))
	p.w.Spawn(render.Attachment{Bone: "leg"})

	told := p.w.CatchErrors(func() { p.w.Step(30) }).Error()

	for _, part := range []string{
		`no animation "Run" (did you mean "run"?)`, `"atack" (did you mean "attack"?)`, `cue "late"`, `Weight of clip "idle"`,
		`no bone "spin" (did you mean "spine"?)`, `Fade of "attack"`, `layer "hips"`, `turn of bone "leg"`, `"hnad" (did you mean "hand"?)`,
		`"legs" (did you mean "leg"?)`, "its Offset", "needs a parent",
	} {
		assert.Equal(t, 1, strings.Count(told, part), "%s in %s", part, told)
	}
	assert.Equal(t, 9, strings.Count(told, "Pip"))
	assert.InDelta(t, 0.5, p.at("leg").Z(), 1e-6)
}

// busy is mid-fade, blended, layered and turned, with something in hand.
func busy(t *testing.T) puppet {
	p := newPuppet(t, footfalls...)
	p.Play("idle", 0)
	p.w.Step(3)
	p.Blend(0.5, gaits(0.3)...)
	p.Layer("spine").PlayOnce("attack", 0.2)
	p.Turn("hips", mgl64.QuatRotate(1, mgl64.Vec3{0, 1, 0}))
	p.w.Spawn(render.Mesh{}, render.Attachment{Bone: "hand", Offset: transform.At(0, 1, 0)}, entity.ChildOf(p.entity))
	p.w.Step(5)
	return p
}

func TestACharacterGoesOnExactlyFromASaveOrASceneFile(t *testing.T) {
	for _, kind := range []string{"save", "scene file"} {
		p, other := busy(t), newPuppetWorld(t)
		if kind == "save" {
			p.frame(0.007)
			require.NoError(t, save.Read(other.World, bytes.NewReader(saved(t, p.w))))
		} else {
			var file bytes.Buffer
			require.NoError(t, scenefile.Write(p.w.World, &file))
			_, err := scenefile.Load(other.World, &file)
			require.NoError(t, err)
		}
		want, got := worldtest.Collect(p.w, render.AnimationCued), worldtest.Collect(other, render.AnimationCued)
		for range 200 {
			p.frame(0.007)
			require.NoError(t, other.Update(0.007))
			require.ElementsMatch(t, onScreen(p.w), onScreen(other), kind)
		}
		assert.Equal(t, p.Animator, entity.Get[render.Animator](other.Find("Pip")), kind)
		assert.NotEmpty(t, *want)
		assert.Equal(t, cueNames(*want), cueNames(*got), kind)
	}
}

func TestSteadyFramesOfACharacterAllocateNothing(t *testing.T) {
	w := world.New()
	t.Cleanup(func() { assert.NoError(t, w.Close()) })
	require.NoError(t, w.Use(render.Plugin()))
	path := filepath.Join(t.TempDir(), "serpent.glb")
	require.NoError(t, os.WriteFile(path, modelmaker.Serpent(nil).GLB(), 0o600))
	e := w.Spawn(render.Model{Path: path}, render.Animator{Cues: []render.Cue{{Clip: "Run", Time: 0.5}}})
	w.Spawn(render.Mesh{}, render.Attachment{Bone: "j23"}, entity.ChildOf(e))
	a := entity.Get[render.Animator](e)
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		for range 70 {
			a.Blend(100, render.Clip{Name: "Run", Weight: 0.5})
			a.Layer("j9").Play("Run", 0.1).Speed = 2
			a.Turn("j3", mgl64.QuatRotate(w.Elapsed(), mgl64.Vec3{0, 1, 0}))
			_ = w.Update(1.0 / 60)
		}
	}))
}
