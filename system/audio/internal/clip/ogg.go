package clip

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

type oggDecoder struct {
	file    *oggvorbis.Reader
	samples [1024]float32
}

func openOgg(data []byte) (*Clip, error) {
	if !bytes.Contains(data[:min(len(data), 64)], []byte("\x01vorbis")) {
		return nil, errors.New("it is an Ogg file with no Vorbis in it, such as Opus; encode it as Vorbis")
	}
	if err := checkOgg(data); err != nil {
		return nil, err
	}
	first, err := newOggDecoder(data)
	if err != nil {
		return nil, err
	}
	if first.file.Length() <= 0 {
		return nil, errCut
	}
	return &Clip{
		Rate: first.file.SampleRate(), Frames: first.file.Length(), idle: first,
		open: func() (decoder, error) { return newOggDecoder(data) },
	}, nil
}

func newOggDecoder(data []byte) (*oggDecoder, error) {
	file, err := oggvorbis.NewReader(bytes.NewReader(data))
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errCut
	case err != nil:
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	return &oggDecoder{file: file}, nil
}

func (d *oggDecoder) seek(frame int64) error { return d.file.SetPosition(frame) }

func (d *oggDecoder) read(frames []Frame) (int, error) {
	channels := d.file.Channels()
	n, err := d.file.Read(d.samples[:min(len(d.samples), len(frames)*channels)])
	n /= channels
	for i := range n {
		frames[i] = Frame{tame(d.samples[i*channels]), tame(d.samples[i*channels+channels-1])}
	}
	return n, err
}
