package frozen

// The files testdata/v2.* hold later releases to the second. v2.by-hand.json was typed, and so was
// assets/flip.glsl. The tests in v2_*_test.go made the others, under the flag -freeze.

import (
	"bytes"
	"errors"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/internal/testkit/soundmaker"
	"github.com/orrery-ecs/orrery/internal/testkit/testfonts"
	"github.com/orrery-ecs/orrery/renderer"
	_ "github.com/orrery-ecs/orrery/renderer/fontfile"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// harbour is a small program written against the second release. Its level is v2.by-hand.json.
type harbour struct {
	*worldtest.World
	t     *testing.T
	heard []event
}

func stockPlugins() []world.Plugin {
	return []world.Plugin{
		render.Plugin(), input.Plugin(), particles.Plugin(), tween.Plugin(), ui.Plugin(),
		audio.Plugin(audio.WithDevice(nil)), physics2d.Plugin(physics2d.WithExactRewind()), physics3d.Plugin(),
	}
}

// assetsAndFonts is the two folders as one.
type assetsAndFonts struct{}

func (assetsAndFonts) Open(name string) (fs.File, error) {
	if font, err := testfonts.Files.Open(name); err == nil {
		return font, nil
	}
	return assets.Open(name)
}

// newHarbour sets the game up, with no entities.
func newHarbour(t *testing.T, options ...world.Option) *harbour {
	t.Helper()
	frozenFile(t, "assets/puppet.glb", func() []byte { return modelmaker.Puppet().GLB() })
	frozenFile(t, "assets/studio.glb", func() []byte { return modelmaker.Studio().GLB() })
	frozenFile(t, "assets/sail.glb", func() []byte { return modelmaker.Slider().Stretchy().GLB() })
	frozenFile(t, "assets/hum.wav", func() []byte { return soundmaker.Tone(soundmaker.Sine, 0.1, 220, 220).WAV() })

	config := worldtest.Config{Options: options, Mock: []mock.Option{mock.WithFS(assetsAndFonts{})}, Plugins: stockPlugins()}
	h := &harbour{World: config.New(t), t: t}
	require.NoError(t, errors.Join(entity.Register(h.Store(), "Beacon", beacon{}), registerRelations(h.Store())))
	overhear(h, physics3d.OverlapBegan, physics3d.OverlapEnded)
	overhear(h, render.AnimationCued)
	overhear(h, audio.Ended)
	overhear(h, render.AnimationEnded, tween.Ended, ui.Changed, ui.Submitted, ui.Clicked)
	return h
}

func overhear[T any](h *harbour, topics ...eventbus.Topic[T]) {
	for _, topic := range topics {
		topic.On(h.Events(), func(payload T) { h.heard = append(h.heard, event{h.Frame(), topic.Name(), payload}) })
	}
}

// openHarbour returns a new game whose level is the file, which must give no warning.
func openHarbour(t *testing.T, file []byte) (*harbour, *scenefile.Result) {
	t.Helper()
	h := newHarbour(t, levelOptions...)
	result, err := scenefile.Load(h.World.World, bytes.NewReader(file), scenefile.Strict())
	require.NoError(t, err)
	return h, result
}

// harbourInMidPlay has everything under way: a ride, an overlap, fades, tweens and a word.
func harbourInMidPlay(t *testing.T) (*harbour, *scenefile.Result) {
	t.Helper()
	h, level := openHarbour(t, readFile(t, "testdata/v2.by-hand.json"))
	service[*physics3d.Space](h).SetGravity(vec3{0, -14, 0})
	h.spawnRivals()
	h.play(60)
	h.Mock.Type("The Flying Dutchman of Zoë's Harb")
	h.play(10)
	h.Mock.Send(renderer.Event{Kind: renderer.Typed, Key: renderer.KeyArrowLeft}, renderer.Event{Kind: renderer.CursorMoved, X: 640, Y: 280})
	h.play(3)
	h.heard = nil
	return h, level
}

// spawnRivals spawns two of each thing of which the older counts, or is drawn first. The younger
// is the first in a loop, so a save has to keep their ages.
func (h *harbour) spawnRivals() {
	rival := func(name string, color renderer.Color, shader string) {
		e := h.Spawn(
			render.Camera{Position: vec3{0, 0, float64(color.R)}}, render.ClearColor{Color: color}, render.Light{Color: color},
			render.Environment{Fog: renderer.Fog{Color: color}, Priority: 3}, render.Effect{Shader: &renderer.Shader{Source: shader}},
			render.Text{Text: name}, render.Rect{Width: 4, Height: 4, Color: color},
		)
		require.NoError(h.t, e.SetName(name))
	}
	rival("Gone", renderer.Hex(0x010101), "vec3 effect(vec2 uv) { return vec3(0); }")
	rival("Older", renderer.Hex(0xff0000), "vec3 effect(vec2 uv) { return colorAt(uv).rrr; }")
	h.Find("Gone").Destroy()
	h.play(1)
	rival("Younger", renderer.Hex(0x800080), "vec3 effect(vec2 uv) { return colorAt(uv).bbb; }")
}

func (h *harbour) play(frames int) {
	h.t.Helper()
	for range frames {
		require.NoError(h.t, h.Update(frameDt))
	}
}

// playOn finishes what is under way.
func (h *harbour) playOn(s *story) {
	h.play(1)
	s.add("the first frame", simulated, h.all())
	h.Mock.Type("our")
	h.play(30)
	s.add("typed on", simulated, h.all())
	h.Tap(renderer.KeyF13)
	h.Find("Quay").Destroy()
	h.play(200)
	s.add("two hundred frames on", simulated, h.all())
}

func service[T any](h *harbour) T {
	found, err := world.Service[T](h.World.World)
	require.NoError(h.t, err)
	return found
}
