//go:build js || windows || darwin || (cgo && orrery_alsa)

package oto

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

const channels, sampleSize = 2, 4

// shared is the process's connection, of which oto allows one, and never ends it.
var shared struct {
	once    sync.Once
	context *oto.Context
	rate    int
	err     error
}

// buffered returns how much sound waits in the system, and again in a player. A browser asks
// for more on the thread that also plays the game's frames.
func buffered() time.Duration {
	if runtime.GOOS == "js" {
		return 64 * time.Millisecond
	}
	return 32 * time.Millisecond
}

func connect(rate int, fill func([]float32) bool) (stream, error) {
	shared.once.Do(func() {
		shared.rate = rate
		shared.context, _, shared.err = oto.NewContext(&oto.NewContextOptions{
			SampleRate: rate, ChannelCount: channels, Format: oto.FormatFloat32LE, BufferSize: buffered(),
		})
	})
	if shared.err != nil {
		return nil, shared.err
	}
	if rate != shared.rate {
		return nil, fmt.Errorf("oto: the rate is %d, but this process has opened the device at %d", rate, shared.rate)
	}
	p := player{shared.context.NewPlayer(&reader{fill: fill})}
	p.SetBufferSize(int(buffered().Seconds()*float64(rate)) * channels * sampleSize)
	p.Play()
	return p, nil
}

type player struct{ *oto.Player }

func (p player) err() error { return cmp.Or(shared.context.Err(), p.Err()) }

// fadeOut has oto ramp down what it has buffered.
func (p player) fadeOut() { p.SetVolume(0) }

// reader gives little at a time: oto asks for a whole buffer as soon as one is not full, which would double the delay.
type reader struct {
	fill    func([]float32) bool
	samples [256 * channels]float32
}

func (r *reader) Read(p []byte) (int, error) {
	samples := r.samples[:min(len(r.samples), len(p)/(channels*sampleSize)*channels)]
	if !r.fill(samples) {
		return 0, io.EOF
	}
	for i, sample := range samples {
		binary.LittleEndian.PutUint32(p[i*sampleSize:], math.Float32bits(sample))
	}
	return len(samples) * sampleSize, nil
}
