package ui_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// furnish has a HUD, and a menu that comes and goes as a scene.
func (g *game) furnish() {
	g.Spawn(ui.Panel{}.With(ui.Button{Label: "Open", Keys: back}, ui.TextField{Label: "Chat"}, ui.Slider{Label: "Zoom"}))
	ui.OnClick(g.World.World, "Open", func() error { return g.PushScene("menu") })
	require.NoError(g.t, g.AddScene(world.Scene{Name: "menu", Pauses: true, Enter: func(w *world.World) error {
		w.Spawn(everything())
		ui.OnClick(w, "No", w.PopScene)
		return nil
	}}))
}

var mashed = []renderer.Key{
	renderer.MouseLeft, renderer.MouseLeft, renderer.MouseLeft, renderer.KeyEnter, renderer.KeySpace, renderer.KeyTab, renderer.KeyEscape,
	renderer.KeyArrowUp, renderer.KeyArrowDown, renderer.KeyArrowLeft, renderer.KeyArrowRight, renderer.KeyBackspace,
	renderer.KeyLeftShift, renderer.KeyLeftControl, renderer.KeyA, renderer.KeyX,
}

// mash plays frames of random input in a window that changes its size, and then lets go of all.
func (g *game) mash(seed uint64, frames int) {
	random, pad := rand.New(rand.NewPCG(seed, 0)), g.Mock.PlugPad("pad")
	for range frames {
		width, height := g.Mock.Size()
		for range random.IntN(5) {
			at := image.Pt(random.IntN(width), random.IntN(height))
			switch random.IntN(14) {
			case 0:
				require.NoError(g.t, g.Mock.Resize(300+random.IntN(100), 200+random.IntN(300)))
			case 1:
				pad.Tilt(renderer.PadLeftStick, random.Float64()*1.4-0.7, random.Float64()*1.4-0.7)
			case 2:
				g.Mock.Type("ë x")
			case 3:
				g.send([]renderer.EventKind{renderer.TouchBegan, renderer.TouchMoved, renderer.TouchEnded}[random.IntN(3)], at)
			case 4, 5, 6:
				g.send(renderer.CursorMoved, at)
			case 7, 8, 9:
				g.Press(mashed[random.IntN(len(mashed))])
			default:
				g.Release(mashed[random.IntN(len(mashed))], mashed[random.IntN(len(mashed))])
			}
		}
		g.Step(1)
	}
	pad.Unplug()
	g.Release(mashed...)
	g.Step(1)
}

func (g *game) checksum() uint64 {
	sum, err := rewind.Checksum(g.World.World)
	require.NoError(g.t, err)
	return sum
}

func TestRandomInputHidesNoStateAndLeavesNoKeyDown(t *testing.T) {
	g := newGame(t)
	g.furnish()
	worldtest.CheckRewind(t, g.World.World)
	g.mash(1, 1200)
	assert.Subset(t, g.events(), []string{"changed Chat", "changed Name", "changed Volume", "changed Zoom", "clicked No", "submitted Name"})
	for key := range renderer.Key(255) {
		assert.False(t, g.Input().Held(key) || g.Input().Taken(key), key)
	}
}

func TestARollbackAndAReplayEndWhereThePlayDid(t *testing.T) {
	for seed := range uint64(4) {
		path := filepath.Join(t.TempDir(), "menu.replay")
		g := configured(t, worldtest.Config{Plugins: []world.Plugin{replay.Record(path)}})
		g.furnish()
		g.mash(seed, 400)
		again := configured(t, worldtest.Config{Recording: path})
		again.furnish()
		history, err := rewind.NewHistory(again.World.World, 64<<20)
		require.NoError(t, err)
		again.Replay()
		require.Equal(t, g.checksum(), again.checksum())
		assert.Equal(t, g.events(), again.events())
		assert.Equal(t, g.got, again.got)

		require.NoError(t, history.Rollback(5, nil))
		assert.Equal(t, g.checksum(), again.checksum())
	}
}

func TestClicksOnAPanelInTheWorldRepeatUnderAMovingCamera(t *testing.T) {
	g := newGame(t)
	camera := g.Spawn(render.Camera{}, transform.At(-6, 0, 10))
	g.show(ui.Panel{Anchor: renderer.AtWorld(mgl64.Vec3{})}.With(ui.Toggle{Label: "Lamp"}))
	require.NoError(t, g.AddSystem(system.Func("pan", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { entity.Get[transform.Transform](camera).Position[0] += 2 })
		return nil
	})))
	worldtest.CheckRewind(t, g.World.World)
	for range 5 {
		g.click(g.middle("Lamp"))
	}
	assert.Len(t, g.events(), 5)
}

func TestARestoreInMidDragGoesOnExactly(t *testing.T) {
	g := newGame(t)
	g.show(everything())
	g.send(renderer.CursorMoved, g.middle("Volume"))
	g.Press(renderer.MouseLeft)
	g.Step(1)
	shown := g.texts()
	mid, err := rewind.Take(g.World.World, nil)
	require.NoError(t, err)
	g.Release(renderer.MouseLeft)
	g.find("All").Parent().Destroy()
	g.Step(1)

	require.NoError(t, rewind.Restore(g.World.World, mid))
	require.NoError(t, g.Simulate(1.0/60, renderer.Event{Kind: renderer.CursorMoved, X: 1200}))
	assert.InDelta(t, 1, get[ui.Slider](g, "Volume").Value, 0)

	require.NoError(t, rewind.Restore(g.World.World, mid))
	g.send(renderer.CursorMoved, beside)
	g.Step(1)
	assert.ElementsMatch(t, shown, g.texts(), "the real button is up, so the drag is over")
}

func TestALoadInMidWordGoesOnExactly(t *testing.T) {
	g := newGame(t)
	g.Spawn(ui.Menu(buttons("Under")...), ui.Theme{Gap: new(0.0)})
	g.show(everything())
	g.write("Zë")
	g.keys(renderer.KeyArrowLeft)
	g.send(renderer.TouchBegan, g.middle("Yes"))
	g.Step(1)
	var file bytes.Buffer
	require.NoError(t, save.Write(g.World.World, &file))

	loaded := newGame(t)
	require.NoError(t, save.Read(loaded.World.World, &file))
	loaded.Step(1)
	assert.Equal(t, g.Mock.Rects(), loaded.Mock.Rects())
	loaded.write("o")
	assert.Equal(t, "Zoë", get[ui.TextField](loaded, "Name").Text)

	entity.Get[ui.Panel](loaded.find("All").Parent()).Modal = false
	loaded.find("Under").Parent().Destroy()
	loaded.send(renderer.CursorMoved, image.Pt(1, 1))
	loaded.send(renderer.CursorMoved, image.Pt(4, 1))
	loaded.Step(1)
	assert.InDelta(t, 3, loaded.Input().CursorDelta().X(), 0, "the finger in the save holds nothing for good")
}

func TestAMenuStandsInASceneFile(t *testing.T) {
	g := newGame(t)
	_, err := scenefile.Load(g.World.World, strings.NewReader(`{"entities": {
	  "Menu":  {"components": {"ui.Panel": {"anchor": {"align": "center"}, "modal": true, "gap": 4}}},
	  "Title": {"parent": "Menu", "components": {"ui.Label": {"text": "Moonfall", "size": 34, "align": "center"}}},
	  "Start": {"parent": "Menu", "components": {"Button": {"label": "New game", "keys": ["PadStart"]}}}
	}}`), scenefile.Strict())
	require.NoError(t, err)
	uitest.Click(t, g.World, "Start")
	assert.Equal(t, []string{"clicked New game"}, g.events())
	assert.Equal(t, g.box("Title").Max.Y+4, g.box("Start").Min.Y)
	assert.Equal(t, "center", get[ui.Label](g, "Title").Align.String())

	g.show(everything())
	var file bytes.Buffer
	require.NoError(t, scenefile.Write(g.World.World, &file))
	loaded := newGame(t)
	_, err = scenefile.Load(loaded.World.World, &file, scenefile.Strict())
	require.NoError(t, err)
	loaded.Step(1)
	assert.Equal(t, g.texts(), loaded.texts())
	assert.Equal(t, g.box("No"), loaded.box("No"))
}
