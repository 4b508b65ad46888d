package frozen

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The first release refuses a save with a field that it does not know, and misreads kept
// bytes of another layout. Only the components' values, and the lists of systems and of
// kept state, may grow.
func TestV1SavesAreWrittenAgainInTheirLayout(t *testing.T) {
	for name, file := range map[string]func(*testing.T) []byte{"game": gameSave, "paused": pausedSave} {
		t.Run(name, func(t *testing.T) {
			want := v1Part(t, file(t))
			require.Len(t, want["Kept"], len(v1Kept))
			assert.Equal(t, want, v1Part(t, written(t, loaded(t, file(t)).World.World)))
		})
	}
}

var v1Kept = []string{"transform.Interpolation", "physics2d.Step", "ledger"}

// v1Part returns the second section of a save, without what may grow.
func v1Part(t *testing.T, file []byte) map[string]any {
	t.Helper()
	rest, ok := bytes.CutPrefix(file, []byte("ORRERYSV\x01\x00\x00\x00"))
	require.True(t, ok, "it begins as a save of version 1")
	const length, checksum = 4, 4
	rest = rest[length+binary.LittleEndian.Uint32(rest)+checksum:]
	doc := (&section{t: t, Reader: bytes.NewReader(rest[length:])}).value().(map[string]any)

	delete(doc, "Values")
	state := doc["World"].(map[string]any)
	state["Systems"] = slices.DeleteFunc(state["Systems"].([]any), func(name any) bool {
		return !slices.Contains(v1Systems, name.(string))
	})
	doc["Kept"] = slices.DeleteFunc(doc["Kept"].([]any), func(kept any) bool {
		return !slices.Contains(v1Kept, kept.(map[string]any)["Name"].(string))
	})
	return doc
}

// section reads the values that a save's second section has, by the table in docs/saves.md.
type section struct {
	*bytes.Reader
	t     *testing.T
	names []string
}

func (s *section) value() any {
	switch tag := s.take(1)[0]; tag {
	case 0:
		return nil
	case 1, 2:
		return tag == 2
	case 3:
		n, err := binary.ReadVarint(s)
		require.NoError(s.t, err)
		return n
	case 4:
		return s.count()
	case 6:
		return math.Float64frombits(binary.LittleEndian.Uint64(s.take(8)))
	case 7:
		return string(s.take(s.count()))
	case 8:
		return s.take(s.count())
	case 9:
		list := make([]any, s.count())
		for i := range list {
			list[i] = s.value()
		}
		return list
	case 11:
		fields := map[string]any{}
		for range s.count() {
			name := s.name()
			fields[name] = s.value()
		}
		return fields
	default:
		s.t.Fatalf("version 1 has no value with the tag %d here", tag)
		return nil
	}
}

func (s *section) name() string {
	n := s.count()
	if n == uint64(len(s.names)) {
		s.names = append(s.names, string(s.take(s.count())))
	}
	return s.names[n]
}

func (s *section) count() uint64 {
	n, err := binary.ReadUvarint(s)
	require.NoError(s.t, err)
	return n
}

func (s *section) take(n uint64) []byte {
	data := make([]byte, n)
	_, err := io.ReadFull(s, data)
	require.NoError(s.t, err)
	return data
}
