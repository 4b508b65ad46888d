package docs_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var controls = input.Bindings{
	"jump": {renderer.KeySpace},
	"fire": {renderer.KeyF, renderer.MouseLeft},
}

type Jumping struct {
	system.Base
	actions *input.Actions
	Jumps   int
}

func (s *Jumping) OnInitialize() (err error) {
	s.actions, err = world.Service[*input.Actions](s.World())
	return err
}

func (s *Jumping) OnFixedUpdate(float64) {
	if s.actions.JustPressed("jump") {
		s.Jumps++
	}
}

func TestHoldingSpaceJumpsOnce(t *testing.T) {
	jumping := &Jumping{}
	w := worldtest.Config{Plugins: []world.Plugin{input.Plugin(controls)}}.New(t, jumping)

	w.Press(renderer.KeySpace)
	w.Step(60)

	assert.Equal(t, 1, jumping.Jumps)
}

func loadControls(w *world.World, settings []byte) error {
	var chosen input.Bindings // {"jump": ["J", "MouseRight"]}
	if err := json.Unmarshal(settings, &chosen); err != nil {
		return err
	}
	return w.Use(input.Plugin(controls, chosen))
}

func TestAPlayersKeysReplaceTheGames(t *testing.T) {
	w, jumping := worldtest.New(t), &Jumping{}
	require.NoError(t, loadControls(w.World, []byte(`{"jump": ["J", "MouseRight"]}`)))
	require.NoError(t, w.AddSystem(jumping))

	w.Tap(renderer.KeySpace)
	assert.Zero(t, jumping.Jumps)
	w.Tap(renderer.KeyJ)
	assert.Equal(t, 1, jumping.Jumps)
}

func TestAMoverWalksAtItsSpeed(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{input.Plugin()}}.New(t)
	hero := w.Spawn(transform.At(0, 0, 0), input.Mover{Speed: 6, FaceMotion: true})

	w.Press(renderer.KeyD)
	w.Step(60)

	assert.InDelta(t, 6, transform.WorldPosition(hero).X(), 1e-9)
}
