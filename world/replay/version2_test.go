package replay_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var version2 = &replay.Recording{
	Seed: 7, FixedStep: 0.02, Width: 1280, Height: 720,
	Frames: []replay.Frame{
		{Dt: 0.01, Width: 1280, Height: 720, Events: []renderer.Event{{Kind: renderer.KeyDown, Key: renderer.KeyW}}},
		{Dt: 0.02, Width: 1920, Height: 1080, Events: []renderer.Event{
			{Kind: renderer.FullscreenBegan}, {Kind: renderer.CaptureBegan}, {Kind: renderer.CursorShifted, X: -3.5, Y: 1.0 / 3},
			{Kind: renderer.CaptureEnded}, {Kind: renderer.FullscreenEnded},
		}},
		{Dt: 0.03, Width: 1920, Height: 1080, Events: []renderer.Event{
			{Kind: renderer.Typed, Text: "A"}, {Kind: renderer.Typed, Text: " "}, {Kind: renderer.Typed, Text: "#"},
			{Kind: renderer.Typed, Text: "é"}, {Kind: renderer.Typed, Key: renderer.KeyBackspace},
			{Kind: renderer.Pasted, Text: "two  \"words\" # \\ 世界\r\n\tend\x00\xff"},
			{Kind: renderer.Pasted, Text: strings.Repeat("x", 4095) + "é, and more"},
		}},
		{Dt: 0.04, Width: 1920, Height: 1080, Events: []renderer.Event{
			{Kind: renderer.PadConnected, Text: "Wireless Controller #1"}, {Kind: renderer.PadConnected, Index: 1},
			{Kind: renderer.PadChanged, Index: 1, Key: renderer.PadLeftStickUp, X: float64(float32(0.3))},
			{Kind: renderer.PadChanged, Key: renderer.PadSouth, X: 1}, {Kind: renderer.PadDisconnected, Index: 1},
			{Kind: renderer.TouchBegan, Index: 2, X: 10, Y: 20.5}, {Kind: renderer.TouchMoved, Index: 2, X: 11, Y: 22},
			{Kind: renderer.TouchEnded, Index: 2, X: 11, Y: 23},
		}},
	},
}

func readText(t require.TestingT, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// recordEvents returns the file of a play of one frame.
func recordEvents(t *testing.T, events ...renderer.Event) string {
	path := scratch(t)
	w := worldtest.Config{Plugins: []world.Plugin{replay.Record(path)}}.New(t)
	w.Mock.Send(events...)
	w.Step(1)
	require.NoError(t, w.Close())
	return readText(t, path)
}

func TestAVersion2FileReadsForGood(t *testing.T) {
	text := readText(t, "testdata/v2.replay")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for name, variant := range map[string]string{
		"as it is": text,
		"CRLF":     strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":       strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16":   wide,
		"notes":    strings.ReplaceAll(text, "\n", "# it's a \"note\n\n \t"),
	} {
		got, err := replay.Read(strings.NewReader(variant))
		require.NoError(t, err, name)
		assert.Equal(t, version2, got, name)
	}
}

func TestTheRecorderWritesVersion2AndTheFileIsWholeAfterEachFrame(t *testing.T) {
	path := scratch(t)
	w := worldtest.Config{Recording: "testdata/v2.replay", Plugins: []world.Plugin{replay.Record(path)}}.New(t)
	for i, version := range []string{"1", "2", "2", "2"} {
		w.Step(1)
		assert.True(t, strings.HasPrefix(readText(t, path), "orrery-replay "+version+"\n"))
		got, err := replay.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, version2.Frames[:i+1], got.Frames)
	}
	assert.Equal(t, readText(t, "testdata/v2.replay"), readText(t, path))
}

func TestAFileIsWholeBetweenRaisingItsVersionAndTheFrameThatNeedsIt(t *testing.T) {
	got, err := replay.Read(strings.NewReader(strings.Replace(sample(t), "replay 1", "replay 2", 1)))
	require.NoError(t, err)
	assert.Equal(t, version1, got)
}

func TestOnlyWhatVersion1CannotHoldRaisesTheVersion(t *testing.T) {
	for key, want := range map[renderer.Key]string{renderer.MouseForward: "1", 255: "1", renderer.KeyF13: "2", renderer.PadSouth: "2"} {
		assert.Contains(t, recordEvents(t, renderer.Event{Kind: renderer.KeyUp, Key: key}), "orrery-replay "+want+"\n", key)
	}
}

func TestEveryKindOfEventIsRecorded(t *testing.T) {
	for kind := renderer.KeyDown; !strings.Contains(kind.String(), "("); kind++ {
		got, err := replay.Read(strings.NewReader(recordEvents(t, renderer.Event{Kind: kind})))
		require.NoError(t, err)
		assert.Equal(t, []renderer.Event{{Kind: kind}}, got.Frames[0].Events)
	}
}

func TestAnyTextIsRecordedByteForByte(t *testing.T) {
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{`"`, `\`, "#", " ", "\n", "\r", "\u2028", "\ufeff", "\xc3", "\x80", "\nend\n"}))
	seeded.Check(t, func(rt *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(rt, "pieces"), "")
		text = strings.Repeat(text, rapid.SampledFrom([]int{1, 1, 3000}).Draw(rt, "times"))
		want := []renderer.Event{{Kind: renderer.Typed, Text: text}, {Kind: renderer.Pasted, Text: text}, {Kind: renderer.PadConnected, Text: text}}
		got, err := replay.Read(strings.NewReader(recordEvents(t, want...)))
		require.NoError(rt, err)
		require.True(rt, slices.Equal(want, got.Frames[0].Events))
	})
}

func TestABadVersion2FileNamesTheLineAndTheCause(t *testing.T) {
	text := readText(t, "testdata/v2.replay")
	for _, c := range []struct{ old, new, want string }{
		{"replay 2", "replay 1", `line 9: "fullscreenBegan" is not in version 1; make the first line "orrery-replay 2"`},
		{`typed "A"`, `typed "A`, `line 15: "\"A" is not a text`},
		{`typed "A"`, `typed 'A'`, `line 15: "'A'" is not a text`},
		{`typed "A"`, `typed "\q"`, `is not a text`},
		{`typed "A"`, `typed "A" "B"`, `line 15: want "typed TEXT|KEY"`},
		{`typed "A"`, `more "A"`, `line 15: "more" follows no text`},
		{`typed "A"`, "typed \"\xe9\"", "line 15: the text is not in UTF-8"},
		{`typed " "`, `typed "  "`, "the checksum is wrong"},
		{"padDisconnected 1", "padDisconnected 256", `the index is "256"`},
		{"PadSouth 1", "PadSouth", `want "padChanged INDEX KEY VALUE"`},
		{"captureBegan", "CAPTUREBEGAN", "unknown word"},
		{"captureBegan", "none", "unknown word"},
	} {
		_, err := replay.Read(strings.NewReader(strings.Replace(text, c.old, c.new, 1)))
		assert.ErrorContains(t, err, c.want)
	}
}

func TestAnUnknownEventIsWarnedOfOnce(t *testing.T) {
	path, r := scratch(t), mock.New()
	var reported []error
	w := world.New(world.WithRenderer(r), world.WithErrorHandler(func(err error) { reported = append(reported, err) }))
	require.NoError(t, w.Use(replay.Record(path)))
	for range 3 {
		r.Send(renderer.Event{Kind: 200}, renderer.Event{Kind: renderer.FocusLost}, renderer.Event{Kind: 200})
		require.NoError(t, w.Update(0.01))
	}
	require.NoError(t, w.Close())

	require.Len(t, reported, 1)
	var advice *world.Error
	require.ErrorAs(t, reported[0], &advice)
	assert.True(t, advice.Advice)
	assert.ErrorContains(t, advice, "unknown kind 200")
	got, err := replay.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, []renderer.Event{{Kind: renderer.FocusLost}}, got.Frames[2].Events)
}

func TestAReplayGetsTheWindowsAnswersOnceAndWhenTheyCame(t *testing.T) {
	asker := func(seen *[]string) world.System {
		return system.Func("asker", func(s *system.Setup) error {
			w := s.World()
			w.Window().SetCursor(renderer.CursorCaptured)
			w.Window().Copy("text")
			s.On(world.Update, func(float64) {
				*seen = append(*seen, fmt.Sprint(w.Input().CursorCaptured(), w.Input().Fullscreen(), slices.Collect(w.Input().Typed())))
				w.Window().SetFullscreen(w.Frame()%2 == 0)
				w.Window().Paste()
			})
			return nil
		})
	}
	var played, replayed []string
	path := scratch(t)
	live := worldtest.Config{Plugins: []world.Plugin{replay.Record(path)}}.New(t, asker(&played))
	live.Mock.Replay() // This window is slow to grant the capture.
	live.Mock.SendAfter(2, renderer.Event{Kind: renderer.CaptureBegan})
	live.Step(4)
	require.NoError(t, live.Close())

	worldtest.Config{Recording: path}.New(t, asker(&replayed)).Replay()

	assert.Equal(t, played, replayed)
	assert.Contains(t, played[1], "false")
	assert.Equal(t, 1, strings.Count(played[3], "text"))
}
