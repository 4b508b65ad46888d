package clip

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sample reads a file that testdata/make.sh made.
func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return data
}

func decodeAll(t *testing.T, data []byte) (*Clip, []Frame) {
	t.Helper()
	c, err := Decode(data)
	require.NoError(t, err)
	frames, r := make([]Frame, c.Frames+10), c.From(0)
	defer r.Close()
	n, err := r.Read(frames)
	require.NoError(t, err)
	return c, frames[:n]
}

func TestAnEncodedFileHasExactlyTheSoundThatWentIn(t *testing.T) {
	for name, want := range map[string]struct {
		rate, frames int
		right        float64
	}{
		"short.ogg": {44100, 8820, 660}, "short.mp3": {44100, 8820, 660},
		"long.ogg": {16000, 88000, 440}, "long.mp3": {16000, 88000, 440},
	} {
		c, frames := decodeAll(t, sample(t, name))
		assert.Equal(t, want.rate, c.Rate, name)
		assert.Equal(t, want.frames, len(frames), name)
		assert.Equal(t, c.Seconds() > 5, c.Streamed(), name)
		var squares float64
		for i, frame := range frames {
			for side, hertz := range [...]float64{440, want.right} {
				miss := float64(frame[side]) - 0.5*math.Sin(2*math.Pi*hertz*float64(i)/float64(c.Rate))
				squares += miss * miss
			}
		}
		oneFrameOff := 0.5 / math.Sqrt2 * 2 * math.Pi * 440 / float64(c.Rate)
		assert.Less(t, math.Sqrt(squares/float64(2*len(frames))), oneFrameOff, name)
	}
}

func TestAStreamGivesTheSameFramesFromAnywhereAndAfterARestart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"long.ogg", "long.mp3"} {
		c, whole := decodeAll(t, sample(t, name))
		for _, from := range append([]int{0, 1, len(whole) - 1, len(whole)}, random.Perm(len(whole))[:25]...) {
			got, r := make([]Frame, 700), c.From(int64(from))
			n, err := r.Read(got)
			require.NoError(t, err, "%s from %d", name, from)
			require.True(t, slices.Equal(whole[from:min(from+700, len(whole))], got[:n]), "%s from %d", name, from)
			r.Restart()
			_, err = r.Read(got)
			require.NoError(t, err)
			require.True(t, slices.Equal(whole[:700], got), "%s again after %d", name, from)
			r.Close()
		}
	}
}

func TestAnMP3MayLackItsTagAndHaveOtherBytesInIt(t *testing.T) {
	plain := sample(t, "untagged.mp3")
	_, want := decodeAll(t, plain)
	assert.Equal(t, 9*1152, len(want))
	first, _ := readMP3Header(plain)
	junk := []byte("APETAGEX \xFF\xFB\x70\x00 and so on")
	_, got := decodeAll(t, slices.Concat(plain[:first.size], junk, plain[first.size:], junk))
	assert.True(t, slices.Equal(want, got))
}

type wavFormat struct {
	Encoding, Channels uint16
	Rate, PerSecond    uint32
	Align, Bits        uint16
}

func chunk(name string, parts ...any) []byte {
	var body bytes.Buffer
	for _, part := range parts {
		if err := binary.Write(&body, little, part); err != nil {
			panic(err)
		}
	}
	return slices.Concat(little.AppendUint32([]byte(name), uint32(body.Len())), body.Bytes(), make([]byte, body.Len()%2))
}

func wav(encoding, channels, bits uint16, samples any, extension ...any) []byte {
	format := chunk("fmt ", append([]any{wavFormat{Encoding: encoding, Channels: channels, Rate: 8000, Bits: bits}}, extension...)...)
	return chunk("RIFF", []byte("WAVE"), chunk("LIST", []byte("odd")), format, chunk("data", samples))
}

func TestEveryKindOfWAVIsRead(t *testing.T) {
	piped := wav(1, 2, 16, []int16{1 << 14, -1 << 15})
	copy(piped[len(piped)-8:], "\xFF\xFF\xFF\xFF")
	for name, data := range map[string][]byte{
		"8":          wav(1, 2, 8, []uint8{192, 0}),
		"16":         wav(1, 2, 16, []int16{1 << 14, -1 << 15}),
		"24":         wav(1, 2, 24, []byte{0, 0, 0x40, 0, 0, 0x80}),
		"32":         wav(1, 2, 32, []int32{1 << 30, -1 << 31}),
		"float":      wav(3, 2, 32, []float32{0.5, -7}),
		"double":     wav(3, 2, 64, []float64{0.5, math.Inf(-1)}),
		"extensible": wav(0xFFFE, 2, 32, []float32{0.5, -1}, [8]byte{}, [8]uint16{3}),
		"piped":      piped,
	} {
		_, frames := decodeAll(t, data)
		assert.Equal(t, []Frame{{0.5, -1}}, frames, name)
	}
	_, mono := decodeAll(t, wav(3, 1, 32, []float32{0.25, float32(math.NaN())}))
	assert.Equal(t, []Frame{{0.25, 0.25}, {}}, mono)
}

func TestABadFileNamesTheCause(t *testing.T) {
	good, ogg := wav(1, 1, 16, []int16{1, 2, 3}), sample(t, "short.ogg")
	slow := slices.Clone(good)
	little.PutUint32(slow[36:], 0)
	for _, c := range []struct {
		cause string
		data  []byte
	}{
		{"not a WAV, Ogg Vorbis or MP3", []byte("fLaC")},
		{"but not a WAV", chunk("RIFF", []byte("WEBP"))},
		{"lacks its format", chunk("RIFF", []byte("WAVE"))},
		{"cut short", good[:len(good)-2]},
		{"encoding 2 with 4 bits", wav(2, 1, 4, []byte{1})},
		{"6 channels", wav(1, 6, 8, []byte{1})},
		{"no samples", wav(1, 1, 16, []byte{})},
		{"sample rate is 0", slow},
		{"such as Opus", bytes.Replace(ogg, []byte("\x01vorbis"), []byte("OpusHea"), 1)},
		{"cut short", ogg[:len(ogg)-100]},
		{"damaged", bytes.Replace(ogg, []byte("\x05vorbis"), []byte("\x05vorbiz"), 1)},
		{"Layer III", []byte("\xFF\xF1\x50\x80 is AAC")},
		{"Layer III", []byte("ID3\x03\x00\x00\x7F\x7F\x7F\x7F")},
		{"cut short", sample(t, "untagged.mp3")[:100]},
	} {
		_, err := Decode(c.data)
		assert.ErrorContains(t, err, c.cause)
	}
}

// FuzzDecode holds that a file gives an error, or samples that are in range.
func FuzzDecode(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, data := range [][]byte{sample(f, "short.ogg"), sample(f, "short.mp3"), wav(3, 2, 32, make([]float32, 8))} {
		for range 20 {
			hurt := slices.Clone(data)
			hurt[random.IntN(len(hurt))] = byte(random.Uint32())
			f.Add(hurt)
			f.Add(data[:random.IntN(len(data))])
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := Decode(data)
		if err != nil {
			return
		}
		frames, r := make([]Frame, 2000), c.From(c.Frames/2)
		_, _ = r.Read(frames)
		assert.False(t, slices.ContainsFunc(frames, func(f Frame) bool { return !(max(f[0], -f[0], f[1], -f[1]) <= 1) }))
	})
}
