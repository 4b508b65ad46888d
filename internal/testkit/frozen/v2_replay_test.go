package frozen

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// v2Keys uses every key and control that the second release added.
func v2Keys() (events []renderer.Event) {
	events = append(events, renderer.Event{Kind: renderer.PadConnected, Text: "pad"})
	for key := renderer.MouseForward + 1; key <= renderer.PadRightStickRight; key++ {
		if key < renderer.PadSouth {
			events = append(events, renderer.Event{Kind: renderer.KeyDown, Key: key})
		} else {
			events = append(events, renderer.Event{Kind: renderer.PadChanged, Key: key, X: 1})
		}
	}
	return events
}

func keysRecording(t *testing.T) []byte {
	return frozenFile(t, "v2.keys.replay", func() []byte {
		path := filepath.Join(t.TempDir(), "keys.replay")
		w := worldtest.Config{Plugins: []world.Plugin{replay.Record(path)}}.New(t)
		w.Mock.Send(v2Keys()...)
		w.Step(1)
		return readFile(t, path)
	})
}

func TestV2RecordingHoldsEveryNewKey(t *testing.T) {
	got, err := replay.Read(bytes.NewReader(keysRecording(t)))
	require.NoError(t, err)
	require.Len(t, got.Frames, 1)
	assert.Equal(t, v2Keys(), got.Frames[0].Events)

	w := worldtest.Config{Recording: "testdata/v2.keys.replay"}.New(t)
	w.Step(1)
	assert.True(t, w.Input().Held(renderer.KeyF25))
	assert.True(t, w.Input().Held(renderer.PadStart))
}

func TestEveryKindOfEventAndEveryKeyIsInAKeptRecording(t *testing.T) {
	kinds, keys := map[renderer.EventKind]bool{}, map[renderer.Key]bool{}
	for _, path := range keptFiles(t, "testdata/*.replay", "../../../world/replay/testdata/*.replay") {
		recording, err := replay.ReadFile(path)
		require.NoError(t, err)
		for _, frame := range recording.Frames {
			for _, e := range frame.Events {
				kinds[e.Kind], keys[e.Key] = true, true
			}
		}
	}
	// A value without a name prints as Key(200).
	for kind := renderer.KeyDown; !strings.Contains(kind.String(), "("); kind++ {
		assert.True(t, kinds[kind], "no kept recording has the event %v; add one", kind)
	}
	for key := renderer.KeyA; !strings.Contains(key.String(), "("); key++ {
		assert.True(t, keys[key], "no kept recording has the key %v; add one", key)
	}
}
