package renderertest

import (
	"image"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

var modelRules = []rule{
	{"BadPicturesAreRefusedByField", badPicturesAreRefused},
	{"ModelsArePickedWhereTheyArePosed", modelsArePickedAsPosed},
}

var modelPixelRules = []rule{
	{"PicturesWrapAsTheySay", picturesWrap},
	{"InstancesOfAModelKeepTheirOwnPoses", instancesKeepTheirPoses},
}

// pair shows a model twice, at X = -2 and at X = 1.
func (r subject) pair(maker modelmaker.Maker) (left, right *model.Instance) {
	r.t.Helper()
	m, err := model.Load(fstest.MapFS{"m.glb": {Data: maker.GLB()}}, "m.glb")
	r.ok(err)
	left, err = m.Show(r, model.State{Transform: mgl64.Translate3D(-2, 0, 0)})
	r.ok(err)
	right, err = m.Show(r, posed("", 0))
	r.ok(err)
	return left, right
}

// posed is a state for the right one of a pair.
func posed(animation string, time float64) model.State {
	return model.State{Transform: mgl64.Translate3D(1, 0, 0), Animation: animation, Time: time}
}

func badPicturesAreRefused(t *testing.T, r subject) {
	for field, p := range map[string]*renderer.Picture{
		"Picture.Image": {},
		"width":         {Image: &image.NRGBA{}},
		"length":        {Image: &image.NRGBA{Stride: 8, Rect: image.Rect(0, 0, 2, 2)}},
		"WrapV":         {Image: image.NewNRGBA(image.Rect(0, 0, 1, 1)), WrapV: 9},
	} {
		refused(t, field, errorOf(r.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Picture: p}})))
	}
}

func modelsArePickedAsPosed(t *testing.T, r subject) {
	r.flat()
	_, slider := r.pair(modelmaker.Slider())
	r.ok(slider.Set(posed("slide", 1)))
	assert.Contains(t, slices.Collect(slider.Meshes()), r.picked(3.5, 0, 0))
	assert.Zero(t, r.picked(1, 0, 0))

	_, banner := r.pair(modelmaker.Banner())
	r.ok(banner.Set(posed("raise", 0.1)))
	assert.Zero(t, r.picked(1, 2.5, 0))
	r.ok(banner.Set(posed("raise", 1)))
	assert.Contains(t, slices.Collect(banner.Meshes()), r.picked(1, 2.5, 0))
	assert.Zero(t, r.picked(-2, 2.5, 0), "the other instance is not bent")

	banner.Dispose()
	assert.Zero(t, r.picked(1, 2.5, 0))
	r.ok(r.Draw())
}

func picturesWrap(_ *testing.T, r subject) {
	r.flat()
	sheet := &image.NRGBA{Pix: []byte{0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0, 255}, Stride: 12, Rect: image.Rect(0, 0, 3, 1)}
	redGreen, _ := sheet.SubImage(image.Rect(1, 0, 3, 1)).(*image.NRGBA)
	spec := textured("ignored.png")
	spec.Material.TextureRepeat = mgl64.Vec2{2, 1}
	for wrap, want := range map[renderer.Wrap][4]renderer.Color{
		renderer.WrapRepeat: {red, green, red, green},
		renderer.WrapClamp:  {red, green, green, green},
		renderer.WrapMirror: {red, green, green, red},
	} {
		spec.Material.Picture = &renderer.Picture{Image: redGreen, WrapU: wrap, Pixelated: true}
		h := r.mesh(spec, 0, 0, 0)
		img := r.shot()
		for i, c := range want {
			img.expect(centreX-75+40*float64(i), centreY, c)
		}
		r.DisposeMesh(h)
	}
}

func instancesKeepTheirPoses(_ *testing.T, r subject) {
	r.flat()
	left, right := r.pair(modelmaker.Slider())
	r.ok(right.Set(posed("slide", 0.5)))
	img := r.shot()
	for x, c := range map[float64]renderer.Color{-2.5: red, -1.5: green, 0.5: renderer.Black, 1.5: red, 2.5: green} {
		img.expect(centreX+40*x, centreY, c)
	}
	left.Dispose()
	right.Dispose()

	_, right = r.pair(modelmaker.Banner())
	r.ok(right.Set(posed("raise", 0.1)))
	r.shot().expect(centreX+40, centreY-100, renderer.Black)
	r.ok(right.Set(posed("raise", 1)))
	img = r.shot()
	img.expect(centreX+40, centreY-100, blue)
	img.expect(centreX-80, centreY-100, renderer.Black)
	img.expect(centreX-80, centreY, blue)
}
