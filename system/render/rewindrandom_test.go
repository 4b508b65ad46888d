package render_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var rewindFiles = fstest.MapFS{
	"puppet.glb": {Data: modelmaker.Puppet().GLB()},
	"slider.glb": {Data: modelmaker.Slider().GLB()},
	"studio.glb": {Data: modelmaker.Studio().Stretchy().GLB()},
}

func newRewindWorld(t *testing.T, seed uint64) *worldtest.World {
	return worldtest.Config{
		Options: []world.Option{world.WithSeed(seed)}, Mock: []mock.Option{mock.WithFS(rewindFiles)}, Plugins: []world.Plugin{render.Plugin()},
	}.New(t)
}

func grey() *renderer.Shader {
	return &renderer.Shader{Source: `uniform float gain; uniform float bias; vec3 effect(vec2 uv) { return colorAt(uv).ggg * gain + bias; }`}
}

// allShown describes all that the mock shows, without handles.
func allShown(r *mock.Renderer) (lines []string) {
	add := func(parts ...any) {
		line, err := json.Marshal(parts)
		if err != nil {
			panic(err)
		}
		lines = append(lines, string(line))
	}
	for _, m := range r.Meshes() {
		add(m.Spec, m.Transform.Add(mgl64.Mat4{})) // -0 is 0
	}
	for _, l := range r.Lights() {
		add(l.Spec)
	}
	for _, text := range r.Texts() {
		add(text.Spec)
	}
	for _, rect := range r.Rects() {
		add(rect.Spec)
	}
	add(r.Camera(), r.ClearColor(), r.Environment(), r.Effects())
	slices.Sort(lines)
	return lines
}

// director makes random changes, with the world's own random source. What it picks and hears goes into checksums.
type director struct {
	system.Base
	notes struct {
		Picked, Cued entity.ID
		Point, Ray   mgl64.Vec3
		Ends         int
	}
	hits     int
	switched bool
}

func (d *director) OnInitialize() error {
	render.AnimationCued.On(d.Events(), func(cue render.CueEvent) { d.notes.Cued = cue.Entity })
	render.AnimationEnded.On(d.Events(), func(entity.ID) { d.notes.Ends++ })
	return save.Keep(d.World(), "notes", &d.notes)
}

func (d *director) roll(n int) int { return d.World().Rand().IntN(n) }

func (d *director) place() transform.Transform {
	r := d.World().Rand()
	return transform.At(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).Rotated(yAxis, r.Float64())
}

func (d *director) someone() entity.Entity {
	all := slices.Collect(d.World().Entities())
	if len(all) == 0 {
		return d.World().Spawn(d.place())
	}
	return all[d.roll(len(all))]
}

func (d *director) part() any {
	color := renderer.Hex(uint32(d.roll(1 << 24)))
	parts := []any{
		render.Mesh{Width: 2, Material: renderer.Material{Color: color}},
		render.Mesh{Shape: renderer.Sphere, Diameter: 3, Material: renderer.Material{PBR: &renderer.PBR{}, Transparency: 0.5}},
		render.Model{Path: "slider.glb"},
		render.Model{Path: "slider.glb", Animation: "slide", Speed: 9},
		render.Model{Path: "studio.glb", Animation: "grow", Loop: true, Lights: true},
		render.Model{Path: "absent.glb"},
		render.Light{Kind: renderer.PointLight, Color: color},
		render.Text{Text: fmt.Sprint(color), Anchor: renderer.AtWorld(yAxis)},
		render.Rect{Color: color},
		render.Orbit{Target: d.someone().ID(), Lag: 0.2},
		render.Follow{Target: d.someone().ID(), Lag: 0.1},
		render.ClearColor{Color: color},
		render.Environment{Bloom: float64(d.roll(2))},
		render.Effect{Shader: grey()},
		render.Preload{Paths: []string{"studio.glb"}, Frames: 3},
		render.Hidden{}, transform.Static{}, transform.Static{}, transform.Interpolated{}, transform.Interpolated{},
	}
	return parts[d.roll(len(parts))]
}

// edit changes values in place.
func (d *director) edit(e entity.Entity) {
	if m := entity.Get[render.Mesh](e); m != nil {
		m.Height = float64(1 + d.roll(3))
		if pbr := m.Material.PBR; pbr != nil {
			pbr.Roughness = float64(d.roll(3)) / 2
		}
	}
	if effect := entity.Get[render.Effect](e); effect != nil {
		effect.Shader.Set([]string{"gain", "bias"}[d.roll(2)], float64(d.roll(3)))
	}
	if a := entity.Get[render.Animator](e); a != nil {
		a.Blend(0.1, gaits(float64(d.roll(3))/2)...)
		a.Layer("spine").PlayOnce([]string{"attack", "run"}[d.roll(2)], 0.05).Speed = 5
		a.Turn("hand", d.place().Rotation)
	}
	if !entity.Has[render.Attachment](e) {
		e.Add(d.place())
	}
}

func (d *director) act() {
	w := d.World()
	switch e := d.someone(); d.roll(12) {
	case 0, 1:
		w.Spawn(d.place(), d.part())
	case 2:
		w.Spawn(d.place(), d.part(), entity.ChildOf(e))
	case 3:
		puppet := w.Spawn(d.place(), render.Model{Path: "puppet.glb"}, render.Animator{Cues: []render.Cue{{Clip: "walk", Name: "step"}}})
		w.Spawn(render.Mesh{Depth: 0.3}, render.Attachment{Bone: "hand"}, entity.ChildOf(puppet))
		d.edit(puppet)
	case 4, 5:
		e.Add(d.part())
	case 6:
		[]func(entity.Entity){
			func(e entity.Entity) { entity.Remove[render.Mesh](e) }, func(e entity.Entity) { entity.Remove[render.Model](e) },
			func(e entity.Entity) { entity.Remove[render.Hidden](e) }, func(e entity.Entity) { entity.Remove[transform.Static](e) },
		}[d.roll(4)](e)
	case 7:
		e.Destroy()
	case 8:
		e.SetActive(!e.Active())
	case 9:
		_ = e.SetParent(d.someone()) // It refuses a cycle.
	default:
		d.edit(e)
	}
}

// announce keeps the promise of what is static.
func (d *director) announce() {
	for e := range d.World().Entities() {
		if entity.Has[transform.Static](e) {
			markAgain(e)
		}
	}
}

// OnAfterUpdate announces that attachments move, in case they are under something static.
func (d *director) OnAfterUpdate(float64) {
	for e := range d.World().Entities() {
		if entity.Has[render.Attachment](e) {
			markAgain(e)
		}
	}
}

func (d *director) OnFixedUpdate(float64) {
	if d.roll(3) == 0 {
		d.act()
		d.announce()
	}
}

func (d *director) OnUpdate(float64) {
	if d.roll(3) == 0 {
		d.act()
		d.act()
		d.announce()
	}
	if d.roll(3) == 0 {
		hit, ok := render.Pick(d.World(), midScreen.Add(mgl64.Vec2{float64(d.roll(100)), float64(d.roll(100))}))
		d.notes.Picked, d.notes.Ray = hit.Entity.ID(), d.Renderer().ScreenRay(mgl64.Vec2{}).Direction
		if d.notes.Point = hit.Point; ok {
			d.hits++
		}
	}
	if d.roll(40) == 0 {
		d.switched = true
		change := []func(string) error{d.World().SwitchScene, d.World().PushScene}[d.roll(2)]
		_ = change([]string{"a", "b"}[d.roll(2)]) // It waits for the end of the frame, and may refuse.
	}
}

func newDirected(t *testing.T, seed uint64) (*worldtest.World, *director) {
	w, d := newRewindWorld(t, seed), &director{}
	require.NoError(t, w.AddSystem(d))
	enter := func(w *world.World) error {
		level := w.Spawn(transform.Static{})
		for range 6 {
			w.Spawn(d.place(), render.Mesh{}, entity.ChildOf(level))
			w.Spawn(d.place(), d.part())
		}
		return nil
	}
	require.NoError(t, w.AddScene(world.Scene{Name: "a", Enter: enter}, world.Scene{Name: "b", Enter: enter}))
	require.NoError(t, w.SwitchScene("a"))
	return w, d
}

// straightFrame is what a frame ends with when nothing is rewound.
type straightFrame struct {
	snapshot *rewind.Snapshot
	sum      uint64
	screen   []string
	switched bool // to another scene, after it was drawn
}

const randomFrames, randomDt = 60, 0.012

// leniently runs fn, in which files and bones are missing on purpose.
func leniently(t *testing.T, w *worldtest.World, fn func()) {
	if err := w.CatchErrors(fn); err != nil {
		require.NotContains(t, err.Error(), "panic")
	}
}

func playStraight(t *testing.T, seed uint64) (frames []straightFrame, hits int) {
	w, d := newDirected(t, seed)
	leniently(t, w, func() {
		for d.switched = true; len(frames) <= randomFrames; _ = w.Update(randomDt) {
			frames = append(frames, straightFrame{take(t, w.World), checksum(t, w.World), allShown(w.Mock), d.switched})
			d.switched = false
		}
	})
	return frames, d.hits
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// holdStill draws a frame that does not count.
func holdStill(t *testing.T, w *worldtest.World) {
	history := newHistory(t, w)
	defer history.Close()
	history.Pause()
	_ = w.Update(randomDt)
}

func playWithRewinds(t *testing.T, w *worldtest.World, seed uint64, straight []straightFrame) {
	dice, taken := rand.New(rand.NewPCG(seed, 1)), []*rewind.Snapshot{take(t, w.World)}
	var done []string
	shows := func(want []string) {
		if got := allShown(w.Mock); !slices.Equal(want, got) {
			t.Fatalf("seed %d, after %v:\nmissing %v\nextra %v", seed, done, without(want, got), without(got, want))
		}
	}
	check := func(what string, drawn bool) {
		want := straight[w.Frame()]
		done = append(done, fmt.Sprint(what, w.Frame()))
		if checksum(t, w.World) != want.sum {
			t.Fatalf("seed %d, after %v: %v", seed, done, rewind.Diff(want.snapshot, take(t, w.World)))
		}
		if drawn {
			shows(want.screen)
		}
	}
	for range 3 * randomFrames {
		switch roll := dice.IntN(12); {
		case roll < 2 || w.Frame() == randomFrames:
			past := taken[max(len(taken)-1-dice.IntN(12), 0)]
			require.NoError(t, rewind.Restore(w.World, past))
			if check("restore", false); roll == 0 && !straight[past.Frame()].switched {
				holdStill(t, w)
				check("hold", true)
			}
			continue
		case roll == 2:
			_ = rewind.Ahead(w.World, func() error {
				w.Rand().Uint64() // for another future
				return errors.Join(w.Simulate(randomDt), w.Simulate(3*randomDt))
			})
			check("plan", false)
			continue
		case roll < 8:
			_ = w.Simulate(randomDt)
			check("simulate", false)
		default:
			_ = w.Update(randomDt)
			check("update", true)
		}
		if int(w.Frame()) == len(taken) {
			taken = append(taken, take(t, w.World))
		}
	}
}

func TestARandomSceneIsTheSameStraightAndWithRewinds(t *testing.T) {
	allHits := 0
	for seed := range uint64(16) {
		straight, hits := playStraight(t, seed)
		w, _ := newDirected(t, seed)
		leniently(t, w, func() { playWithRewinds(t, w, seed, straight) })
		allHits += hits
	}
	require.Greater(t, allHits, 30, "the picks must find something")
}
