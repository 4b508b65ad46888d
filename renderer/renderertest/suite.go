package renderertest

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

// OpenFunc returns a new adapter with an empty scene, which reads its textures
// from files. The suite resizes and closes it.
type OpenFunc func(t *testing.T, files fs.FS) renderer.RendererAdapter

// Run checks, in subtests, all that does not depend on pixels: handles, errors,
// projection, picking, models and closing.
func Run(t *testing.T, open OpenFunc) {
	t.Helper()
	run(t, open, lifeRules, viewRules, modelRules)
}

// RunPixels checks, in subtests, what an adapter that really draws shows in its
// screenshots, and that this agrees with Pick and WorldToScreen.
func RunPixels(t *testing.T, open OpenFunc) {
	t.Helper()
	run(t, open, meshPixelRules, lightPixelRules, overlayPixelRules, modelPixelRules)
}

// Every rule starts on a screen of this size, on which flatCamera shows 40 points to a unit.
const (
	width, height    = 320, 240
	centreX, centreY = width / 2, height / 2
)

var flatCamera = renderer.Camera{Projection: renderer.Orthographic, Position: mgl64.Vec3{0, 0, 10}, Height: 6}

type rule struct {
	name  string
	check func(t *testing.T, r subject)
}

func run(t *testing.T, open OpenFunc, groups ...[]rule) {
	t.Helper()
	files := textures(t)
	for _, group := range groups {
		for _, rule := range group {
			t.Run(rule.name, func(t *testing.T) {
				r := open(t, files)
				defer func() { assert.NoError(t, r.Close()) }()
				require.NoError(t, r.Resize(width, height))
				rule.check(t, subject{r, t})
			})
		}
	}
}

// subject is the adapter under test, with calls that must not fail.
type subject struct {
	renderer.RendererAdapter
	t *testing.T
}

func (r subject) ok(err error) {
	r.t.Helper()
	require.NoError(r.t, err)
}

func (r subject) mesh(spec renderer.MeshSpec, x, y, z float64) renderer.MeshHandle {
	r.t.Helper()
	h, err := r.CreateMesh(spec)
	r.ok(err)
	r.SetMeshPosition(h, mgl64.Vec3{x, y, z})
	return h
}

func (r subject) light(spec renderer.LightSpec) renderer.LightHandle {
	r.t.Helper()
	h, err := r.CreateLight(spec)
	r.ok(err)
	return h
}

func (r subject) text(spec renderer.TextSpec) renderer.TextHandle {
	r.t.Helper()
	h, err := r.CreateText(spec)
	r.ok(err)
	return h
}

func (r subject) rect(spec renderer.RectSpec) renderer.RectHandle {
	r.t.Helper()
	h, err := r.CreateRect(spec)
	r.ok(err)
	return h
}

// picked returns the mesh that appears where a place does, or 0.
func (r subject) picked(x, y, z float64) renderer.MeshHandle {
	point, _ := r.WorldToScreen(mgl64.Vec3{x, y, z})
	hit, _ := r.Pick(point)
	return hit.Mesh
}

// triangle faces +Z and covers the origin.
func triangle() *renderer.Geometry {
	return &renderer.Geometry{Positions: [][3]float32{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}}
}

// textures holds pictures in four quarters, from the top left by rows, and two bad files.
func textures(t *testing.T) fs.FS {
	t.Helper()
	quarters := func(colors ...color.NRGBA) image.Image {
		img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
		for i := range 32 * 32 {
			x, y := i%32, i/32
			img.SetNRGBA(x, y, colors[y/16*2+x/16])
		}
		return img
	}
	r, g, b := color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	solid := quarters(r, g, b, color.NRGBA{128, 128, 128, 255})
	var asPNG, asJPEG, cutout, veil bytes.Buffer
	require.NoError(t, png.Encode(&asPNG, solid))
	require.NoError(t, jpeg.Encode(&asJPEG, solid, &jpeg.Options{Quality: 100}))
	require.NoError(t, png.Encode(&cutout, quarters(r, color.NRGBA{}, r, r)))
	require.NoError(t, png.Encode(&veil, quarters(r, color.NRGBA{R: 255, A: 128}, r, r)))
	return fstest.MapFS{
		"art/quarters.png": {Data: asPNG.Bytes()},
		"art/quarters.jpg": {Data: asJPEG.Bytes()},
		"art/cutout.png":   {Data: cutout.Bytes()},
		"art/veil.png":     {Data: veil.Bytes()},
		"art/cut.png":      {Data: asPNG.Bytes()[:asPNG.Len()/2]},
		"art/notes.txt":    {Data: []byte("not a picture")},
	}
}
