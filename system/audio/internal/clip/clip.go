// Package clip reads WAV, Ogg Vorbis and MP3 files as frames of stereo sound.
package clip

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
)

// Frame is one sample for the left and one for the right, each from -1 to 1.
type Frame [2]float32

const (
	// streamFrom is the length in seconds above which a clip is decoded as it plays.
	streamFrom       = 5
	minRate, maxRate = 1000, 384000
)

var errCut = errors.New("the file is cut short")

// decoder is a place in a file. It may panic on a damaged one.
type decoder interface {
	// read fills the start of a slice that is not empty, and gives at least one frame or an error.
	read([]Frame) (int, error)
	seek(frame int64) error
}

// Clip is a sound that any number of readers, on any goroutines, may play at once.
type Clip struct {
	// Rate is the frames in a second, and Frames how many there are: at least 1.
	Rate   int
	Frames int64

	whole []Frame // unless it is streamed
	open  func() (decoder, error)

	mu   sync.Mutex
	idle decoder // spares the next reader the file's headers
}

// Decode tells the format from the content. A long clip keeps data, and no samples.
func Decode(data []byte) (c *Clip, err error) {
	defer survive(&err)
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		c, err = openWAV(data)
	case bytes.HasPrefix(data, []byte("OggS")):
		c, err = openOgg(data)
	case bytes.HasPrefix(data, []byte("ID3")), isMPEG(data):
		c, err = openMP3(data)
	default:
		err = errors.New("it is not a WAV, Ogg Vorbis or MP3 file; convert it to one of those")
	}
	switch {
	case err != nil:
		return nil, err
	case c.Rate < minRate || c.Rate > maxRate:
		return nil, fmt.Errorf("its sample rate is %d; resample it to between %d and %d", c.Rate, minRate, maxRate)
	case c.Frames <= 0:
		return nil, errors.New("it has no samples")
	case c.Seconds() > streamFrom:
		return c, nil
	}
	whole, r := make([]Frame, c.Frames), c.From(0)
	if _, err := r.Read(whole); err != nil {
		return nil, err
	}
	return &Clip{Rate: c.Rate, Frames: c.Frames, whole: whole}, nil
}

// survive turns a decoder's panic into an error.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the file is damaged: %v", cause)
	}
}

// Seconds returns the length.
func (c *Clip) Seconds() float64 { return float64(c.Frames) / float64(c.Rate) }

// Streamed reports whether the clip is decoded as it plays.
func (c *Clip) Streamed() bool { return c.whole == nil }

// From returns a reader that is at a frame. It does no work before its first Read.
func (c *Clip) From(frame int64) Reader { return Reader{clip: c, at: min(frame, c.Frames)} }

// Reader is a place in a clip.
type Reader struct {
	clip    *Clip
	at      int64
	decoder decoder
	placed  bool // the decoder is at the reader's frame
}

// Read fills frames, unless the clip ends first.
func (r *Reader) Read(frames []Frame) (n int, err error) {
	frames = frames[:min(int64(len(frames)), r.clip.Frames-r.at)]
	if r.clip.Streamed() && len(frames) > 0 {
		if n, err = r.decode(frames); err != nil {
			r.decoder, r.placed = nil, false
		}
	} else if len(frames) > 0 {
		n = copy(frames, r.clip.whole[r.at:])
	}
	r.at += int64(n)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCut
	}
	return n, err
}

func (r *Reader) decode(frames []Frame) (n int, err error) {
	defer survive(&err)
	if r.decoder == nil {
		r.decoder = r.clip.swapIdle(nil)
	}
	if r.decoder == nil {
		r.decoder, err = r.clip.open()
	}
	if err == nil && !r.placed {
		r.placed, err = true, r.decoder.seek(r.at)
	}
	for err == nil && n < len(frames) {
		var more int
		more, err = r.decoder.read(frames[n:])
		n += more
	}
	return n, err
}

// Restart goes back to the first frame.
func (r *Reader) Restart() { r.at, r.placed = 0, false }

// Close leaves the decoder to the clip's next reader.
func (r *Reader) Close() {
	if r.decoder != nil {
		r.clip.swapIdle(r.decoder)
	}
	*r = Reader{}
}

func (c *Clip) swapIdle(d decoder) decoder {
	c.mu.Lock()
	defer c.mu.Unlock()
	d, c.idle = c.idle, d
	return d
}

func checkChannels(n int) error {
	if n != 1 && n != 2 {
		return fmt.Errorf("it has %d channels; mix it down to 1 or 2", n)
	}
	return nil
}
