package particles_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// spriteFiles has a sheet of 64 by 16 pixels.
func spriteFiles() fstest.MapFS {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 64, 16))); err != nil {
		panic(err)
	}
	return fstest.MapFS{"hero.png": {Data: file.Bytes()}, "broken.png": {Data: file.Bytes()[:40]}}
}

func spriteWorld(t *testing.T, files fstest.MapFS) *worldtest.World {
	return worldtest.Config{Mock: []mock.Option{mock.WithFS(files)}, Plugins: []world.Plugin{particles.Plugin()}}.New(t)
}

// spriteQuad returns what an entity is drawn as, alone.
func spriteQuad(w *worldtest.World, components ...any) mock.Quad {
	e := w.Spawn(components...)
	defer e.Destroy()
	w.Step(1)
	return w.Mock.Quads()[0]
}

func spriteLies(t *testing.T, q mock.Quad, position, right, up mgl32.Vec3) {
	t.Helper()
	for _, pair := range [][2]mgl32.Vec3{{position, q.Position}, {right, q.Right}, {up, q.Up}} {
		assert.InDeltaSlice(t, pair[0][:], pair[1][:], 1e-5, "%+v", q.Quad)
	}
}

func TestASpriteShowsItsFrameAtItsSize(t *testing.T) {
	w := spriteWorld(t, spriteFiles())
	tall := &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 8))}
	for name, c := range map[string]struct {
		sprite        particles.Sprite
		width, height float32
		region        mgl32.Vec4
	}{
		"plain":    {particles.Sprite{}, 1, 1, mgl32.Vec4{0, 0, 1, 1}},
		"a file":   {particles.Sprite{Texture: "hero.png"}, 4, 1, mgl32.Vec4{0, 0, 1, 1}},
		"painted":  {particles.Sprite{Picture: tall, PixelsPerUnit: 4}, 0.5, 2, mgl32.Vec4{0, 0, 1, 1}},
		"a sheet":  {particles.Sprite{Texture: "hero.png", Columns: 4, Rows: 2, Frame: 6}, 2, 1, mgl32.Vec4{0.5, 0.5, 0.75, 1}},
		"flipped":  {particles.Sprite{Texture: "hero.png", Columns: 4, Rows: 2, FlipX: true, FlipY: true}, 2, 1, mgl32.Vec4{0.25, 0.5, 0, 0}},
		"an atlas": {particles.Sprite{Texture: "hero.png", Region: renderer.Area{X: 32, Y: 4, Width: 16, Height: 8}, Columns: 2, Frame: 1}, 1, 1, mgl32.Vec4{0.625, 0.25, 0.75, 0.75}},
		"empty":    {particles.Sprite{Size: mgl64.Vec2{0, 3}}, 0, 3, mgl32.Vec4{0, 0, 1, 1}},
	} {
		q := spriteQuad(w, c.sprite)
		assert.Equal(t, renderer.Quad{Right: mgl32.Vec3{c.width}, Up: mgl32.Vec3{0, c.height}, Region: c.region}, q.Quad, name)
	}

	q := spriteQuad(w, particles.Sprite{Texture: "hero.png", Color: renderer.Hex(0xff8000), Transparency: 0.5, Pixelated: true, Additive: true, AlphaCutoff: 0.25})
	assert.Equal(t, renderer.QuadStyle{Texture: "hero.png", Pixelated: true, Additive: true, AlphaCutoff: 0.25}, q.Style)
	assert.Equal(t, renderer.Hex(0xff8000), q.Color)
	assert.Equal(t, float32(0.5), q.Transparency)
}

func TestASpriteHangsFromItsPivotHoweverItFaces(t *testing.T) {
	w := spriteWorld(t, nil)
	x, y, z := mgl32.Vec3{2}, mgl32.Vec3{0, 2}, mgl32.Vec3{0, 0, 2}
	parent := entity.ChildOf(w.Spawn(transform.At(5, 0, 0).Scaled(2)))
	corner := particles.Sprite{Pivot: mgl64.Vec2{-0.5, -0.5}}
	spriteLies(t, spriteQuad(w, parent, corner), mgl32.Vec3{6, 1, 0}, x, y)
	flipped := corner
	flipped.FlipX = true
	spriteLies(t, spriteQuad(w, parent, flipped), mgl32.Vec3{4, 1, 0}, x, y)

	camera := entity.Get[render.Camera](w.Spawn(render.Camera{Position: mgl64.Vec3{20, 0, 0}}))
	corner.Facing = renderer.FacingAxis
	spriteLies(t, spriteQuad(w, parent, corner), mgl32.Vec3{5, 1, -1}, x, y)

	corner.Facing = renderer.FacingCamera
	for _, camera.Projection = range []renderer.Projection{renderer.Perspective, renderer.Orthographic} {
		camera.Position = mgl64.Vec3{0, 20, 0}
		spriteLies(t, spriteQuad(w, parent, corner), mgl32.Vec3{6}.Sub(z.Mul(0.5)), x, y)
	}
}

func TestASpriteThatFacesTheCameraKeepsOnlyItsRollAndItsMirroring(t *testing.T) {
	w := spriteWorld(t, nil)
	facing, x, y := particles.Sprite{Facing: renderer.FacingCamera}, mgl32.Vec3{1}, mgl32.Vec3{0, 1}
	for _, yaw := range []float64{0, 1, math.Pi} {
		rolled := transform.Transform{}.Rotated(mgl64.Vec3{0, 0, 1}, math.Pi/2).Rotated(mgl64.Vec3{0, 1, 0}, yaw)
		spriteLies(t, spriteQuad(w, rolled, facing), mgl32.Vec3{}, y, x.Mul(-1))
	}
	spriteLies(t, spriteQuad(w, transform.Transform{}.LookingAt(mgl64.Vec3{0, 1, 0}), facing), mgl32.Vec3{}, x, y)

	q := spriteQuad(w, transform.Transform{Scale: mgl64.Vec3{-1, 1, 1}}, facing)
	spriteLies(t, q, mgl32.Vec3{}, x, y)
	assert.Equal(t, mgl32.Vec4{1, 0, 0, 1}, q.Region)
}

func TestSpritesAreGivenByLayerAndHiddenOnesAreNot(t *testing.T) {
	w := spriteWorld(t, spriteFiles())
	for i, s := range []particles.Sprite{
		{Layer: 2}, {Texture: "hero.png"}, {Hidden: true}, {}, {Layer: -1}, {Transparency: 1},
		{Texture: "hero.png", AlphaCutoff: 0.5, Layer: 5, Transparency: 0.5}, {Texture: "hero.png", AlphaCutoff: 0.5, Layer: 5},
	} {
		w.Spawn(transform.At(float64(i), 0, 0), s)
	}
	w.Spawn(particles.Sprite{}, entity.ChildOf(w.Spawn(render.Hidden{})))
	w.Pause()
	w.Step(1)

	var order []float32
	for _, q := range w.Mock.Quads() {
		order = append(order, q.Position.X())
	}
	assert.Equal(t, []float32{7, 4, 1, 3, 0, 6}, order, "the solid one is first")
}

func TestAFlipbookShowsEachFrameForItsTime(t *testing.T) {
	for _, c := range []struct {
		book particles.Flipbook
		want []int
		ends bool
	}{
		{particles.Flipbook{First: 1, Last: 2, Rate: 20, Loop: true}, []int{1, 1, 2, 2, 2, 1, 1, 1, 2}, false},
		{particles.Flipbook{First: 3, Last: 1, Rate: 30}, []int{3, 2, 2, 1, 1, 1, 1}, true},
		{particles.Flipbook{First: 0, Last: 2, Rate: 240, Loop: true}, []int{1, 2, 0, 1}, false},
		{particles.Flipbook{First: 2, Last: 3}, []int{2, 2}, false},
	} {
		w := spriteWorld(t, nil)
		worldtest.CheckRewind(t, w.World)
		ended := worldtest.Collect(w, particles.FlipbookEnded)
		e := w.Spawn(particles.Sprite{Columns: 4})
		s := entity.Get[particles.Sprite](e)
		var got []int
		for range c.want {
			s.Play(c.book)
			w.Step(1)
			got = append(got, int(4*w.Mock.Quads()[0].Region[0]))
		}
		assert.Equal(t, c.want, got)
		if assert.Equal(t, c.ends, s.Ended()); c.ends {
			assert.Equal(t, []entity.ID{e.ID()}, *ended)
		} else {
			assert.Empty(t, *ended)
		}

		s.Play(particles.Flipbook{First: 3, Last: 0, Rate: 60})
		w.Pause()
		w.Step(2)
		assert.Equal(t, 3, s.Showing(), "another starts from its first frame, and a pause holds it")
	}
}

func TestAFlipbookGoesOnExactlyAfterASaveAndARewind(t *testing.T) {
	w, loaded := spriteWorld(t, spriteFiles()), spriteWorld(t, spriteFiles())
	_, err := scenefile.Load(w.World, strings.NewReader(`{"entities": {"Hero": {"components": {"Sprite": {
		"texture": "hero.png", "columns": 4, "facing": "axis", "pivot": [0, -0.5], "flipbook": {"first": 1, "last": 3, "rate": 7, "loop": true}
	}}}}}`), scenefile.Strict())
	require.NoError(t, err)
	w.Spawn(particles.Sprite{Picture: &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 8))}})
	film := func(w *worldtest.World) (seen []renderer.Quad) {
		for range 40 {
			w.Step(1)
			for _, q := range w.Mock.Quads() {
				seen = append(seen, q.Quad)
			}
		}
		return seen
	}
	w.Step(13)
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	snapshot, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	want := film(w)
	require.Len(t, want, 80)

	require.NoError(t, rewind.Restore(w.World, snapshot))
	require.NoError(t, save.Read(loaded.World, &file))
	assert.Equal(t, want, film(w))
	assert.Equal(t, want, film(loaded))
}

func TestABadSpriteIsReportedOnceByNameAndTheRestAreDrawn(t *testing.T) {
	nan := math.NaN()
	for want, bad := range map[string][]any{
		"missing.png":        {particles.Sprite{Texture: "missing.png"}},
		"broken.png":         {particles.Sprite{Texture: "broken.png"}},
		"AlphaCutoff":        {particles.Sprite{AlphaCutoff: 2}},
		"Columns and Rows":   {particles.Sprite{Rows: -1}},
		"only frames 0 to 3": {particles.Sprite{Columns: 4, Frame: 4}},
		"goes from 0 to 9":   {particles.Sprite{Flipbook: particles.Flipbook{Last: 9}}},
		"64 by 16 pixels":    {particles.Sprite{Texture: "hero.png", Region: renderer.Area{X: 60, Width: 8, Height: 8}}},
		"is empty":           {particles.Sprite{Texture: "hero.png", Region: renderer.Area{Width: 8}}},
		"Rate is below 0":    {particles.Sprite{Flipbook: particles.Flipbook{Rate: -1}}},
		"Played holds a NaN": {particles.Sprite{Played: nan, Flipbook: particles.Flipbook{Rate: 1}}},
		"Size holds a NaN":   {particles.Sprite{Size: mgl64.Vec2{1, nan}}},
		"its transform":      {particles.Sprite{}, transform.At(nan, 0, 0)},
	} {
		w := spriteWorld(t, spriteFiles())
		require.NoError(t, w.Spawn(bad...).SetName("Bat"))
		w.Spawn(particles.Sprite{})
		err := w.CatchErrors(func() { w.Step(1) })
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "Bat")
		w.Step(3)
		assert.Len(t, w.Mock.Quads(), 1, want)
	}
}

func TestASpriteShowsOnceItsFileIsMended(t *testing.T) {
	files := spriteFiles()
	w := spriteWorld(t, files)
	w.Spawn(particles.Sprite{Texture: "broken.png"})
	require.Error(t, w.CatchErrors(func() { w.Step(1) }))
	files["broken.png"] = files["hero.png"]
	w.Step(2)
	assert.Len(t, w.Mock.Quads(), 1)
}

func TestASteadyFrameOfSpritesAllocatesNothing(t *testing.T) {
	w := world.New(world.WithRenderer(mock.New(mock.WithFS(spriteFiles()))))
	require.NoError(t, w.Use(particles.Plugin()))
	for i := range 60 {
		w.Spawn(transform.At(float64(i), 0, 0), particles.Sprite{
			Texture: "hero.png", Columns: 4, Layer: i % 7, Facing: renderer.Facing(i % 3), Pivot: mgl64.Vec2{0.5, 0},
			Flipbook: particles.Flipbook{Last: 3, Rate: 9, Loop: true},
		})
	}
	frame := func() { _ = w.Update(1.0 / 60) }
	frame()
	assert.Zero(t, testing.AllocsPerRun(50, frame))
}

func TestAFlipbookOfOnlyFrameZeroPlaysAgainAfterAStop(t *testing.T) {
	s := particles.Sprite{Flipbook: particles.Flipbook{Rate: 10}, Played: 1}
	require.True(t, s.Ended())
	s.Play(particles.Flipbook{})
	s.Play(particles.Flipbook{Rate: 10})
	assert.False(t, s.Ended())
}
