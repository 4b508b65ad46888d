package texture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/webp"

	"github.com/orrery-ecs/orrery/internal/gfx/texture"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
)

func TestAWebPFileIsATexture(t *testing.T) {
	for file, alpha := range map[string]byte{modelmaker.LosslessWebP: 128, modelmaker.LossyWebP: 255, modelmaker.LossyClearWebP: 128} {
		files := fstest.MapFS{"x.webp": {Data: []byte(file)}, "cut.webp": {Data: []byte(file[:22])}}
		img, err := texture.Load(files, "x.webp")
		require.NoError(t, err)
		assert.InDeltaSlice(t, []byte{240, 20, 10, alpha}, img.Pix[:4], 2)

		_, err = texture.Load(files, "cut.webp")
		assert.ErrorContains(t, err, "damaged webp file")
	}
}

func TestEveryAlphaFilterGivesWhatPackageWebpDoes(t *testing.T) {
	const side = 5
	chunk := func(kind string, data []byte) []byte {
		return append(append(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(data))), data...), make([]byte, len(data)%2)...)
	}
	frame := []byte(modelmaker.LossyWebP)[20:]
	copy(frame[6:], []byte{side, 0, side, 0}) // still one block
	random := rand.New(rand.NewPCG(1, 2))
	for filter := range byte(4) {
		alpha := []byte{filter << 2}
		for range side * side {
			alpha = append(alpha, byte(random.Uint32()))
		}
		file := chunk("RIFF", bytes.Join([][]byte{
			[]byte("WEBP"), chunk("VP8X", []byte{0x10, 0, 0, 0, side - 1, 0, 0, side - 1, 0, 0}), chunk("ALPH", alpha), chunk("VP8 ", frame),
		}, nil))

		want, err := webp.Decode(bytes.NewReader(file))
		require.NoError(t, err)
		got, err := texture.Decode(file)
		require.NoError(t, err)
		for i, a := range want.(*image.NYCbCrA).A {
			assert.Equal(t, a, got.Pix[4*i+3], "filter %d, pixel %d", filter, i)
		}
		for n := range len(file) {
			_, err = texture.Decode(file[:n])
			assert.Error(t, err, "the first %d bytes", n)
		}
	}
}

func FuzzAWebPFileHasTheSizeThatItDeclaresOrIsRefused(f *testing.F) {
	for _, file := range []string{modelmaker.LosslessWebP, modelmaker.LossyWebP, modelmaker.LossyClearWebP} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		size, err := texture.Size(file)
		if err != nil || size.X*size.Y > 1<<16 {
			return
		}
		if img, err := texture.Decode(file); err == nil {
			assert.Equal(t, image.Rectangle{Max: size}, img.Rect)
		}
	})
}
