package bounds

import (
	"context"
	"encoding/binary"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tetratelabs/wazero"
)

const (
	huge    = "\xff\xff\xff\xff\x0f"
	atZero  = "\x41\x00\x0b"
	entries = 1 << 20
)

func number(n int) string             { return string(binary.AppendUvarint(nil, uint64(n))) }
func sized(s string) string           { return number(len(s)) + s }
func list(items ...string) string     { return number(len(items)) + strings.Join(items, "") }
func times(n int, s string) string    { return number(n) + strings.Repeat(s, n) }
func section(id int, s string) string { return number(id) + sized(s) }
func names(id int, s string) string   { return section(0, sized("name")+section(id, s)) }

// withBody is a function with so many results.
func withBody(results int, body string) string {
	return section(1, list("\x60\x00"+times(results, "\x7f"))) + section(3, list("\x00")) + section(10, list(sized(body+"\x0b")))
}

var vector = "\xfd\x0c" + strings.Repeat("\x0e", 16)

// everything has each section, each kind of segment, and each shape of operands. Many of
// those are 14, which is br_table to a reader that has lost its place.
var everything = header +
	section(1, list("\x60\x00\x00", "\x60\x01\x7f\x01\x7f")) +
	section(2, list(sized("a")+sized("f")+"\x00\x01", sized("a")+sized("g")+"\x03\x7f\x00")) +
	section(3, list("\x00")) + section(4, list("\x70\x00\x02", "\x6f\x01\x01\x03")) + section(5, list("\x01\x01\x02")) +
	section(6, list("\x7e\x01\x42\x0b\x0b", "\x7b\x00"+vector+"\x0b")) +
	section(7, list(sized("f")+"\x00\x01")) + section(8, "\x01") +
	section(9, list("\x00"+atZero+list("\x01"), "\x01\x00"+list("\x01"), "\x02\x00"+atZero+"\x00"+list("\x01"), "\x03\x00"+list("\x01"),
		"\x04"+atZero+list("\xd2\x01\x0b"), "\x05\x70"+list("\xd0\x70\x0b"), "\x06\x00"+atZero+"\x70"+list("\xd2\x01\x0b"), "\x07\x70"+list())) +
	section(12, "\x03") +
	section(10, list(sized(list("\x02\x7f", "\x01\x7c")+
		"\x02\x40\x03\x40\x20\x00\x0e\x02\x00\x01\x01\x0b\x0b"+
		"\x41\x0e\x41\x0e\x04\x01\x10\x00\x05\x41\x00\x11\x01\x00\x0b\x28\x02\x0e\x1a"+
		"\x43\x0e\x0e\x0e\x0e\xfc\x00\x44\x0e\x0e\x0e\x0e\x0e\x0e\x0e\x0e\xaa\x3f\x00\x1c\x01\x7f\x40\x00\x1a"+
		"\x41\x00\x41\x00\x41\x00\xfc\x08\x01\x00\xd0\x70\x41\x0e\xfc\x0f\x00\x1a"+
		"\x41\x00\x41\x00\xfd\x00\x00\x0e"+vector+"\xfd\xae\x01\xfd\x54\x00\x0e\x0e\xfd\x15\x0e\x1a\x0b"))) +
	section(11, list("\x00"+atZero+sized("a"), "\x01"+sized("b"), "\x02\x00"+atZero+sized("c"))) +
	names(1, list("\x01"+sized("f"))) + section(0, sized("notes")+huge)

// falseSizes are by what the error says.
var falseSizes = map[string]string{
	"import section: at byte 15: it declares 4294967295 imports, and only 0 bytes follow": section(2, huge),

	"type section: at byte 15":             section(1, huge),
	"4294967295 types":                     section(1, list("\x4e"+huge)),
	"4294967295 parameters":                section(1, list("\x60"+huge)),
	"4294967295 results":                   section(1, list("\x60\x00"+huge)),
	"1001 parameters, and may have 1000":   section(1, list("\x60"+times(1001, "\x7f")+"\x00")),
	"4294967295 bytes of a name":           section(2, list(huge)),
	"4294967295 functions":                 section(3, huge),
	"4294967295 tables":                    section(4, huge),
	"134217728 entries":                    section(4, list("\x70\x00"+number(1<<27))),
	"2000000 entries":                      section(4, times(2, "\x70\x00"+number(1e6))),
	"4294967295 memories":                  section(5, huge),
	"4294967295 globals":                   section(6, huge),
	"4294967295 exports":                   section(7, huge),
	"element section: at byte 15":          section(9, huge),
	"at byte 20: it declares 4294967295 e": section(9, list("\x00"+atZero+huge)),
	"at byte 18: it declares 4294967295 e": section(9, list("\x05\x70"+huge)),
	"code section: at byte 15":             section(10, huge),
	"4294967295 bytes of a function":       section(10, list(huge)),
	"4294967295 groups of locals":          withBody(0, huge),
	"more locals":                          withBody(0, list(huge+"\x7f")),
	"4294967295 branches":                  withBody(0, "\x00\x41\x00\x0e"+huge),
	"a module of 3028 bytes":               withBody(1000, "\x00"+strings.Repeat("\x10\x00", 1000)),
	"a module of 2033 bytes":               withBody(1000, "\x00\x00\x0e"+times(1000, "\x00")+"\x00"),
	"data section: at byte 15":             section(11, huge),
	"4294967295 bytes of data":             section(11, list("\x01"+huge)),
	"4294967295 segments in a module":      section(12, huge),
	"4294967295 bytes of the section":      "\x00" + huge + sized("notes"),
	"custom section: at byte 15":           section(0, huge),
	"at byte 22: it declares 4294967295 b": names(0, huge),
	"at byte 22: it declares 4294967295 n": names(1, huge),
	"at byte 22: it declares 4294967295 f": names(2, huge),
	"at byte 24: it declares 4294967295 n": names(2, list("\x00"+huge)),
	"ends 7 bytes before its size says":    names(0, "\x00"+section(1, huge)),
	"it comes twice":                       section(4, list("\x70\x00\x01")) + section(4, list("\x70\x00\x01")),
}

func TestAFalseSizeAnywhereIsAnErrorThatSaysWhere(t *testing.T) {
	for cause, sections := range falseSizes {
		_, err := Check([]byte(header+sections), entries)
		assert.ErrorContains(t, err, cause)
	}
}

func TestLocalsAreCountedOverTheWholeModule(t *testing.T) {
	withLocals := func(functions int) error {
		_, err := Check([]byte(header+section(1, list("\x60\x00\x00"))+section(3, times(functions, "\x00"))+
			section(10, times(functions, sized(list(number(50_000)+"\x7f")+"\x0b")))), entries)
		return err
	}
	assert.NoError(t, withLocals(2))
	assert.ErrorContains(t, withLocals(1000), "more locals")
}

// compile takes a panic for an error, as a module's loading does.
func compile(t *testing.T, code []byte) (ok bool) {
	ctx := context.Background()
	r := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithDebugInfoEnabled(false))
	defer func() {
		if v := recover(); v != nil {
			t.Log(v)
		}
		require.NoError(t, r.Close(ctx))
	}()
	_, err := r.CompileModule(ctx, code)
	if err != nil {
		t.Log(err)
	}
	return err == nil
}

func TestAValidModuleGainsOnlyAMaximumForItsTables(t *testing.T) {
	code, err := Check([]byte(everything), 103)
	require.NoError(t, err)

	assert.True(t, compile(t, code))
	assert.Equal(t, strings.Replace(everything, section(4, list("\x70\x00\x02", "\x6f\x01\x01\x03")),
		section(4, list("\x70\x01\x02"+number(52), "\x6f\x01\x01\x03")), 1), string(code))
}

// Whatever passes the check takes wazero memory in proportion to its bytes.
func FuzzCheck(f *testing.F) {
	f.Add([]byte(everything))
	for _, sections := range falseSizes {
		f.Add([]byte(header + sections))
	}
	f.Fuzz(func(t *testing.T, code []byte) {
		capped, err := Check(code, entries)
		if err != nil {
			return
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		compile(t, capped)
		if exposed, _, err := Expose(capped); err == nil {
			_, err = Check(exposed, entries)
			require.NoError(t, err)
		}
		runtime.ReadMemStats(&after)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(128<<20+4096*len(code)))
	})
}
