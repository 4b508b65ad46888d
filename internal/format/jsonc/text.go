package jsonc

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// toUTF8 converts data and drops its byte order marks. JSON starts with an ASCII
// character, so without a mark the zero bytes tell the encoding.
func toUTF8(data []byte) (text []byte, err error) {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00") || len(data) >= 4 && data[0] != 0 && string(data[1:4]) == "\x00\x00\x00":
		data, err = widen(data, binary.LittleEndian, 4)
	case starts("\x00\x00"):
		data, err = widen(data, binary.BigEndian, 4)
	case starts("\xff\xfe") || len(data) >= 2 && data[1] == 0:
		data, err = widen(data, binary.LittleEndian, 2)
	case starts("\xfe\xff") || starts("\x00"):
		data, err = widen(data, binary.BigEndian, 2)
	}
	text = bytes.TrimLeft(data, "\ufeff")
	if err != nil {
		return text, &Error{len(text), err.Error()}
	}
	return text, nil
}

// widen reads units of size bytes. On an error it returns the text before the fault.
func widen(data []byte, order binary.ByteOrder, size int) ([]byte, error) {
	text := make([]byte, 0, len(data)/size)
	for len(data) >= size {
		r, n := rune(order.Uint16(data)), size
		if size == 4 {
			r = rune(order.Uint32(data))
		} else if utf16.IsSurrogate(r) && len(data) >= 4 {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); pair != utf8.RuneError {
				r, n = pair, 4
			}
		}
		if !utf8.ValidRune(r) {
			break
		}
		text, data = utf8.AppendRune(text, r), data[n:]
	}
	if len(data) > 0 {
		return text, &Error{Message: "the file is cut short or is not Unicode text; save it as UTF-8"}
	}
	return text, nil
}

// Cursor turns offsets into places, in one pass over Text.
type Cursor struct {
	Text             []byte
	at, line, column int
}

// Place returns the line and the column, in characters and from 1, of an offset
// that is not before the last one.
func (c *Cursor) Place(offset int) (line, column int) {
	for ; c.at < min(offset, len(c.Text)); c.at++ {
		switch b := c.Text[c.at]; {
		case b == '\n' || b == '\r' && !bytes.HasPrefix(c.Text[c.at:], []byte("\r\n")):
			c.line, c.column = c.line+1, 0
		case utf8.RuneStart(b):
			c.column++
		}
	}
	return c.line + 1, c.column + 1
}

// KeysAt returns the keys of the members that are open at an offset, outermost
// first. The text need only be good up to there.
func KeysAt(text []byte, offset int) []string {
	text = text[:min(offset, len(text))]
	var open [][]byte // for each bracket its present key, or nil
	var last []byte
	for i := 0; i < len(text); i++ {
		switch c, top := text[i], len(open)-1; {
		case c == '"':
			end, err := stringEnd(text, i)
			if err != nil {
				end = len(text) - 1
			}
			last, i = text[i:end+1], end
		case c == '/':
			n, _ := commentLength(text[i:])
			i += max(n-1, 0)
		case c == '{' || c == '[':
			open = append(open, nil)
		case top < 0:
		case c == '}' || c == ']':
			open = open[:top]
		case c == ':':
			open[top] = last
		case c == ',':
			open[top] = nil
		}
	}
	var keys []string
	for _, key := range open {
		if key != nil {
			keys = append(keys, hujson.Literal(key).String())
		}
	}
	return keys
}
