package texture_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/texture"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
)

// No other package in this test's binary imports the decoder.
func TestAWebPFileIsATexture(t *testing.T) {
	for file, alpha := range map[string]byte{modelmaker.LosslessWebP: 128, modelmaker.LossyWebP: 255, modelmaker.LossyClearWebP: 128} {
		load := texture.Loader(fstest.MapFS{"x.webp": {Data: []byte(file)}, "cut.webp": {Data: []byte(file[:22])}})
		img, err := load("x.webp")
		require.NoError(t, err)
		assert.InDeltaSlice(t, []byte{240, 20, 10, alpha}, img.Pix[:4], 2)

		_, err = load("cut.webp")
		assert.ErrorContains(t, err, "damaged webp file")
	}
}
