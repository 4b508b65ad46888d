package docs_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAStickHalfOutWalksAtHalfTheSpeed(t *testing.T) {
	w := worldtest.New(t)
	err := w.Use(input.Plugin(input.PadMoves(), input.Bindings{
		"jump": {renderer.KeySpace, renderer.PadSouth},
	}))
	require.NoError(t, err)
	hero := w.Spawn(input.Mover{Speed: 6, FaceMotion: true})

	pad := w.Mock.PlugPad("Test pad")
	pad.Tilt(renderer.PadLeftStick, 0.6, 0)
	w.Step(60)

	at := entity.Get[transform.Transform](hero)
	assert.InDelta(t, 3, at.Position.X(), 1e-9)
	assert.InDelta(t, 1, at.Forward().X(), 1e-9)
}

type Joining struct {
	system.Base
	actions *input.Actions
	players map[int]*input.Actions
}

func (s *Joining) OnInitialize() (err error) {
	s.players = map[int]*input.Actions{}
	s.actions, err = world.Service[*input.Actions](s.World())
	return err
}

func (s *Joining) OnUpdate(float64) {
	for index, pad := range s.Input().Pads() {
		if pad.JustPressed(renderer.PadStart) {
			s.players[index] = s.actions.ForPad(index)
		}
	}
}

func TestEachPadJoinsAsAPlayer(t *testing.T) {
	joining := &Joining{}
	w := worldtest.Config{Plugins: []world.Plugin{input.Plugin(input.PadMoves())}}.New(t, joining)
	w.Mock.PlugPad("red").Press(renderer.PadStart)
	w.Mock.PlugPad("blue").Press(renderer.PadStart, renderer.PadUp)
	w.Step(1)

	assert.False(t, joining.players[0].Held(input.MoveForward))
	assert.True(t, joining.players[1].Held(input.MoveForward))
}

const radiansPerPoint = 0.005

type Looking struct {
	system.Base
	Yaw float64
}

func (s *Looking) OnUpdate(float64) {
	in, window := s.Input(), s.World().Window()
	switch {
	case in.JustPressed(renderer.KeyEscape):
		window.SetCursor(renderer.CursorVisible)
	case in.CursorCaptured():
		s.Yaw -= in.CursorDelta().X() * radiansPerPoint
	case in.JustPressed(renderer.MouseLeft):
		window.SetCursor(renderer.CursorCaptured)
	}
}

func TestAClickStartsLookingAround(t *testing.T) {
	looking := &Looking{}
	w := worldtest.New(t, looking)
	w.Tap(renderer.MouseLeft)
	w.Mock.Send(renderer.Event{Kind: renderer.CursorShifted, X: 200})
	w.Step(1)
	w.Tap(renderer.KeyEscape)

	assert.InDelta(t, -1, looking.Yaw, 1e-9)
	assert.Equal(t, renderer.CursorVisible, w.Mock.WindowState().Cursor)
}

type Naming struct {
	system.Base
	Name string
}

func (s *Naming) OnUpdate(float64) {
	for typed := range s.Input().Typed() {
		switch typed.Key {
		case renderer.KeyBackspace:
			_, last := utf8.DecodeLastRuneInString(s.Name)
			s.Name = s.Name[:len(s.Name)-last]
		case renderer.KeyEnter:
			s.World().Window().SetTyping(false)
		default:
			s.Name += typed.Text
		}
	}
}

func TestAPlayerTypesAName(t *testing.T) {
	naming := &Naming{}
	w := worldtest.New(t, naming)
	w.Window().SetTyping(true)
	w.Mock.Type("Adé\ba\n")
	w.Step(1)

	assert.Equal(t, "Ada", naming.Name)
	assert.False(t, w.Mock.WindowState().Typing)
}
