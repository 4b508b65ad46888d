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
	formatVersion = 2
	maxSection    = 1 << 30
)

// contents is all of a save but its header.
type contents struct {
	document
	additions additionsV2
}

func encodeFile(head *header, body *contents) ([]byte, error) {
	version, sections := uint32(1), []reflect.Value{reflect.ValueOf(head), reflect.ValueOf(&body.document)}
	switch {
	case len(body.additions.Relations) > 0:
		version, sections = 2, append(sections, reflect.ValueOf(&body.additions))
	case len(body.additions.Reconfigured) > 0:
		version, sections = 2, append(sections, reflect.ValueOf(&body.additions.systemsV2))
	}
	file := binary.LittleEndian.AppendUint32([]byte(magic), version)
	for _, section := range sections {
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

func readHeader(src io.Reader) (head header, version uint32, err error) {
	start, err := readExactly(src, uint32(len(magic))+4)
	if err != nil {
		return head, version, err
	}
	switch version = binary.LittleEndian.Uint32(start[len(magic):]); {
	case string(start[:len(magic)]) != magic || version == 0:
		return head, version, fmt.Errorf("%w: it does not begin as a save does", ErrCorrupt)
	case version > formatVersion:
		return head, version, fmt.Errorf("%w: it has format %d, and this program reads up to %d", ErrNewer, version, formatVersion)
	}
	return head, version, readSection(src, reflect.ValueOf(&head).Elem())
}

func readContents(src io.Reader) (*contents, error) {
	_, version, err := readHeader(src)
	if err != nil {
		return nil, err
	}
	body := new(contents)
	if err = readSection(src, reflect.ValueOf(&body.document).Elem()); err != nil || version == 1 {
		return body, err
	}
	return body, readSection(src, reflect.ValueOf(&body.additions).Elem())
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
