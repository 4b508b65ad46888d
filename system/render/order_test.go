package render_test

import (
	"bytes"
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// staged is a world on a bare stage, which tells the order of drawing.
type staged struct {
	*world.World
	t     *testing.T
	stage *stage.Stage
}

func newStaged(t *testing.T) staged {
	s := staged{t: t, stage: stage.New()}
	s.World = world.New(world.WithRenderer(s.stage), world.WithErrorHandler(func(err error) {
		assert.ErrorIs(t, err, renderer.ErrInvalidSpec)
	}))
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	require.NoError(t, s.Use(render.Plugin()))
	return s
}

func (s staged) file() []byte {
	var file bytes.Buffer
	require.NoError(s.t, save.Write(s.World, &file))
	return file.Bytes()
}

func (s staged) load(file []byte) staged {
	require.NoError(s.t, save.Read(s.World, bytes.NewReader(file)))
	return s
}

// hud plays a frame, and returns the rectangles' widths and the texts, bottom first.
func (s staged) hud() (drawn []string) {
	_ = s.Update(tick) // the handler has checked it
	for _, item := range s.stage.Overlay() {
		if item.Rect != nil {
			drawn = append(drawn, strconv.Itoa(int(item.Rect.Width)))
		} else {
			drawn = append(drawn, item.Text.Text)
		}
	}
	return drawn
}

func TestABarIsOverItsOlderBackingWhateverElseTheyHave(t *testing.T) {
	w := newStaged(t)
	w.Spawn(render.Text{Text: "label"})
	w.Spawn(render.Rect{Width: 1})
	w.Spawn(render.Rect{Width: 2}, transform.Transform{})
	w.Spawn(render.Rect{Width: 3})

	assert.Equal(t, []string{"1", "2", "3", "label"}, w.hud())
}

func TestBlendedMeshesAreCreatedOldestFirstWhateverElseTheyHave(t *testing.T) {
	w := newStaged(t)
	card := func(width float64) render.Mesh {
		return render.Mesh{Shape: renderer.Plane, Width: width, Material: renderer.Material{Transparency: 0.1}}
	}
	w.Spawn(card(1))
	w.Spawn(card(9)).Destroy()
	w.Spawn(card(9)).SetActive(false)
	w.Spawn(card(2), transform.At(5, 0, 0))
	w.Spawn(card(3))
	w.Spawn(card(4), transform.At(7, 0, 0))

	require.NoError(t, w.Update(tick))

	var widths, places []float64
	for h := range w.stage.MeshHandles() {
		spec, m, _ := w.stage.Mesh(h)
		widths, places = append(widths, spec.Width), append(places, m.At(0, 3))
	}
	assert.Equal(t, []float64{1, 2, 3, 4}, widths)
	assert.Equal(t, []float64{0, 5, 0, 7}, places)
}

func TestTheHUDOfASceneFileIsInTheOrderOfTheFile(t *testing.T) {
	w := newStaged(t)
	_, err := scenefile.Load(w.World, strings.NewReader(`{"entities": {
		"dot": {"components": {"Rect": {"Width": 1}}},
		"backing": {"components": {"Rect": {"Width": 2}, "Transform": {}}},
		"bar": {"components": {"Rect": {"Width": 3}}}
	}}`))
	require.NoError(t, err)

	assert.Equal(t, []string{"1", "2", "3"}, w.hud())
}

// widget is the plain model of an entity with a Rect and a Text.
type widget struct {
	id                entity.ID
	number, layer     int
	inactive, refused bool
	shown             bool
	shownLayer        int
}

func (g *widget) apply(e entity.Entity) {
	rect, text := render.Rect{Width: float64(g.number), Layer: g.layer}, render.Text{Text: "t" + strconv.Itoa(g.number), Layer: g.layer}
	if g.refused {
		rect.Height, text.Size = math.NaN(), -1
	}
	e.Add(rect, text)
	e.SetActive(!g.inactive)
	g.shown = g.shown && !g.inactive
}

func wantedHUD(widgets []*widget) (drawn []string) {
	for layer := range 2 {
		for _, prefix := range []string{"", "t"} {
			for _, g := range widgets {
				if !g.inactive && !g.refused {
					g.shown, g.shownLayer = true, g.layer
				}
				if g.shown && g.shownLayer == layer {
					drawn = append(drawn, prefix+strconv.Itoa(g.number))
				}
			}
		}
	}
	return drawn
}

func TestTheHUDIsOlderBeforeNewerForGood(t *testing.T) {
	others := [][]any{{}, {transform.Transform{}}, {render.Mesh{}}}
	for seed := range uint64(30) {
		random, w := rand.New(rand.NewPCG(seed, 0)), newStaged(t)
		var widgets []*widget // oldest first
		for number := range 150 {
			action := random.IntN(10)
			if action < 2 || len(widgets) == 0 {
				e := w.Spawn(others[random.IntN(len(others))]...)
				widgets = append(widgets, &widget{id: e.ID(), number: number, refused: random.IntN(4) == 0})
				widgets[len(widgets)-1].apply(e)
				continue
			}
			i := random.IntN(len(widgets))
			g, e := widgets[i], w.Entity(widgets[i].id)
			switch action {
			case 2:
				e.Destroy()
				widgets = slices.Delete(widgets, i, i+1)
				continue
			case 3:
				g.inactive = !g.inactive
			case 4:
				g.refused = !g.refused
			case 5:
				g.layer = 1 - g.layer
			case 6:
				file := w.file()
				w = []staged{w, newStaged(t)}[random.IntN(2)].load(file)
				require.Equal(t, file, w.file())
				for _, g := range widgets {
					g.shown = false
				}
				continue
			default:
				require.Equal(t, wantedHUD(widgets), w.hud(), "seed %d, step %d", seed, number)
			}
			g.apply(e)
		}
	}
}

func TestAComponentThatIsAddedAgainIsNew(t *testing.T) {
	w := newStaged(t)
	first := w.Spawn(render.Rect{Width: 1})
	w.Spawn(render.Rect{Width: 2})

	entity.Remove[render.Rect](first)
	first.Add(render.Rect{Width: 1})

	assert.Equal(t, []string{"2", "1"}, w.hud())
}

func TestOnlyWhatMustRiseIsCreatedAgain(t *testing.T) {
	w := newWorld(t)
	w.Spawn(render.Rect{})
	middle := w.Spawn(render.Rect{}, render.Light{})
	w.Spawn(render.Rect{Layer: 1}, render.Light{})
	w.Spawn(render.Rect{})
	middle.SetActive(false)
	w.Step(1)

	middle.SetActive(true)

	assert.Equal(t, []string{"CreateLight", "CreateRect", "DisposeRect", "CreateRect"}, sent(w))
	assert.Empty(t, sent(w))
}

func TestASaveHoldsAnOrderOnlyIfSlotsDoNotGiveIt(t *testing.T) {
	w := newStaged(t)
	first := w.Spawn(render.Rect{Width: 1})
	w.Spawn(render.Rect{Width: 2})
	plain := w.file()
	entity.Remove[render.Rect](first)
	first.Add(render.Rect{Width: 1})
	reordered := w.file()

	mentions := func(file []byte) int { return bytes.Count(file, []byte(render.RectSystem)) }
	assert.Equal(t, 1, mentions(plain), "in the list of systems")
	assert.Equal(t, 2, mentions(reordered))
	assert.Equal(t, []string{"1", "2"}, w.load(reordered).load(plain).hud())
	assert.Equal(t, []string{"2", "1"}, w.load(reordered).hud())
}

func TestOfEqualCamerasAndClearColorsTheOldestCounts(t *testing.T) {
	w := newStaged(t)
	gone := w.Spawn(render.Camera{}, render.ClearColor{})
	oldest := w.Spawn(render.Camera{Far: 50}, render.ClearColor{Color: red})
	gone.Destroy()
	w.Spawn(render.Camera{Far: 60}, render.ClearColor{Color: renderer.White}) // takes the first slot
	oldest.SetActive(false)
	oldest.SetActive(true)

	for _, w := range []staged{w, newStaged(t).load(w.file())} {
		require.NoError(t, w.Update(tick))
		assert.Equal(t, renderer.Camera{Far: 50}, w.stage.Camera())
		assert.Equal(t, red, w.stage.ClearColor())
	}
}

func TestOfTooManyEqualLightsTheOldestShine(t *testing.T) {
	w := newStaged(t)
	var lights []entity.Entity
	spawn := func(n int) {
		for range n {
			parts := []any{render.Light{Intensity: float64(len(lights) + 1)}, transform.Transform{}}
			lights = append(lights, w.Spawn(parts[:1+len(lights)%2]...))
		}
		require.NoError(t, w.Update(tick))
	}
	spawn(10)
	lights[0].Destroy()
	lights[1].SetActive(false)
	spawn(1)
	lights[1].SetActive(true)
	spawn(0)
	spawn(paint.MaxLamps - 9) // one too many

	for _, w := range []staged{w, newStaged(t).load(w.file())} {
		require.NoError(t, w.Update(tick))
		var lighting stage.Lighting
		w.stage.Lighting(&lighting)
		require.Len(t, lighting.Lamps, len(lights)-1)
		assert.True(t, slices.IsSortedFunc(lighting.Lamps, func(a, b stage.Source) int { return cmp.Compare(a.Color[0], b.Color[0]) }))
	}
}
