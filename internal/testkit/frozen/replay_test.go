package frozen

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

const recordingName = "v1.game.replay"

// script returns the play that was recorded: uneven frames, every kind of event and every key.
func script() []replay.Frame {
	down := func(key renderer.Key) renderer.Event { return renderer.Event{Kind: renderer.KeyDown, Key: key} }
	up := func(key renderer.Key) renderer.Event { return renderer.Event{Kind: renderer.KeyUp, Key: key} }
	events := map[int][]renderer.Event{
		2:   {down(renderer.KeyW)},
		20:  {down(renderer.KeyArrowLeft), {Kind: renderer.CursorMoved, X: 100.5, Y: 200.25}},
		35:  {up(renderer.KeyW), down(renderer.MouseLeft)},
		40:  {{Kind: renderer.CursorMoved, X: 160.125, Y: 180}},
		45:  {{Kind: renderer.CursorMoved, X: -12, Y: 1.0 / 3}, up(renderer.MouseLeft)},
		70:  {{Kind: renderer.WheelTurned, X: -0.5, Y: 2}},
		85:  {{Kind: renderer.FocusLost}},
		119: {{Kind: renderer.CloseRequested}},
	}
	for key := renderer.KeyA; key <= renderer.MouseForward; key++ {
		events[100] = append(events[100], down(key), up(key))
	}
	frames := make([]replay.Frame, 120)
	for i := range frames {
		frames[i] = replay.Frame{Dt: []float64{1.0 / 60, 1.0 / 144, 0.0431, 0, 1e-7}[i%5], Width: 800, Height: 600, Events: events[i]}
		if i >= 55 {
			frames[i].Width, frames[i].Height = 1024, 400
		}
	}
	return frames
}

func recordingOfToday(t *testing.T) []byte {
	path := filepath.Join(t.TempDir(), recordingName)
	g := newGame(t, worldtest.Config{
		Options: levelOptions, Mock: []mock.Option{mock.WithSize(800, 600)}, Plugins: []world.Plugin{replay.Record(path)},
	})
	g.enterLevel()
	for _, frame := range script() {
		g.Mock.Send(frame.Events...)
		require.NoError(t, g.Mock.Resize(frame.Width, frame.Height))
		require.NoError(t, g.Update(frame.Dt))
	}
	return readFile(t, path)
}

func recording(t *testing.T) []byte {
	return frozenFile(t, recordingName, func() []byte { return recordingOfToday(t) })
}

func TestV1RecordingHoldsItsPlay(t *testing.T) {
	got, err := replay.Read(bytes.NewReader(recording(t)))

	require.NoError(t, err)
	assert.Equal(t, uint64(0xfeedfacecafe), got.Seed)
	assert.Equal(t, 0.02, got.FixedStep)
	assert.Equal(t, []int{800, 600}, []int{got.Width, got.Height})
	assert.Equal(t, script(), got.Frames)
}

func TestV1PlayIsRecordedAsTheSameText(t *testing.T) {
	assert.Equal(t, string(recording(t)), string(recordingOfToday(t)))
}

func TestV1RecordingReplays(t *testing.T) {
	g := newGame(t, worldtest.Config{Recording: filepath.Join("testdata", recordingName)})
	g.enterLevel()
	g.spawn("eye", render.Orbit{Target: g.Find("hero").ID(), Pitch: 0.3}, render.Camera{Priority: 9})
	g.heard = nil

	var s story
	for _, at := range []string{"walking and dragging", "resized and zoomed", "asked to close"} {
		g.Step(41)
		f := g.all()
		f.set("input", map[string]any{"Cursor": g.Input().Cursor(), "Left": g.Input().Held(renderer.KeyArrowLeft), "Quitting": g.Quitting()})
		s.add(at, simulated, f)
	}
	s.check(t, "v1.replay.want.json")
}
