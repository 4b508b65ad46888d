package clip

import (
	"bytes"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// mp3File is an index of a file's blocks, which MP3 calls frames. The decoder's own seeking is not
// used: it knows nothing of an encoder's padding, and starts too late for blocks that borrow bytes.
type mp3File struct {
	data     []byte
	starts   []int
	perBlock int64 // frames
	delay    int64 // frames that come before the sound
}

// mp3Header is what the first four bytes of a block say.
type mp3Header struct {
	rate, frames int
	size         int // of the block, in bytes
	body         int // where the side information ends
}

var errMP3Kind = errors.New("it has no MPEG-1 or MPEG-2 Layer III sound; encode it as MP3 at 16,000 Hz or more")

func isMPEG(b []byte) bool { return len(b) >= 4 && b[0] == 0xFF && b[1]&0xE0 == 0xE0 }

func readMP3Header(b []byte) (h mp3Header, ok bool) {
	const layer3, mpeg1, mono = 0xF2, 0x08, 3
	if !isMPEG(b) || b[1]&0xF6 != layer3 {
		return h, false
	}
	kbits := [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	h.rate, h.frames = [4]int{44100, 48000, 32000}[b[2]>>2&3], 1152
	sideMono, sideStereo := 17, 32
	if b[1]&mpeg1 == 0 {
		kbits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
		h.rate, h.frames, sideMono, sideStereo = h.rate/2, 576, 9, 17
	}
	if h.rate == 0 || kbits[b[2]>>4] == 0 {
		return h, false
	}
	h.size = h.frames/8*kbits[b[2]>>4]*1000/h.rate + int(b[2]>>1&1)
	if h.body = 4 + sideStereo; b[3]>>6 == mono {
		h.body = 4 + sideMono
	}
	return h, true
}

// skipID3 passes over the tags at the start of a file, and the zeros after them.
func skipID3(data []byte) []byte {
	for len(data) >= 10 && string(data[:3]) == "ID3" {
		size := 10 + int(data[5]&0x10)/0x10*10 // with a footer or without
		for i, b := range data[6:10] {
			size += int(b&0x7F) << (21 - 7*i)
		}
		data = bytes.TrimLeft(data[min(size, len(data)):], "\x00")
	}
	return data
}

func openMP3(data []byte) (*Clip, error) {
	data = skipID3(data)
	first, ok := readMP3Header(data)
	if !ok {
		return nil, errMP3Kind
	}
	f := &mp3File{data: data, perBlock: int64(first.frames)}
	f.index(first)
	if len(f.starts) == 0 {
		return nil, errCut
	}
	var padding int64
	if tag := data[min(first.body, first.size):first.size]; bytes.HasPrefix(tag, []byte("Xing")) || bytes.HasPrefix(tag, []byte("Info")) {
		f.starts = f.starts[1:]
		f.delay, padding = lameGaps(tag)
	}
	return &Clip{
		Rate: first.rate, Frames: int64(len(f.starts))*f.perBlock - f.delay - padding,
		open: func() (decoder, error) { return &mp3Decoder{file: f}, nil },
	}, nil
}

// index finds the whole blocks. After bytes that are none, such as a tag, it takes two in a row as proof.
func (f *mp3File) index(first mp3Header) {
	blockAt := func(at int) (size int, ok bool) {
		h, ok := readMP3Header(f.data[at:])
		return h.size, ok && h.rate == first.rate && h.size <= len(f.data)-at
	}
	for at, lost := 0, false; at < len(f.data); {
		size, ok := blockAt(at)
		if ok && lost {
			_, ok = blockAt(at + size)
		}
		if lost = !ok; lost {
			at++
			continue
		}
		f.starts = append(f.starts, at)
		at += size
	}
}

// lameGaps returns the frames before and after the sound, if the encoder has noted them.
func lameGaps(tag []byte) (delay, padding int64) {
	const decoderDelay, gapsAt = 529, 21
	if len(tag) < 8 {
		return 0, 0
	}
	at := 8
	for bit, size := range [...]int{4, 4, 100, 4} {
		at += size * int(tag[7]>>bit&1)
	}
	if len(tag) < at+gapsAt+3 || tag[at] == 0 {
		return 0, 0
	}
	b := tag[at+gapsAt:]
	delay, padding = int64(b[0])<<4|int64(b[1]>>4), int64(b[1]&0xF)<<8|int64(b[2])
	return delay + decoderDelay, max(padding-decoderDelay, 0)
}

type mp3Decoder struct {
	file    *mp3File
	next    int    // the block to hand to the decoder
	block   []byte // what is left of the one before
	pcm     *mp3.Decoder
	samples [2048]byte
}

// Read feeds the decoder with the blocks, and nothing that lies between them.
func (d *mp3Decoder) Read(p []byte) (int, error) {
	if len(d.block) == 0 {
		if d.next == len(d.file.starts) {
			return 0, io.EOF
		}
		d.block = d.file.data[d.file.starts[d.next]:]
		h, _ := readMP3Header(d.block)
		d.block, d.next = d.block[:h.size], d.next+1
	}
	n := copy(p, d.block)
	d.block = d.block[n:]
	return n, nil
}

func (d *mp3Decoder) seek(frame int64) (err error) {
	// A block overlaps the two before it, and each may borrow 511 bytes, not counting headers.
	const overlap, borrowed = 2, 1024
	f := d.file
	frame += f.delay
	needed := max(int(frame/f.perBlock)-overlap, 0)
	from := needed
	for from > 0 && f.starts[needed]-f.starts[from] < borrowed {
		from--
	}
	d.next, d.block = from, nil
	if d.pcm, err = mp3.NewDecoder(d); err != nil {
		return err
	}
	_, err = io.CopyN(io.Discard, d.pcm, 4*(frame-int64(from)*f.perBlock))
	return err
}

func (d *mp3Decoder) read(frames []Frame) (int, error) {
	n, err := io.ReadFull(d.pcm, d.samples[:min(len(d.samples), 4*len(frames))])
	for i := range n / 4 {
		b := d.samples[4*i:]
		frames[i] = Frame{float32(int16(little.Uint16(b))) / (1 << 15), float32(int16(little.Uint16(b[2:]))) / (1 << 15)}
	}
	return n / 4, err
}
