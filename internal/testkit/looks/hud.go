package looks

import (
	"image"
	"image/color"
	"io/fs"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/testfonts"
	"github.com/orrery-ecs/orrery/renderer"
	_ "github.com/orrery-ecs/orrery/renderer/fontfile" // for FontFiles
	"github.com/orrery-ecs/orrery/renderer/measure"
)

var hudRules = []rule{
	{"TextFillsTheBoxThatWasMeasured", textFillsItsBox},
	{"LettersLieBetweenTheirCarets", lettersLieBetweenCarets},
	{"ArabicIsOneStrokeAndChineseHasThree", scriptsHaveTheirShapes},
	{"AClipCutsTextAndRectangles", aClipCuts},
	{"ABorderLiesInsideItsRectangle", aBorderLiesInside},
	{"RectanglesShowImages", rectanglesShowImages},
}

var middle = renderer.AtScreen(renderer.Center, 0, 0)

func (s *scene) text(spec renderer.TextSpec) renderer.TextHandle {
	h, err := s.CreateText(spec)
	s.ok(err)
	return h
}

func (s *scene) rect(spec renderer.RectSpec) renderer.RectHandle {
	h, err := s.CreateRect(spec)
	s.ok(err)
	return h
}

// fonts stores the test fonts, and returns a ruler that reads them.
func (s *scene) fonts() *measure.Ruler {
	entries, err := testfonts.Files.ReadDir(".")
	s.ok(err)
	for _, entry := range entries {
		data, err := fs.ReadFile(testfonts.Files, entry.Name())
		s.ok(err)
		s.files[entry.Name()] = &fstest.MapFile{Data: data}
	}
	return measure.NewRuler(s.RendererAdapter)
}

// ink returns the bounds of the bright pixels in a part of the picture, from its top left corner.
func (p shot) ink(within image.Rectangle) (bounds image.Rectangle) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if p.RGBAAt(x, y).R > 127 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// strokes counts the bright stretches along a line that is length steps long.
func (p shot) strokes(from, step image.Point, length int) (count int) {
	for i, was := 0, false; i < length; i++ {
		at := from.Add(step.Mul(i))
		is := p.RGBAAt(at.X, at.Y).R > 127
		if is && !was {
			count++
		}
		was = is
	}
	return count
}

func textFillsItsBox(s *scene) {
	ruler := s.fonts()
	for _, spec := range []renderer.TextSpec{
		{Text: "It is dangerous to go alone, so take this."},
		{Text: "hello 你好世界，开始游戏。 مرحبا بالعالم 12 سلام", FontFiles: testfonts.All, LineHeight: 1.6},
		{Text: "لديك 12 نقطة، مرحبا بالعالم سلام", FontFiles: "arabic.ttf", LineHeight: 1.6},
	} {
		spec.Size, spec.WrapWidth, spec.Anchor = 20, 120, middle
		h, size := s.text(spec), ruler.Text(spec)
		img := s.shot()
		ink := img.ink(img.Rect)
		assert.Greater(s.t, size.Y(), 50.0, spec.Text)
		assert.InDeltaSlice(s.t, []float64{(width - size.X()) / 2, (width + size.X()) / 2}, []int{ink.Min.X, ink.Max.X}, 4, spec.Text)
		assert.InDeltaSlice(s.t, []float64{(height-size.Y())/2 + 6, (height+size.Y())/2 - 6}, []int{ink.Min.Y, ink.Max.Y}, 7, spec.Text)
		s.DisposeText(h)
	}
}

func lettersLieBetweenCarets(s *scene) {
	ruler := s.fonts()
	spec := renderer.TextSpec{Text: "ab 二 د م o", FontFiles: testfonts.All, Size: 40}
	s.text(spec)
	img := s.shot()
	for at, r := range spec.Text {
		cell := ruler.Selection(nil, spec, at, ruler.Next(spec, at))[0]
		ink := img.ink(image.Rect(int(cell.X)+1, 0, int(cell.X+cell.Width), height))
		assert.Equal(s.t, r == ' ', ink.Empty(), "%q at %d", r, at)
	}
}

func scriptsHaveTheirShapes(s *scene) {
	s.fonts()
	h := s.text(renderer.TextSpec{Text: "三", FontFiles: testfonts.All, Size: 60, Anchor: middle})
	assert.Equal(s.t, 3, s.shot().strokes(image.Pt(width/2, 0), image.Pt(0, 1), height))

	s.ok(s.SetText(h, renderer.TextSpec{Text: "لسلا", FontFiles: testfonts.All, Size: 60, Anchor: middle}))
	img := s.shot()
	ink := img.ink(img.Rect)
	assert.Greater(s.t, ink.Dx(), 60)
	for x := ink.Min.X; x < ink.Max.X; x++ {
		assert.Positive(s.t, img.strokes(image.Pt(x, 0), image.Pt(0, 1), height), "a gap at %d", x)
	}
}

func aClipCuts(s *scene) {
	clip, pixels := renderer.Area{X: 20, Y: 30, Width: 50, Height: 20}, image.Rect(20, 30, 70, 50)
	spec := renderer.TextSpec{Text: "MWMW", Size: 60, LineHeight: 1}
	h := s.text(spec)
	whole := s.shot()
	spec.Clip = clip
	s.ok(s.SetText(h, spec))
	cut := s.shot()
	assert.False(s.t, cut.ink(cut.Rect).Empty())
	assert.Equal(s.t, whole.ink(pixels), cut.ink(cut.Rect))
	assert.Equal(s.t, whole.strokes(image.Pt(20, 40), image.Pt(1, 0), 50), cut.strokes(image.Pt(0, 40), image.Pt(1, 0), width))

	s.rect(renderer.RectSpec{Width: 200, Height: 200, Clip: clip})
	s.rect(renderer.RectSpec{Width: 200, Height: 200, Clip: renderer.Area{X: 100, Width: -50, Height: 50}})
	assert.Equal(s.t, pixels, s.shot().ink(cut.Rect))
}

func aBorderLiesInside(s *scene) {
	s.SetClearColor(blue)
	spec := renderer.RectSpec{Width: 100, Height: 60, CornerRadius: 20, Color: green, BorderWidth: 4, BorderColor: red, Anchor: middle}
	h := s.rect(spec)
	img := s.shot()
	for x, want := range map[int]renderer.Color{45: green, 46: red, 49: red, 50: blue} {
		s.near(rgb(want), img.at(x, 0), 0.01, x)
	}
	s.near(rgb(red), img.at(42, 22), 0.01, "around the corner")
	s.near(rgb(blue), img.at(48, 28), 0.01, "beyond the corner")

	spec.Hollow, spec.Transparency = true, 0.5
	s.ok(s.SetRect(h, spec))
	img = s.shot()
	s.near(rgb(blue), img.at(0, 0), 0.01, "hollow")
	s.near(mgl64.Vec3{0.5, 0, 0.5}, img.at(48, 0), 0.01, "faded")
}

func rectanglesShowImages(s *scene) {
	corners := [2][2]color.NRGBA{{{R: 255, A: 255}, {R: 128, G: 128, B: 128, A: 255}}, {{G: 255, A: 128}, white}}
	pixels := painted(2, func(x, y int) color.NRGBA { return corners[y][x] })
	sheet, sharp := s.file("sheet.png", pixels), &renderer.Picture{Image: pixels, Pixelated: true}
	s.SetClearColor(blue)
	for i, spec := range []renderer.RectSpec{
		{Picture: sharp},
		{Texture: sheet, Region: renderer.Area{X: 1, Width: 1, Height: 1}},
		{Picture: sharp, Color: green},
		{Color: red},
	} {
		spec.Width, spec.Height, spec.Anchor = 40, 40, renderer.AtScreen(renderer.Center, float64(50*i-50), 0)
		s.rect(spec)
	}
	img := s.shot()
	s.near(rgb(red), img.at(-51, 0), 0.01, "the top left")
	s.near(mgl64.Vec3{0, 0.5, 0.5}, img.at(-51, -1), 0.01, "half clear")
	s.near(grey(0.5), img.mean(0, 0, 40), 0.01, "a part, as bright as in the file, with nothing of its neighbours")
	s.near(rgb(green), img.at(60, -10), 0.01, "tinted")
	s.near(rgb(red), img.at(100, 0), 0.01, "a plain one after them")
}
