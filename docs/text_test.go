package docs_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/testfonts"
	"github.com/orrery-ecs/orrery/renderer"
	_ "github.com/orrery-ecs/orrery/renderer/fontfile"
	"github.com/orrery-ecs/orrery/renderer/measure"
	"github.com/orrery-ecs/orrery/system/render"
)

func TestABubbleFitsItsWords(t *testing.T) {
	w, middle := drawn.New(t), renderer.AtScreen(renderer.Center, 0, 0)

	speech := renderer.TextSpec{Text: "It is dangerous to go alone.", WrapWidth: 160, Anchor: middle}
	size := measure.NewRuler(w.Renderer()).Text(speech)
	w.Spawn(render.Text(speech), render.Rect{
		Width: size.X() + 16, Height: size.Y() + 16, CornerRadius: 8, Color: renderer.Hex(0x223344), Anchor: middle,
	})
	w.Step(1)

	bubble := w.Mock.Rects()[0].Spec
	assert.LessOrEqual(t, bubble.Width, 160.0+16)
	assert.Equal(t, 2*21.0+16, bubble.Height)
}

func TestAClickPlacesACaretInAGamesOwnFonts(t *testing.T) {
	config := drawn
	config.Mock = []mock.Option{mock.WithFS(testfonts.Files)}
	w := config.New(t)

	w.Spawn(render.Text{Text: "hello 你好 مرحبا", FontFiles: "latin.ttf, arabic.ttf, chinese.otf"})
	w.Step(1)
	name := w.Mock.Texts()[0].Spec
	name.Text = "你好"
	click := mgl64.Vec2{20, 5}

	ruler := measure.NewRuler(w.Renderer())
	at := ruler.Offset(name, click) // the byte nearest to a click
	at = ruler.Next(name, at)       // one character on, with all its accents
	caret := ruler.Caret(name, at)

	assert.InDelta(t, 2*18, caret.X, 1e-9)
}
