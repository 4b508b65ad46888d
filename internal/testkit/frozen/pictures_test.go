//go:build cgo

package frozen

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func TestV1PicturesStay(t *testing.T) {
	for _, scene := range []struct {
		name    string
		fill    func(*world.World)
		options []g3n.Option
	}{
		{"shapes", drawShapes, nil},
		{"shapes-no-msaa", drawShapes, []g3n.Option{g3n.WithMSAA(0)}},
		{"materials", drawMaterials, nil},
		{"wrapping", drawWrapping, nil},
		{"lights", drawLights, nil},
		{"hud", drawHUD, nil},
		{"models", drawModels, nil},
	} {
		t.Run(scene.name, func(t *testing.T) {
			name, got := "v1."+scene.name+".png", screenshot(t, scene.fill, scene.options)
			want, err := png.Decode(bytes.NewReader(frozenFile(t, name, func() []byte { return encodePNG(t, got) })))
			require.NoError(t, err)

			if err := resemble(want, got); err != nil {
				t.Errorf("the picture is not testdata/%s: %v\nit is in %s", name, err, keepPicture(t, name, got))
			}
		})
	}
}

func screenshot(t *testing.T, fill func(*world.World), options []g3n.Option) *image.RGBA {
	t.Helper()
	if runtime.GOOS == "darwin" {
		skipUnlessRequired(t, errors.New("tests do not run on the main thread, which macOS needs for a window"))
	}
	r, err := g3n.Open(append(options, g3n.WithHidden(), g3n.WithSize(320, 240), g3n.WithPixelRatio(1), g3n.WithFS(assets))...)
	if errors.Is(err, g3n.ErrUnavailable) {
		skipUnlessRequired(t, err)
	}
	require.NoError(t, err)
	w := world.New(world.WithRenderer(r))
	defer func() { assert.NoError(t, w.Close()) }()
	require.NoError(t, w.Use(render.Plugin()))

	fill(w)
	require.NoError(t, w.Update(1.0/60))
	picture, err := r.Screenshot()
	require.NoError(t, err)
	return picture
}

// skipUnlessRequired skips a test that lacks what it needs, or fails it if
// ORRERY_REQUIRE_DISPLAY is 1.
func skipUnlessRequired(t *testing.T, lack error) {
	t.Helper()
	if os.Getenv("ORRERY_REQUIRE_DISPLAY") == "1" {
		t.Fatal(lack)
	}
	t.Skip(lack)
}

func encodePNG(t *testing.T, picture image.Image) []byte {
	var file bytes.Buffer
	require.NoError(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, picture))
	return file.Bytes()
}

// keepPicture writes to a folder that outlasts the test, and returns the file's path.
func keepPicture(t *testing.T, name string, picture image.Image) string {
	dir, err := os.MkdirTemp("", "orrery-frozen-")
	require.NoError(t, err)
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, encodePNG(t, picture), 0o644))
	return path
}
