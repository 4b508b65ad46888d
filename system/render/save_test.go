package render_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func saved(t *testing.T, w *worldtest.World) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	return file.Bytes()
}

// onScreen returns all that the renderer has, without the handles.
func onScreen(w *worldtest.World) []any {
	all := []any{w.Mock.Camera(), w.Mock.ClearColor()}
	for _, mesh := range w.Mock.Meshes() {
		mesh.Handle = 0
		all = append(all, mesh)
	}
	for _, light := range w.Mock.Lights() {
		all = append(all, light.Spec)
	}
	for _, text := range w.Mock.Texts() {
		all = append(all, text.Spec)
	}
	for _, rect := range w.Mock.Rects() {
		all = append(all, rect.Spec)
	}
	return all
}

func TestALoadedWorldShowsEveryFrameAsTheUnbrokenOneDoes(t *testing.T) {
	running := func(t *testing.T) *worldtest.World {
		w, _ := newModelWorld(t)
		require.NoError(t, w.AddSystem(system.ForEach("run", entity.Query{Tags: []string{"runner"}}, world.FixedUpdate,
			func(e entity.Entity, dt float64) { entity.Get[transform.Transform](e).Position[0] += 30 * dt })))
		return w
	}
	// Most of these frames have no fixed step.
	frame := func(t *testing.T, w *worldtest.World) { require.NoError(t, w.Update(1.0/250)) }

	for name, camera := range map[string]func(entity.ID) any{
		"Follow": func(id entity.ID) any { return render.Follow{Target: id, Lag: 0.5} },
		"Orbit":  func(id entity.ID) any { return render.Orbit{Target: id, Lag: 0.5, AutoRotate: 1} },
	} {
		t.Run(name, func(t *testing.T) {
			unbroken := running(t)
			hero := unbroken.Spawn(render.Mesh{}, transform.At(5, 0, 0), transform.Interpolated{}, entity.Tag("runner"))
			unbroken.Spawn(entity.ChildOf(hero), render.Light{Kind: renderer.PointLight}, render.Rect{Width: 4, Height: 1},
				render.Text{Text: "hero", Anchor: renderer.AtWorld(yAxis)})
			unbroken.Spawn(render.Model{Path: "slider.glb"}, render.ClearColor{Color: red})
			unbroken.Spawn(camera(hero.ID()), render.Camera{FieldOfView: 1})
			for range 51 {
				frame(t, unbroken)
			}
			file := saved(t, unbroken)

			fresh, rewound := running(t), running(t)
			require.NoError(t, save.Read(rewound.World, bytes.NewReader(file)))
			rewound.Spawn(render.Mesh{}, render.Light{}, render.Text{Text: "later"})
			rewound.Step(100)
			for _, w := range []*worldtest.World{fresh, rewound} {
				require.NoError(t, save.Read(w.World, bytes.NewReader(file)))
				assert.Empty(t, w.Mock.LiveHandles(), "the old handles are freed")
			}

			for range 20 {
				frame(t, unbroken)
				for _, w := range []*worldtest.World{fresh, rewound} {
					frame(t, w)
					require.ElementsMatch(t, onScreen(unbroken), onScreen(w))
					require.Equal(t, saved(t, unbroken), saved(t, w))
				}
			}
		})
	}
}

func TestOwnGeometryAndPicturesSurviveASaveAndAreStillShared(t *testing.T) {
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(pixels.Pix, "abcdefgh")
	mesh := render.Mesh{
		Geometry: &renderer.Geometry{Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, UVs: [][2]float32{{0, 0}, {1, 0}, {0, 1}}},
		Material: renderer.Material{Picture: &renderer.Picture{Image: pixels, WrapU: renderer.WrapMirror}},
	}
	first, second := newWorld(t), newWorld(t)
	first.Spawn(mesh)
	first.Spawn(mesh, transform.At(2, 0, 0))

	require.NoError(t, save.Read(second.World, bytes.NewReader(saved(t, first))))
	second.Step(1)

	shown := second.Mock.Meshes()
	require.Len(t, shown, 2)
	assert.Equal(t, renderer.MeshSpec(mesh), shown[0].Spec)
	assert.Same(t, shown[0].Spec.Geometry, shown[1].Spec.Geometry)
	assert.Same(t, shown[0].Spec.Material.Picture, shown[1].Spec.Material.Picture)
	assert.Equal(t, mgl64.Vec3{2, 0, 0}, shown[0].Position().Add(shown[1].Position()))
}
