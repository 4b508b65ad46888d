package model

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// source reads a model's file, and what its URIs name.
type source struct {
	budget
	files fs.FS // nil for the operating system's
	name  string
}

func (s *source) readModel() ([]byte, error) {
	switch {
	case s.name == "":
		return nil, errors.New("the path is empty")
	case s.files == nil:
		return s.readFile(systemFiles{}, s.name)
	case !fs.ValidPath(path.Clean(s.name)):
		return nil, errors.New("the path leaves the file system; give one from its root, with no leading slash")
	}
	return s.readFile(s.files, path.Clean(s.name))
}

// systemFiles opens any path of the operating system.
type systemFiles struct{}

func (systemFiles) Open(name string) (fs.File, error)     { return os.Open(name) }
func (systemFiles) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (s *source) readFile(files fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is a folder or a device, not a file")
	}
	if err := s.take(info.Size(), 1); err != nil {
		return nil, err
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, errors.Join(err, file.Close())
}

var hasScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)

func (s *source) readURI(uri string) ([]byte, error) {
	if strings.EqualFold(hasScheme.FindString(uri), "data:") {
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
	if hasScheme.MatchString(uri) || strings.HasPrefix(name, "/") {
		return nil, errors.New("it leaves the model's file system; only relative paths and data URIs are read")
	}
	if s.files != nil {
		if name = path.Join(path.Dir(s.name), name); !fs.ValidPath(name) {
			return nil, errors.New("it leaves the model's file system")
		}
		return s.readFile(s.files, name)
	}
	if name = path.Clean(name); !fs.ValidPath(name) {
		return nil, errors.New("it leaves the model's folder; move the file there, or load from a file system that holds both")
	}
	folder, err := os.OpenRoot(filepath.Dir(s.name))
	if err != nil {
		return nil, err
	}
	data, err := s.readFile(folder.FS(), name)
	return data, errors.Join(err, folder.Close())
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
