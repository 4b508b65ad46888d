package clip

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The encodings of a WAV file.
const (
	wavIntegers   = 1
	wavFloats     = 3
	wavExtensible = 0xFFFE
)

var little = binary.LittleEndian

type wavDecoder struct {
	data           []byte
	channels, size int // size is a sample's, in bytes
	sample         func([]byte) float32
	at             int
}

func openWAV(file []byte) (*Clip, error) {
	if len(file) < 12 || string(file[8:12]) != "WAVE" {
		return nil, errors.New("it is a RIFF file, but not a WAV")
	}
	format, data, err := wavChunks(file[12:])
	if err != nil {
		return nil, err
	}
	encoding, bits := little.Uint16(format), int(little.Uint16(format[14:]))
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = little.Uint16(format[24:])
	}
	d := wavDecoder{data: data, channels: int(little.Uint16(format[2:])), size: bits / 8, sample: wavSample(encoding, bits)}
	if d.sample == nil {
		return nil, fmt.Errorf("it has the encoding %d with %d bits; save it as PCM", encoding, bits)
	}
	if err := checkChannels(d.channels); err != nil {
		return nil, err
	}
	return &Clip{
		Rate: int(little.Uint32(format[4:])), Frames: int64(len(data) / (d.channels * d.size)),
		open: func() (decoder, error) { own := d; return &own, nil },
	}, nil
}

func wavChunks(rest []byte) (format, data []byte, err error) {
	const unknownFrom = 0x7FFF0000 // a program that writes to a pipe cannot go back to set the size
	for len(rest) >= 8 && (format == nil || data == nil) {
		name, size := string(rest[:4]), int64(little.Uint32(rest[4:]))
		rest = rest[8:]
		if name == "data" && size >= unknownFrom {
			size = int64(len(rest))
		}
		switch {
		case size > int64(len(rest)):
			return nil, nil, errCut
		case name == "fmt " && size >= 16:
			format = rest[:size]
		case name == "data":
			data = rest[:size]
		}
		rest = rest[min(size+size%2, int64(len(rest))):]
	}
	if format == nil || data == nil {
		return nil, nil, errors.New("the file lacks its format or its samples")
	}
	return format, data, nil
}

// wavSample returns what reads one sample, or nil.
func wavSample(encoding uint16, bits int) func([]byte) float32 {
	switch [2]int{int(encoding), bits} {
	case [2]int{wavIntegers, 8}:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / (1 << 7) }
	case [2]int{wavIntegers, 16}:
		return func(b []byte) float32 { return float32(int16(little.Uint16(b))) / (1 << 15) }
	case [2]int{wavIntegers, 24}:
		return func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(little.Uint16(b))) / (1 << 23) }
	case [2]int{wavIntegers, 32}:
		return func(b []byte) float32 { return float32(int32(little.Uint32(b))) / (1 << 31) }
	case [2]int{wavFloats, 32}:
		return func(b []byte) float32 { return tame(math.Float32frombits(little.Uint32(b))) }
	case [2]int{wavFloats, 64}:
		return func(b []byte) float32 { return tame(float32(math.Float64frombits(little.Uint64(b)))) }
	}
	return nil
}

// tame keeps one bad sample from spoiling the whole mix.
func tame(sample float32) float32 {
	if math.IsNaN(float64(sample)) {
		return 0
	}
	return max(-1, min(sample, 1))
}

func (d *wavDecoder) seek(frame int64) error {
	d.at = int(frame) * d.channels * d.size
	return nil
}

func (d *wavDecoder) read(frames []Frame) (int, error) {
	right := (d.channels - 1) * d.size
	for i := range frames {
		frames[i] = Frame{d.sample(d.data[d.at:]), d.sample(d.data[d.at+right:])}
		d.at += right + d.size
	}
	return len(frames), nil
}
