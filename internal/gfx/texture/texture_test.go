package texture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func chunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

// pngOf returns a square PNG with that data for its pixels.
func pngOf(side uint32, depth, colorType, interlace byte, data []byte) []byte {
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, side), side), depth, colorType, 0, 0, interlace)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", header), chunk("IDAT", data), chunk("IEND", nil))
}

func packedZeros(t testing.TB, n int) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write(make([]byte, n))
	require.NoError(t, errors.Join(err, w.Close()))
	return packed.Bytes()
}

func jpegOf(t testing.TB, img image.Image) []byte {
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, img, &jpeg.Options{Quality: 1}))
	return file.Bytes()
}

// declaring returns a small JPEG with another kind of frame, and another size.
func declaring(t testing.TB, frame byte, side uint16) []byte {
	data := jpegOf(t, image.NewRGBA(image.Rect(0, 0, 16, 16)))
	header := data[bytes.Index(data, []byte("\xff\xc0")):]
	header[1] = frame
	binary.BigEndian.PutUint16(header[5:], side)
	binary.BigEndian.PutUint16(header[7:], side)
	return data
}

// leanJPEG returns a grey progressive JPEG of 1024² whose every scan takes one bit a block.
func leanJPEG(scans int) []byte {
	scan := append([]byte("\xff\xda\x00\x08\x01\x01\x00\x00\x00\x00"), make([]byte, 128*128/8)...)
	return slices.Concat([]byte("\xff\xd8\xff\xc2\x00\x0b\x08\x04\x00\x04\x00\x01\x01\x11\x00\xff\xc4\x00\x14\x00\x01"), make([]byte, 16),
		bytes.Repeat(scan, scans), []byte("\xff\xd9"))
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAHeaderThatDeclaresMoreThanItsFileHoldsTakesNoMemory(t *testing.T) {
	const cut, lacking = "cut short", "declares 8192 by 8192 pixels"
	someRows, comment := packedZeros(t, 1<<20), append([]byte("\xff\xfe\xff\xff"), make([]byte, 0xfffd)...)
	baseline := declaring(t, 0xc0, 8192)
	for name, c := range map[string]struct {
		data  []byte
		cause string
	}{
		"PNG of 48 bytes":  {pngOf(8192, 16, 6, 0, someRows)[:48], cut},
		"PNG of some rows": {pngOf(8192, 16, 6, 0, someRows), lacking},
		"interlaced PNG":   {pngOf(8192, 8, 6, 1, someRows), lacking},
		"padded PNG":       {pngOf(8192, 1, 0, 0, append(someRows, make([]byte, 1<<20)...)), lacking},
		"baseline JPEG":    {baseline, lacking},
		"progressive JPEG": {declaring(t, 0xc2, 8192), lacking},
		"padded JPEG":      {slices.Concat(baseline[:2], bytes.Repeat(comment, 8), baseline[2:]), lacking},
		"cut JPEG":         {baseline[:len(baseline)-2], cut},
		"endless JPEG":     {leanJPEG(maxScans + 1), "too many scans"},
	} {
		var err error
		assert.Less(t, allocated(func() { _, err = Decode(c.data) }), uint64(256<<10), name)
		assert.ErrorContains(t, err, c.cause, name)
	}
}

func TestTheLeanestWholeFilesAreRead(t *testing.T) {
	area := image.Rect(0, 0, 1024, 1024)
	files := [][]byte{
		leanJPEG(1), jpegOf(t, image.NewGray(area)), jpegOf(t, image.NewRGBA(area)),
		pngOf(1024, 1, 0, 0, packedZeros(t, 1024*129)), pngOf(1024, 8, 0, 1, packedZeros(t, 1024*1024+1920)),
	}
	for _, img := range []image.Image{image.NewNRGBA64(area), image.NewGray(area), image.NewPaletted(area, color.Palette{color.Black})} {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, img))
		files = append(files, file.Bytes())
	}
	for i, data := range files {
		img, err := Decode(append(data, "bytes after the end"...))
		require.NoError(t, err, i)
		assert.Equal(t, area, img.Rect)
	}
}

// Whatever the bytes, a failure takes memory in proportion to them, and no file that Go
// reads is said to be cut short. Only a JPEG may lack pixels and yet be read by Go.
func FuzzDecode(f *testing.F) {
	for _, data := range [][]byte{declaring(f, 0xc0, 16), declaring(f, 0xc2, 8192), leanJPEG(1)[:60], pngOf(4, 8, 0, 0, packedZeros(f, 20))} {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkDecode(t, data) })
}

// A PNG's checksums would keep most changes from its header.
func FuzzDecodePNG(f *testing.F) {
	f.Add(uint16(520), byte(1), byte(0), false, packedZeros(f, 520*66))
	f.Add(uint16(8192), byte(16), byte(6), true, packedZeros(f, 100))
	f.Fuzz(func(t *testing.T, side uint16, depth, colorType byte, interlaced bool, data []byte) {
		var interlace byte
		if interlaced {
			interlace = 1
		}
		checkDecode(t, pngOf(uint32(side), depth, colorType, interlace, data))
	})
}

func checkDecode(t *testing.T, data []byte) {
	size, format, err := header(data)
	if err != nil {
		return
	}
	if taken := allocated(func() { _, err = Decode(data) }); err != nil {
		require.Less(t, taken, uint64(8<<20+64<<10*len(data)))
	}
	refusal := checkHeld(data, format, size, func(int) error { return nil })
	if refusal != nil && size.X*size.Y <= 1<<20 && (format == "png" || errors.Is(refusal, io.ErrUnexpectedEOF)) {
		_, _, err := image.Decode(bytes.NewReader(data))
		require.Error(t, err, "refused with %v", refusal)
	}
}
