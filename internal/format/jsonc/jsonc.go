// Package jsonc reads JSON as people save it: in any Unicode encoding, with
// comments and trailing commas. It keeps the place of every value.
package jsonc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// The limits on a text.
const (
	MaxBytes  = 128 << 20
	MaxDepth  = 200
	MaxValues = 8_000_000
)

// ErrTooLarge is the error for a text of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)

// Error is a fault at an offset in the UTF-8 text.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Document is a text that is parsed piece by piece, since a tree takes many times
// the memory of its text.
type Document struct {
	// Text is UTF-8, and all offsets are into it.
	Text []byte
	// Outline is the top two levels. Objects and arrays below them are empty, and
	// unchecked, until they are opened.
	Outline hujson.Value

	plain []byte // Text without comments
}

// Read takes all of r. After an *Error it still has the Text.
func (d *Document) Read(r io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return fmt.Errorf("reading: %w", err)
	}
	if len(data) > MaxBytes {
		return ErrTooLarge
	}
	if d.Text, err = toUTF8(data); err != nil {
		return err
	}
	d.plain = bytes.Clone(d.Text)
	outline := bytes.Repeat([]byte(" "), len(d.plain))
	from := 0
	err = scan(d.plain, func(start, end int) {
		copy(outline[from:], d.plain[from:start+1])
		from = end
	})
	if err != nil {
		return err
	}
	copy(outline[from:], d.plain[from:])
	if len(bytes.TrimSpace(outline)) == 0 {
		return &Error{0, "the file is empty"}
	}
	if d.Outline, err = hujson.Parse(outline); err != nil {
		return d.firstFault(err)
	}
	return nil
}

// Open returns a value of the outline in full.
func (d *Document) Open(v *hujson.Value) (*hujson.Value, error) {
	full, err := hujson.Parse(d.plain[v.StartOffset:v.EndOffset])
	if err != nil {
		return nil, d.firstFault(err)
	}
	shift(&full, v.StartOffset)
	return &full, nil
}

func shift(v *hujson.Value, by int) {
	v.StartOffset, v.EndOffset = v.StartOffset+by, v.EndOffset+by
	switch v := v.Value.(type) {
	case *hujson.Object:
		for i := range v.Members {
			shift(&v.Members[i].Name, by)
			shift(&v.Members[i].Value, by)
		}
	case *hujson.Array:
		for i := range v.Elements {
			shift(&v.Elements[i], by)
		}
	}
}

// firstFault parses the whole text after a piece has failed, because a stray bracket
// or quote cuts the pieces in the wrong places.
func (d *Document) firstFault(ofPiece error) error {
	if _, err := hujson.Parse(d.plain); err != nil {
		return syntaxError(d.plain, err)
	}
	return ofPiece
}

// Scan checks text against the limits, without recursion, and turns its comments
// into spaces. That lets a comment hold any bytes, and end with CR or with the file.
func Scan(text []byte) error { return scan(text, func(int, int) {}) }

// scan also tells piece of each pair of brackets at the third level.
func scan(text []byte, piece func(start, end int)) error {
	depth, values, start := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			end, err := stringEnd(text, i)
			if err != nil {
				return err
			}
			i = end
		case '/':
			n, closed := commentLength(text[i:])
			if !closed {
				return &Error{i, "this comment is never closed"}
			}
			for k := range n {
				text[i+k] = ' '
			}
		case '[', '{':
			if depth++; depth > MaxDepth {
				return &Error{i, fmt.Sprintf("values are nested deeper than the limit of %d", MaxDepth)}
			}
			if values++; depth == 3 {
				start = i
			}
		case ']', '}':
			if depth == 3 {
				piece(start, i)
			}
			depth--
		case ',':
			values++
		}
		if values > MaxValues {
			return &Error{i, fmt.Sprintf("the file has more values than the limit of %d", MaxValues)}
		}
		if depth < 0 {
			return nil // the parser stops here at the latest
		}
	}
	return nil
}

// stringEnd returns the offset of the last byte of the string that opens at start.
// One that is not closed ends with its line, and the parser finds fault with it.
func stringEnd(text []byte, start int) (int, error) {
	for i := start + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' || c == '\n':
			return i, nil
		case c == '\\':
			i++
		case c >= utf8.RuneSelf:
			_, n := utf8.DecodeRune(text[i:])
			if n == 1 {
				return 0, &Error{i, fmt.Sprintf("the byte 0x%02X is not UTF-8; save the file as UTF-8", c)}
			}
			i += n - 1
		}
	}
	return len(text) - 1, nil
}

// commentLength measures the comment that text starts with, if any.
func commentLength(text []byte) (n int, closed bool) {
	switch {
	case bytes.HasPrefix(text, []byte("//")):
		if n = bytes.IndexAny(text, "\r\n"); n < 0 {
			n = len(text)
		}
	case bytes.HasPrefix(text, []byte("/*")):
		n = bytes.Index(text[2:], []byte("*/"))
		return n + 4, n >= 0
	}
	return n, true
}

// syntaxError rewords an error of hujson, which has its place only in its text.
func syntaxError(text []byte, err error) error {
	var line, column int
	cause := errors.Unwrap(err)
	if _, unplaced := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); unplaced != nil || cause == nil {
		return err
	}
	at := 0
	for range line - 1 {
		at += bytes.IndexByte(text[at:], '\n') + 1
	}
	at = min(at+column-1, len(text))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return &Error{at, "the file ends too soon; is it cut short, or is a closing bracket or quote missing?"}
	}
	message := cause.Error()
	first, _ := utf8.DecodeRune(text[at:])
	switch literal, invalid := bytes.CutPrefix([]byte(message), []byte("invalid literal: ")); {
	case invalid && first == '"':
		message = `this string is not closed on its line, or holds a tab or a bad escape; write a backslash as \\`
	case invalid && slices.Contains([]string{"NaN", "Infinity", "-Infinity"}, string(literal)):
		message = fmt.Sprintf("%s is not JSON; write %[1]q", literal)
	case invalid:
		message = fmt.Sprintf("%.40s is not JSON; names and text go in double quotes, and numbers are like -0.5", literal)
	case bytes.ContainsRune([]byte("'‘’“”„"), first):
		message += `; use straight double quotes, "`
	}
	return &Error{at, message}
}

// Standard returns v as compact, standard JSON.
func Standard(v *hujson.Value) []byte {
	c := v.Clone()
	c.Minimize()
	return c.Pack()
}

// String returns the text of v, if it is a string.
func String(v *hujson.Value) (text string, ok bool) {
	literal, _ := v.Value.(hujson.Literal)
	if literal.Kind() != '"' {
		return "", false
	}
	if bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1]), true
	}
	return literal.String(), true
}

// IsNull reports whether v is null.
func IsNull(v *hujson.Value) bool { return v.Value.Kind() == 'n' }

// Describe says what v is, for a message.
func Describe(v *hujson.Value) string {
	switch v := v.Value.(type) {
	case *hujson.Array:
		return fmt.Sprintf("an array of %d", len(v.Elements))
	case hujson.Literal:
		if len(v) > 60 {
			return fmt.Sprintf("%.40s…", []byte(v))
		}
		return string(v)
	}
	return "an object"
}

// AppendString appends s, which must be UTF-8, as a JSON string.
func AppendString(dst []byte, s string) []byte { return append(dst, hujson.String(s)...) }
