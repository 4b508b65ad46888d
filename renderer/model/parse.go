package model

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/qmuntal/gltf"
)

// parse fills doc, and returns a GLB's binary part. It does not use gltf.Decoder,
// which allocates whatever size a file claims.
func parse(data []byte, doc *gltf.Document, memory *source) (chunk []byte, err error) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		if data, chunk, err = splitGLB(data); err != nil {
			return nil, err
		}
	}
	data = bytes.TrimRight(bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")), "\x00 \t\r\n")
	if err := sniff(data); err != nil {
		return nil, err
	}
	// Three bytes of JSON can become a struct of hundreds.
	objects, values := int64(bytes.Count(data, []byte("{"))), int64(bytes.Count(data, []byte(",")))
	if err := memory.take(12*objects+values, 32); err != nil {
		return nil, err
	}
	err = unmarshal(data, doc, memory.pace)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(mismatch.Value, "number ") {
		*doc = gltf.Document{}
		err = unmarshal(plainIntegers(data), doc, memory.pace)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s cannot be the JSON %s", mismatch.Field, mismatch.Value)
	}
	return chunk, err
}

// plainIntegers respells 3.0 and 3e0 as 3, in JSON that is well formed. glTF allows them for an
// integer, and encoding/json does not.
func plainIntegers(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for len(data) > 0 {
		size := tokenSize(data)
		if n, ok := integer(data[:size]); ok {
			out = strconv.AppendInt(out, n, 10)
		} else {
			out = append(out, data[:size]...)
		}
		data = data[size:]
	}
	return out
}

func startsNumber(b byte) bool { return b == '-' || b >= '0' && b <= '9' }

// tokenSize returns the length of the string or number that data begins with, or else 1.
func tokenSize(data []byte) int {
	if startsNumber(data[0]) {
		return len(data) - len(bytes.TrimLeft(data, "0123456789.eE+-"))
	}
	for i := 1; data[0] == '"' && i < len(data); i++ {
		switch data[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return 1
}

func integer(token []byte) (int64, bool) {
	if !startsNumber(token[0]) {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(token), 64)
	return int64(x), err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53
}

func unmarshal(data []byte, doc *gltf.Document, pace *pacer) error {
	var o outline
	err := json.Unmarshal(data, &o)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return fmt.Errorf("bad JSON at line %d: %w", line, err)
	}
	if err := o.checkVersion(); err != nil { // This explains more than a mismatch of types does.
		return err
	}
	if err = cmp.Or(err, o.checkConstants(), pace.step(0)); err != nil {
		return err
	}
	return json.Unmarshal(data, doc)
}

// sniff names the files that are often taken for a model.
func sniff(data []byte) error {
	starts := func(prefix string) bool { return bytes.HasPrefix(bytes.TrimSpace(data), []byte(prefix)) }
	switch {
	case len(data) == 0:
		return errors.New("the file is empty")
	case starts("\xff\xfe"), starts("\xfe\xff"), starts("{\x00"), starts("\x00{"):
		return errors.New("the file is in UTF-16; save it as UTF-8")
	case !starts("{"):
		return fmt.Errorf("not a glTF or GLB file: it begins %.16q", data)
	}
	return nil
}

func splitGLB(data []byte) (text, chunk []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	word := func(at int) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }
	switch {
	case len(data) < fileHeader+chunkHeader:
		return nil, nil, errors.New("the GLB file is cut short within its header")
	case word(4) != 2:
		return nil, nil, fmt.Errorf("it is GLB version %d; only 2 is read", word(4))
	case word(8) > int64(len(data)):
		return nil, nil, fmt.Errorf("the GLB file is cut short: it has %d of %d bytes", len(data), word(8))
	}
	for data = data[fileHeader:max(word(8), fileHeader)]; len(data) >= chunkHeader; {
		size, kind, rest := word(0), string(data[4:chunkHeader]), data[chunkHeader:]
		if size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("the GLB chunk %q claims %d bytes, but only %d follow", kind, size, len(rest))
		}
		if kind == "JSON" && text == nil {
			text = rest[:size]
		} else if kind == "BIN\x00" && chunk == nil {
			chunk = rest[:size]
		}
		data = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB file has no JSON chunk")
	}
	return text, chunk, nil
}
