package replay_test

import (
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/replay"
)

var version1 = &replay.Recording{
	Seed: 1<<64 - 1, FixedStep: 0.02, Width: 1280, Height: 720,
	Frames: []replay.Frame{
		{Dt: 1.0 / 60, Width: 1280, Height: 720, Events: []renderer.Event{
			{Kind: renderer.KeyDown, Key: renderer.KeyW},
			{Kind: renderer.CursorMoved, X: 0.30000000000000004, Y: -1e-7},
		}},
		{Width: 1280, Height: 720},
		{Dt: 0.1, Width: 400, Height: 300, Events: []renderer.Event{
			{Kind: renderer.WheelTurned, Y: -1.5},
			{Kind: renderer.CursorMoved, X: 308.5, Y: 145},
			{Kind: renderer.KeyDown, Key: renderer.MouseLeft},
		}},
		{Dt: 0.033, Width: 400, Height: 300, Events: []renderer.Event{
			{Kind: renderer.KeyUp, Key: renderer.MouseLeft}, {Kind: renderer.FocusLost}, {Kind: renderer.CloseRequested},
		}},
	},
}

// sample returns the version 1 file without its comment.
func sample(t *testing.T) string {
	text, err := os.ReadFile("testdata/v1.replay")
	require.NoError(t, err)
	_, rest, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
	return rest
}

func TestAVersion1FileReadsForGood(t *testing.T) {
	got, err := replay.ReadFile("testdata/v1.replay")

	require.NoError(t, err)
	assert.Equal(t, version1, got)
}

func TestAFileReadsTheSameHoweverAnEditorSavedIt(t *testing.T) {
	text := sample(t)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for name, variant := range map[string]string{
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"byte order mark":  "\ufeff" + text,
		"UTF-16":           wide,
		"no last newline":  strings.TrimSpace(text),
		"spaces and notes": strings.NewReplacer(" ", " \t", "\n", " # note\n\n  ").Replace(text),
		"no checksum":      text[:strings.LastIndex(text, " ")],
	} {
		got, err := replay.Read(strings.NewReader(variant))
		require.NoError(t, err, name)
		assert.Equal(t, version1, got, name)
	}
}

func TestAFileCutAnywhereSaysSoAndCanBeMended(t *testing.T) {
	text := sample(t)
	for n := strings.Index(text, "\n"); n < strings.LastIndex(text, "end")+len("end"); n++ {
		_, err := replay.Read(strings.NewReader(text[:n]))
		require.ErrorContains(t, err, `cut short; to play what is left, replace its last line with "end"`, text[:n])
	}

	got, err := replay.Read(strings.NewReader(text[:strings.Index(text, "frame 0.033")] + "end"))
	require.NoError(t, err)
	assert.Equal(t, version1.Frames[:3], got.Frames)
}

func TestNoFlippedBitGoesUnnoticed(t *testing.T) {
	text := sample(t)
	for bit := range 8 * len(text) {
		damaged := []byte(text)
		damaged[bit/8] ^= 1 << (bit % 8)
		if got, err := replay.Read(strings.NewReader(string(damaged))); err == nil {
			require.Equal(t, version1, got, "%s", damaged) // one kind of space became another
		}
	}
}

func TestABadFileNamesTheLineAndTheCause(t *testing.T) {
	text := sample(t)
	for _, c := range []struct{ old, new, want string }{
		{text, "", "line 1: this is not a recording"},
		{text, "\x89PNG\r\n", "line 1: this is not a recording"},
		{text, strings.Repeat("x", 1<<17), "line 1: this is not a recording"},
		{"replay 1", "replay 3", "line 1: the recording has version 3, and this Orrery reads up to 2; upgrade"},
		{"seed 1", "seed -1", "line 2: the seed is"},
		{"step 0.02\n", "", `line 3: want "step SECONDS" here, not "size"`},
		{"step 0.02", "step 0", "line 3: the step is 0"},
		{"720\n", "720\nkeyUp A\n", `line 5: "keyUp" stands before the first "frame"`},
		{"keyDown W", "keyDown Wx", `line 6: unknown key "Wx"`},
		{"keyDown W", "keyDown", `line 6: want "keyDown KEY", not "keyDown"`},
		{"keyDown W", "jump", `line 6: unknown word "jump"`},
		{"keyDown W", "seed 1", `line 6: there is a second "seed"`},
		{"keyDown W", strings.Repeat("x", 1<<17), "line 6: the line is too long"},
		{"frame 0.1", "frame 0,1", `line 9: "0,1" is not a number`},
		{"frame 0.1", "frame NaN", `line 9: "NaN" is not a time`},
		{"400 300", "400 0", `line 10: the size has "0"`},
		{"frame 0.1", "frame 0.2", "line 18: the checksum is wrong"},
		{text, text + text, `line 19: there is more after "end"`},
	} {
		_, err := replay.Read(strings.NewReader(strings.Replace(text, c.old, c.new, 1)))
		assert.ErrorContains(t, err, c.want)
	}
}

func TestAFailedReadKeepsItsCause(t *testing.T) {
	_, err := replay.ReadFile("testdata/missing.replay")
	assert.ErrorIs(t, err, fs.ErrNotExist)

	_, err = replay.Read(io.MultiReader(strings.NewReader(sample(t)[:40]), iotest.ErrReader(fs.ErrClosed)))
	assert.ErrorIs(t, err, fs.ErrClosed)
}
