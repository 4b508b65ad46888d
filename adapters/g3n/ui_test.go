//go:build cgo && linux

package g3n

import (
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

func TestAMenuInARealWindow(t *testing.T) {
	onOwnDisplay(t, 96, func() {
		// xdotool maps a letter that the layout lacks only while it presses it, which no frame may see.
		run(t, "setxkbmap", "us", "-variant", "altgr-intl")
		t.Setenv("LC_ALL", "C.UTF-8")
		t.Run("typing", testANameTypedFastArrivesWhole)
		t.Run("cursor", testAnOrbitHasTheCursorBackAfterAMenu)
	})
}

func worldWithMenus(t *testing.T) (*world.World, desk) {
	d := openFocused(t)
	w := world.New(world.WithRenderer(d.Renderer))
	t.Cleanup(func() { assert.NoError(t, w.Close()) })
	require.NoError(t, w.Use(ui.Plugin()))
	return w, d
}

func playUntil(t *testing.T, w *world.World, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); {
		require.True(t, time.Now().Before(deadline))
		require.NoError(t, w.Update(1.0/60))
	}
}

func testANameTypedFastArrivesWhole(t *testing.T) {
	const name = "Zoë O'Neil-the Bold"
	w, _ := worldWithMenus(t)
	var got string
	ui.Submitted.On(w.Events(), func(id entity.ID) { got = "<" + entity.Get[ui.TextField](w.Entity(id)).Text + ">" })
	for _, c := range []struct {
		milliseconds string
		inOneFrame   bool
	}{{"0", true}, {"1", false}, {"12", false}} {
		got = ""
		menu := w.Spawn(ui.Menu(ui.TextField{Label: "Name"}))
		require.NoError(t, w.Update(1.0/60))
		typist := exec.CommandContext(t.Context(), "xdotool", "type", "--delay", c.milliseconds, name+"\r")
		require.NoError(t, typist.Start())
		if !c.inOneFrame {
			playUntil(t, w, func() bool { return got != "" })
		}
		require.NoError(t, typist.Wait())
		playUntil(t, w, func() bool { return got != "" })
		assert.Equal(t, "<"+name+">", got, "%s ms a key", c.milliseconds)
		menu.Destroy()
	}
}

func testAnOrbitHasTheCursorBackAfterAMenu(t *testing.T) {
	w, d := worldWithMenus(t)
	w.Spawn(render.Orbit{MouseLook: 1})
	playUntil(t, w, w.Input().CursorCaptured)
	menu := w.Spawn(ui.Menu(ui.Button{Label: "Close"}))
	ui.OnClick(w, "Close", func() error { menu.Destroy(); return nil })
	playUntil(t, w, func() bool { return !w.Input().CursorCaptured() })
	d.xdotool("mousemove --window " + d.id + " 140 115 click 1")
	playUntil(t, w, w.Input().CursorCaptured)
	assert.False(t, menu.Alive())
}
