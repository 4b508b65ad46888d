package ui_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

func block(tag string, size ui.Size) *entity.Prefab { return entity.NewPrefab(size, entity.Tag(tag)) }

func TestAPanelIsAsLargeAsItsContent(t *testing.T) {
	g := newGame(t)
	panel := g.show(ui.Panel{Anchor: renderer.AtScreen(renderer.BottomRight, -5, -5), Align: ui.End}.With(
		block("a", ui.Size{Width: 100, Height: 30}),
		ui.Row(block("b", ui.Size{Width: 20, Height: 10}), block("c", ui.Size{Width: 30, Height: 40})),
	))
	assert.Equal(t, image.Rect(1135, 595, 1275, 715), g.boxOf(panel))
	assert.Equal(t, image.Rect(1155, 615, 1255, 645), g.box("a"))
	assert.Equal(t, image.Rect(1195, 670, 1215, 680), g.box("b"))
	assert.Equal(t, image.Rect(1225, 655, 1255, 695), g.box("c"))
}

func TestSpareRoomGoesToWhatGrows(t *testing.T) {
	g := newGame(t, mock.WithSize(400, 300))
	g.show(ui.Panel{Plain: true, Gap: new(0.0)}.With(
		ui.Panel{Row: true, Plain: true, Gap: new(0.0)}.With(block("a", ui.Size{Grow: 1, Height: 50}), block("b", ui.Size{Grow: 3})),
		block("rest", ui.Size{Grow: 1}),
	), ui.Size{Grow: 1})
	assert.Equal(t, image.Rect(0, 0, 100, 50), g.box("a"))
	assert.Equal(t, image.Rect(100, 0, 400, 50), g.box("b"))
	assert.Equal(t, image.Rect(0, 50, 400, 300), g.box("rest"))
}

func TestInASmallWindowLabelsAndRowsWrap(t *testing.T) {
	const speech = "It is dangerous to go alone, so take this with you."
	g := newGame(t)
	menu := g.show(ui.Menu(ui.Label{Text: speech}, ui.Row(buttons("Take the sword", "Leave the cave")...)))
	line := g.box(speech).Dy()
	assert.Equal(t, g.box("Take the sword").Min.Y, g.box("Leave the cave").Min.Y)

	require.NoError(t, g.Mock.Resize(240, 400))
	g.Step(1)
	assert.Equal(t, 240, g.boxOf(menu).Dx())
	assert.Equal(t, 3*line, g.box(speech).Dy())
	assert.Greater(t, g.box("Leave the cave").Min.Y, g.box("Take the sword").Max.Y)
	assert.InDelta(t, 200, g.Mock.Texts()[0].Spec.WrapWidth, 0)
}

func TestAListThatGrowsScrollsAndLeavesRoomForTheRest(t *testing.T) {
	g := newGame(t, mock.WithSize(400, 300))
	g.show(ui.Menu(sized(ui.Column(alphabet...), ui.Size{Grow: 1}), ui.Button{Label: "Back"}))
	assert.Equal(t, 280, g.box("Back").Max.Y)
	assert.NotContains(t, g.texts(), "N")
	assert.NotZero(t, g.face("A").Clip)

	entity.Get[ui.Panel](g.find("A").Parent()).Scroll = math.Inf(1)
	g.Step(1)
	assert.Contains(t, g.texts(), "N")
	assert.NotContains(t, g.texts(), "A")
}

func TestWidgetsStayApartAndWithinTheWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var widget func(depth int) any
	widget = func(depth int) any {
		text := strings.Repeat("word ", random.IntN(8))
		leaves := []any{ui.Label{Text: text}, ui.Button{Label: text}, ui.Toggle{Label: text}, ui.Slider{Label: text}, ui.TextField{Label: text}, ui.Bar{}}
		size := ui.Size{Width: float64(random.IntN(3) / 2 * 150), Grow: float64(random.IntN(4) / 3)}
		if depth == 0 || depth < 3 && random.IntN(3) > 0 {
			return sized(leaves[random.IntN(len(leaves))], size)
		}
		children := make([]any, random.IntN(5))
		for i := range children {
			children[i] = widget(depth - 1)
		}
		align := func() ui.Alignment { return ui.Alignment(random.IntN(4)) }
		return sized(ui.Panel{Row: random.IntN(2) == 0, Plain: random.IntN(2) == 0, Align: align(), Justify: align()}.With(children...), size)
	}
	g := newGame(t)
	var check func(e entity.Entity)
	check = func(e entity.Entity) {
		outer, others := g.boxOf(e), []image.Rectangle(nil)
		for child := range e.Children() {
			box := g.boxOf(child)
			require.True(t, box.Min.X >= outer.Min.X && box.Max.X <= outer.Max.X, "%v is not within %v", box, outer)
			for _, other := range others {
				require.False(t, box.Overlaps(other), "%v overlaps %v", box, other)
			}
			others = append(others, box)
			check(child)
		}
	}
	for range 300 {
		screen := image.Rect(0, 0, 1+random.IntN(900), 1+random.IntN(700))
		require.NoError(t, g.Mock.Resize(screen.Dx(), screen.Dy()))
		root := g.show(widget(3))
		require.True(t, g.boxOf(root).In(screen))
		check(root)
		root.Destroy()
	}
}

func TestHiddenAndInactiveWidgetsTakeNoRoom(t *testing.T) {
	g := newGame(t)
	holder := g.Spawn()
	g.show(ui.Column(buttons("A", "B", "C")...), entity.ChildOf(holder))
	first, a := g.box("A"), g.find("A")
	entity.Add(a, render.Hidden{})
	g.find("B").SetActive(false)
	g.Step(1)
	assert.Equal(t, first.Min, g.box("C").Min)
	assert.Equal(t, []string{"C"}, g.texts())
	_, shows := ui.Bounds(g.World.World, a)
	assert.False(t, shows)
	assert.Zero(t, ui.Find(g.World.World, "A"))

	entity.Add(holder, render.Hidden{})
	g.Step(1)
	assert.Empty(t, g.Mock.LiveHandles())
}

func TestAPanelFollowsItsEntityThroughTheWorld(t *testing.T) {
	g := newGame(t)
	g.Spawn(render.Camera{}, transform.At(0, 0, 10))
	guard := g.Spawn(transform.At(2, 0, 0))
	g.show(ui.Panel{Plain: true, Anchor: renderer.AtWorld(mgl64.Vec3{0, 1, 0})}.With(ui.Label{Text: "Guard"}), entity.ChildOf(guard))
	want, _ := g.Mock.WorldToScreen(mgl64.Vec3{2, 1, 0})
	assert.InDelta(t, want[0], g.middle("Guard").X, 1)
	assert.InDelta(t, want[1], g.middle("Guard").Y, 1)

	entity.Get[transform.Transform](guard).Position[2] = 20
	g.show(ui.Panel{Anchor: renderer.AtPercent(25, 50)}.With(block("a", ui.Size{Width: 10, Height: 10})))
	assert.Empty(t, g.texts(), "it is behind the camera")
	assert.Equal(t, image.Pt(320, 360), g.middle("a"))
}

func pictures(t *testing.T) mock.Option {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 400, 100))))
	return mock.WithFS(fstest.MapFS{"logo.png": {Data: file.Bytes()}, "broken.png": {Data: []byte("no")}})
}

func TestImagesKeepTheirProportions(t *testing.T) {
	g := newGame(t, pictures(t), mock.WithSize(200, 600))
	logo := ui.Image{Texture: "logo.png"}
	g.show(ui.Column(
		logo, sized(logo, ui.Size{Height: 10}), sized(logo, ui.Size{Width: 80, Height: 80}), ui.Image{},
		ui.Image{Texture: "logo.png", Region: renderer.Area{Width: 30, Height: 60}},
		sized(ui.Image{Picture: &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 1))}}, ui.Size{Grow: 1}),
		ui.Button{Icon: "logo.png", Label: "Go"}, ui.Button{Icon: "logo.png"},
	))
	var sizes [][2]float64
	for _, rect := range g.Mock.Rects() {
		if rect.Spec.Texture != "" || rect.Spec.Picture != nil {
			sizes = append(sizes, [2]float64{rect.Spec.Width, rect.Spec.Height})
		}
	}
	assert.Equal(t, [][2]float64{{200, 50}, {40, 10}, {80, 20}, {30, 60}, {200, 100}, {21, 5}, {21, 5}}, sizes)
}

func TestTheThemeRestylesAtOnce(t *testing.T) {
	g := newGame(t)
	g.show(everything())
	small := g.box("Yes")
	g.show(ui.Theme{TextSize: 30, Text: renderer.Black, Panel: renderer.White, Control: renderer.Hex(0xff0000), CornerRadius: new(0.0), Font: renderer.FontMono})
	assert.Greater(t, g.box("Yes").Dy(), small.Dy())
	assert.Equal(t, renderer.Hex(0xff0000), g.face("Yes").Color)
	assert.Zero(t, g.face("Yes").CornerRadius)
	assert.Equal(t, renderer.FontMono, g.Mock.Texts()[1].Spec.Font)
}

func TestLaterAndHigherPanelsLieOnTop(t *testing.T) {
	g := newGame(t)
	g.Spawn(ui.Panel{}.With(ui.Button{Label: "old"}), transform.At(0, 0, 0))
	g.show(ui.Panel{}.With(ui.Button{Label: "new"}))
	g.click(g.middle("old"))
	assert.Greater(t, g.face("new").Layer, g.face("old").Layer)
	entity.Get[ui.Panel](g.find("old").Parent()).Layer = 1
	g.click(g.middle("old"))
	assert.Equal(t, []string{"clicked new", "clicked old"}, g.events())
	assert.Less(t, g.face("new").Layer, g.face("old").Layer)
}

func TestBadValuesAreReportedOnceAndTheRestGoesOn(t *testing.T) {
	nan := math.NaN()
	for cause, bad := range map[string]any{
		"Size.Width":      ui.Size{Width: -1},
		"Panel.Gap":       ui.Panel{Gap: &nan},
		"Panel.Anchor":    ui.Panel{Anchor: renderer.AtScreen(renderer.Top, nan, 0)},
		"Panel.Scroll":    ui.Panel{Scroll: nan}.With(ui.Size{Height: 5000}),
		"Label.Size":      ui.Label{Text: "x", Size: 9999},
		"Label.FontFiles": ui.Label{Text: "x", FontFiles: "missing.ttf"},
		"Theme.FontFiles": ui.Theme{FontFiles: "missing.ttf"},
		"Theme.Padding":   ui.Theme{Padding: new(math.Inf(1))},
		"Theme.Text":      ui.Theme{Text: renderer.Color{R: float32(nan)}},
		"Theme.Panel":     ui.Theme{Panel: renderer.Color{G: float32(math.Inf(1))}},
		"Theme.Font":      ui.Theme{Font: 9},
		"Bar.Value":       ui.Bar{Value: nan},
		"Slider.Value":    ui.Slider{Label: "x", Value: nan},
		"Min must be":     ui.Slider{Label: "x", Min: 3, Max: 1},
		"missing.png":     ui.Image{Texture: "missing.png"},
		"broken.png":      ui.Button{Icon: "broken.png"},
		"Label.Font":      ui.Label{Text: "x", Font: 9},
		"Button.Color":    ui.Button{Label: "x", Color: renderer.Color{R: 255}},
		"Label.Color":     ui.Label{Text: "x", Color: renderer.Color{R: float32(nan)}},
	} {
		t.Run(cause, func(t *testing.T) {
			g := newGame(t, pictures(t))
			require.NoError(t, g.Spawn(bad).SetName("Culprit"))
			g.Spawn(ui.Menu(buttons("OK", "Cancel")...))
			err := g.CatchErrors(func() {
				g.Step(3)
				g.keys(renderer.KeyArrowDown, renderer.KeyEnter)
			})
			require.ErrorContains(t, err, cause)
			assert.Equal(t, 1, strings.Count(err.Error(), "Culprit"), err)
			assert.Contains(t, g.texts(), "OK")
			assert.Equal(t, []string{"clicked Cancel"}, g.events())
		})
	}
}

func TestASteadyFrameAllocatesNothingAndTellsTheRendererNothing(t *testing.T) {
	g := newGame(t, pictures(t))
	g.Spawn(ui.Row(ui.Image{Texture: "logo.png"}))
	g.show(everything())
	g.write("Zoë")
	g.with(renderer.KeyLeftControl, renderer.KeyA)
	g.Step(200)
	// A run is long enough for a sweep of the measures. The runtime fills its caches of type switches at random times.
	assert.Zero(t, testing.AllocsPerRun(40, func() {
		for range 32 {
			_ = g.Update(1.0 / 60)
		}
	}))
	g.Mock.Record()
	g.Step(3)
	assert.Empty(t, g.Mock.Calls("SetRect", "SetText", "CreateRect", "CreateText", "SetTyping"))
}

func TestAForgottenPluginIsNamed(t *testing.T) {
	var reported error
	w := world.New(world.WithRenderer(mock.New()), world.WithErrorHandler(func(err error) { reported = err }))
	require.NoError(t, w.Use(render.Plugin()))
	w.Spawn(ui.Button{Label: "Play"})
	require.NoError(t, w.AddSystem(system.Func("quit", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			if w.Frame() > 1 {
				w.Quit()
			}
		})
		return nil
	})))
	require.NoError(t, w.Run(t.Context()))
	assert.ErrorContains(t, reported, "w.Use(ui.Plugin())")
}

func TestMisuseNamesTheFix(t *testing.T) {
	w := world.New()
	assert.PanicsWithValue(t, "ui: Find needs the plugin; mount it with w.Use(ui.Plugin())", func() { ui.Find(w, "Play") })
	assert.Panics(t, func() { ui.OnClick(w, "Play", nil) })
}
