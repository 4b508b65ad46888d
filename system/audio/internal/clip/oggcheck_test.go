package clip

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// rewritten returns a file with other bytes at a place, and the right checksums, as a faulty tool would leave it.
func rewritten(t *testing.T, file []byte, at int, with string) []byte {
	file = slices.Clone(file)
	pages, err := oggPages(file)
	require.NoError(t, err)
	copy(file[at:], with)
	for _, page := range pages {
		little.PutUint32(page[22:], page.sum())
	}
	return file
}

func TestAnOggWithWrongSizesIsRefusedBeforeTheyAreBelieved(t *testing.T) {
	ogg := sample(t, "short.ogg")
	header := func(kind string) int { return bytes.Index(ogg, []byte(kind+"vorbis")) + 7 }
	format, book, last := header("\x01"), header("\x05")+4, bytes.LastIndex(ogg, []byte("OggS"))
	comments := header("\x03") + 4 + int(little.Uint32(ogg[header("\x03"):]))
	long := sample(t, "long.ogg")
	long[bytes.LastIndex(long, []byte("OggS"))+10]++
	for _, c := range []struct {
		cause string
		data  []byte
	}{
		{"fewer comments", rewritten(t, ogg, comments, "\xFF\xFF\xFF\xFF")},
		{"codebook has a wrong size", rewritten(t, ogg, book, "\x01\x00\x00\x00\x00")},
		{"codebook has a wrong size", rewritten(t, ogg, book, "\x00\x00")},
		{"codebook has a wrong size", rewritten(t, ogg, book, "\xFF\xFF\xFF\xFF\x00")},
		{"codebook has wrong codes", rewritten(t, ogg, book, "\x01\x00\x02\x00\x00\x7D\x00")},
		{"codebook is cut short", rewritten(t, ogg, book, "\x01\x00\xFF\xFF\x00\x00")},
		{"blocks have a wrong size", rewritten(t, ogg, format+21, "\x00")},
		{"0 channels", rewritten(t, ogg, format+4, "\x00")},
		{"last page is wrong", long},
		{"page is missing", rewritten(t, ogg, last, "X")},
		{"several streams", slices.Concat(ogg, ogg)},
		{"cut short", ogg[:last+10]},
		{"cut short", ogg[:format+23]},
	} {
		_, err := Decode(c.data)
		assert.ErrorContains(t, err, c.cause)
	}
	_, err := Decode(slices.Concat(ogg, []byte("TAG and so on")))
	assert.NoError(t, err)
}

func TestNoDamageToAnOggsHeadersTakesMuchMemory(t *testing.T) {
	ogg, random := sample(t, "short.ogg"), rand.New(rand.NewPCG(5, 6))
	headers := bytes.LastIndex(ogg, []byte("OggS"))
	const residueBegins = 3882
	_, err := Decode(rewritten(t, ogg, residueBegins, "\xFF"))
	require.ErrorContains(t, err, "ends before it begins")
	for range 30 {
		at := random.IntN(headers)
		hurt := rewritten(t, ogg, at, string([]byte{byte(random.Uint32())}))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = Decode(hurt)
		runtime.ReadMemStats(&after)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(64<<20), "byte %d", at)
	}
}
