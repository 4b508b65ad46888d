package ui_test

import (
	"image"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/testfonts"
	"github.com/orrery-ecs/orrery/renderer"
	_ "github.com/orrery-ecs/orrery/renderer/fontfile"
	"github.com/orrery-ecs/orrery/system/ui"
)

const hero = "Zoë O'Neil-the Bold"

func newField(t *testing.T, field ui.TextField) (*game, *ui.TextField) {
	t.Helper()
	g := newGame(t)
	field.Label = "Name"
	g.show(ui.Menu(field, ui.Button{Label: "OK", Keys: []renderer.Key{renderer.KeyEnter}}))
	return g, get[ui.TextField](g, "Name")
}

func (g *game) paste(text string) {
	g.Mock.Send(renderer.Event{Kind: renderer.Pasted, Text: text})
	g.Step(1)
}

func TestANameTypedInTheFrameOfTheClickArrivesWhole(t *testing.T) {
	g := newGame(t)
	field := entity.Get[ui.TextField](g.show(ui.TextField{Label: "Name"}))
	g.send(renderer.CursorMoved, g.middle("Name"))
	g.Step(1)
	g.Press(renderer.MouseLeft, renderer.KeyZ, renderer.KeySpace)
	g.write(hero)
	assert.Equal(t, hero, field.Text)
	assert.Contains(t, g.texts(), hero)
	assert.Equal(t, []string{"changed Name"}, g.events())
	assert.Empty(t, g.got)

	g.Release(renderer.MouseLeft)
	g.click(beside)
	g.keys(renderer.KeyW)
	assert.False(t, g.Mock.WindowState().Typing)
	assert.Equal(t, []renderer.Key{renderer.MouseLeft, renderer.KeyW}, g.got)
}

func TestTwoLinesInOneFrameAreSubmittedApart(t *testing.T) {
	g, field := newField(t, ui.TextField{})
	var lines []string
	ui.Submitted.On(g.Events(), func(entity.ID) { lines, field.Text = append(lines, field.Text), "" })
	g.write("hello\nthere\nag")
	assert.Equal(t, []string{"hello", "there"}, lines)
	assert.Equal(t, "ag", field.Text)
}

func TestEnterSubmitsOnceHoweverLongItIsHeld(t *testing.T) {
	g, _ := newField(t, ui.TextField{})
	for range 3 {
		g.Press(renderer.KeyEnter)
		g.Step(1)
	}
	assert.Equal(t, []string{"submitted Name", "clicked OK"}, g.events())
	g.write("\t")
	assert.True(t, g.focused("OK"))
}

func TestEditingGoesByCharactersAndWords(t *testing.T) {
	const left, right, control = renderer.KeyArrowLeft, renderer.KeyArrowRight, renderer.KeyLeftControl
	for want, edit := range map[string]func(g *game){
		"|":                    func(*game) {},
		"|Zoe\u0308 O'Neil-x":  func(g *game) { g.keys(left, left) },
		"Zoe\u0308 O'Neil-x|":  func(g *game) { g.keys(right, right, renderer.KeyDelete) },
		"Zo| O'Neil-x":         func(g *game) { g.keys(renderer.KeyHome, right, right, renderer.KeyDelete) },
		"Zoe\u0308 |":          func(g *game) { g.keys(renderer.KeyEnd); g.with(control, renderer.KeyBackspace, renderer.KeyBackspace) },
		"Zoe\u0308 O'Neil|-x":  func(g *game) { g.keys(left); g.with(control, right, right) },
		"Zoe\u0308 O'Neil|":    func(g *game) { g.keys(right); g.with(renderer.KeyLeftShift, left, left) },
		"a b c|":               func(g *game) { g.paste("a\r\nb\tc\x00\n") },
		"Zoe\u0308 |-x":        func(g *game) { g.click(g.box("Name").Min.Add(image.Pt(70, 40))); g.keys(renderer.MouseLeft) },
		"Zoe\u0308 O'Neil-x!|": func(g *game) { g.click(g.box("Name").Max.Sub(image.Pt(5, 5))); g.write("!") },
	} {
		g, field := newField(t, ui.TextField{Text: "Zoe\u0308 O'Neil-x"})
		edit(g)
		g.write("|")
		assert.Equal(t, want, field.Text)
	}
}

func TestADragSelectsAndTheClipboardGetsIt(t *testing.T) {
	g, field := newField(t, ui.TextField{Text: hero})
	g.send(renderer.CursorMoved, g.box("Name").Min.Add(image.Pt(46, 40)))
	g.Press(renderer.MouseLeft)
	g.send(renderer.CursorMoved, image.Point{})
	g.Release(renderer.MouseLeft)
	g.with(renderer.KeyLeftControl, renderer.KeyX, renderer.KeyC)
	assert.Equal(t, "Zoë", g.Mock.WindowState().Clipboard)
	assert.Equal(t, " O'Neil-the Bold", field.Text)

	g.Step(60)
	g.send(renderer.CursorMoved, g.middle("Name"))
	g.keys(renderer.MouseLeft, renderer.MouseLeft, renderer.MouseLeft)
	g.with(renderer.KeyLeftSuper, renderer.KeyC)
	assert.Equal(t, field.Text, g.Mock.WindowState().Clipboard)
}

func TestAFieldTakesNoMoreThanFits(t *testing.T) {
	g, field := newField(t, ui.TextField{MaxLength: 3})
	g.write("Zoe\u0308y")
	g.keys(renderer.KeyHome)
	g.write("x")
	assert.Equal(t, "Zoe\u0308", field.Text)

	field.Text, field.MaxLength = "", 0
	g.paste("x" + strings.Repeat("ë", 1<<20))
	assert.Len(t, field.Text, 4095)
	assert.True(t, utf8.ValidString(field.Text))
	text := g.Mock.Texts()[1].Spec
	assert.Less(t, text.Anchor.Offset[0], text.Clip.X-10000, "the end is in view")
}

func TestTheGameMayLeaveTheCaretAnywhere(t *testing.T) {
	g, field := newField(t, ui.TextField{})
	for caret, want := range map[int]string{-5: "|aëb", 2: "a|ëb", 99: "aëb|"} {
		field.Text, field.Caret, field.Mark = "aëb", caret, caret
		g.Step(1)
		g.write("|")
		assert.Equal(t, want, field.Text)
	}
}

func TestAFieldEditsChineseAndArabicInTheThemesFonts(t *testing.T) {
	g := newGame(t, mock.WithFS(testfonts.Files))
	g.Spawn(ui.Theme{FontFiles: testfonts.All})
	g.show(ui.Menu(ui.TextField{Label: "Name"}, ui.Row(ui.Label{Text: "开始游戏"})))
	assert.Equal(t, 4*18, g.box("开始游戏").Dx())

	g.write("سلام")
	g.click(g.box("Name").Max.Sub(image.Pt(5, 5)))
	g.write("عدد ")
	assert.Equal(t, "عدد سلام", get[ui.TextField](g, "Name").Text, "the start is at the right")
	assert.Equal(t, testfonts.All, g.Mock.Texts()[1].Spec.FontFiles)
}

func TestAfterATouchOnlyAFocusedFieldAsksForTheKeyboard(t *testing.T) {
	g := newGame(t)
	g.show(ui.Menu(ui.Toggle{Label: "Hard"}, ui.TextField{Placeholder: "Name"}))
	g.swipe(g.middle("Hard"))
	assert.False(t, g.Mock.WindowState().Typing)
	g.swipe(g.middle("Name"))
	assert.True(t, g.Mock.WindowState().Typing)
}
