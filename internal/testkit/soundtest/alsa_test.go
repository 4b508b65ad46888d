//go:build linux && cgo && orrery_alsa

package soundtest

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const rate = 48000

func TestALSA(t *testing.T) {
	program := filepath.Join(t.TempDir(), "player")
	out, err := exec.Command("go", "build", "-tags", "orrery_alsa", "-o", program, "./player").CombinedOutput()
	require.NoError(t, err, "%s", out)
	// player has ALSA know only the devices of config, and none of the machine's.
	player := func(t *testing.T, config string) (*exec.Cmd, *bytes.Buffer) {
		path := filepath.Join(t.TempDir(), "asound.conf")
		require.NoError(t, os.WriteFile(path, []byte(config), 0o600))
		cmd, stderr := exec.CommandContext(t.Context(), program, "-seconds", "1"), &bytes.Buffer{}
		cmd.Env, cmd.Stderr = append(os.Environ(), "ALSA_CONFIG_PATH="+path), stderr
		return cmd, stderr
	}

	t.Run("the file device gets the sound", func(t *testing.T) {
		t.Parallel()
		cmd, stderr := player(t, `pcm.!default { type file; slave.pcm { type null }; file 3; format "raw" }`)
		from, to, err := os.Pipe()
		require.NoError(t, err)
		cmd.ExtraFiles = []*os.File{to}
		require.NoError(t, cmd.Start())
		require.NoError(t, to.Close())
		left := listen(t, from)
		require.NoError(t, cmd.Wait())

		assert.Empty(t, stderr.String())
		require.Greater(t, len(left), rate/4)
		assert.InDelta(t, 0.75, slices.Max(left), 0.01, "both tones")
		loop, rises := left[rate/8:rate/4], 0
		for i := range loop[1:] {
			require.Less(t, math.Abs(loop[i+1]-loop[i]), 1.05*0.25*2*math.Pi*440/rate, "a click at %d", i)
			if loop[i] <= 0 && loop[i+1] > 0 {
				rises++
			}
		}
		assert.InDelta(t, 440/8, rises, 1)
		assert.InDelta(t, 0.25, slices.Max(loop), 0.01)
	})

	t.Run("with no device the game runs on and says so once", func(t *testing.T) {
		t.Parallel()
		cmd, stderr := player(t, "")
		out, err := cmd.Output()
		require.NoError(t, err)
		assert.Contains(t, string(out), "a sound ended after 1 s")
		assert.Contains(t, stderr.String(), "the game goes on without sound")
		assert.Equal(t, 1, strings.Count(stderr.String(), "\n"), stderr)
	})
}

// listen is the clock that the file device lacks: it empties the pipe at the pace of a sound card. It
// returns the left side, without the zeros that oto writes whenever the device is ahead of it.
func listen(t *testing.T, pipe io.ReadCloser) (left []float64) {
	var frames [rate / 100][2]float32
	for range time.Tick(10 * time.Millisecond) {
		if binary.Read(pipe, binary.NativeEndian, frames[:]) != nil {
			break
		}
		for _, frame := range frames {
			if frame[0] != 0 {
				left = append(left, float64(frame[0]))
			}
		}
	}
	require.NoError(t, pipe.Close())
	return left
}
