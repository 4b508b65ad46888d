package model

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/orrery-ecs/orrery/internal/format/asset"
)

// source reads a model's file, and what its URIs name.
type source struct {
	asset.Reader
	pace *pacer
}

// take must succeed before count items of a size in bytes are allocated.
func (s *source) take(count int64, size int) error {
	return cmp.Or(s.pace.step(0), s.Take(count, size))
}

// scheme returns what a URI has before its colon, or "" if it is a path.
func scheme(uri string) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	name, _, ok := strings.Cut(uri, ":")
	if !ok || strings.IndexAny(name, letters) != 0 || strings.TrimLeft(name, letters+"0123456789+.-") != "" {
		return ""
	}
	return name
}

func (s *source) readURI(uri string) ([]byte, error) {
	if strings.EqualFold(scheme(uri), "data") {
		return s.readData(uri)
	}
	data, err := s.readNeighbour(uri)
	if err != nil {
		return nil, fmt.Errorf("URI %.200q: %w", uri, err)
	}
	return data, nil
}

func (s *source) readNeighbour(uri string) ([]byte, error) {
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // Some exporters leave the % of "100%.png" unescaped.
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if scheme(uri) != "" || strings.HasPrefix(name, "/") {
		return nil, errors.New("it leaves the model's file system; only relative paths and data URIs are read")
	}
	data, err := s.ReadBeside(name)
	switch {
	case !errors.Is(err, asset.ErrOutside):
		return data, err
	case s.Files != nil:
		return nil, errors.New("it leaves the model's file system")
	}
	return nil, errors.New("it leaves the model's folder; move the file there, or load from a file system that holds both")
}

func (s *source) readData(uri string) ([]byte, error) {
	header, text, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, errors.New("its data URI has no comma")
	}
	if err := s.take(int64(len(text)), 1); err != nil {
		return nil, err
	}
	text, err := url.PathUnescape(text)
	if err != nil {
		return nil, fmt.Errorf("its data URI is damaged: %w", err)
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(text), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("its data URI is damaged: %w", err)
	}
	return data, nil
}
