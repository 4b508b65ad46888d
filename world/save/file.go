package save

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/codec"
)

// docs/saves.md describes the format. format.go has its sections.
const (
	magic         = "ORRERYSV"
	formatVersion = 1
	maxSection    = 1 << 30
)

func encodeFile(head *header, doc *document) ([]byte, error) {
	file := binary.LittleEndian.AppendUint32([]byte(magic), formatVersion)
	for _, section := range []reflect.Value{reflect.ValueOf(head), reflect.ValueOf(doc)} {
		var enc codec.Encoder
		if err := enc.Encode(section.Elem()); err != nil {
			return nil, err
		}
		if len(enc.Bytes) > maxSection {
			return nil, fmt.Errorf("the save would take %d MiB, and the limit is %d", len(enc.Bytes)>>20, maxSection>>20)
		}
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(enc.Bytes))), enc.Bytes...)
		file = binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(enc.Bytes))
	}
	return file, nil
}

// readExactly takes memory only as bytes arrive, so a false length costs nothing.
func readExactly(src io.Reader, n uint32) ([]byte, error) {
	var data bytes.Buffer
	_, err := io.CopyN(&data, src, int64(n))
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%w: it ends too soon", ErrCorrupt)
	}
	return data.Bytes(), err
}

func readHeader(src io.Reader) (head header, err error) {
	start, err := readExactly(src, uint32(len(magic))+4)
	if err != nil {
		return head, err
	}
	switch version := binary.LittleEndian.Uint32(start[len(magic):]); {
	case string(start[:len(magic)]) != magic || version == 0:
		return head, fmt.Errorf("%w: it does not begin as a save does", ErrCorrupt)
	case version > formatVersion:
		return head, fmt.Errorf("%w: it has format %d, and this program reads up to %d", ErrNewer, version, formatVersion)
	}
	return head, readSection(src, reflect.ValueOf(&head).Elem())
}

func readDocument(src io.Reader) (*document, error) {
	if _, err := readHeader(src); err != nil {
		return nil, err
	}
	doc := new(document)
	return doc, readSection(src, reflect.ValueOf(doc).Elem())
}

func readSection(src io.Reader, into reflect.Value) error {
	length, err := readExactly(src, 4)
	if err != nil {
		return err
	}
	n := binary.LittleEndian.Uint32(length)
	if n > maxSection {
		return fmt.Errorf("%w: it claims a size of %d MiB", ErrCorrupt, n>>20)
	}
	data, err := readExactly(src, n+4)
	if err != nil {
		return err
	}
	if crc32.ChecksumIEEE(data[:n]) != binary.LittleEndian.Uint32(data[n:]) {
		return fmt.Errorf("%w: its checksum is wrong", ErrCorrupt)
	}
	if err := (&codec.Decoder{Bytes: data[:n]}).Decode(into); err != nil {
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	return nil
}
