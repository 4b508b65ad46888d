package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"net/http"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

type info struct {
	Kind, Note string
	Mark       *struct{ X, Y, Width, Height float64 }
}

func box(c renderer.Color) render.Mesh { return render.Mesh{Material: renderer.Material{Color: c}} }

// scene is seen head on, 10 high and 20 wide: a red box on the left, in front of a larger green one.
func scene(t *testing.T, opts ...world.Option) (*world.World, *inspecttest.Client) {
	w := world.New(opts...)
	require.NoError(t, w.Use(render.Plugin()))
	require.NoError(t, w.Renderer().Resize(800, 400))
	w.Spawn(render.Camera{Position: mgl64.Vec3{0, 0, 10}, Projection: renderer.Orthographic})
	require.NoError(t, w.Spawn(transform.At(-5, 0, 2).Scaled(2), box(renderer.Color{R: 1})).SetName("Red"))
	require.NoError(t, w.Spawn(transform.At(-5, 0, -2).Scaled(4), box(renderer.Color{G: 1})).SetName("Green"))
	c := inspecttest.Mount(t, w)
	require.NoError(t, w.Update(0))
	return w, c
}

func fetch(t *testing.T, c *inspecttest.Client, width int) image.Image {
	reply := c.Do("GET", fmt.Sprint("/api/picture?width=", width), "")
	require.Equal(t, http.StatusOK, reply.Status, reply.Error)
	img, err := jpeg.Decode(bytes.NewReader(reply.Body))
	require.NoError(t, err)
	return img
}

// hue names the colour at a place from 0 to 1.
func hue(img image.Image, x, y float64) string {
	switch r, g, _, _ := img.At(int(x*float64(img.Bounds().Dx())), int(y*float64(img.Bounds().Dy()))).RGBA(); {
	case r > g+0x4000:
		return "Red"
	case g > r+0x4000:
		return "Green"
	default:
		return ""
	}
}

func pick(c *inspecttest.Client, x, y float64) string {
	return inspecttest.Get[struct{ Name string }](c, fmt.Sprintf("/api/picture/pick?x=%v&y=%v", x, y)).Name
}

type wrapped struct{ *mock.Renderer }

func TestASketchShowsWhatAClickFinds(t *testing.T) {
	for name, opts := range map[string][]world.Option{
		"The mock":    {world.WithRenderer(mock.New())},
		"mock draws":  {world.WithRenderer(wrapped{mock.New()})},
		"no renderer": nil,
	} {
		_, c := scene(t, opts...)
		about := inspecttest.Get[info](c, "/api/picture/info")
		assert.Equal(t, "sketch", about.Kind)
		assert.Contains(t, about.Note, name)

		img := fetch(t, c, 400)
		assert.Equal(t, image.Pt(400, 200), img.Bounds().Size())
		for want, x := range map[string]float64{"Red": 0.25, "Green": 0.325, "": 0.75} {
			assert.Equal(t, want, hue(img, x, 0.5))
			assert.Equal(t, want, pick(c, x, 0.5))
		}
	}
}

func TestAFloorThatReachesBehindTheCameraIsSketchedAndMarked(t *testing.T) {
	w, c := scene(t, world.WithRenderer(mock.New()))
	w.Spawn(render.Camera{Position: mgl64.Vec3{0, 1, 10}, Target: mgl64.Vec3{0, 1, 0}, Priority: 1})
	*entity.Get[transform.Transform](w.Find("Green")) = transform.At(0, -50, 0).Scaled(100)
	require.NoError(t, w.Update(0))

	img := fetch(t, c, 200)
	assert.Equal(t, []string{"", "Green"}, []string{hue(img, 0.8, 0.2), hue(img, 0.8, 0.9)})
	m := inspecttest.Get[info](c, "/api/picture/info?entity=Green").Mark
	assert.InDeltaSlice(t, []float64{0, 0.52, 1, 0.48}, []float64{m.X, m.Y, m.Width, m.Height}, 0.001)
}

func TestATexturedMeshIsSketchedInItsTexturesColour(t *testing.T) {
	var file bytes.Buffer
	red := image.NewRGBA(image.Rect(0, 0, 3, 3))
	draw.Draw(red, red.Rect, image.NewUniform(color.RGBA{255, 0, 0, 255}), image.Point{}, draw.Src)
	require.NoError(t, png.Encode(&file, red))
	w, c := scene(t, world.WithRenderer(mock.New(mock.WithFS(fstest.MapFS{"red.png": {Data: file.Bytes()}}))))
	w.Spawn(transform.At(5, 0, 0), render.Mesh{Material: renderer.Material{Texture: "red.png"}})
	require.NoError(t, w.Update(0))

	assert.Equal(t, "Red", hue(fetch(t, c, 400), 0.75, 0.5))
}

// painted is an adapter with pixels: red on the left.
type painted struct{ *mock.Renderer }

func (painted) Screenshot() (*image.RGBA, error) {
	img := image.NewRGBA(image.Rect(0, 0, 1600, 800))
	draw.Draw(img, image.Rect(0, 0, 800, 800), image.NewUniform(color.RGBA{255, 0, 0, 255}), image.Point{}, draw.Src)
	return img, nil
}

func TestARenderersOwnPixelsAreScaledDown(t *testing.T) {
	_, c := scene(t, world.WithRenderer(painted{mock.New()}))

	assert.Equal(t, "pixels", inspecttest.Get[info](c, "/api/picture/info").Kind)
	img := fetch(t, c, 100)
	assert.Equal(t, image.Pt(100, 50), img.Bounds().Size())
	assert.Equal(t, []string{"Red", ""}, []string{hue(img, 0.1, 0.1), hue(img, 0.9, 0.1)})
	assert.Equal(t, []string{"Red", "Green", ""}, []string{pick(c, 0.25, 0.5), pick(c, 0.325, 0.5), pick(c, 0.5, 0.5)}, "at two pixels a point")
	assert.Equal(t, 1600, fetch(t, c, 1920).Bounds().Dx())
}

func TestTheMarkIsAroundAnEntityAndItsChildren(t *testing.T) {
	w, c := scene(t, world.WithRenderer(mock.New()))
	both, point := w.Spawn(), w.Spawn(transform.At(5, 0, 0))
	w.Spawn(transform.At(1, 0, 0), render.Mesh{}, entity.ChildOf(both))
	w.Spawn(transform.At(4, 0, 0), render.Mesh{}, entity.ChildOf(both))
	far := w.Spawn(transform.At(50, 0, 0), render.Mesh{})
	require.NoError(t, w.Update(0))

	for name, want := range map[string][]float64{
		"Red": {0.2, 0.4, 0.1, 0.2}, both.ID().String(): {0.525, 0.45, 0.2, 0.1}, point.ID().String(): {0.75, 0.5, 0, 0},
	} {
		m := inspecttest.Get[info](c, "/api/picture/info?entity="+name).Mark
		require.NotNil(t, m, name)
		assert.InDeltaSlice(t, want, []float64{m.X, m.Y, m.Width, m.Height}, 1e-6)
	}
	for _, name := range []string{far.ID().String(), w.Spawn().ID().String(), "99v9"} {
		assert.Nil(t, inspecttest.Get[info](c, "/api/picture/info?entity="+name).Mark)
	}
}

func TestAModelIsMarkedAndPickedAsItIsPosed(t *testing.T) {
	files := fstest.MapFS{"slider.glb": {Data: modelmaker.Slider().GLB()}, "banner.glb": {Data: modelmaker.Banner().GLB()}}
	for _, model := range []struct {
		path, animation string
		want            []float64
	}{
		{"slider.glb", "slide", []float64{0.75, 0.4, 0.1, 0.2}},
		{"banner.glb", "raise", []float64{0.7, 0.3, 0.1, 0.3}},
	} {
		w, c := scene(t, world.WithRenderer(mock.New(mock.WithFS(files))))
		e := w.Spawn(transform.At(5, 0, 0), render.Model{Path: model.path, Animation: model.animation, Time: 0.5, Paused: true})
		require.NoError(t, e.SetName("Model"))
		require.NoError(t, w.Update(0))

		m := inspecttest.Get[info](c, "/api/picture/info?entity=Model").Mark
		require.NotNil(t, m, model.path)
		assert.InDeltaSlice(t, model.want, []float64{m.X, m.Y, m.Width, m.Height}, 1e-6, model.path)
		assert.Equal(t, "Model", pick(c, m.X+m.Width-0.01, m.Y+0.02), model.path)
	}
}

func TestAWorldWithNothingToShowSaysSo(t *testing.T) {
	c := inspecttest.Mount(t, world.New())

	assert.Equal(t, "none", inspecttest.Get[info](c, "/api/picture/info").Kind)
	assert.Contains(t, c.Do("GET", "/api/picture", "").Error, "no renderer")
	assert.Contains(t, c.Do("GET", "/api/picture/pick?x=0&y=0", "").Error, "render.Plugin")
	assert.Equal(t, "x", c.Do("GET", "/api/picture/pick?x=NaN&y=0", "").Field)
	assert.Equal(t, "width", c.Do("GET", "/api/picture?width=99999", "").Field)
}
